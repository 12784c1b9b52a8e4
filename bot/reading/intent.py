"""Messages that have the form of evidence without being meant as it."""

from bot.reading.bounds import is_bound
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Unreadable

_COMMANDS = ("PRIOR", "POOL", "VOLATILITY", "TREND", "SMOOTHING")


def _is_remark(sheet: Sheet, clause: Clause) -> bool:
    is_heading = sheet.class_beside(clause.parts[-1], 1) == "COLON"
    return not clause.figures and not is_heading and len(clause.words("NAME", "WILL", "WISH")) > 1


def check_is_not_chat(sheet: Sheet, command: str) -> None:
    """With nothing asked, a message must be nothing but evidence: `survived 3 hours, off to bed` isn't."""
    if sheet.is_asked or sheet.layout.has_formula or sheet.says(*_COMMANDS):
        return
    is_diary = sheet.says("TODAY") and not sheet.says("SO_FAR", "BEEN", "OLD", "HAVE")
    # `survived 3 hours with the in-laws` is over, whatever it says.
    is_ordeal = any(
        figure.kind == "time"
        and getattr(sheet.beside(figure, -1), "key", "") == "survived"
        and sheet.class_beside(figure, -2) != "HAVE"
        and sheet.class_beside(figure, 1) in ("OF", "WITH")
        for figure in sheet.figures
    )
    if is_diary or is_ordeal or any(_is_remark(sheet, clause) for clause in sheet.statements):
        cause = "That reads like chat rather than a question. If it is one, leave out the rest."
        raise Unreadable(cause, None, command)


def check_are_facts(sheet: Sheet, command: str) -> None:
    """`I need to win 7 of 10` is a target."""
    for word in sheet.words("WISH", "MUST"):
        figures = [figure for figure in sheet.clause_of(word).figures if figure.start > word.start]
        figures = (
            []
            if word.is_past and sheet.class_beside(word, 1) != "TO" and figures and figures[0].marks
            else figures
        )
        if figures and not is_bound(sheet, figures[0]) and sheet.class_beside(word, 1) != "ESTIMATE":
            cause = f"With {sheet.quoted(word)}, that is an aim rather than what has happened."
            raise Unreadable(cause, word.span, command)
