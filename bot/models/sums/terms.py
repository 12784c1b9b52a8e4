"""A core expression with its unit, and what the operators do to units."""

from dataclasses import dataclass

from bot.core import arithmetic as core
from bot.units import NO_UNIT, PERCENT, Unit, UnitName, count_of, factor, unit_of

_NEVER_CONVERTED = ("count", "money", "m")
_MADE_OF_OTHERS = ("area", "volume", "energy")


def apply(operator: str, *operands: core.Expression) -> core.Expression:
    return core.Operation(operator, operands)


def _scaled(value: core.Expression, scale: float) -> core.Expression:
    return value if scale == 1 else value * scale if isinstance(value, float) else apply("*", value, scale)


def _unit(name: UnitName) -> Unit:
    """`guests` cancels with `per guest`."""
    return count_of(name.key) if name.kind == "count" else unit_of(name)


def _matched(unit: Unit, own: Unit, sign: int) -> Unit:
    """`unit` with one name of each kind changed to `own`'s, so that they cancel.

    Only one, since `$20 per hour * 40 hours per week` is per week.
    """
    renamed: dict[UnitName, UnitName] = {}
    for kind in {name.kind for name, _ in unit.without(*_NEVER_CONVERTED).powers}:
        pairs = [
            (name != other, sign * power * other_power > 0, power < 0, name.key, name, other)
            for name, power in unit.only(kind).powers
            for other, other_power in own.only(kind).powers
        ]
        if pairs:
            *_, name, other = min(pairs, key=lambda pair: pair[:4])
            renamed[name] = other
    return Unit.product((renamed.get(name, name), power) for name, power in unit.powers)


@dataclass(frozen=True)
class Term:
    value: core.Expression
    unit: Unit = NO_UNIT
    #: Kept apart from the unit, since it cancels with nothing: it only makes `200 + 15%` 230.
    is_percent: bool = False

    @property
    def measured(self) -> Unit:
        return self.unit.without("count")

    @property
    def shown_unit(self) -> Unit:
        """Without nouns, whose work is done once the sum is made."""
        return PERCENT if self.is_percent and not self.unit else self.measured

    def labelled(self, name: UnitName | None, per: tuple[UnitName, ...]) -> "Term":
        """`$30 tickets` are still dollars."""
        is_aside = name is None or (name.kind == "count" and bool(self.measured or self.is_percent))
        unit = NO_UNIT if is_aside or name is None else _unit(name)
        for each in per:
            unit *= _unit(each) ** -1
        return Term(self.value, self.unit * unit, self.is_percent and not unit.without("count"))

    def value_in(self, unit: Unit) -> core.Expression | None:
        """None if the two measure different things. A bare number takes the unit."""
        if not self.unit or not unit:
            return self.value
        scale = factor(self.measured, unit.without("count"))
        count_other_things = self.unit.kind == unit.kind == "count" and self.unit != unit
        return None if scale is None or count_other_things else _scaled(self.value, scale)

    def times(self, other: "Term", *, divide: bool = False) -> "Term":
        matched = _matched(other.unit, self.unit, -1 if divide else 1)
        value = apply(
            "/" if divide else "*", self.value, _scaled(other.value, factor(other.unit, matched) or 1)
        )
        unit = self.unit * matched ** (-1 if divide else 1)
        physical = unit.without(*_NEVER_CONVERTED)
        # Hectares over km² cancel too, though they share no name.
        if (
            len(physical.powers) > 1
            and physical.only(*_MADE_OF_OTHERS)
            and (scale := factor(physical, NO_UNIT))
        ):
            value, unit = _scaled(value, scale), unit.only(*_NEVER_CONVERTED)
        return Term(value, unit, self.is_percent and other.is_percent and not divide)
