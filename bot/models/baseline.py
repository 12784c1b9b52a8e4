"""What every model provides."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.meaning.days import Day
from bot.meaning.evidence import Evidence
from bot.meaning.questions import Measure, Question
from bot.meaning.request import Assertion, Unanswerable
from bot.render import numbers
from bot.reply import Bars, Curve, Estimate, Result, Rule

#: Stands in for a chance that underflowed, so that only a certainty prints as 0% or 100%.
TINY = sys.float_info.min
_CALENDAR_SLACK = 0.003


@dataclass(frozen=True)
class Setting:
    """What a model is told besides its evidence."""

    now: Day
    labels: tuple[str, ...] = ()
    is_textbook: bool = False


class FormulaFails(Exception):
    """Why there is no answer, where adding or dropping `textbook` may give one."""


@dataclass(frozen=True)
class Finding:
    """The answer to one question, with what a claim, a chart or a round needs of it."""

    result: Result
    chart: Curve | Bars | None = None
    #: For a probability, one minus it, with its own digits.
    complement: float = 0.0
    #: For a measure, the whole distribution.
    estimate: Estimate | None = None
    #: The sum for this question, to follow the baseline's own working.
    working: str = ""


class Baseline:
    """What a model made of the evidence."""

    #: The rule's sum on the user's numbers.
    working: str
    #: What is answered when nothing is asked.
    usual: Question = Measure()
    #: Whether `textbook` picks another formula.
    is_calibrated = False

    def answer(self, question: Question) -> Finding:
        raise Unanswerable("This evidence doesn't answer that question.", question, None)

    def percentile(self, claim: Assertion) -> Finding:
        raise Unanswerable("This rule gives no amount to set that claim against.", claim, None)


@dataclass(frozen=True)
class Model:
    rule: Rule
    #: For each kind of evidence that it takes, what to make of it.
    takes: Mapping[type[Evidence], Callable[[Any, Setting], Baseline]]


def probability(
    chance: float, complement: float, line: str, chart: Curve | Bars | None = None, headline: str = ""
) -> Finding:
    result = Result("probability", (chance,), None, headline or numbers.chance(chance, complement), line)
    return Finding(result, chart, complement)


def fraction(top: float, bottom: float) -> str:
    """`5/20`, with enough digits that the two differ."""
    # A calendar year is 0.999 of a mean one.
    snapped = [
        round(part) if abs(part - round(part)) < _CALENDAR_SLACK * part else part for part in (top, bottom)
    ]
    if snapped[0] != snapped[1]:
        top, bottom = snapped
    digits = numbers.digits_to_tell_apart([top, bottom])
    if float(top).is_integer() and float(bottom).is_integer() and bottom < 1e9:
        digits = max(digits, len(f"{bottom:.0f}"))
    suffixes_from = 1000 if bottom >= 10_000 and top % 100 == 0 else 10_000  # 8k/800k
    return "/".join(numbers.number(part, digits, suffixes_from=suffixes_from) for part in (top, bottom))
