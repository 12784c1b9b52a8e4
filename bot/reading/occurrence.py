"""What a question about an event asks: that it happens, that it doesn't, or something else."""

from bot.reading import dates
from bot.reading.naming import names, telling, told
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Word

_GOES = ("go", "goes", "going")


def _is_bad(word: Word) -> bool:
    return word.type == "DEAD" or (word.side is not None and word.side.is_failure)


def _opposes(word: Word, evidence: list[Word]) -> bool:
    side = word.side
    return side is not None and any(own.side and own.side.opposes(side) for own in evidence)


def _gets_by(clause: Clause, evidence: list[Word]) -> bool | None:
    """`survives 10 years` is none of the event, provided that the event is something to survive."""
    is_harm = any(map(_is_bad, evidence)) or not evidence
    return True if is_harm and clause.has("CONTINUES") and not clause.has("ENDS", "DEAD") else None


def _includes_the_past(sheet: Sheet, clause: Clause) -> bool:
    """`hit 365 days` and `how many will I have` go on from where things stand."""
    if clause.has("MORE", "ANOTHER") or clause.has_mark("MORE"):
        return False
    reaches = any(
        sheet.class_beside(figure, -1) == "REACHES"
        and sheet.typed(sheet.beside(figure, -1) or figure).lower() not in ("see", "sees")
        and figure.marks <= {"TO"}
        and not dates.as_date(figure.value)
        for figure in clause.figures
    )
    is_next = clause.has("NEXT") or clause.has_mark("NEXT")
    is_stock = clause.has("HAVE") and clause.has("HOW_MANY") and sheet.says("TOOK", "RISES", "GROWTH")
    is_stock |= clause.has("TOTAL") and clause.has_mark("BY")
    return (
        reaches or any(word.key == "ends up" for word in clause.words("ENDS")) or (is_stock and not is_next)
    )


def beyond_a_rate(sheet: Sheet, clause: Clause) -> str:
    """Why a question isn't one of when or how often; nothing if it is."""
    lasts = clause.has("NEXT") and any(word.key.startswith("last") for word in clause.words("CONTINUES"))
    # `a 2 hour outage`
    is_described = any(
        figure.kind == "time"
        and not figure.marks
        and sheet.class_beside(figure, -1) == "A"
        and names(noun, told(sheet))
        for figure in clause.figures
        for noun in telling([sheet.beside(figure, 1)])
    )
    if lasts or is_described:
        return "A rate says when the next one comes, and nothing of its length or size."
    return "That may include what has happened so far, and I count from now." * _includes_the_past(
        sheet, clause
    )


def another_event(sheet: Sheet, clause: Clause) -> Word | None:
    """The `finish` of `wrote 30 pages in 10 days, when will I finish?`"""
    evidence = told(sheet)
    if not evidence or clause.has("NEXT", "ANOTHER", "HAPPENS"):
        return None
    asks_when = clause.has("UNTIL", "BEFORE") or any(
        w.key.startswith("when") for w in clause.words("HOW_MUCH")
    )
    new = [word for word in telling(clause.parts) if not names(word, evidence)]
    return next(
        (
            word
            for word in new
            if word.type in ("ENDS", "AHEAD", "COMPLETES") or (_is_bad(word) and not asks_when)
        ),
        None,
    )


def _is_a_clean_run(sheet: Sheet) -> bool:
    return sheet.says("WITHOUT", "NOT", "NEVER") or any(
        figure.amount and not figure.number for figure in sheet.figures
    )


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
    goes_a_while = window is not None and not window.marks and sheet.beside(window, -1) in lasting
    if any(word.key not in _GOES or is_durative or goes_a_while for word in lasting):
        return _gets_by(clause, evidence)
    if window is not None and window.marks <= {"TO"} and sheet.class_beside(window, -1) == "REACHES":
        return True if any(map(_is_bad, evidence)) else None  # `will I see 2050`
    if is_durative and words:
        return None
    if is_durative and window and window.has("MORE") and window.kind != "date":
        return True if _is_a_clean_run(sheet) else None  # `p(another 100 days)`
    if not words and clause.has("THEY", "I") and clause.has("BE") and not clause.has("NEXT"):
        return None  # `will she be here in 3 years`
    could_be_bad = any(map(_is_bad, evidence)) or not any(word.side for word in evidence)
    unknown = [word for word in new if not (_is_bad(word) and could_be_bad)]
    if not unknown or len(words) > len(unknown) or clause.has("HAPPENS", "NEXT", "ANOTHER"):
        return False
    # With no event named, the question names it, unless as something good: `2% a year, will it work?`
    return False if not evidence and not any(word.side and word.side.first for word in unknown) else None
