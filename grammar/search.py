"""The cheapest ways through the automaton for a lattice: with no word skipped, or with some."""

from collections.abc import Sequence

from grammar.automaton import END, State
from grammar.nodes import Unreadable
from grammar.paths import Cell, Ending
from grammar.places import Place, Places
from grammar.rules import BEFORE_OPENING, BOUNDARY, start

#: Paths that cost this much more than the best at the same place are dropped.
_BEAM = 620
#: How many states may be visited for one message. Past that it is refused, so that no message stalls the bot.
_WORK = 300_000
_CLAUSE = 4

Frontier = dict[State, Cell]


class _Search:
    def __init__(self, places: Places, *, guessing: bool) -> None:
        self.places, self.guessing = places, guessing
        #: A way that costs this much more than another to the same state is forgotten.
        self.slack = 160 if guessing else 40
        self.frontiers: list[Frontier] = [{} for _ in range(len(places) + 1)]

    def take(self, live: list[tuple[State, Cell]], terminal: str, price: int, taken: object, into: Frontier) -> None:
        guessing, slack = self.guessing, self.slack
        for state, cell in live:
            if terminal not in state.first:
                continue
            for move in state.moves.get(terminal) or state.unfold(terminal):
                if move.is_doubtful and not guessing:
                    continue
                cost, known = cell[0] + move.cost + price, into.get(move.target)
                if known is None:
                    into[move.target] = [cost, (cost, cell, move, taken)]
                elif cost <= known[0] + slack:
                    known.append((cost, cell, move, taken))
                    if cost < known[0]:
                        known[0] = cost

    def pass_over(self, live: list[tuple[State, Cell]], price: int, place: Place | None, into: Frontier) -> None:
        for state, cell in live:
            cost, known = cell[0] + price, into.get(state)
            if known is None:
                into[state] = [cost, (cost, cell, None, place)]
            elif cost <= known[0] + self.slack:
                known.append((cost, cell, None, place))
                if cost < known[0]:
                    known[0] = cost

    def advance(self, index: int) -> None:
        frontier, place = self.frontiers[index], self.places.at(index)
        if any(token.type in start("_opening").first for token in place.tokens):
            self.take(list(frontier.items()), BEFORE_OPENING, 0, None, frontier)
        self.take(list(frontier.items()), BOUNDARY, _CLAUSE, None, frontier)
        worst = min(cell[0] for cell in frontier.values()) + _BEAM
        live = [pair for pair in frontier.items() if pair[1][0] <= worst]
        for token in place.tokens:
            self.take(live, token.type, token.cost, token, self.frontiers[token.following])
        for following, price in place.passes:
            if self.guessing or not price:
                self.pass_over(live, price, place if price else None, self.frontiers[following])


def search(places: Places, starts: Sequence[str], *, guessing: bool) -> list[Ending]:
    """One ending for each of the rules `starts` that fits."""
    run, work = _Search(places, guessing=guessing), 0
    run.frontiers[places.begin] = {start(rule): [0] for rule in starts}
    for index, frontier in enumerate(run.frontiers):
        if frontier:
            run.advance(index)
            if (work := work + len(frontier)) > _WORK:
                raise Unreadable("That is more than I can read at once. Keep to the evidence and the question.")
    ends: Frontier = {}
    run.take(list(run.frontiers[-1].items()), END, 0, None, ends)
    return [Ending(cell, run.slack) for cell in ends.values()]
