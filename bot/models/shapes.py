"""Distributions that are stated outright. They belong to Fermi arithmetic's rule."""

from collections.abc import Callable
from typing import Any

from bot import limits
from bot.core.distribution import Distribution
from bot.core.known_counts import Dice
from bot.core.ranges import Normal
from bot.core.skewed import through
from bot.core.succession import Beta
from bot.core.transforms import Affine
from bot.meaning.evidence import Evidence
from bot.meaning.request import Unanswerable
from bot.meaning.shapes import BetaShape, Moments, Roll, Skewed, WholeNumber
from bot.models.baseline import Baseline, Setting
from bot.models.quantity import Quantity
from bot.models.ranges import check_level
from bot.models.values import check_at_most, positive, value_in, whole
from bot.render.amounts import exact, exact_percent, result
from bot.units import NO_UNIT, PERCENT, Unit

_LARGEST_EXACT = 2**53


def _stated(shape: Distribution, unit: Unit, setting: Setting, premise: str, method: str) -> Quantity:
    middle = " and ".join(result(end, unit) for end in shape.interval(0.5))
    return Quantity(
        distribution=shape,
        unit=unit,
        now=setting.now,
        working=f"The distribution is taken as stated. Its quartiles are {middle}.",
        premise=premise,
        subject=f"the value for “{setting.labels[0]}”" if setting.labels else "it",
        method=method,
        name=setting.labels[0].capitalize() if setting.labels else "Value",
    )


def _normal(moments: Moments, setting: Setting) -> Quantity:
    unit = moments.mean.unit or moments.deviation.unit
    mean, deviation = value_in(moments.mean, unit), positive(moments.deviation, unit, "A standard deviation")
    premise = f"With a mean of {exact(mean, unit)} and a standard deviation of {exact(deviation, unit)}"
    return _stated(Normal(mean, deviation), unit, setting, premise, "on a normal curve")


def _skewed(stated: Skewed, setting: Setting) -> Quantity:
    amounts = stated.ends.low, stated.median, stated.ends.high
    unit = next((amount.unit for amount in amounts if amount.unit), NO_UNIT)
    low, median, high = (value_in(amount, unit) for amount in amounts)
    if not low < median < high:
        raise Unanswerable(
            f"A median lies inside its range, and {stated.median} isn't in {stated.ends}.", stated
        )
    shape = through(low, median, high, check_level(stated.level))
    premise = f"With a median of {stated.median} and {exact_percent(stated.level)} in {stated.ends}"
    method = "on a normal curve" if isinstance(shape, Normal) else "on a shifted lognormal"
    return _stated(shape, unit, setting, premise, method)


def _beta(stated: BetaShape, setting: Setting) -> Quantity:
    if min(stated.a, stated.b) <= 0:
        raise Unanswerable("Both shapes of a beta distribution must be above zero.", stated)
    shape = Beta(stated.a, stated.b)
    premise = f"With a mean of {result(shape.mean(), PERCENT)}"
    return _stated(shape, PERCENT, setting, premise, f"by {stated}")


def _whole_number(stated: WholeNumber, setting: Setting) -> Quantity:
    if stated.low % 1 or stated.high % 1 or stated.low >= stated.high:
        raise Unanswerable("That takes two whole numbers, the lower one first.", stated)
    if max(-stated.low, stated.high) > _LARGEST_EXACT:
        raise Unanswerable("Those numbers are too large for me to count one by one.", stated)
    size = int(stated.high - stated.low) + 1
    shape = Affine(Dice(1, size), shift=stated.low)
    return _stated(shape, NO_UNIT, setting, f"As a {stated}", f"with all {exact(size)} equally likely")


def _roll(roll: Roll, setting: Setting) -> Quantity:
    check_at_most(whole(roll.dice, roll), limits.DICE, "dice")
    check_at_most(whole(roll.faces, roll), limits.FACES, "faces")
    whole(abs(roll.plus), roll)
    if roll.dice < 1 or roll.faces < 2:
        raise Unanswerable("That takes at least one die, with at least two faces.", roll)
    shape = Affine(Dice(int(roll.dice), int(roll.faces)), shift=roll.dice + roll.plus)
    quantity = _stated(shape, NO_UNIT, setting, f"With {roll}", "by counting the ways")
    quantity.subject, quantity.name = (
        ("the roll", "Roll") if roll.dice == 1 and not roll.plus else ("the total", "Total")
    )
    return quantity


TAKERS: dict[type[Evidence], Callable[[Any, Setting], Baseline]] = {
    Moments: _normal,
    Skewed: _skewed,
    BetaShape: _beta,
    WholeNumber: _whole_number,
    Roll: _roll,
}
