"""Whether a question is about lasting or ending. A word that we don't know never decides it."""

from typing import Literal

from bot.reading.naming import is_telling, names, telling, told
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Word, class_of

Heading = Literal["lasts", "ends", "unclear"] | None
DIRECTION_WORDS = ("CONTINUES", "ALIVE", "ENDS", "DEAD", "FALLS", "RISES")
_GOES = ("go", "goes", "going", "runs")
_PREDICATES = ("NAME", "SAMPLE", "AFFECTED", "LASTED", "CHANGE", "TEST", "TRIAL")
_UNDERSTOOD = (
    *DIRECTION_WORDS,
    "REACHES",
    "SIZE",
    "OLD",
    "LASTED",
    "LEFT",
    "TERM",
    "POINTS",
    "AHEAD",
    "COMPLETES",
)


def strangers(sheet: Sheet, clause: Clause) -> list[Word]:
    """The words of a question that we don't know and that the evidence doesn't have."""
    unknown = [word for word in telling(clause.parts) if word.type not in _UNDERSTOOD]
    return [word for word in unknown if not names(word, told(sheet))] if unknown else []


def _state(sheet: Sheet) -> list[Word]:
    """The words for what has been going on: `down` in `it has been down for 3 hours`."""

    def is_state(word: Word) -> bool:
        is_predicate = sheet.class_beside(word, -1) in ("BEEN", "ON", "BE") and word.type in _PREDICATES
        following = sheet.beside(word, 1)
        opens = sheet.clause_of(word).parts[0] is word and word.type == "NAME" and word.is_past
        is_predicate |= opens and isinstance(following, Figure) and following.has("FOR", "SINCE")
        is_subject = word.type == "DEAD" and sheet.class_beside(word, 1) in (
            "STARTED",
            "HAVE",
            "LASTED",
            "BE",
        )
        clause = sheet.clause_of(word)
        is_lasting = clause.has("BEEN", "SO_FAR") or clause.has_mark("SINCE", "FOR")
        return is_subject or (is_lasting and (is_predicate or word.type in DIRECTION_WORDS))

    return list(filter(is_state, sheet.words(*DIRECTION_WORDS, *_PREDICATES)))


def _may_be_a_change(sheet: Sheet, word: Word, clause: Clause) -> bool:
    """`goes bad` and `open by June` are how a thing ends, as often as not."""
    following = sheet.beside(word, 1)
    if word.key in ("go", "goes"):
        return class_of(following) == "TOOK" or (is_telling(following) and class_of(following) != "COMPLETES")
    is_state = (word.type == "ALIVE" and word.key != "going") or word.key == "live"
    return is_state and clause.has_mark("BY") and not sheet.mentions(word)


def heading(sheet: Sheet, clause: Clause) -> Heading:
    """None if the question has no such word, as in `p(20y)`."""
    words = clause.words(*DIRECTION_WORDS)
    sheet.use(words)
    arrives = clause.has("ARRIVES") or any(word.key.startswith("come") for word in clause.words("LIGHT"))
    sided = [word.side for word in clause.words("NAME") if word.side]
    if not (words or arrives or sided):
        return None
    state = _state(sheet)
    new = [word for word in words if not names(word, state) and word.key != "ends up"]
    if any(word.type == "DEAD" for word in state) and any(word.key in ("alive", "live") for word in new):
        return "unclear"
    lasts = any(word.type == "CONTINUES" for word in new)
    # After `down for 3 hours`, being `up` or `working` is how it ends.
    is_other_state = any(word.type in ("ALIVE", "RISES") and word.key not in _GOES for word in new)
    recovers = is_other_state and any(word.type == "DEAD" for word in state)
    flips = any(own.side and own.side.opposes(side) for own in state for side in sided)
    is_a_wait = arrives and any(word.stem in ("wait", "hold") for word in told(sheet) + sheet.words("TAKES"))
    if recovers or flips or is_a_wait or any(word.type in ("ENDS", "DEAD", "FALLS") for word in new):
        return "unclear" if lasts else "ends"
    if not words:
        return "unclear" if arrives else None
    # After `single for a year`, so may `married` be.
    was_named = any(word.type in _PREDICATES for word in state)
    is_still = any(word.key == "still" for word in new)
    may_change = (is_other_state and was_named) or any(_may_be_a_change(sheet, word, clause) for word in new)
    return "unclear" if may_change and not is_still else "lasts"
