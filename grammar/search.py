"""The cheapest ways through the automaton for a lattice: with no word skipped, or with some."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grammar.automaton import CLOSE, END, Move, State
from grammar.nodes import Node, Token, Unreadable
from grammar.places import Place, Places
from grammar.rules import BEFORE_OPENING, BOUNDARY, start

#: Paths that cost this much more than the best at the same place are dropped.
_BEAM = 700
#: How many states may be visited for one message. Past that it is refused, so that no message stalls the bot.
_WORK = 300_000
_TIES = 4

#: A cost, then each way to get there at that cost, as (earlier cell, move, token). A skip has no move.
Cell = list[Any]
Frontier = dict[State, Cell]


class Parse(NamedTuple):
    tree: Node
    cost: int
    skipped: tuple[Place, ...] = ()
    #: Whether it used a rule that is only ever a guess.
    is_doubtful: bool = False


def _enter(frontier: Frontier, state: State, cost: int, way: tuple[Cell, Move | None, object]) -> None:
    known = frontier.get(state)
    if known is None or cost < known[0]:
        frontier[state] = [cost, way]
    elif cost == known[0] and len(known) <= _TIES:
        known.append(way)


def _cross(frontier: Frontier, terminal: str, into: Frontier, *, guessing: bool) -> None:
    """Takes a terminal that stands for no word."""
    for state, cell in [pair for pair in frontier.items() if terminal in pair[0].first]:
        for move in state.moves.get(terminal) or state.unfold(terminal):
            if guessing or not move.is_doubtful:
                _enter(into, move.target, cell[0] + move.cost, (cell, move, None))


def _advance(frontiers: list[Frontier], index: int, place: Place, *, guessing: bool) -> None:
    frontier = frontiers[index]
    worst = min(cell[0] for cell in frontier.values()) + _BEAM
    live = [(state, state.first, cell) for state, cell in frontier.items() if cell[0] <= worst]
    for token in place.tokens:
        terminal, into = token.type, frontiers[token.following]
        for state, first, cell in live:
            if terminal in first:
                for move in state.moves.get(terminal) or state.unfold(terminal):
                    if guessing or not move.is_doubtful:
                        _enter(into, move.target, cell[0] + move.cost + token.cost, (cell, move, token))
    for following, cost in place.passes:
        if guessing or not cost:
            for state, _, cell in live:
                _enter(frontiers[following], state, cell[0] + cost, (cell, None, place if cost else None))


def _paths(last: Cell) -> Iterator[list[tuple[Move | None, Any]]]:
    """The first way to `last`, then each that leaves it at one tie, where that changes the rules used."""
    pending: list[tuple[Cell, int, list[tuple[Move | None, Any]]]] = [(last, 1, [])]
    for turn, (cell, choice, tail) in enumerate(pending):
        while len(cell) > 1:
            if not turn:
                pending += [(cell, other, tail.copy()) for other in range(2, len(cell))][: 2 * _TIES - len(pending)]
            cell, move, taken = cell[choice]
            tail.append((move, taken))
            choice = 1
        yield tail[::-1]


def _parse(path: list[tuple[Move | None, Any]], cost: int) -> Parse:
    stack, skipped = [Node("")], []
    for move, taken in path:
        for step in move.steps if move else ():
            if step == CLOSE:
                stack.pop()
            else:
                stack[-1].children.append(node := Node(step))
                stack.append(node)
        if isinstance(taken, Token):
            stack[-1].children.append(taken)
        elif taken:
            skipped.append(taken)
    return Parse(stack[0].children[0], cost, tuple(skipped), any(move and move.is_doubtful for move, _ in path))


def search(places: Places, starts: Sequence[str], *, guessing: bool) -> list[Parse]:
    """For each of the rules `starts` that fits, its cheapest parses; cheapest first."""
    frontiers: list[Frontier] = [{} for _ in range(len(places) + 1)]
    frontiers[places.begin] = {start(rule): [0] for rule in starts}
    work, openings = 0, start("_opening").first
    for index, frontier in enumerate(frontiers):
        if not frontier:
            continue
        if any(token.type in openings for token in places.at(index).tokens):
            _cross(frontier, BEFORE_OPENING, frontier, guessing=guessing)
        _cross(frontier, BOUNDARY, frontier, guessing=guessing)
        if (work := work + len(frontier)) > _WORK:
            raise Unreadable("That is more than I can read at once. Keep to the evidence and the question.")
        if index < len(places):
            _advance(frontiers, index, places[index], guessing=guessing)
    ends: Frontier = {}
    _cross(frontiers[-1], END, ends, guessing=guessing)
    return [_parse(path, cell[0]) for cell in sorted(ends.values(), key=lambda cell: cell[0]) for path in _paths(cell)]
