"""What shape `a to b` stands for."""

from bot.core.distribution import Distribution
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.units import Unit
from grammar.nodes import Span, Unreadable

SHAPE_NAMES: dict[type, str] = {
    Lognormal: "lognormal",
    LogitNormal: "logit-normal",
    Normal: "normal",
    Uniform: "uniform",
}


def natural_shape(low: float, high: float, *, is_percent: bool) -> Distribution:
    if low <= 0:
        return Normal.spanning(low, high)
    return LogitNormal.spanning(low, high) if is_percent and high < 1 else Lognormal.spanning(low, high)


def shaped(
    sheet: Sheet, span: Span, low: float, high: float, unit: Unit, shape: str | None = None
) -> Distribution:
    def offer(first: float, second: float, name: str = "") -> str:
        return sheet.edited(span, f"{name} {exact(first, unit)} to {exact(second, unit)}".strip())

    typed = f"“{sheet.text[slice(*span)][:40]}”"
    if low == high:
        raise Unreadable(f"The ends of {typed} are the same.", span, sheet.edited(span, exact(low, unit)))
    if low > high:
        raise Unreadable(f"The ends of {typed} are the wrong way round.", span, offer(high, low, shape or ""))
    if shape == "uniform":
        return Uniform(low, high)
    if shape == "normal":
        return Normal.spanning(low, high)
    if 0 in (low, high) or (shape and low < 0):
        cause = f"{typed} reaches 0, so it needs hard bounds, a bell curve, or a small positive end."
        raise Unreadable(
            cause, span, offer(low, high, "uniform"), offer(low, high, "normal"), offer(high / 100, high)
        )
    return (
        Lognormal.spanning(low, high)
        if shape
        else natural_shape(low, high, is_percent=unit.kind == "percent")
    )
