"""Dates in shorthand, such as `1/14` and `mid-2027`, which are spelled out and then read like any other."""

import re
from collections.abc import Callable
from datetime import date
from itertools import islice

from bot.entries.entry import MOST_READINGS, Doubt, Entry
from bot.reading.draft import Draft
from bot.reply import Refusal
from grammar.nodes import Node
from grammar.vocabulary import classes_of

_HYPHENATED = re.compile(r"(\w+)-(?=['’\d])")
_FIELD = re.compile(r"\d\d?|[1-9]\d{3}")
_DAY_FIRST, _MONTH_FIRST, _NO_DAY = "Day first", "Month first", "Month and year"


def unhyphenated(text: str) -> str:
    """Elsewhere `mid-2027` would be a name, like `GPT-4`, and `early-2027` would hold a minus."""
    return _HYPHENATED.sub(
        lambda word: f"{word[1]} " if "PART_OF_PERIOD" in classes_of(word[1].lower()) else word[0], text
    )


def _spelled(slashed: Node, order: str, this_year: int) -> str | None:
    """None if its numbers can't be in that order."""
    if not all(token.value.is_plain and _FIELD.fullmatch(token.key) for token in slashed.figures):
        return None
    first, second, *years = (token.key for token in slashed.figures)
    month, days = (second, [first]) if order == _DAY_FIRST else (first, [second])
    if order == _NO_DAY:
        if years or int(second) < (this_year if len(second) == 4 else this_year % 100):
            return None
        days, years = [], [second]
    if not (1 <= int(month) <= 12 and all(1 <= int(day) <= 31 for day in days)):
        return None
    year = ["'" * (len(each) < 4) + each.zfill(2) for each in years]
    return " ".join([*(str(int(day)) for day in days), f"{date(this_year, int(month), 1):%b}", *year])


def _respelled(draft: Draft, order: str) -> str | None:
    """Nobody changes the order within one entry."""
    text = draft.text
    for slashed in sorted(draft.tree.all("slashed_date"), key=lambda node: node.span, reverse=True):
        if (words := _spelled(slashed, order, draft.now.year)) is None:
            return None
        text = f"{text[: slashed.span[0]]}{words}{text[slashed.span[1] :]}"
    return text


def in_each_order(
    draft: Draft, read: Callable[[str], Entry | Doubt | Refusal], *, may_lack_a_day: bool = False
) -> Entry | Doubt | Refusal:
    """An entry that has a `slashed_date`. With `may_lack_a_day`, `6/30` could also be June 2030."""
    orders = (_DAY_FIRST, _MONTH_FIRST, *[_NO_DAY] * may_lack_a_day)
    texts = {text: order for order in orders if (text := _respelled(draft, order))}
    if not texts:
        raise draft.fault(draft.tree, "is no date on the calendar, whether the day or the month comes first")
    results = {text: read(text) for text in texts}
    working = {text: result for text, result in results.items() if not isinstance(result, Refusal)}
    if len(working) < 2:
        return next(iter((working or results).values()))
    readings: dict[str, str] = {}
    for text, result in working.items():
        own = result.readings if isinstance(result, Doubt) else {text: ""}
        for words, why in islice(own.items(), MOST_READINGS // len(working)):
            readings[words] = ". ".join(filter(None, (texts[text], why)))
    quoted = draft.quoted(draft.tree["slashed_date"])
    return Doubt(f"{quoted} could be either of two dates. Which did you mean?", readings)
