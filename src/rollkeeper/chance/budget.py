"""The limit on work. A step is priced from its size and paid for before it starts.

Prices are estimated nanoseconds and not readings of a clock, so the same question is answered or
refused alike on every machine. The clock only stops work whose price turns out far too low.
"""

from time import monotonic, thread_time

from rollkeeper.errors import IllegalError, LimitError

FACE_PRICE = 500  # of one pass over a face of a die
FRACTION_PRICE = 2_500  # of one operation on a total that is not whole
SLACK, GRACE = 4, 0.5  # work is stopped at this many times its seconds, and so many more
_DIGIT = 30  # bits in one digit of a Python integer
_KARATSUBA = 70  # digits from which Python splits a multiplication


class Budget:
    __slots__ = ("_began", "_look_at", "advice", "left", "seconds")

    def __init__(self, seconds: float, advice: str) -> None:
        if not seconds > 0:
            raise IllegalError(f"Nothing can be worked out in {seconds} seconds: allow more.")
        self.seconds = seconds
        self.advice = advice
        self.left = seconds * 1e9
        self._began, self._look_at = thread_time(), monotonic() + SLACK * seconds + GRACE

    def spend(self, price: float) -> None:
        self.left -= price
        if self.left < 0:
            raise self.refusal()
        # The wall clock is cheap to read. Processor time decides, in case the machine is busy.
        if (
            monotonic() > self._look_at
            and thread_time() - self._began > SLACK * self.seconds + GRACE
        ):
            raise overdue()

    def expect(self, price: float) -> None:
        """Refuse now if work that is sure to be asked for later could not be paid."""
        if price > self.left:
            raise self.refusal()

    def refusal(self) -> LimitError:
        seconds = float(f"{self.seconds:.2g}")
        unit = "second" if seconds == 1 else "seconds"
        return LimitError(
            f"These odds would pass the limit of about {seconds:g} {unit} of work: "
            + self.advice
            + "."
        )


def overdue() -> LimitError:
    return LimitError("These odds took far too long, and were stopped: use fewer dice or sides.")


def step_price(bits: float) -> float:
    """Of one addition, or one multiplication by a small number, in a loop."""
    return 50 + 1.5 * bits / _DIGIT


def product_price(bits: float, other_bits: float) -> float:
    short, long = bits / _DIGIT + 1, other_bits / _DIGIT + 1
    if short > long:
        short, long = long, short
    if short > _KARATSUBA:
        short = _KARATSUBA * (short / _KARATSUBA) ** 0.585
    return 50 + 1.8 * short * long


def reading_price(size: int, bits: float) -> float:
    """Of reducing each weight to a fraction, which whoever asked is about to do."""
    digits = bits / _DIGIT
    return size * (2500 + 100 * digits + 1.5 * digits * digits)
