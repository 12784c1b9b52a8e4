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
    if at[0].key == "plus" and at[-1].type == "PAUSE" and not at.arithmetic:
        return "AND"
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


def _pause(at: Place) -> str:
    """`2 to 5, times 3` is one product, where no sum makes the comma matter."""
    if at.arithmetic and at[1].key in ("plus", "minus") and at[-1].type in AMOUNT_ENDS and at.amount_at(2):
        return "FILLER"
    goes_on = at[1].type == "TIMES" or at[1].key.startswith(("multiplied", "divided"))
    goes_on |= at[1].type in ("THEN_MULTIPLY", "THEN_DIVIDE")
    return (
        "FILLER"
        if goes_on and _is_one_product(at) and (at.amount_at(2) or "BETWEEN" in (at[2].type, at[3].type))
        else "PAUSE"
    )


def _is_one_product(at: Place) -> bool:
    return at.arithmetic and at.keys.isdisjoint({"+", "-", "plus", "minus"})


def _then(at: Place) -> str:
    """`and multiply by 3` is of all that came before."""
    return (
        "UNSUPPORTED" if not _is_one_product(at) else "MULTIPLY" if at[0].type == "THEN_MULTIPLY" else "SLASH"
    )


def _emoji(at: Place) -> str:
    """After an amount it does the work of a full stop."""
    starts_clause = at[1].type in (
        "CHANCE",
        "CLAIM",
        "WILL",
        "WHAT",
        "HOW_MUCH",
        "HOW_MANY",
        "I",
        "NAME",
        "DIGITS",
    )
    return "STOP" if at[-1].type in AMOUNT_ENDS and starts_clause else "FILLER"


def _arrow(at: Place) -> str:
    """One makes a pair, and more a series."""
    return "GROWTH" if at.arrows > 1 else "TO"


def _colon(at: Place) -> str:
    both_numbers = at[-1].type == "DIGITS" and at[1].type == "DIGITS"
    return "RATIO_COLON" if both_numbers and at.touches(-1) == at.touches(0) else "COLON"


def _equals(at: Place) -> str:
    return "EXACTLY" if at[-1].type == "P_OPEN" else "EQUALS"


SENSES: Senses = {
    **dict.fromkeys(("THEN_MULTIPLY", "THEN_DIVIDE"), _then),
    "ARROW": _arrow,
    "COLON": _colon,
    "EMOJI": _emoji,
    "PAUSE": _pause,
    "EQUALS": _equals,
    "MINUS": _minus,
    "MULTIPLY": _asterisk,
    "PLUS": _plus,
}
