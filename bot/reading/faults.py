"""Refusals for what no model could use."""

from bot.reading.guesses import guesses
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Formula, Part, Unreadable, Word, class_of
from grammar.spelling import nearest_keyword, slip_of

EXAMPLES = ("survived 5y, p(20y)?", "sample 2m, 90% CI", "7 of 10")
_MOST_DOUBTED, _MOST_JOINED = 20, 4
_ROLES = {
    **dict.fromkeys(("NOT", "NEVER", "WITHOUT"), "negates something"),
    **dict.fromkeys(
        ("ABOVE", "BELOW", "AT_LEAST", "AT_MOST", "OVER", "OR_MORE", "OR_LESS"), "compares with something"
    ),
    "CONTRAST": "sets something against the rest",
}


def _names(sheet: Sheet) -> list[Word]:
    return [part for part in sheet.layout.message.parts if isinstance(part, Word) and part.type == "NAME"]


def _misspelt(sheet: Sheet, word: Word, keyword: str) -> Unreadable:
    return Unreadable(
        f"I don't know {sheet.quoted(word)}. Did you mean “{keyword}”?",
        word.span,
        sheet.edited(word.span, keyword),
    )


def check_spelling(sheet: Sheet) -> None:
    """A mistyped keyword would otherwise pass as a name."""
    if not any(isinstance(part, Figure | Formula) for part in sheet.layout.message.parts):
        return
    for word in _names(sheet):
        clause = sheet.layout.homes.get(word)
        stands_alone = (
            clause is not None and len(clause.parts) == 1 and sheet.class_beside(word, 1) != "COLON"
        )
        if not word.side and (keyword := nearest_keyword(word.key) if stands_alone else slip_of(word.key)):
            raise _misspelt(sheet, word, keyword)


def unused(sheet: Sheet, part: Part, clause: Clause, command: str) -> Unreadable:
    if class_of(part) == "VAGUE":
        cause = f"I can't turn {sheet.quoted(part)} into a number or a date."
    elif role := _ROLES.get(class_of(part)):
        cause = f"{sheet.quoted(part)} {role}, and I can't tell what that does to the sum."
    else:
        cause = f"I can't fit {sheet.quoted(part)} into the sum, and I won't just ignore it."
    asked = "".join(f", {sheet.typed(other)}" for other in sheet.questions if other.span != clause.span)
    return Unreadable(cause, part.span, command + asked, command)


def _what_is_missing(sheet: Sheet) -> Unreadable:
    values = [part for part in sheet.layout.message.parts if isinstance(part, Figure | Formula)]
    if not values:
        cause = "I work from numbers: how long something has lasted, a datapoint, a tally, a rate or a range."
        return Unreadable(cause, None, *EXAMPLES)
    if sheet.questions and not (sheet.figures or sheet.layout.has_formula):
        cause = "I need some evidence to go on, such as how long it has lasted, one datapoint or a tally."
        return Unreadable(cause, sheet.questions[0].span, *guesses(sheet), *EXAMPLES)
    spot = (sheet.figures or values)[0]
    cause = f"I can't tell what {sheet.quoted(spot)} is evidence of: an age, a datapoint, a tally or a limit."
    return Unreadable(cause, spot.span, *guesses(sheet), *EXAMPLES)


def unjoined(sheet: Sheet) -> Unreadable | None:
    """A word problem: ranges that are to be combined, with nothing to say how."""
    figures = sheet.figures
    has_operator = any(figure.has("MULTIPLY", "SLASH", "PER", "IN") for figure in figures) or sheet.says(
        "POOL", "MULTIPLY", "PLUS", "MINUS", "POWER"
    )
    if (
        has_operator
        or not 1 < len(figures) <= _MOST_JOINED
        or all(figure.kind != "range" for figure in figures)
    ):
        return None
    periods = [sheet.word_after(figure) for figure in figures]
    amounts = [
        sheet.text[
            figure.value.start : period.end if period and period.type == "PER_UNIT" else figure.value.end
        ]
        for figure, period in zip(figures, periods, strict=True)
    ]
    asked = "".join(f", {sheet.typed(clause)}" for clause in sheet.questions if clause.figures)
    offers = (sign.join(amounts) + ending for ending in (asked, "") for sign in (" * ", " + ", " / "))
    cause = "I don't guess how amounts combine. Join them with *, +, - or /."
    return Unreadable(cause, (figures[0].start, figures[-1].end), *offers)


def explained(sheet: Sheet, fault: Unreadable | None) -> Unreadable:
    """`fault`, or with none what the message lacks; and the near misses that may explain it better."""
    doubted = [word for word in _names(sheet)[:_MOST_DOUBTED] if fault is None or fault.span == word.span]
    near_misses = [
        _misspelt(sheet, word, keyword) for word in doubted if (keyword := nearest_keyword(word.key))
    ]
    fault = fault or _what_is_missing(sheet)
    fault.rivals = tuple(near_misses[:2])
    return fault
