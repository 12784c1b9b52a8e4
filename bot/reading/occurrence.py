"""Whether a question about an event asks that it happens, or that it doesn't."""

from bot.reading.naming import names, telling, told
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Word

_GOES = ("go", "goes", "going")


def _is_bad(word: Word) -> bool:
    return word.type == "DEAD" or (word.side is not None and word.side.valued and not word.side.first)


def _opposes(word: Word, evidence: list[Word]) -> bool:
    side = word.side
    return side is not None and any(
        own.side and own.side.pair == side.pair and own.side != side for own in evidence
    )


def _gets_by(clause: Clause, evidence: list[Word]) -> bool | None:
    """`survives 10 years` is none of the event, provided that the event is something to survive."""
    is_harm = any(map(_is_bad, evidence)) or not evidence
    return True if is_harm and clause.has("CONTINUES") and not clause.has("ENDS", "DEAD") else None


def is_about_none(sheet: Sheet, clause: Clause, window: Figure | None, *, is_explicit: bool) -> bool | None:
    """None if that hangs on a word that we don't know. `is_explicit` is for `none`, `without` and counts."""
    evidence, words = told(sheet), telling(clause.parts)
    new = [word for word in words if not names(word, evidence)]
    if any(_opposes(word, evidence) for word in new):
        return None
    if is_explicit:
        return False
    if clause.has("SAMPLE"):
        return None  # `a lone fire` may be exactly one.
    is_durative = (
        window is not None
        and window.has("FOR", "UNTIL", "THROUGH", "MORE")
        and not window.has("IN", "WITHIN")
    )
    lasting = [word for word in clause.words("CONTINUES", "ALIVE") if not names(word, evidence)]
    if any(word.key not in _GOES or is_durative for word in lasting):
        return _gets_by(clause, evidence)
    if window is not None and window.marks <= {"TO"} and sheet.class_beside(window, -1) == "REACHES":
        return True if any(map(_is_bad, evidence)) else None  # `will I see 2050`
    if is_durative and words:
        return None
    could_be_bad = any(map(_is_bad, evidence)) or not any(word.side for word in evidence)
    unknown = [word for word in new if not (_is_bad(word) and could_be_bad)]
    if not unknown or len(words) > len(unknown) or clause.has("HAPPENS", "NEXT", "ANOTHER"):
        return False
    # With no event named, the question names it, unless as something good: `2% a year, will it work?`
    return False if not evidence and not any(word.side and word.side.first for word in unknown) else None
