"""What a round is made of."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    CHANCE = "chance"
    RANGE = "range"


class Outcome(StrEnum):
    YES = "yes"
    NO = "no"
    NUMBER = "number"
    ANNULLED = "annulled"


class Interval(NamedTuple):
    """A 90% interval and its median, in the round's unit."""

    low: float
    median: float
    high: float


#: A chance from 0 to 1 in a yes/no round; an interval in a number round.
Estimate = float | Interval


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Viewer:
    """A member looking for rounds."""

    guild_id: int
    user_id: int
    #: The channels they can read; None for all, deleted ones included.
    channel_ids: frozenset[int] | None
    #: Where they may find only the rounds that they opened.
    own_channel_ids: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Forecast:
    """An estimate with the words it came from and how those were read."""

    text: str
    reading: str
    estimate: Estimate


@dataclass(frozen=True)
class Entry:
    """One version of a member's answer."""

    author: Person
    answered_at: datetime
    text: str
    estimate: Estimate
    reason: str = ""


@dataclass(frozen=True)
class Resolution:
    outcome: Outcome
    #: The true value, when the outcome is a number.
    truth: float | None = None
    #: Answers and changes after this time don't count.
    as_of: datetime | None = None


@dataclass(frozen=True)
class Round:
    #: The id of the interaction or message that opened it, so never reused, not even after a restore.
    id: int
    guild_id: int
    channel_id: int
    #: Whoever can read this channel can find the round: a public thread's parent, else the channel itself.
    audience_id: int
    #: None once they have asked to be forgotten.
    opener: Person | None
    question: str
    kind: Kind
    opened_at: datetime
    unit: str = ""
    closes_at: datetime | None = None
    due_at: datetime | None = None
    baseline: Forecast | None = None
    #: Counted from 1 in each server, by the store.
    number: int = 0
    answer_count: int = 0
    card_message_id: int | None = None
    card_deleted: bool = False
    revealed_at: datetime | None = None
    reveal_message_id: int | None = None
    resolution: Resolution | None = None
    resolved_at: datetime | None = None
    resolver: Person | None = None
    #: 0 while unresolved, then 1, and one more for each correction.
    resolution_version: int = 0
