"""What a round is made of."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    CHANCE = "chance"
    RANGE = "range"
    DATE = "date"
    CHOICE = "choice"


class Outcome(StrEnum):
    YES = "yes"
    NO = "no"
    NUMBER = "number"
    OPTION = "option"
    #: A date, by how exactly it is known.
    DAY = "day"
    MONTH = "month"
    YEAR = "year"
    NOT_BY = "not_by"
    ANNULLED = "annulled"


class Interval(NamedTuple):
    """A 90% interval and its median, in the round's unit. Dates are counted in days, as `Day` counts them."""

    low: float
    median: float
    high: float


class Floored(Interval):
    """One whose low end can't be passed, such as `0 to 5000`."""

    __slots__ = ()


class Shares(tuple[float, ...]):
    """A chance for each option, in the options' order. They add up to 1."""

    __slots__ = ()


#: A lone number is the chance of yes, from 0 to 1.
Estimate = float | Interval | Shares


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
    #: Ranges to offer in place of a lone number, as they would be typed.
    narrower: tuple[str, ...] = ()


@dataclass(frozen=True)
class Entry:
    """One version of a member's answer."""

    author: Person
    answered_at: datetime
    text: str
    estimate: Estimate
    reason: str = ""
    #: Which asking of the question it answered. The store sets it.
    asking: int = 1


@dataclass(frozen=True)
class Resolution:
    outcome: Outcome
    #: The true number; the option's index; the middle of the day, month or year; or the end of "not by".
    truth: float | None = None
    #: Answers and changes after this time don't count.
    as_of: datetime | None = None


@dataclass(frozen=True)
class Placed:
    """Something that belongs to one channel."""

    #: The id of the interaction or message that made it, so never reused, not even after a restore.
    id: int
    guild_id: int
    channel_id: int
    #: Whoever can read this channel can find it: a public thread's parent, else the channel itself.
    audience_id: int


@dataclass(frozen=True)
class Tournament(Placed):
    name: str
    started_at: datetime
    ended_at: datetime | None = None
    #: How often its table has been posted. The last of those is its card, and is kept up to date.
    postings: int = 0
    card_message_id: int | None = None
    card_deleted: bool = False


@dataclass(frozen=True)
class Round(Placed):
    #: None once they have asked to be forgotten.
    opener: Person | None
    question: str
    kind: Kind
    opened_at: datetime
    unit: str = ""
    options: tuple[str, ...] = ()
    criteria: str = ""
    closes_at: datetime | None = None
    due_at: datetime | None = None
    baseline: Forecast | None = None
    #: The truth as the opener gave it in advance. The reveal resolves the round to it.
    sealed: Resolution | None = None
    #: Whether it counts in the server's table however few answer, as when a moderator opened it.
    vouched: bool = False
    tournament_id: int | None = None
    tournament_name: str = ""
    #: Counted from 1 in each server, by the store.
    number: int = 0
    answer_count: int = 0
    #: When it was last changed after someone had answered.
    edited_at: datetime | None = None
    #: 1, and one more for each "Ask again".
    asking: int = 1
    asked_again_at: datetime | None = None
    card_message_id: int | None = None
    card_deleted: bool = False
    revealed_at: datetime | None = None
    reveal_message_id: int | None = None
    resolution: Resolution | None = None
    resolved_at: datetime | None = None
    resolver: Person | None = None
    #: 0 while unresolved, then 1, and one more for each correction.
    resolution_version: int = 0
    #: Whether its resolution counts in the server's table.
    in_table: bool = False

    @property
    def asked_at(self) -> datetime:
        return self.asked_again_at or self.opened_at
