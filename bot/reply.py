"""What `ask` gives a front end. All text here is plain: escaping it is the front end's job."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.core.distribution import Distribution
from bot.meaning.request import Request
from bot.units import Unit

Kind = Literal[
    "probability", "quantity", "odds_ratio", "percentile", "interval", "summary", "shares", "scores"
]
#: What a member wants of a rule. Help is grouped by these, in this order.
Need = Literal["how long", "how often", "how big", "combine", "check", "bet"]


@dataclass(frozen=True)
class Rule:
    """A model as people meet it: in help, in autocomplete, under "Why?" and in the reference."""

    name: str
    need: Need
    title: str
    purpose: str
    examples: tuple[str, ...]
    formula: str
    assumes: str
    misleads: str
    record: str = ""


@dataclass(frozen=True)
class Result:
    """The answer to one question."""

    kind: Kind
    values: tuple[float, ...]
    unit: str | None
    headline: str
    line: str


@dataclass(frozen=True)
class Curve:
    """A distribution to draw, in the user's unit."""

    distribution: Distribution
    #: What the axis measures, such as "Total age".
    quantity: str
    #: "years", "km", "$" or "" for none. With "%", values are fractions: 0.3 is shown as 30%.
    unit: str = ""
    #: The regions asked about, ends included; an open end is infinite.
    shaded: tuple[tuple[float, float], ...] = ()
    #: An amount that someone claimed.
    claim: float | None = None


@dataclass(frozen=True, kw_only=True)
class Fan(Curve):
    """A series and the spread ahead of it. Times are in steps from its last value."""

    times: tuple[float, ...]
    values: tuple[float, ...]
    #: The time that `distribution` is for.
    asked: float
    after: Callable[[float], Distribution]
    #: Empty for a time with no name of its own.
    time_name: Callable[[float], str]


@dataclass(frozen=True)
class Bars:
    """Shares (0 to 1) or ranking scores to draw."""

    kind: Literal["shares", "scores"]
    labels: tuple[str, ...]
    values: tuple[float, ...]
    #: Indexes of the bars asked about.
    asked: tuple[int, ...] = ()
    #: For scores: each item's raw mean (None with no reviews), and the top of the scale.
    raw: tuple[float | None, ...] = ()
    scale: float = 1.0


@dataclass(frozen=True)
class Timeline:
    """The chance that a question would have with each date as its deadline."""

    dates: tuple[datetime, ...]
    chances: tuple[float, ...]
    #: The index of the deadline asked about.
    asked: int
    #: A chance that someone claimed for it.
    claim: float | None = None


@dataclass(frozen=True)
class Estimate:
    """An uncertain amount."""

    distribution: Distribution
    unit: Unit


@dataclass(frozen=True)
class Answer:
    #: What the message was read as. Its `str` is a command that gives this answer.
    request: Request
    rule: Rule
    results: tuple[Result, ...]
    #: The rule's sum on the user's numbers.
    working: str
    #: Other common readings, as commands that run.
    suggestions: tuple[str, ...] = ()
    chart: Curve | Bars | None = None
    #: The amount asked about, if no chance was.
    estimate: Estimate | None = None
    #: Whether the message changed an earlier one, so that only `reading` tells the whole question.
    is_follow_up: bool = False

    @property
    def reading(self) -> str:
        return str(self.request)

    @property
    def headline(self) -> str:
        return " · ".join(result.headline for result in self.results)

    @property
    def explanation(self) -> str:
        return "\n".join(result.line for result in self.results)

    @property
    def why(self) -> tuple[tuple[str, str], ...]:
        """Titled paragraphs for "Why?"."""
        sections = (
            ("Read as", self.reading),
            ("Working", self.working),
            ("Assumes", self.rule.assumes),
            ("Misleads", self.rule.misleads),
            ("On real data", self.rule.record),
        )
        return tuple((title, text) for title, text in sections if text)


@dataclass(frozen=True)
class Refusal:
    """No answer. With `guesses` it is a question: which of them was meant?"""

    #: The cause, quoting the words at fault.
    error: str
    #: Where those words are in the message, as a slice.
    span: tuple[int, int] | None = None
    #: Corrected commands that run, made of the user's own numbers.
    suggestions: tuple[str, ...] = ()
    #: For a guess, the answer to each suggestion, likeliest first.
    guesses: tuple[Answer, ...] = ()
    #: Stock commands, to be shown as examples and never as buttons.
    examples: tuple[str, ...] = ()
    #: Whether it is a forecasting question with no evidence, which people could be asked.
    is_for_the_group: bool = False
