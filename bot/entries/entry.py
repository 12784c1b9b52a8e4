"""An entry that is a bare value, rather than a whole message."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from bot.ask import check_size
from bot.reading.measures import noun_of
from bot.reading.sheet import Layout, Sheet
from bot.reply import Refusal
from grammar.nodes import Figure, Unreadable, class_of
from grammar.parsing import parse

Entry = TypeVar("Entry")
_HARMLESS = ("I", "CLAIM", "MY_GUESS", "CHANCE", "STOP", "QUERY", "BE", "IT", "A", "WILL")


def sheet_of(text: str, now: datetime) -> Sheet:
    check_size(text)
    return Sheet(Layout(next(parse(text, arithmetic=False)), now))


def figures_of(sheet: Sheet) -> list[Figure]:
    return [part for part in sheet.layout.message.parts if isinstance(part, Figure)]


def is_alone(sheet: Sheet, figures: Sequence[Figure], *, with_noun: bool = False) -> bool:
    """Whether the entry is these figures, with at most `I say` around them."""
    allowed = {*figures, *(noun_of(sheet, figure) for figure in figures if with_noun)}
    parts = sheet.layout.message.parts
    return bool(figures) and all(part in allowed or class_of(part) in _HARMLESS for part in parts)


def with_working_offers(
    result: Entry | Refusal, read: Callable[[str], object], examples: Sequence[str]
) -> Entry | Refusal:
    """What `/ask` would offer may be no use in a form."""
    if not isinstance(result, Refusal) or not result.suggestions:
        return result
    working = tuple(offer for offer in result.suggestions if not isinstance(read(offer), Refusal))
    return replace(result, suggestions=working or tuple(examples))


def refused(fault: Unreadable) -> Refusal:
    return Refusal(fault.cause, fault.span, fault.offers)
