import copy
import hashlib
import io
import pickle
import random
import struct
import zlib

import PIL.Image
import pytest
from PIL import ExifTags, ImageCms, ImageOps

from rollkeeper.errors import LimitError, UnreadableError
from rollkeeper.model.images import LARGEST, MEDIA_TYPE, Image, prepare

pytestmark = pytest.mark.filterwarnings("error")
TYPES = ["JPEG", "PNG", "WEBP"]
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def saved(pixels, kind, **options):
    pixels.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def flat(colour, mode="RGB", size=(32, 32)):
    return PIL.Image.new(mode, size, colour)


def prepared(pixels, kind, **options):
    return PIL.Image.open(io.BytesIO(prepare(saved(pixels, kind, **options)).data))


def near(colour):
    return pytest.approx(colour, abs=6)


def corners(pixels):
    right, bottom = pixels.width - 5, pixels.height - 5
    return [pixels.getpixel((x, y)) for y in (4, bottom) for x in (4, right)]


def quarters():
    pixels = flat(WHITE, size=(64, 32))
    for colour, x, y in ((RED, 0, 0), (GREEN, 32, 0), (BLUE, 0, 16)):
        pixels.paste(colour, (x, y, x + 32, y + 16))
    return pixels


def test_an_image_is_its_key_and_keeps_its_bytes_when_copied():
    image = prepare(saved(quarters(), "PNG"))
    assert image == hashlib.sha256(image.data).hexdigest()[:32] == prepare(saved(quarters(), "PNG"))
    assert PIL.Image.open(io.BytesIO(image.data)).get_format_mimetype() == MEDIA_TYPE
    for twin in (copy.copy(image), copy.deepcopy(image), pickle.loads(pickle.dumps(image))):
        assert (type(twin), twin, twin.data) == (Image, image, image.data)


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_the_right_way_up(orientation, kind):
    exif = PIL.Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    given = PIL.Image.open(io.BytesIO(saved(quarters(), kind, exif=exif)))
    upright, got = ImageOps.exif_transpose(given), prepared(quarters(), kind, exif=exif)
    assert got.size == ((32, 64) if orientation > 4 else (64, 32)) and not got.getexif()
    assert corners(got) == [near(each) for each in corners(upright)]


@pytest.mark.parametrize("kind", TYPES)
def test_no_metadata_is_kept(kind):
    exif = PIL.Image.Exif()
    exif[ExifTags.Base.Make] = "Secret phone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret place"}
    options = {"exif": exif, "xmp": b"Secret", "comment": "Secret", "icc_profile": display_p3()}
    given = saved(quarters(), kind, **options)
    data = prepare(given).data
    assert b"Secret place" in given and b"Secret" not in data
    # The pixels are the file's only chunk.
    assert struct.unpack("<4sI", data[12:20]) == (b"VP8 ", len(data) - 20)


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\x08\0\0\0\x09\0cut"])
def test_broken_metadata_does_not_spoil_a_picture(kind, exif):
    got = prepared(flat(RED), kind, exif=exif, icc_profile=b"nonsense")
    assert got.getpixel((9, 9)) == near(RED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    "size, stored", [((3300, 330), (1600, 160)), ((1, 9000), (1, 1600)), ((30, 20), (30, 20))]
)
def test_a_picture_is_scaled_down_and_never_up(size, stored, kind):
    assert prepared(flat(RED, size=size), kind).size == stored


@pytest.mark.parametrize("kind", ["MPO", "PNG", "WEBP"])
def test_of_several_frames_the_first_is_kept(kind):
    got = prepared(flat(RED), kind, save_all=True, append_images=[flat(BLUE)])
    assert got.n_frames == 1 and got.getpixel((9, 9))[:3] == near(RED)


def srgb():
    return bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())


def display_p3():
    """It is sRGB with other primaries."""
    profile = srgb()
    for tag, primary in (
        (b"rXYZ", (0.5151, 0.2412, -0.0011)),
        (b"gXYZ", (0.2920, 0.6922, 0.0419)),
        (b"bXYZ", (0.1571, 0.0666, 0.7841)),
    ):
        (at,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(each * 65536) for each in primary))
    return bytes(profile)


def grey_inks():
    """A CMYK profile by which every mix of inks is middle grey."""
    ramp, matrix = bytes(range(256)), struct.pack(">9i", *[65536, 0, 0, 0] * 2, 65536)
    table = b"mft1\0\0\0\0\4\3\2\0" + matrix + ramp * 4 + b"\x80" * 48 + ramp * 3
    header = srgb()[:128]
    header[:4], header[12:24] = (144 + len(table)).to_bytes(4), b"prtrCMYKLab "
    return bytes(header) + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    "pixels, kind, options, colour",
    [
        (flat((200, 100, 50)), "JPEG", {"icc_profile": display_p3()}, (215, 93, 31)),
        (flat((200, 100, 50, 99), "RGBA"), "PNG", {"icc_profile": display_p3()}, (215, 93, 31, 99)),
        (flat((0, 255, 255, 0), "CMYK"), "JPEG", {}, RED),
        (flat((0, 255, 255, 0), "CMYK"), "JPEG", {"icc_profile": grey_inks()}, (119, 119, 119)),
        (flat(90, "L"), "JPEG", {}, (90, 90, 90)),
        (flat((90, 99), "LA"), "PNG", {}, (90, 90, 90, 99)),
        (flat(1, "1"), "PNG", {}, WHITE),
        (flat(0x8000, "I;16"), "PNG", {}, (128, 128, 128)),
        (flat(RED).quantize(), "PNG", {}, RED),
        (flat(RED).quantize(), "PNG", {"transparency": b"\x63"}, (*RED, 99)),
        (flat((*RED, 99), "RGBA"), "WEBP", {}, (*RED, 99)),
    ],
)
def test_colours_and_transparency_look_the_same_in_srgb(pixels, kind, options, colour):
    assert prepared(pixels, kind, **options).getpixel((9, 9)) == near(colour)


@pytest.mark.parametrize("mode, clear", [("RGB", RED), ("L", 90), ("I;16", 0x8000)])
def test_a_colour_that_stands_for_clear_stays_clear(mode, clear):
    pixels = flat(clear, mode)
    pixels.paste(flat(0, mode, (16, 32)))
    got = prepared(pixels, "PNG", transparency=clear)
    assert corners(got.getchannel("A")) == [255, 0, 255, 0]


def test_too_many_bytes_are_refused():
    largest = saved(flat(RED), "JPEG").ljust(LARGEST, b"\0")
    assert prepare(largest)
    with pytest.raises(LimitError, match="20 MB"):
        prepare(largest + b"\0")


@pytest.mark.parametrize("size", [(10_000, 5_001), (10_000, 10_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header(size):
    png, jpeg = (bytearray(saved(flat(RED), kind)) for kind in ("PNG", "JPEG"))
    struct.pack_into(">II", png, 16, *size)
    struct.pack_into(">I", png, 29, zlib.crc32(png[12:29]))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, *size)
    for data in (png, jpeg):
        with pytest.raises(LimitError, match="50 megapixels"):
            prepare(bytes(data))


def test_any_other_type_is_refused():
    heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99)
    for data in (heic, b"", b"<svg/>", *(saved(flat(RED), k) for k in ("GIF", "BMP", "TIFF"))):
        with pytest.raises(UnreadableError, match="save it as JPEG"):
            prepare(data)


@pytest.mark.parametrize("kind", TYPES)
def test_a_damaged_picture_is_refused_or_read(kind):
    chance = random.Random(1)
    data = saved(PIL.Image.frombytes("RGB", (48, 48), chance.randbytes(48 * 48 * 3)), kind)
    with pytest.raises(UnreadableError, match="cut off or damaged"):
        prepare(data[: len(data) * 3 // 4])
    for _ in range(40):
        at = chance.randrange(len(data))
        try:
            assert prepare(data[:at] + chance.randbytes(4) + data[at + 4 :])
        except (UnreadableError, LimitError) as refusal:
            assert ": " in str(refusal)
