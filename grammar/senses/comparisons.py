"""Words that compare or negate in some places, and not in others."""

from grammar.senses.place import (
    AMOUNT_ENDS,
    BEFORE_A_NOUN,
    BREAKS,
    DATE_LINKS,
    DETERMINERS,
    NUMERALS,
    Place,
    Senses,
    is_year,
)
from grammar.vocabulary import UNITS

_COUNT_ENDS = AMOUNT_ENDS | {"TIMES", "REPEATS"}


def _past(at: Place) -> str:
    """`the past 5 years`, or `slips past 5 weeks`."""
    is_adjective = (
        at[0].key != "past" or at[0].filler in DETERMINERS or at[-1].type in BEFORE_A_NOUN | {"FOR"}
    )
    return "ABOVE" if not is_adjective and (at.amount_at(1) or at[1].type in ("MONTH", "EDGE")) else "PAST"


def _over(at: Place) -> str:
    """`over the next year`, `over 5`, or `it's over`."""
    if at[1].type in ("NEXT", "PAST", "LAST") or (at[1].type == "RELATIVE" and at[1].filler == "the"):
        return "IN"
    if at[1].type == "REPEATS" and (at[-1].is_past or at[-1].key.endswith("en")):
        return "FILLER"  # `pulled over once`
    if at[-1].type in AMOUNT_ENDS and at[1].type in BREAKS:
        return "OVER"  # `$10k over`
    return "OVER" if at.amount_at(1) or at[1].type in ("ANOTHER", "NAME", "ABOVE", "BELOW") else "ENDS"


def _limit(at: Place) -> str:
    """`at most 8y` leads its amount, `8y at most` trails it, and `the max is 8y` only names it."""
    word = at[0]
    upper = word.type in ("AT_MOST", "MAX")
    if word.key in ("min", "max") and at[1].type == "OPEN" and (at.touches(0) or not at.follows_number()):
        return "FUNCTION"
    if word.key == "min" and (at.follows_number() or at[-1].type in ("MORE", "IN")):
        word.value = UNITS["minute"]
        return "UNIT"
    could_trail = at[-1].type in _COUNT_ENDS | {"MORE", "TOTAL", "YEAR", "MONTH"}
    leads = at.amount_at(1) or at[1].type in DATE_LINKS | {"ANOTHER", "MONTH", "CALENDAR", "WITHIN"}
    if leads and not (could_trail and at[1].type == "IN"):
        return "ABOVE" if word.key == "tops" else "AT_MOST" if upper else "AT_LEAST"
    if could_trail:
        return "OR_LESS" if upper else "OR_MORE"
    return "AT_LEAST" if not upper else "AT_MOST" if word.key == "up to" else "BOUND"


def _tops(at: Place) -> str:
    """`cracks 100k`, but `the top 10`."""
    return "ABOVE" if at.amount_at(1) and at[0].filler not in DETERMINERS else "NAME"


def _dead(at: Place) -> str:
    """A firm `goes under`, and a price `goes under $500`."""
    if at[0].key == "gone" and at.amount_at(1):
        return "GROWTH"
    return "BELOW" if at[0].key.endswith(" under") and at.amount_at(1) else "DEAD"


def _trailing(at: Place) -> str:
    """The `yet` of `none yet` and the `either` of `not then either` contrast nothing."""
    return "FILLER" if at[0].key in ("yet", "either") and at[1].type in BREAKS else at[0].type


def _outlasts(at: Place) -> str:
    """To outlast 2030 is to see all of it."""
    if at[0].key.endswith(" out") and at[1].type in ("COMPLETES", "TERM", "THEY", "IT"):
        return "COMPLETES"
    at.imply("CONTINUES")
    return "THROUGH" if is_year(at[1]) or at[1].type in ("MONTH", "RELATIVE") else "ABOVE"


def _or_more(at: Place) -> str:
    """`5 and over` has one amount, and `under 3 and over 8` two."""
    word = at[0]
    joint, _, comparison = word.key.partition(" ")
    if at[1].key == "than":
        at.absorb()
    elif not at.amount_at(1) or comparison not in ("over", "above", "under", "below"):
        return word.type
    at.imply(joint.upper())
    return "ABOVE" if word.type == "OR_MORE" else "BELOW"


def _outside(at: Place) -> str:
    return "OUTSIDE" if at.amount_at(1) or at[1].type in ("BETWEEN", "INTERVAL", "IT") else "NAME"


def _free(at: Place) -> str:
    """`flood free` is without floods, and `free trials` are trials."""
    is_adjective = at[0].key == "free" and at[-1].type not in ("NAME", "DEAD", "HAPPENS")
    return "NAME" if is_adjective else "WITHOUT"


def _avoids(at: Place) -> str:
    """`escapes closure` negates, and `escaped twice` and `an escape` don't."""
    is_noun = at[-1].type in NUMERALS | {"A"} or at[0].filler in DETERMINERS
    is_counted = at[1].type == "REPEATS" or at[2].type in ("TIMES", "OF", "OUT_OF")
    return "NAME" if is_noun or is_counted or at[1].type in BREAKS | {"IN", "WITHIN", "NEXT"} else "NOT"


def _below(at: Place) -> str:
    """`been under review` compares nothing."""
    is_noun = (
        at[1].type in ("NAME", "REVIEWS", "TERM")
        and not at[1].key.endswith("ing")
        and at[2].type in ("FOR", "SINCE")
    )
    return "NAME" if at[0].key == "under" and at[-1].type == "BEEN" and is_noun else "BELOW"


def _against(at: Place) -> str:
    """`4:1 against` and `odds against`, but not `against Leeds`."""
    if at[-1].type == "CHANCE":
        return "NOT"
    is_odds = at[-1].type in NUMERALS and at[-2].type in ("RATIO_COLON", "TO", "SLASH", "DASH")
    return "AGAINST" if is_odds or at[1].type in BREAKS else "WITH"


SENSES: Senses = {
    **dict.fromkeys(("AT_MOST", "AT_LEAST", "MAX", "MIN"), _limit),
    **dict.fromkeys(("CONTRAST", "OR"), _trailing),
    **dict.fromkeys(("OR_MORE", "OR_LESS"), _or_more),
    "AGAINST": _against,
    "AVOIDS": _avoids,
    "BELOW": _below,
    "DEAD": _dead,
    "OUTLASTS": _outlasts,
    "OUTSIDE": _outside,
    "OVER": _over,
    "PAST": _past,
    "TOPS": _tops,
    "WITHOUT": _free,
}
