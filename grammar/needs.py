"""What a pattern can't match without, so that a search drops it at once if the message lacks that."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, reduce
from operator import or_

_MOST_NEEDS, _EVERYWHERE = 4, 1000
_COMMON = {
    "W": _EVERYWHERE,
    "CONTEXT": _EVERYWHERE,
    "AMOUNT": 40,
    "N": 30,
    "COMMA": 60,
    "BE": 10,
    "IT": 10,
    "OF": 10,
}
#: Masks of terminals. Whatever matches holds at least one terminal of each.
Needs = tuple[int, ...]


@cache
def bit(terminal: str) -> int:
    """Sets of terminals are masks."""
    return 1 << bit.cache_info().currsize


@cache
def _commonness(need: int) -> int:
    """Roughly how likely a message is to hold one of these terminals."""
    return need.bit_count() + sum(weight for name, weight in _COMMON.items() if need & bit(name))


@cache
def rarest(needs: Needs) -> Needs:
    kept: list[int] = []
    for need in sorted(set(needs), key=_commonness):
        if all(other & ~need for other in kept) and _commonness(need) < _EVERYWHERE:
            kept.append(need)
    return tuple(kept[:_MOST_NEEDS])


def either(first: Needs, second: Needs) -> Needs:
    return rarest(tuple(one | other for one in first for other in second))


#: For each terminal's bit, the needs that it meets. Needs have bits of their own, so that a test is one `&`.
_MEETS: defaultdict[int, int] = defaultdict(int)


@cache
def _need_bit(need: int) -> int:
    own, rest = 1 << _need_bit.cache_info().currsize, need
    while rest:
        _MEETS[lowest := rest & -rest] |= own
        rest ^= lowest
    return own


@cache
def mask(needs: Needs) -> int:
    return reduce(or_, map(_need_bit, needs), 0)


@cache
def joined(first: int, second: int) -> int:
    """Cached, so that states share these long numbers."""
    return first | second


def meets(terminal: str) -> int:
    """The needs that it meets, of all the patterns made so far."""
    return _MEETS[bit(terminal)]


def every_need() -> int:
    """Unlike -1, it keeps masks positive, and Python must copy a negative number to `&` it."""
    return (1 << _need_bit.cache_info().currsize) - 1
