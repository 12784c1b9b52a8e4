"""Units and their conversion. Pint is slow to load, so it waits until two units really differ."""

from __future__ import annotations

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pint import UnitRegistry

_PHYSICAL = frozenset({"time", "length", "mass", "area", "volume", "data", "energy", "power"})
_SUPERSCRIPTS = {1: "", 2: "²", 3: "³"}


class UnitName(NamedTuple):
    key: str
    kind: str
    singular: str
    plural: str


UNITS = {
    key: UnitName(key, kind, shown.split("/")[0], shown.split("/")[-1])
    for kind, table in tomllib.loads(files("bot").joinpath("units.toml").read_text("utf-8")).items()
    for key, shown in table.items()
}


@dataclass(frozen=True)
class Unit:
    """A product of powers of named units. With none, it is a plain number."""

    powers: tuple[tuple[UnitName, float], ...] = ()

    @staticmethod
    def product(factors: Iterable[tuple[UnitName, float]]) -> Unit:
        powers: dict[UnitName, float] = defaultdict(float)
        for name, power in factors:
            powers[name] += power
        return Unit(tuple(sorted(((n, p) for n, p in powers.items() if p), key=lambda pair: pair[0].key)))

    def __mul__(self, other: Unit) -> Unit:
        return Unit.product(self.powers + other.powers) if self and other else self or other

    def __pow__(self, exponent: float) -> Unit:
        return self and Unit.product((name, power * exponent) for name, power in self.powers)

    def __bool__(self) -> bool:
        return bool(self.powers)

    @cached_property
    def name(self) -> UnitName | None:
        """The one word for it, if there is one."""
        if len(self.powers) == 1 and self.powers[0][1] == 1:
            return self.powers[0][0]
        return _compounds().get(self)

    @cached_property
    def kind(self) -> str:
        return self.name.kind if self.name else "compound" if self else ""

    @property
    def is_time(self) -> bool:
        return self.kind in ("time", "m")

    def only(self, *kinds: str) -> Unit:
        return self and Unit(tuple(pair for pair in self.powers if pair[0].kind in kinds))

    def without(self, *kinds: str) -> Unit:
        return self and Unit(tuple(pair for pair in self.powers if pair[0].kind not in kinds))

    def __str__(self) -> str:
        if self.name:
            return self.name.plural

        def raised(word: str, power: float) -> str:
            return word + _SUPERSCRIPTS.get(int(power) if power % 1 == 0 else 0, f"^{power:g}")

        above = Unit(tuple(pair for pair in self.powers if pair[1] > 0))
        top = str(above) if above.name else "·".join(raised(n.plural, p) for n, p in above.powers)
        bottom = [raised(name.singular, -power) for name, power in self.powers if power < 0]
        return " per ".join([top, *bottom]).strip()


@lru_cache(maxsize=512)
def unit_of(name: UnitName | None) -> Unit:
    """kWh and mph are taken apart, so that arithmetic can cancel their hours."""
    if name is None:
        return Unit()
    match name.key.split() if name.kind != "count" else []:
        case [left, "*" | "/" as operator, right]:
            return Unit.product([(UNITS[left], 1), (UNITS[right], 1 if operator == "*" else -1)])
        case [base, "**", power]:
            return Unit.product([(UNITS[base], int(power))])
    return Unit(((name, 1),))


def count_of(noun: str) -> Unit:
    return unit_of(UnitName(noun, "count", noun, noun))


@cache
def _compounds() -> dict[Unit, UnitName]:
    return {unit_of(name): name for name in UNITS.values() if " " in name.key}


@cache
def _registry() -> UnitRegistry[Any]:
    from pint import UnitRegistry

    registry: UnitRegistry[Any] = UnitRegistry()
    # Pint's own quarter is a mass, and its decade a factor of ten.
    registry.define("calendar_quarter = 3 * month")
    registry.define("calendar_decade = 10 * year")
    return registry


@lru_cache(maxsize=1024)
def factor(source: Unit, target: Unit) -> float | None:
    """What a value in `source` is multiplied by to be in `target`; None if they measure different things."""
    ratio = source * target**-1
    if not ratio:
        return 1.0
    if ratio.without(*_PHYSICAL):
        return None
    quantity = _registry().Quantity(1.0)
    for name, power in ratio.powers:
        quantity *= _registry().Unit(name.key) ** power
    # Pint counts bytes as dimensionless, which would let 1 GB equal a plain number.
    if not quantity.dimensionless or math.fsum(power for _, power in ratio.only("data").powers):
        return None
    return float(f"{quantity.to('dimensionless').magnitude:.15g}")


def convert(value: float, source: Unit, target: Unit) -> float:
    """For units known to be of one kind."""
    scale = factor(source, target)
    if scale is None:
        raise ValueError("the units measure different things")
    return value * scale


def described(unit: Unit) -> str:
    return f"in {unit}" if unit else "a plain number"


NO_UNIT = Unit()
PERCENT = unit_of(UNITS["percent"])
YEAR, MONTH, DAY, HOUR, MINUTE, SECOND = (
    unit_of(UNITS[key]) for key in ("year", "month", "day", "hour", "minute", "second")
)
