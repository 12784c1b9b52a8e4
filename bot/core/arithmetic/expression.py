"""What there is to evaluate. Nodes compare by identity, so a name used twice is one draw."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from bot.core.distribution import Distribution

Node = TypeVar("Node")


@dataclass(frozen=True, eq=False)
class Draw:
    """One draw from a distribution in `bot.core.ranges`."""

    distribution: Distribution


@dataclass(frozen=True, eq=False)
class Operation:
    """+ - * / ^ take two operands; neg, sqrt, ln, log10 and exp take one; min and max take several."""

    operator: str
    operands: tuple["Expression", ...] = field(repr=False)


Expression: TypeAlias = float | Draw | Operation


def bottom_up(roots: Iterable[Node], children: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """Each node once, after its children. It doesn't recurse, as a sum can be 1,000 deep."""
    seen: set[Node] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        node, ready = stack.pop()
        if ready:
            yield node
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack.extend([(child, False) for child in children(node)][::-1])
