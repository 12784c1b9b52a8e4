"""What the grammar yields: clauses made of typed parts, each with its place in the message."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from grammar.vocabulary import PLURALS, SIDES, Side, UnitName, stem

Span = tuple[int, int]


class Unreadable(Exception):
    """Why a message gets no answer, where, and what might be meant instead."""

    def __init__(self, cause: str, span: Span | None = None, *offers: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = span
        self.offers = offers
        #: Other causes, each to be preferred if its own offer turns out to run.
        self.rivals: tuple[Unreadable, ...] = ()
        #: What to offer if none of `offers` runs.
        self.examples: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Node:
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass(slots=True, eq=False)
class Word(Node):
    #: Its class in the vocabulary.
    type: str
    #: Its spelling in lower case.
    key: str
    value: Any = None
    #: The filler word just before it, such as `the`.
    filler: str = ""

    def copy(self) -> Word:
        return Word(self.start, self.end, self.type, self.key, self.value, self.filler)

    @property
    def is_past(self) -> bool:
        """Whether it looks like a verb in the past, as `landed` does and `red` and `seed` don't."""
        return self.key.endswith("ed") and len(self.key) > 3 and not self.key.endswith("eed")

    @property
    def is_plural(self) -> bool:
        return self.key in PLURALS or (self.key.endswith("s") and not self.key.endswith("ss"))

    @property
    def stem(self) -> str:
        return stem(self.key)

    @property
    def side(self) -> Side | None:
        return SIDES.get(self.key)


@dataclass(slots=True, eq=False)
class Amount(Node):
    """A number with `k`, `M` and `%` multiplied out."""

    value: float
    unit: UnitName | None = None
    #: What `k` or `million` multiplied it by.
    scale: float = 1
    #: `digits` (2019), `decimal` (4.5, 3e8), `grouped` (1,250), `spelled` (five) or `implied` (a year).
    form: Literal["digits", "decimal", "grouped", "spelled", "implied"] = "digits"
    #: The 6mo of 2y 6mo.
    rest: Amount | None = None
    #: Whether `more` stood between the number and its unit.
    more: bool = False

    @property
    def kind(self) -> str:
        return self.unit.kind if self.unit else ""

    @property
    def is_whole(self) -> bool:
        return float(self.value).is_integer()

    @property
    def is_plain(self) -> bool:
        """Digits and nothing else, as a year is written."""
        return self.form == "digits" and self.unit is None and self.scale == 1


@dataclass(slots=True, eq=False)
class Date(Node):
    """A calendar period as typed. What is missing, and what is relative, depends on the present."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: tuple[int, ...] = ()
    #: `next month` is ("month", 1).
    relative: tuple[str, int] | None = None
    edge: Literal["start", "end"] | None = None


@dataclass(slots=True, eq=False)
class Range(Node):
    low: Amount | Date
    high: Amount | Date


@dataclass(slots=True, eq=False)
class Odds(Node):
    in_favour: float
    against: float


@dataclass(slots=True, eq=False)
class Figure(Node):
    """A value and the classes of the words that qualify it: `in the next 5y` is marked IN and NEXT."""

    value: Amount | Range | Odds | Date
    marks: frozenset[str]
    amount: Amount | None = field(init=False)
    #: The kind of its unit ("" for none), or `range`, `odds` or `date`.
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        self.amount = self.value if isinstance(self.value, Amount) else None
        self.kind = self.amount.kind if self.amount else type(self.value).__name__.lower()

    @property
    def number(self) -> float:
        """Its amount's value; NaN, which equals nothing, if it is no single amount."""
        return self.amount.value if self.amount else math.nan

    @property
    def ends(self) -> tuple[Amount, Amount] | None:
        """The two amounts of a range, as typed."""
        pair = self.value
        if isinstance(pair, Range) and isinstance(pair.low, Amount) and isinstance(pair.high, Amount):
            return pair.low, pair.high
        return None

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)


@dataclass(slots=True, eq=False)
class Interval(Node):
    level: float
    #: The word, if it stood without a number.
    worded: str = ""


@dataclass(slots=True, eq=False)
class Quantile(Node):
    level: float
    #: `99% sure` leaves the side open.
    sure: bool = False
    worded: str = ""


@dataclass(slots=True, eq=False)
class InUnit(Node):
    unit: UnitName
    per: UnitName | str | None = None
    #: Whether it is itself a question, as `how many days` is.
    asks: bool = False
    more: bool = False


@dataclass(slots=True, eq=False)
class Chain(Node):
    """Operands joined by operators of one precedence."""

    operands: list[Expression]
    operators: list[Word]


@dataclass(slots=True, eq=False)
class Spread(Node):
    low: Expression
    high: Expression
    #: `10 ± 2` holds the centre and the margin in place of two ends.
    around: bool
    shape: str | None


@dataclass(slots=True, eq=False)
class Call(Node):
    """A function, `neg` for a minus sign, or `group` for brackets."""

    function: str
    arguments: list[Expression]


@dataclass(slots=True, eq=False)
class Labelled(Node):
    """An operand with nouns or units after it: `$30 per guest`."""

    operand: Expression
    labels: list[Word]


Expression = Amount | Word | Chain | Spread | Call | Labelled


@dataclass(slots=True, eq=False)
class Formula(Node):
    expression: Expression
    #: The name that it defines.
    name: str | None = None


Part = Word | Figure | Interval | Quantile | InUnit | Formula


@dataclass(slots=True, eq=False)
class Clause:
    parts: list[Part]
    is_question: bool = False
    #: Where it was typed, if it also borrows parts from an earlier question.
    typed: Span | None = None
    figures: list[Figure] = field(init=False)
    #: The classes of its lone words.
    classes: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.figures = [part for part in self.parts if isinstance(part, Figure)]
        self.classes = {part.type for part in self.parts if isinstance(part, Word)}

    @property
    def span(self) -> Span:
        return self.typed or (self.parts[0].start, self.parts[-1].end)

    def words(self, *classes: str) -> list[Word]:
        if self.classes.isdisjoint(classes):
            return []
        return [part for part in self.parts if isinstance(part, Word) and part.type in classes]

    def has(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)

    def has_mark(self, *marks: str) -> bool:
        return any(figure.has(*marks) for figure in self.figures)


@dataclass(slots=True, eq=False)
class Message:
    text: str
    #: Every part in the order typed, punctuation included.
    parts: list[Part]
    clauses: list[Clause]
    #: Names that were read with their number, such as Falcon 9.
    numbered_names: tuple[Span, ...] = ()
    #: Whether this is one of several groupings to try, so that its failure settles nothing.
    is_guess: bool = False
    #: Whether evidence was lifted out of a question.
    is_lifted: bool = False


def class_of(part: Part | None) -> str:
    """A word's class; "" for a phrase or for nothing."""
    return part.type if isinstance(part, Word) else ""
