"""Arithmetic on ranges, with its units still in it."""

from __future__ import annotations

from dataclasses import dataclass

from bot.meaning.amounts import Amount, tidy, written, written_ends
from bot.meaning.evidence import Evidence
from bot.units import UnitName

_TIGHTNESS = {"+": 0, "-": 0, "*": 1, "/": 1, "^": 4}
_SPREAD, _SIGNED, _LABELLED, _ATOM = 2, 3, 5, 6


def _tightness(expression: Expression) -> int:
    match expression:
        case Chain():
            return _TIGHTNESS[expression.operators[0]]
        case Spread(high=high):
            # Brackets show that `per hour` covers both ends.
            return _TIGHTNESS["*"] if isinstance(high, Labelled) and high.per else _SPREAD
        case Labelled():
            return _LABELLED
        case Call(function="neg"):
            return _SIGNED
    return _SIGNED if isinstance(expression, Amount) and expression.value < 0 else _ATOM


def _inside(expression: Expression, tightness: int) -> str:
    return str(expression) if _tightness(expression) >= tightness else f"({expression})"


@dataclass(frozen=True)
class Name:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Chain:
    """Operands joined by operators of one precedence."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]

    def __str__(self) -> str:
        first, *rest = (_inside(operand, _tightness(self) + 1) for operand in self.operands)
        gap = " " * (self.operators[0] != "^")
        return first + "".join(
            f"{gap}{sign}{gap}{operand}" for sign, operand in zip(self.operators, rest, strict=True)
        )


@dataclass(frozen=True)
class Spread:
    """A range. `10 ± 2` holds the centre and the margin in place of two ends."""

    low: Expression
    high: Expression
    shape: str = ""
    is_margin: bool = False

    def __str__(self) -> str:
        low, high = (_inside(end, _SIGNED) for end in (self.low, self.high))
        last = self.high.operand if isinstance(self.high, Labelled) else self.high
        if isinstance(self.low, Amount) and isinstance(last, Amount) and not self.is_margin:
            low, shown = written_ends(self.low, last)
            high = high.replace(str(last), shown, 1)
        return f"{self.shape} {low} {'±' if self.is_margin else 'to'} {high}".strip()


@dataclass(frozen=True)
class Call:
    #: `neg` is a minus sign.
    function: str
    arguments: tuple[Expression, ...]

    def __str__(self) -> str:
        if self.function == "neg":
            return f"-{_inside(self.arguments[0], _SIGNED + 1)}"
        return f"{self.function}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Labelled:
    """`20 guests`, `(2 to 5) hours`, `$30 per guest`. A noun's key is its singular."""

    operand: Expression
    unit: UnitName | None = None
    per: tuple[UnitName, ...] = ()

    def __str__(self) -> str:
        is_bare = isinstance(self.operand, Amount) and not (self.unit and self.unit.kind != "count")
        words = [str(self.operand) if is_bare or isinstance(self.operand, Name) else f"({self.operand})"]
        words += [self.unit.plural] if self.unit else []
        return " per ".join([" ".join(words), *(name.singular for name in self.per)])


Expression = Amount | Name | Chain | Spread | Call | Labelled


def last_amount(expression: Expression) -> Amount | None:
    """The amount itself, or the upper end of a range, under any labels."""
    match expression:
        case Spread(high=inner) | Labelled(operand=inner):
            return last_amount(inner)
    return expression if isinstance(expression, Amount) else None


def written_level(level: float) -> str:
    return f"{written(tidy(100 * level))}% range"


@dataclass(frozen=True)
class Sum(Evidence):
    result: Expression
    definitions: tuple[tuple[str, Expression], ...] = ()
    #: The 9% of `15% * 60% = 9%`.
    stated: Amount | None = None
    #: How likely each range is to hold the truth.
    level: float = 0.9

    def __str__(self) -> str:
        result = str(self.result) + f" = {self.stated}" * bool(self.stated)
        whole = "; ".join([*(f"{name} = {value}" for name, value in self.definitions), result])
        if self.level == 0.9:
            return whole
        level = written_level(self.level)
        return f"{whole}, it is an {level}" if self.definitions else f"{level} {whole}"
