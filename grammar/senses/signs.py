"""Signs that are operators in some places, and punctuation or Markdown in others."""

from grammar.senses.place import AMOUNT_ENDS, NUMERALS, Place, Senses

_OPERANDS = ("OPEN", "VARIABLE", "MINUS", "SHAPE", "BETWEEN", "FUNCTION", "MIN", "MAX")


def _minus(at: Place) -> str:
    word = at[0]
    after_amount, before_amount = at[-1].type in AMOUNT_ENDS, at[1].type in NUMERALS | {"MONEY"}
    if after_amount and before_amount and at.touches(-1) and at.touches(0):
        return "TO" if word.key == "–" else "DASH"
    if at.arithmetic and (
        after_amount or at.touches(0) or at[-1].type in ("OPEN", "TO", "MULTIPLY", "MINUS")
    ):
        return "MINUS"
    if before_amount and (at.touches(0) or word.key == "minus"):
        return "NEGATIVE"
    if word.key == "minus" or (after_amount and before_amount and at[2].type != "PERCENT"):
        return "MINUS"
    return "PAUSE" if after_amount else "COLON"


def _plus(at: Place) -> str:
    """`3+` is three or more."""
    trails = at[-1].type in AMOUNT_ENDS and at.touches(-1) and not at.amount_at(1)
    return "OR_MORE" if trails and not (at.arithmetic and at[1].type in _OPERANDS) else "PLUS"


def _asterisk(at: Place) -> str:
    """Multiplication, a power, a star, or emphasis."""
    if at[0].key != "*":
        return "MULTIPLY"
    run = 1
    while at[run].key == "*" and at.touches(run - 1):
        run += 1
    at.absorb(run - 1)
    if at[-1].type in AMOUNT_ENDS and (at.amount_at(1) or at[1].type in _OPERANDS):
        return {1: "MULTIPLY", 2: "POWER"}.get(run, "SYMBOL")
    if run > 1 or not at.done or at[1].type in ("", "QUERY"):
        return "FILLER" if run > 1 or not at.done or at.touches(-1) else "MULTIPLY"
    if at[-1].type == "DIGITS" and at.touches(-1) and at[1].type in ("FROM", "WITH", "COLON", "REVIEWS"):
        return "STAR"
    return "MULTIPLY" if at.touches(-1) == at.touches(0) else "FILLER"


def _colon(at: Place) -> str:
    both_numbers = at[-1].type == "DIGITS" and at[1].type == "DIGITS"
    return "RATIO_COLON" if both_numbers and at.touches(-1) == at.touches(0) else "COLON"


def _equals(at: Place) -> str:
    return "EXACTLY" if at[-1].type == "P_OPEN" else "EQUALS"


SENSES: Senses = {"COLON": _colon, "EQUALS": _equals, "MINUS": _minus, "MULTIPLY": _asterisk, "PLUS": _plus}
