"""An uploaded picture, made fit to keep and to show."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self

from rollkeeper.errors import LimitError, RollkeeperError, UnreadableError

# Pillow and hashlib are imported late, because most commands have no use for them.
if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

LARGEST = 20 * 10**6
"""In bytes, as uploaded."""
MOST_PIXELS = 50 * 10**6
LONGEST_SIDE = 1600
"""In pixels, as stored."""
MEDIA_TYPE = "image/webp"
_STORED = "WEBP"
_TOO_MANY_PIXELS = (
    f"That picture is past the limit of {MOST_PIXELS // 10**6} megapixels: save a smaller copy."
)
_DECODING = threading.Lock()
"""Warning filters are shared by all threads, and one picture can take hundreds of MB."""


def key_of(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:32]


class Image(str):
    """An image's key, which carries the stored bytes with it."""

    data: bytes

    def __new__(cls, data: bytes) -> Self:
        image = super().__new__(cls, key_of(data))
        image.data = data
        return image

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self.data,)


@contextmanager
def _opened(data: bytes, *formats: str) -> Iterator[Pixels]:
    """Read only the header. Whatever Pillow raises, here or in the block, becomes a refusal."""
    import PIL.Image

    with _DECODING, warnings.catch_warnings():
        # Pillow warns of sizes that are refused anyway, and of metadata that is dropped anyway.
        warnings.filterwarnings("ignore", module=r"PIL\.")
        try:
            with PIL.Image.open(io.BytesIO(data), formats=formats) as pixels:
                yield pixels
        except (RollkeeperError, MemoryError):
            raise
        except PIL.Image.DecompressionBombError as error:
            raise LimitError(_TOO_MANY_PIXELS) from error
        except PIL.UnidentifiedImageError as error:
            raise UnreadableError(
                "That file is not a readable JPEG, PNG or WebP picture: if it is a HEIC or "
                "another kind, save it as JPEG first."
            ) from error
        except Exception as error:  # Pillow's readers raise many kinds on bad data.
            raise UnreadableError(
                "That picture is cut off or damaged: save it again, or use another copy."
            ) from error


def _in_eight_bits(pixels: Pixels) -> Pixels:
    """As grey, RGB or CMYK, with any transparency as a band, so that it scales smoothly."""
    if pixels.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white.
        deep, levels = pixels.convert("I"), range(1 << 16)
        grey = deep.point([level >> 8 for level in levels], "L")
        if (clear := pixels.info.get("transparency")) is not None:
            grey.putalpha(deep.point([255 * (level != clear) for level in levels], "L"))
        return grey
    if pixels.mode == "CMYK":
        return pixels
    mode = "L" if pixels.mode in ("1", "L", "LA") else "RGB"
    mode += "A" if pixels.has_transparency_data else ""
    return pixels if pixels.mode == mode else pixels.convert(mode)


def _in_srgb(pixels: Pixels, profile: bytes | None) -> Pixels:
    from PIL import ImageCms

    colours = pixels.convert(pixels.mode.removesuffix("A"))
    if profile:
        # A browser too shows a picture without its profile, if that is broken.
        with suppress(ImageCms.PyCMSError):
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, source, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if pixels.mode.endswith("A"):
        colours.putalpha(pixels.getchannel("A"))
    return colours


def prepare(data: bytes) -> Image:
    """A JPEG, PNG or WebP as it is stored: upright, in sRGB, scaled down and without metadata."""
    if len(data) > LARGEST:
        raise LimitError(
            f"That picture is past the limit of {LARGEST // 10**6} MB: save a smaller copy."
        )
    from PIL import ExifTags, ImageOps
    from PIL.Image import Resampling

    with _opened(data, "JPEG", "PNG", "WEBP") as given:
        if given.width * given.height > MOST_PIXELS:
            raise LimitError(_TOO_MANY_PIXELS)
        scale = min(1, LONGEST_SIDE / max(given.size))
        size = max(1, round(given.width * scale)), max(1, round(given.height * scale))
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        given.draft(None, size)
        given.load()
        small = _in_eight_bits(given).resize(size, Resampling.LANCZOS, reducing_gap=2)
        small = _in_srgb(small, given.info.get("icc_profile"))
        small.info = {}
        # Only this tag is carried over, so that flaws in the others do no harm.
        with suppress(Exception):
            tag = ExifTags.Base.Orientation
            small.getexif()[tag] = given.getexif()[tag]
            ImageOps.exif_transpose(small, in_place=True)
        stored = io.BytesIO()
        # Method 2 takes half the time of the default, for a few percent more bytes.
        small.save(stored, _STORED, quality=85, method=2)
    return Image(stored.getvalue())


def is_prepared(data: bytes) -> bool:
    """Whether these bytes are a whole image of the stored type and size."""
    if len(data) > LARGEST:
        return False
    with suppress(RollkeeperError), _opened(data, _STORED) as pixels:
        if max(pixels.size) <= LONGEST_SIDE:
            pixels.load()
            return True
    return False
