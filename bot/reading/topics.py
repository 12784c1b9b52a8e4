"""Whether a question is about the quantity that the evidence measures: a price says nothing of a duration."""

from bot.reading.direction import strangers
from bot.reading.naming import names, told
from bot.reading.sheet import Sheet
from bot.units import Unit
from grammar.nodes import Clause, Unreadable, Word
from grammar.vocabulary import MEASURES


def _is_another_kind(sheet: Sheet, word: Word, unit: Unit) -> bool:
    kinds = MEASURES.get(word.key)
    is_known = unit.kind not in ("", "count", "m", "compound", "percent")
    return kinds is not None and is_known and unit.kind not in kinds and not sheet.mentions(word)


def _is_another_thing(sheet: Sheet, clause: Clause, word: Word, unit: Unit) -> bool:
    """`how many customers` and `how much damage`, where the evidence is in years; or `what profit`."""
    before = sheet.beside(word, -1)
    is_counted = isinstance(before, Word) and before.key in ("how many", "how much") and not word.filler
    if is_counted and word.type in ("NAME", "PEOPLE", "CHANGE") and unit.kind == "time":
        return not names(word, told(sheet))
    return (
        word.type == "CHANGE" and word.key != "gap" and bool(told(sheet)) and word in strangers(sheet, clause)
    )


def check_is_not_a_wait(sheet: Sheet, clause: Clause, command: str) -> None:
    """`opens in 3 years` and `must start by 2035` say when, and nothing of how long it then lasts."""
    is_wait = any(figure.has("IN", "BY") for figure in sheet.figures)
    lasting = [word for word in clause.words("CONTINUES") if word.key != "still"]
    if is_wait and lasting and not sheet.says("LASTED", "CONTINUES", "ENDS", "DEAD", "TERM", "BOUND"):
        raise Unreadable(
            "The evidence says when it comes, but not how long it lasts.", lasting[0].span, command
        )


def check_topic(sheet: Sheet, clause: Clause, unit: Unit, command: str) -> None:
    """For a question that has no amount of its own to give it away."""
    for word in (part for part in clause.parts if isinstance(part, Word)):
        if _is_another_kind(sheet, word, unit) or _is_another_thing(sheet, clause, word, unit):
            cause = f"{sheet.quoted(word)} asks about something that your evidence doesn't measure."
            raise Unreadable(cause, word.span, command)
