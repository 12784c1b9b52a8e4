"""From the ways that a search kept to parse trees, cheapest first."""

import heapq
import math
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from grammar.automaton import CLOSE, Move
from grammar.nodes import Date, Figure, Node, Token
from grammar.places import Place

#: The least cost of a state at a place, then each way there, as (cost, earlier cell, move, token).
#: Passing over a word has no move, and skipping it has its place in lieu of a token.
Cell = list[Any]
#: The rest of a path, as (move, token, rest).
Tail = tuple[Move | None, Any, Any] | None
_MOST_STEPS = 1500


class Parse(NamedTuple):
    tree: Node
    cost: int
    skipped: tuple[Place, ...] = ()
    #: Whether it used a rule that is only ever a guess.
    is_doubtful: bool = False


def _parse(tail: Tail, cost: int) -> Parse:
    stack, skipped, is_doubtful = [Node("", [])], [], False
    while tail:
        move, taken, tail = tail
        if move:
            is_doubtful |= move.is_doubtful
            for step in move.steps:
                if step == CLOSE:
                    stack.pop()
                else:
                    stack[-1].children.append(node := Node(step, []))
                    stack.append(node)
        if isinstance(taken, Token):
            stack[-1].children.append(taken)
        elif taken:
            skipped.append(taken)
    return Parse(stack[0].children[0], cost, tuple(skipped), is_doubtful)


def _shape(shape: int, move: Move | None, taken: object) -> int:
    """Paths of one shape differ only in which slots hold which open words, so the cheapest stands for all."""
    if move and move.shape:
        shape = hash((shape, move.shape))
    return (
        hash((shape, taken.start))
        if isinstance(taken, Token) and isinstance(taken.value, Figure | Date | Node)
        else shape
    )


class Ending(NamedTuple):
    cell: Cell
    slack: int

    def parses(self) -> Iterator[Parse | int]:
        """Walks back from the end. Before any work, it tells the least that the next parse could cost."""
        order = count()
        seen: set[tuple[int, int]] = set()
        heap: list[tuple[int, int, Cell, Tail, int]] = [(self.cell[0], 0, self.cell, None, 0)]
        while heap and len(seen) < _MOST_STEPS:
            yield heap[0][0]
            total, _, cell, tail, shape = heapq.heappop(heap)
            while (id(cell), shape) not in seen:
                seen.add((id(cell), shape))
                if len(cell) == 1:
                    yield _parse(tail, total)
                    break
                best = None
                for way in cell[1:]:
                    cost = total + way[0] - cell[0]
                    if best is None and cost == total:
                        best = way
                    elif cost <= self.cell[0] + self.slack:
                        other = way[1], (way[2], way[3], tail), _shape(shape, way[2], way[3])
                        heapq.heappush(heap, (cost, next(order), *other))
                assert best
                cell, tail, shape = best[1], (best[2], best[3], tail), _shape(shape, best[2], best[3])


def _cost(item: Parse | int) -> int:
    return item if isinstance(item, int) else item.cost


class Parses:
    """Cheapest first, up to a cost that the reader lowers as it finds what it needs."""

    def __init__(self, endings: list[Ending]) -> None:
        self._endings = endings
        self._dearest = math.inf

    def stop_after(self, cost: int) -> None:
        self._dearest = min(self._dearest, cost)

    def __iter__(self) -> Iterator[Parse]:
        for item in heapq.merge(*(ending.parses() for ending in self._endings), key=_cost):
            if _cost(item) > self._dearest:
                return
            if isinstance(item, Parse):
                yield item
