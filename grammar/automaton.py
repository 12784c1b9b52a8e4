"""The constructions as a weighted automaton, unfolded from Lark's rules only as far as messages lead it.

No construction is recursive, so a state is simply what remains to be matched. A rule's cost is its priority
with the sign changed, as in Lark, where the higher priority wins.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from typing import NamedTuple

from grammar.needs import Needs, bit, either, joined, mask, rarest

#: A rule that costs this much is never part of a sure reading.
DOUBT = 100
CLOSE = ""
END = "$END"
#: Rules that only hold open words.
_SLOTS = frozenset(
    {
        *("subject", "head", "pronoun", "about", "again", "noun", "state", "setting", "context", "label"),
        *("alive", "dead", "outcome", "object", "result", "where", "event", "hypothesis", "unaffected"),
        *("measure", "next", "verb", "instance"),
    }
)


class Way(NamedTuple):
    cost: int = 0
    #: The rules entered (by name) and left (CLOSE).
    steps: tuple[str, ...] = ()
    is_doubtful: bool = False

    def then(self, other: Way) -> Way:
        return Way(self.cost + other.cost, self.steps + other.steps, self.is_doubtful or other.is_doubtful)


class Move(NamedTuple):
    """What taking a terminal does, besides leading to another state."""

    cost: int
    steps: tuple[str, ...]
    is_doubtful: bool
    #: The rules entered, other than mere slots.
    shape: tuple[str, ...]


#: The states that a terminal leads to, and the move to each. Pairs would take four times the memory.
Moves = tuple[tuple["State", ...], tuple[Move, ...]]
Derivatives = Iterator[tuple[Way, "State"]]


class Pattern:
    needs: Needs = ()
    #: Its needs' bits, with those of every pattern that it is sure to hold.
    wants = 0
    #: The bits of the terminals that it can begin with.
    first = 0
    #: The cheapest way for it to match nothing, if it can.
    empty: Way | None = None

    def taking(self, terminal: int, way: Way, after: State) -> Derivatives:
        """Each way to begin with `terminal`, and what then remains."""
        return iter(())


class Mark(Pattern):
    """Takes no word, but enters or leaves a rule."""

    def __init__(self, way: Way) -> None:
        self.empty = way


class Terminal(Pattern):
    def __init__(self, name: str) -> None:
        self.first = bit(name)
        # The rest stand for no word.
        self.needs = rarest((bit(name),)) if name[0].isupper() else ()
        self.wants = mask(self.needs)

    def taking(self, terminal: int, way: Way, after: State) -> Derivatives:
        yield way, after


class Choice(Pattern):
    def __init__(self, options: list[Pattern]) -> None:
        self.options = options
        self.needs = reduce(either, (option.needs for option in options))
        self.wants = mask(self.needs)
        self.first = reduce(joined, (option.first for option in options))
        self.empty = min((option.empty for option in options if option.empty is not None), default=None)

    def taking(self, terminal: int, way: Way, after: State) -> Derivatives:
        for option in self.options:
            if terminal & option.first:
                yield from option.taking(terminal, way, after)


class Sequence(Pattern):
    def __init__(self, head: Pattern, tail: Pattern) -> None:
        self.head, self.tail = head, tail
        self.needs = rarest(head.needs + tail.needs)
        self.wants = head.wants | tail.wants
        self.first = head.first if head.empty is None else joined(head.first, tail.first)
        self.empty = None if head.empty is None or tail.empty is None else head.empty.then(tail.empty)

    def taking(self, terminal: int, way: Way, after: State) -> Derivatives:
        if terminal & self.head.first:
            yield from self.head.taking(terminal, way, after.behind(self.tail))
        if self.head.empty is not None and terminal & self.tail.first:
            yield from self.tail.taking(terminal, way.then(self.head.empty), after)


class Repeat(Pattern):
    def __init__(self, body: Pattern) -> None:
        self.body, self.first, self.empty = body, body.first, Way()

    def taking(self, terminal: int, way: Way, after: State) -> Derivatives:
        return self.body.taking(terminal, way, after.behind(self))


class State:
    """A pattern, and what comes after it."""

    __slots__ = ("_after", "_pattern", "first", "moves", "wants")

    def __init__(self, pattern: Pattern, after: State | None = None) -> None:
        self._pattern, self._after = pattern, after
        self.wants: int = joined(pattern.wants, after.wants) if after else 0
        self.first: int = (
            joined(pattern.first, after.first) if after and pattern.empty is not None else pattern.first
        )
        #: Filled by `unfold`.
        self.moves: dict[str, Moves] = {}

    def behind(self, pattern: Pattern) -> State:
        return _state(pattern, self)

    def _derivatives(self, terminal: int) -> Derivatives:
        state, way = self, Way()
        while terminal & state.first:
            pattern, after = state._pattern, state._after or state
            if terminal & pattern.first:
                yield from pattern.taking(terminal, way, after)
            if pattern.empty is None:
                return
            state, way = after, way.then(pattern.empty)

    def unfold(self, terminal: str) -> Moves:
        cheapest: dict[State, Way] = {}
        for way, target in self._derivatives(bit(terminal)):
            if target not in cheapest or way.cost < cheapest[target].cost:
                cheapest[target] = way
        moves = tuple(cheapest), tuple(map(_move, cheapest.values()))
        self.moves[terminal] = _SHARED.setdefault(moves, moves)
        return self.moves[terminal]


_state = cache(State)
_SHARED: dict[Moves, Moves] = {}


@cache
def _move(way: Way) -> Move:
    return Move(*way, tuple(step for step in way.steps if step and step not in _SLOTS))
