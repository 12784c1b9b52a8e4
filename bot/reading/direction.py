"""Whether a question is about lasting or ending. A word that we don't know never decides it."""

from typing import Literal

from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Word

Heading = Literal["lasts", "ends", "unclear"] | None
DIRECTION_WORDS = ("CONTINUES", "ALIVE", "ENDS", "DEAD", "FALLS", "RISES")


def strangers(sheet: Sheet, clause: Clause) -> list[Word]:
    """The open-vocabulary words of a question that the evidence doesn't have."""
    return [word for word in clause.words("NAME") if not sheet.mentions(word)]


def _state(sheet: Sheet) -> list[Word]:
    """The words for what has been going on."""
    return [
        word
        for clause in sheet.statements
        if clause.has("BEEN", "SO_FAR") or any(figure.has("SINCE", "FOR") for figure in clause.figures)
        for word in clause.words("DEAD", "FALLS", "ALIVE", "RISES", "ENDS")
    ]


def heading(sheet: Sheet, clause: Clause) -> Heading:
    """None if the question has no such word, as in `p(20y)`."""
    sheet.use(clause.words(*DIRECTION_WORDS))
    # In `it has been down for 3 hours`, being down is what lasts, and working again is its end.
    state = _state(sheet)
    stems = {word.stem for word in state}
    state_is_bad = any(word.type == "DEAD" for word in state)
    dead, ending, alive = (
        [word for word in clause.words(*classes) if not stems or word.stem not in stems]
        for classes in (("DEAD", "FALLS"), ("ENDS",), ("ALIVE", "RISES"))
    )
    lasting = [word for word in clause.words("CONTINUES") if word.key not in ("live", "lives") or not dead]
    same_state = len(dead + ending + alive) < len(clause.words("DEAD", "FALLS", "ENDS", "ALIVE", "RISES"))
    if dead or ending:
        subject_only = all(word.key.endswith("ing") and sheet.mentions(word) for word in lasting)
        return "ends" if subject_only else "unclear"
    if state_is_bad and any(word.key not in ("go", "goes", "going") for word in alive):
        return "unclear"
    return "lasts" if lasting or alive or same_state else None
