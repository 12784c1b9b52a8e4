"""One attempt to turn a parse into a Request, with the doubts that it met."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, TypeVar

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.render.lines import clipped
from grammar.nodes import Node, Span, Token, Unreadable

T = TypeVar("T")
_DOUBT = 100


class Misfit(Exception):
    """The words fit a construction, but make no sense that way."""


class Doubt(NamedTuple):
    #: A sentence that says what is unsure.
    why: str
    span: Span | None
    cost: int = _DOUBT


class Fork(NamedTuple):
    options: int
    #: Whether the first option is what the wording means, the others being only follow-ups.
    is_sure: bool


@dataclass
class Draft:
    text: str
    now: datetime
    tree: Node
    #: At which fork to leave the first option, and for which.
    turn: tuple[int, int] = (-1, 0)
    forks: list[Fork] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    #: Words that fill a slot but agree with nothing in the evidence. They count as skipped.
    strangers: list[Token] = field(default_factory=list)
    #: The evidence's own amount: what `twice that` is twice of, and what a bare number is measured beside.
    anchor: Amount | None = None
    #: Whether the evidence is a length of time, so that 2040 is a year.
    is_timed: bool = False
    _places: list[tuple[object, Node | Token]] = field(default_factory=list)

    @property
    def today(self) -> Day:
        return Day.of(self.now)

    def quoted(self, part: Node | Token) -> str:
        return f"“{clipped(self.text[slice(*part.span)], 40)}”"

    def edited(self, part: Node | Token, wording: str) -> str:
        start, end = part.span
        return self.text[:start] + wording + self.text[end:]

    def fault(self, part: Node | Token, problem: str, *wordings: str) -> Unreadable:
        """`wordings` could stand in the part's place."""
        return Unreadable(
            f"{self.quoted(part)} {problem}.", part.span, *(self.edited(part, new) for new in wordings)
        )

    def placed(self, meaning: T, part: Node | Token) -> T:
        """Notes where a piece of meaning was typed, so that a model's refusal can point at it."""
        self._places.append((meaning, part))
        return meaning

    def span_of(self, meaning: object) -> Span | None:
        part = next((part for piece, part in self._places if piece is meaning), None)
        words = part.tokens if isinstance(part, Node) else [part] if part else []
        return (min(word.start for word in words), max(word.end for word in words)) if words else None

    def doubt(self, part: Node | Token | None, problem: str, cost: int = _DOUBT) -> None:
        part = None if isinstance(part, Node) and not part.tokens else part
        self.doubts.append(
            Doubt(f"{self.quoted(part) if part else 'That'} {problem}.", part.span if part else None, cost)
        )

    def doubt_that_it_asks(self, cost: int = 40, part: Node | None = None) -> None:
        self.doubt(part, "asks nothing, so it may not be meant for me", cost)

    def _fork(self, options: Sequence[T], *, is_sure: bool) -> T:
        self.forks.append(Fork(len(options), is_sure))
        return options[self.turn[1] if self.turn[0] == len(self.forks) - 1 else 0]

    def either(self, part: Node | Token, problem: str, *options: T) -> T:
        """The wording leaves these open, likeliest first."""
        self.doubt(part, problem, _DOUBT // 4)
        return self._fork(options, is_sure=False)

    def insist(self, part: Node | Token, problem: str, cost: int = _DOUBT) -> None:
        """A doubt that no dearer parse may get round by putting the words in other slots."""
        self.doubt(part, problem, cost)
        self._fork([None], is_sure=False)

    def usually(self, *options: T) -> T:
        """The wording means the first, though some people mean another."""
        return self._fork(options, is_sure=True)
