"""What shape `a to b` stands for."""

from bot.core.distribution import Distribution
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform
from bot.meaning.amounts import Amount, tidy
from bot.meaning.evidence import Ends
from bot.meaning.request import Unanswerable
from bot.meaning.sums import Spread
from bot.render.lines import clipped
from bot.units import NO_UNIT, PERCENT, Unit

SHAPE_NAMES: dict[type, str] = {
    Lognormal: "lognormal",
    LogitNormal: "logit-normal",
    Normal: "normal",
    Uniform: "uniform",
}
_NARROWEST = 1e-12


def check_level(level: float) -> float:
    if not _NARROWEST <= level <= 1 - _NARROWEST:
        raise Unanswerable(
            "A range's level lies strictly between 0% and 100%. For hard bounds, say “uniform”."
        )
    return level


def natural_shape(low: float, high: float, *, is_percent: bool, level: float = 0.9) -> Distribution:
    shape = Normal if low <= 0 else LogitNormal if is_percent and high < 1 else Lognormal
    return shape.spanning(low, high, level)


def shaped(
    part: Spread | Ends, low: float, high: float, unit: Unit, shape: str = "", level: float = 0.9
) -> Distribution:
    def refuse(cause: str, *others: tuple[float, float, str]) -> Unanswerable:
        named = unit if unit.name else NO_UNIT
        ends = [
            (Amount(tidy(first), named), Amount(tidy(second), named), name) for first, second, name in others
        ]
        offers = [Spread(*end) if isinstance(part, Spread) else Ends(*end[:2]) for end in ends]
        return Unanswerable(cause.format(f"“{clipped(str(part), 40)}”"), part, *offers)

    if low == high:
        raise refuse("The ends of {} are the same.")
    if low > high:
        raise refuse("The ends of {} are the wrong way round.", (high, low, shape))
    if shape == "uniform":
        return Uniform(low, high)
    if shape == "normal":
        return Normal.spanning(low, high, level)
    if 0 in (low, high) or (shape and low < 0):
        cause = "{} reaches 0, so it needs hard bounds, a bell curve, or a small positive end."
        raise refuse(cause, (low, high, "uniform"), (low, high, "normal"), (high / 100, high, ""))
    if shape:
        return Lognormal.spanning(low, high, level)
    if unit == PERCENT and high == 1 and low > 0:
        cause = "{} reaches 100%, so it needs hard bounds, or an end just short of that."
        raise refuse(cause, (low, 0.99, ""), (low, high, "uniform"))
    return natural_shape(low, high, is_percent=unit == PERCENT, level=level)
