"""Refusals for what no model could use."""

from bot.reading import dates
from bot.reading.bounds import is_bound
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Formula, Part, Unreadable, Word, class_of
from grammar.spelling import nearest_keyword, slip_of

EXAMPLES = ("survived 5y, p(20y)?", "sample 2m, 90% CI", "7 of 10")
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
    for word in _names(sheet)[:100]:
        clause = sheet.layout.homes.get(word)
        stands_alone = (
            clause is not None and len(clause.parts) == 1 and sheet.class_beside(word, 1) != "COLON"
        )
        if not word.side and (keyword := nearest_keyword(word.key) if stands_alone else slip_of(word.key)):
            raise _misspelt(sheet, word, keyword)


def check_is_not_chat(sheet: Sheet, command: str) -> None:
    """With nothing asked, a message must be nothing but evidence: `survived 3 hours today, off to bed` isn't."""
    if (
        sheet.is_asked
        or sheet.layout.has_formula
        or sheet.says("PRIOR", "POOL", "VOLATILITY", "TREND", "SMOOTHING")
    ):
        return
    remarks = [
        clause
        for clause in sheet.statements
        if not any(isinstance(p, Figure | Formula) for p in clause.parts)
    ]
    is_heading = [sheet.class_beside(clause.parts[-1], 1) == "COLON" for clause in remarks]
    has_remark = any(
        len(clause.words("NAME", "WILL", "WISH")) > 1 and not heads
        for clause, heads in zip(remarks, is_heading, strict=True)
    )
    is_diary = sheet.says("TODAY") and not sheet.says("SO_FAR", "BEEN", "OLD", "HAVE", "VOLATILITY")
    if has_remark or is_diary:
        raise Unreadable(
            "That reads like chat rather than a question. If it is one, leave out the rest.", None, command
        )


def check_are_facts(sheet: Sheet, command: str) -> None:
    """`I need to win 7 of 10` is a target."""
    for word in sheet.words("WISH", "MUST"):
        figures = [figure for figure in sheet.clause_of(word).figures if figure.start > word.start]
        if figures and not is_bound(sheet, figures[0]) and sheet.class_beside(word, 1) != "ESTIMATE":
            cause = f"With {sheet.quoted(word)}, that is an aim rather than what has happened."
            raise Unreadable(cause, word.span, command)


def unused(sheet: Sheet, part: Part, clause: Clause, command: str) -> Unreadable:
    if class_of(part) == "VAGUE":
        cause = f"I can't turn {sheet.quoted(part)} into a number or a date."
    elif role := _ROLES.get(class_of(part)):
        cause = f"{sheet.quoted(part)} {role}, and I can't tell what that does to the sum."
    else:
        cause = f"I can't fit {sheet.quoted(part)} into the sum, and I won't just ignore it."
    asked = "".join(f", {sheet.typed(other)}" for other in sheet.questions if other.span != clause.span)
    return Unreadable(cause, part.span, command + asked, command)


def _guesses(sheet: Sheet) -> list[str]:
    """Commands made from the user's own numbers."""
    figures = [part for part in sheet.layout.message.parts if isinstance(part, Figure)]
    asked = "".join(f", {sheet.typed(clause)}" for clause in sheet.questions[:3])
    if sheet.figures:
        first, value = sheet.figures[0], sheet.typed(sheet.figures[0].value)
        stated = ", ".join(sheet.typed(figure.value) for figure in sheet.figures[:8])
        if dates.as_date(first.value):
            evidence = [f"running since {value}", f"must end by {value}"]
        elif len(sheet.figures) > 1:
            second = sheet.typed(sheet.figures[1].value)
            pair = [
                f"{value} of {second}",
                f"{second} of {value}",
                f"{value} times in {second}",
                f"{value} within {second}",
            ]
            evidence = [
                *pair * (len(sheet.figures) == 2),
                f"pool {stated}",
                f"samples {stated}",
                f"trend {stated}",
            ]
        elif first.kind == "percent":
            evidence = [f"{value} per year", f"sample {value}"]
        else:
            evidence = [
                f"survived {value}" if first.kind else f"{value} so far",
                f"sample {value}",
                f"at most {value}",
            ]
        return [command + ending for ending in dict.fromkeys((asked, "")) for command in evidence][:9]
    asked = "".join(f", p({sheet.typed(figure)})" for figure in figures[:1])
    return [
        evidence + asked
        for evidence in ("survived 5y", "2% per year", "7 of 10", "sample 100", "sample $100")
    ]


def explained(sheet: Sheet, fault: Unreadable | None) -> Unreadable:
    """`fault`, unless a near miss explains it better; with none, what the message lacks."""
    parts = sheet.layout.message.parts
    if not any(isinstance(part, Figure | Formula) for part in parts):
        cause = "I work from numbers: how long something has lasted, a datapoint, a tally, a rate or a range."
        return Unreadable(cause, None, *EXAMPLES)
    doubted = [word for word in _names(sheet)[:20] if fault is None or fault.span == word.span]
    near_misses = [
        _misspelt(sheet, word, keyword) for word in doubted if (keyword := nearest_keyword(word.key))
    ]
    if (
        fault is None
        and not sheet.figures
        and sheet.questions
        and not any(isinstance(part, Formula) for part in parts)
    ):
        cause = "I need some evidence to go on, such as how long it has lasted, one datapoint or a tally."
        fault = Unreadable(cause, sheet.questions[0].span, *_guesses(sheet), *EXAMPLES)
    elif fault is None:
        spot = next(part for part in (*sheet.figures, *parts) if isinstance(part, Figure | Formula))
        cause = (
            f"I can't tell what {sheet.quoted(spot)} is evidence of: an age, a datapoint, a tally or a limit."
        )
        fault = Unreadable(cause, spot.span, *_guesses(sheet), *EXAMPLES)
    fault.rivals = tuple(near_misses[:2])
    return fault
