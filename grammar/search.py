"""The cheapest ways through the automaton for a lattice: with no word skipped, or with some."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from grammar.automaton import END, State
from grammar.needs import bit, every_need, meets
from grammar.nodes import Unreadable
from grammar.paths import Cell, Ending
from grammar.places import Place, Places
from grammar.rules import BEFORE_OPENING, BOUNDARY, start

#: Paths that cost this much more than the best at the same place are dropped.
_BEAM = 200
#: How many states may be visited for one message. Past that it is refused, so that no message stalls the bot.
_WORK = 30_000
_CLAUSE = 4
#: No guess that costs more is worth making.
_DEAREST = 600

Frontier = dict[State, Cell]


def _unmet(places: Places) -> list[int]:
    """For each place, the needs that nothing from there on meets. Most states lack some keyword."""
    found = [every_need()]
    for place in reversed(places):
        found.append(found[-1] & ~reduce(or_, (meets(token.type) for token in place.tokens), 0))
    return found[::-1]


class _Search:
    def __init__(self, places: Places, *, guessing: bool) -> None:
        self.places, self.guessing, self.unmet = places, guessing, _unmet(places)
        #: A way that costs this much more than another to the same state is forgotten.
        self.slack = 110 if guessing else 40
        self.frontiers: list[Frontier] = [{} for _ in range(len(places) + 1)]

    def take(
        self, live: list[tuple[State, Cell]], terminal: str, price: int, taken: object, index: int
    ) -> None:
        guessing, slack, into, unmet = self.guessing, self.slack, self.frontiers[index], self.unmet[index]
        own = bit(terminal)
        for state, cell in live:
            if not state.first & own:
                continue
            targets, moves = state.moves.get(terminal) or state.unfold(terminal)
            for at, target in enumerate(targets):
                if target.wants & unmet or ((move := moves[at]).is_doubtful and not guessing):
                    continue
                cost, known = cell[0] + move.cost + price, into.get(target)
                if known is None:
                    into[target] = [cost, (cost, cell, move, taken)]
                elif cost <= known[0] + slack:
                    known.append((cost, cell, move, taken))
                    if cost < known[0]:
                        known[0] = cost

    def pass_over(self, live: list[tuple[State, Cell]], price: int, place: Place | None, index: int) -> None:
        into, unmet = self.frontiers[index], self.unmet[index]
        for state, cell in live:
            if state.wants & unmet:
                continue
            cost, known = cell[0] + price, into.get(state)
            if known is None:
                into[state] = [cost, (cost, cell, None, place)]
            elif cost <= known[0] + self.slack:
                known.append((cost, cell, None, place))
                if cost < known[0]:
                    known[0] = cost

    def advance(self, index: int) -> None:
        frontier, place = self.frontiers[index], self.places.at(index)
        if any(bit(token.type) & start("_opening").first for token in place.tokens):
            self.take(list(frontier.items()), BEFORE_OPENING, 0, None, index)
        self.take(list(frontier.items()), BOUNDARY, _CLAUSE, None, index)
        worst = min(cell[0] for cell in frontier.values()) + _BEAM
        worst = min(worst, _DEAREST)
        live = [pair for pair in frontier.items() if pair[1][0] <= worst]
        for token in place.tokens:
            self.take(live, token.type, token.cost, token, token.following)
        for following, price in place.passes:
            if self.guessing or not price:
                self.pass_over(live, price, place if price else None, following)


def search(places: Places, starts: Sequence[str], *, guessing: bool) -> list[Ending]:
    """One ending for each of the rules `starts` that fits."""
    first = [start(rule) for rule in starts]
    run, work = _Search(places, guessing=guessing), 0
    run.frontiers[places.begin] = {state: [0] for state in first if not state.wants & run.unmet[places.begin]}
    for index, frontier in enumerate(run.frontiers):
        if frontier:
            run.advance(index)
            if (work := work + len(frontier)) > _WORK:
                raise Unreadable(
                    "That is more than I can read at once. Keep to the evidence and the question."
                )
    last, run.frontiers[-1] = run.frontiers[-1], {}
    run.take(list(last.items()), END, 0, None, -1)
    return [Ending(cell, run.slack) for cell in run.frontiers[-1].values()]
