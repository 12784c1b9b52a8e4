"""Whether a question is about lasting or ending. A word that we don't know never decides it."""

from typing import Literal

from bot.reading.naming import names, telling, told
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Word

Heading = Literal["lasts", "ends", "unclear"] | None
DIRECTION_WORDS = ("CONTINUES", "ALIVE", "ENDS", "DEAD", "FALLS", "RISES")
_GOES = ("go", "goes", "going")
_UNDERSTOOD = (*DIRECTION_WORDS, "REACHES", "SIZE", "OLD", "LASTED", "LEFT", "TERM", "POINTS", "AHEAD")


def strangers(sheet: Sheet, clause: Clause) -> list[Word]:
    """The words of a question that we don't know and that the evidence doesn't have."""
    unknown = [word for word in telling(clause.parts) if word.type not in _UNDERSTOOD]
    return [word for word in unknown if not names(word, told(sheet))] if unknown else []


def _state(sheet: Sheet) -> list[Word]:
    """The words for what has been going on: `down` in `it has been down for 3 hours`."""
    return [
        word
        for clause in sheet.statements
        if clause.has("BEEN", "SO_FAR") or any(figure.has("SINCE", "FOR") for figure in clause.figures)
        for word in telling(clause.parts)
        if word.type in DIRECTION_WORDS or sheet.class_beside(word, -1) in ("BEEN", "ON", "BE")
    ]


def heading(sheet: Sheet, clause: Clause) -> Heading:
    """None if the question has no such word, as in `p(20y)`."""
    words = clause.words(*DIRECTION_WORDS)
    arrives = clause.has("ARRIVES") or any(word.key.startswith("come") for word in clause.words("LIGHT"))
    if not words and not arrives:
        return None
    sheet.use(words)
    state = _state(sheet)
    new = [word for word in words if not names(word, state)]
    lasting = [word for word in new if word.type == "CONTINUES"]
    is_a_wait = any(word.stem in ("wait", "hold") for word in told(sheet) + sheet.words("TAKES"))
    if any(word.type in ("ENDS", "DEAD", "FALLS") for word in new) or (arrives and is_a_wait):
        return "unclear" if lasting else "ends"
    if not words:
        return "unclear"
    # After `down for 3 hours` or `single for a year`, `working` and `married` are how it ends.
    is_other_state = any(word.type in ("ALIVE", "RISES") and word.key not in _GOES for word in new)
    was_bad = any(word.type == "DEAD" for word in state)
    was_named = any(word.type not in DIRECTION_WORDS for word in state)
    is_still = any(word.key == "still" for word in lasting)
    return "unclear" if is_other_state and (was_bad or (was_named and not is_still)) else "lasts"
