"""Numbers and chances as people read them."""

import math
from collections.abc import Sequence
from decimal import Decimal

DIGITS = 3
MOST_DIGITS = 15
_SUFFIXES = ((12, "T"), (9, "B"), (6, "M"), (3, "k"))
_SCALE_WORDS = ((12, " trillion"), (9, " billion"), (6, " million"))
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TAIL = 0.001
_SMALLEST_CHANCE = 1e-100


def _rounded(value: float, digits: int) -> Decimal:
    return Decimal(f"{value:.{digits}g}").normalize()


def _scaled(value: float, digits: int, scales: Sequence[tuple[int, str]], plain_below: float) -> str:
    plain = f"{value:.{digits}g}"
    if "e" not in plain and abs(float(plain)) < min(plain_below, 10_000):
        return plain if value else "0"
    # Rounding comes before the choice of suffix, so that 999,960 is 1M and never 1000k.
    rounded = _rounded(value, digits)
    if rounded == 0:
        return "0"
    power = rounded.adjusted()
    if not -10 <= power < 15:
        mantissa = rounded.scaleb(-power)
        exponent = f"10{str(power).translate(_SUPERSCRIPTS)}"
        return exponent if mantissa == 1 else f"{mantissa:f}×{exponent}"
    if abs(rounded) >= plain_below:
        for scale, suffix in scales:
            if power >= scale and len(rounded.as_tuple().digits) <= DIGITS + 1:
                return f"{rounded.scaleb(-scale):f}{suffix}"
    return f"{rounded:,f}" if abs(rounded) >= 10_000 else f"{rounded:f}"


def number(value: float, digits: int = DIGITS, *, suffixes_from: float = 10_000) -> str:
    """1.25M, 4500, 0.263."""
    return _scaled(value, digits, _SUFFIXES, suffixes_from)


def in_words(value: float, digits: int = DIGITS) -> str:
    """For use before a unit, where a suffix would run into it: 1.25 million, 45,000."""
    return _scaled(value, digits, _SCALE_WORDS, 1_000_000)


def digits_to_tell_apart(values: Sequence[float]) -> int:
    """Enough significant digits to show the gaps between `values`: 2031 to 2038 needs four."""
    ordered = sorted(set(values))
    if len(ordered) < 2:
        return DIGITS
    largest = max(abs(ordered[0]), abs(ordered[-1]))
    spread = ordered[-1] - ordered[0]
    digits = max(
        DIGITS, math.floor(math.log10(largest)) - math.floor(math.log10(spread) - math.log10(2) + 1e-9) + 1
    )
    while digits < MOST_DIGITS and len({_rounded(value, digits) for value in ordered}) < len(ordered):
        digits += 1
    return min(digits, MOST_DIGITS)


def percent(chance: float, complement: float | None = None) -> str:
    """A chance as a percentage. Give `complement` where 1 − chance would lose its digits."""
    complement = 1 - chance if complement is None else complement
    if chance <= 0 or complement <= 0:
        return "0%" if chance <= 0 else "100%"
    if chance < 1e-12:
        return "under 0.0000000001%"
    if chance <= complement or complement >= 0.01:
        return f"{number(100 * chance, DIGITS if chance >= 0.01 else 2)}%"
    if complement < 1e-12:
        return "over 99.9999999999%"
    return f"{100 - _rounded(100 * complement, 2):f}%"


def percentile(share: float) -> str:
    """`98th percentile`; nothing in the tails, where a whole number would hide how far out it is."""
    rank = round(100 * share)
    ending = "th" if rank in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending} percentile" if 0.01 <= share <= 0.99 else ""


def chance(value: float, complement: float | None = None) -> str:
    """A percentage that gains a frequency in the tails: 0.00005% (1 in 2 million)."""
    complement = 1 - value if complement is None else complement
    shown = percent(value, complement)
    if _SMALLEST_CHANCE <= value < _TAIL:
        return f"{shown} (1 in {in_words(1 / value, 2)})"
    if _SMALLEST_CHANCE <= complement < _TAIL:
        return f"{shown} (all but 1 in {in_words(1 / complement, 2)})"
    return shown
