"""What every model provides."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render import numbers
from bot.reply import Bars, Curve, Result, Rule
from grammar.nodes import Unreadable

#: Stands in for a chance that underflowed, so that only a certainty prints as 0% or 100%.
TINY = sys.float_info.min


@dataclass(frozen=True)
class Finding:
    """The answer to one question, with what a claim or a chart needs of it."""

    result: Result
    chart: Curve | Bars | None = None
    #: Other common readings. They are built from the model's own command, so that they run.
    follow_ups: tuple[str, ...] = ()
    #: For a probability, one minus it, with its own digits.
    complement: float = 0.0


class Baseline(ABC):
    """What a model made of the evidence."""

    #: The evidence as a terse command.
    command: str
    #: The rule's sum on the user's numbers.
    working: str

    @abstractmethod
    def answer(self, sheet: Sheet, question: Question) -> Finding: ...

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        """Where the amount in `claim` falls."""
        offer = f"{self.command}, I say 80%"
        raise Unreadable("This rule gives no amount to set that claim against.", claim.clause.span, offer)

    def asking(self, *questions: str) -> tuple[str, ...]:
        """A command for each question on the same evidence."""
        return tuple(f"{self.command}, {question}".removesuffix(", ") for question in questions)

    def cannot_answer(self, question: Question, cause: str, *instead: str) -> Unreadable:
        return Unreadable(cause, question.clause.span, *self.asking(*instead or ("",)))


@dataclass(frozen=True)
class Model:
    rule: Rule
    #: Takes the evidence from the sheet; None if it isn't this model's kind.
    read: Callable[[Sheet], Baseline | None]
    #: Whether its evidence is what happened, which a hope or a target isn't.
    needs_facts: bool = False
    #: Whether it can use arithmetic, which no other model is then tried on.
    takes_formulas: bool = False


def probability(
    chance: float,
    complement: float,
    line: str,
    chart: Curve | Bars | None = None,
    follow_ups: tuple[str, ...] = (),
    headline: str = "",
) -> Finding:
    result = Result("probability", (chance,), None, headline or numbers.chance(chance, complement), line)
    return Finding(result, chart, follow_ups, complement)


def fraction(top: float, bottom: float) -> str:
    """`5/20`, with enough digits that the two differ."""
    digits = numbers.digits_to_tell_apart([top, bottom])
    if float(top).is_integer() and float(bottom).is_integer() and bottom < 1e9:
        digits = max(digits, len(f"{bottom:.0f}"))
    suffixes_from = 1000 if bottom >= 10_000 and top % 100 == 0 else 10_000  # 8k/800k
    return "/".join(numbers.number(part, digits, suffixes_from=suffixes_from) for part in (top, bottom))
