"""A whole message: evidence, questions and perhaps a claim."""

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

from bot.meaning.amounts import Amount, written_chance
from bot.meaning.days import Day
from bot.meaning.evidence import Evidence, clauses
from bot.meaning.questions import (
    Count,
    Events,
    Left,
    Level,
    Measure,
    Question,
    Rate,
    Total,
    Variable,
    written_horizon,
)

Whole = TypeVar("Whole")


@dataclass(frozen=True)
class Belief:
    """A chance that someone gives to the one question about a chance."""

    chance: float

    def __str__(self) -> str:
        return f"I say {written_chance(self.chance)}"


@dataclass(frozen=True)
class Assertion:
    """An amount that someone claims."""

    amount: Amount | Day
    of: Variable

    def _where(self) -> str:
        match self.of:
            case Left() if isinstance(self.amount, Amount):
                return " more"
            case Total():
                return " in total"
            case Events(horizon):
                return f" {written_horizon(horizon)}"
            case Count(trials, is_opposite):
                return f"{' opposite' * is_opposite} of next {Amount(trials)}"
            case Level():
                return f" {self.of.when}"
        return " opposite" * (self.of == Rate(is_opposite=True))

    def __str__(self) -> str:
        return f"is {self.amount}{self._where()} plausible?"


@dataclass(frozen=True)
class Request:
    evidence: Evidence
    #: With none, the model answers its usual one.
    questions: tuple[Question, ...] = ()
    claim: Belief | Assertion | None = None
    #: The user's word for the subject, and for a tally perhaps its opposite. Shown, never interpreted.
    labels: tuple[str, ...] = ()
    is_textbook: bool = False

    def __str__(self) -> str:
        """A command that reads back, surely, to this."""
        label = f"{'/'.join(self.labels)}: " * bool(self.labels)
        # Beside another measure, `how much longer` would only say what that one is of.
        is_crowded = sum(isinstance(question, Measure) for question in self.questions) > 1
        asked = (q.written("summary") if is_crowded and type(q) is Measure else q for q in self.questions)
        return label + clauses(self.evidence, *asked, "textbook" * self.is_textbook, self.claim)


def swapped(whole: Whole, old: object, new: object) -> Whole:
    """`whole` with the very object `old` replaced, wherever it is."""
    found: Any = whole
    if whole is old:
        found = new
    elif type(whole) is tuple:
        found = tuple(swapped(part, old, new) for part in found if part is not old or new is not None)
    elif is_dataclass(whole) and not isinstance(whole, type | Amount | Day):
        found = replace(whole, **{f.name: swapped(getattr(whole, f.name), old, new) for f in fields(whole)})
    return found  # type: ignore[no-any-return]


class Unanswerable(Exception):
    """A meaning that has no answer: why, the part at fault, and what could stand in its place."""

    def __init__(self, cause: str, part: object = None, *instead: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.part = part
        self.instead = instead
