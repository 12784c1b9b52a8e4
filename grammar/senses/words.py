"""Everyday words with two senses."""

from grammar.senses.place import (
    AMOUNT_ENDS,
    BREAKS,
    DATE_LINKS,
    DETERMINERS,
    NUMERALS,
    Place,
    Senses,
    is_year,
)
from grammar.vocabulary import UNITS

_BEFORE_A_NOUN = BREAKS | {"OF", "OUT_OF", "IN", "OVER", "SINCE"}
_COUNT_ENDS = AMOUNT_ENDS | {"TIMES", "REPEATS"}


def _last(at: Place) -> str:
    """`the last 20` and `last erupted`, or `will it last`."""
    is_adjective = (
        at[0].filler in DETERMINERS or at[-1].type in _BEFORE_A_NOUN or at[-1].key in ("'s", "its", "her")
    )
    is_adverb = at[1].is_past or at[1].type in ("HAPPENS", "TOOK") or at[1].side is not None
    return "PAST" if is_adjective or is_adverb else "CONTINUES"


def _past(at: Place) -> str:
    """`the past 5 years`, or `slips past 5 weeks`."""
    is_adjective = (
        at[0].key != "past" or at[0].filler in DETERMINERS or at[-1].type in _BEFORE_A_NOUN | {"FOR"}
    )
    return "ABOVE" if not is_adjective and (at.amount_at(1) or at[1].type in ("MONTH", "EDGE")) else "PAST"


def _over(at: Place) -> str:
    """`over the next year`, `over 5`, or `it's over`."""
    if at[1].type in ("NEXT", "PAST", "LAST") or (at[1].type == "RELATIVE" and at[1].filler == "the"):
        return "IN"
    if at[1].type == "REPEATS" and at[-1].is_past:
        return "FILLER"  # `pulled over once`
    if at[-1].type in AMOUNT_ENDS and at[1].type in BREAKS:
        return "OVER"  # `$10k over`
    return "OVER" if at.amount_at(1) or at[1].type in ("ANOTHER", "NAME") else "ENDS"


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


def _chance(at: Place) -> str:
    if at[0].key == "p" and at.touches(0) and at[1].type == "DIGITS":
        at[0].value = at[1].value
        at.absorb()
        return "P_NUMBER"
    if at[1].type == "OPEN" and (at.touches(0) or at[0].key in ("p", "pr")):
        at.absorb()
        return "P_OPEN"
    return "CHANCE"


def _around(at: Place) -> str:
    """`around 5 years` is a hedge, and `still around` is survival."""
    return "FILLER" if at.amount_at(1) and at[-1].type not in ("BEEN", "CONTINUES") else "CONTINUES"


def _particle(at: Place) -> str:
    """`showed up` says no more than `showed`, but `it is up` says which way."""
    is_predicate = at[-1].type in BREAKS | {"BE", "IT", "P_OPEN", "CHANCE", "GROWTH", "DIGITS", "NEXT", "OF"}
    if at[0].key == "back" and at[-1].type == "UNIT":
        return "AGO"
    if at[-1].type == "BEEN" or at[-1].key in ("still", "stays", "stay"):
        return "ALIVE" if at[0].key == "up" else "NAME"
    return "NAME" if is_predicate or at[-1].key in ("closed", "closes", "close", "ended") else "FILLER"


def _pronoun(at: Place) -> str:
    """`its` and `her` are only determiners in `3 of its last 12`."""
    is_determiner = at[0].key in ("its", "her") and at[-1].type in (
        "OF",
        "OUT_OF",
        "IN",
        "FOR",
        "ON",
        "AT",
        "OVER",
    )
    return "FILLER" if is_determiner and at[1].type not in BREAKS else at[0].type


def _from_now(at: Place) -> str:
    return "FROM_NOW" if at[-1].type in AMOUNT_ENDS else "MORE"


def _pool(at: Place) -> str:
    """`the office pool` and `the pool is open` combine nothing."""
    is_named = at[-1].type == "NAME" and at[-1].filler in DETERMINERS
    is_subject = at[0].filler in DETERMINERS and at[1].type == "BE" and not at.amount_at(2)
    return "NAME" if at[0].key == "pool" and (is_named or is_subject) else "POOL"


def _other_function(at: Place) -> str:
    applies = at.amount_at(1) or at[1].type in ("OPEN", "OF", "VARIABLE") or at[-1].type == "DIGITS"
    return "UNSUPPORTED" if applies else "NAME"


def _tops(at: Place) -> str:
    """`cracks 100k`, but `the top 10`."""
    return "ABOVE" if at.amount_at(1) and at[0].filler not in DETERMINERS else "NAME"


def _vague(at: Place) -> str:
    """`the last few` says nothing that the list after it doesn't."""
    return "FILLER" if at[-1].type == "PAST" and at[1].type != "UNIT" else "VAGUE"


def _to_go(at: Place) -> str:
    """`5 years to go`, but not `took 70 days to come through`."""
    return "MORE" if at[1].type in BREAKS | {"CLOSE", "AND"} else "LIGHT"


def _across(at: Place) -> str:
    return "IN" if at.amount_at(1) else "SIZE"


def _dead(at: Place) -> str:
    """A firm `goes under`, and a price `goes under $500`."""
    if at[0].key == "gone" and at.amount_at(1):
        return "GROWTH"
    return "BELOW" if at[0].key.endswith(" under") and at.amount_at(1) else "DEAD"


def _in(at: Place) -> str:
    """In `packed in three times` it belongs to the verb."""
    counts_times = at[1].type == "REPEATS" or (at[1].type in NUMERALS and at[2].key == "times")
    return (
        "FILLER"
        if counts_times and at[-1].type in ("NAME", "DEAD") and at[-1].key.endswith(("ed", "en"))
        else at[0].type
    )


def _trailing(at: Place) -> str:
    """The `yet` of `none yet` and the `either` of `not then either` contrast nothing."""
    return "FILLER" if at[0].key in ("yet", "either") and at[1].type in BREAKS else at[0].type


def _function(at: Place) -> str:
    if at[1].type != "OF":
        return "FUNCTION"
    at[0].value = at[0].key
    at.absorb()
    return "OF_LIST"


def _of_list(at: Place) -> str:
    """`add up 2 plus 3` says it twice."""
    return "FILLER" if at[0].value == "PLUS" and not at.keys.isdisjoint({"plus", "+"}) else "OF_LIST"


def _outlasts(at: Place) -> str:
    """To outlast 2030 is to see all of it."""
    at.imply("CONTINUES")
    return "THROUGH" if is_year(at[1]) or at[1].type in ("MONTH", "RELATIVE") else "ABOVE"


def _single(at: Place) -> str:
    """`a single review` is one, and `not had a single leak` none."""
    if at[0].key != "single" or at[-1].type != "A":
        return "SAMPLE"
    if any(at[-back].type in ("NOT", "NEVER", "WITHOUT") for back in (2, 3)):
        return "FILLER"
    if at[1].type != "REVIEWS" and at[1].key != "rating":
        return "SAMPLE"
    at.done.pop()
    at[0].value = 1
    return "ONES"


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


def _interval(at: Place) -> str:
    """In `two intervals`, the number is no level."""
    return (
        "NAME"
        if at[0].is_plural and at.follows_number() and at[-1].key not in ("50", "80", "90", "95", "99")
        else "INTERVAL"
    )


def _shape(at: Place) -> str:
    return "SHAPE" if at.amount_at(1) or at[1].type in ("OPEN", "BETWEEN") else "NAME"


def _against(at: Place) -> str:
    """`4:1 against` and `odds against`, but not `against Leeds`."""
    if at[-1].type == "CHANCE":
        return "NOT"
    is_odds = at[-1].type in NUMERALS and at[-2].type in ("RATIO_COLON", "TO", "SLASH", "DASH")
    return "AGAINST" if is_odds or at[1].type in BREAKS else "WITH"


SENSES: Senses = {
    **dict.fromkeys(("AT_MOST", "AT_LEAST", "MAX", "MIN"), _limit),
    **dict.fromkeys(("IT", "THEY"), _pronoun),
    **dict.fromkeys(("IN", "INTO"), _in),
    **dict.fromkeys(("CONTRAST", "OR"), _trailing),
    "ACROSS": _across,
    "AGAINST": _against,
    "AVOIDS": _avoids,
    "BELOW": _below,
    "DEAD": _dead,
    "OUTLASTS": _outlasts,
    "OF_LIST": _of_list,
    "INTERVAL": _interval,
    "FUNCTION": _function,
    "SAMPLE": _single,
    "TO_GO": _to_go,
    "AROUND": _around,
    "CHANCE": _chance,
    "FROM_NOW": _from_now,
    "LAST": _last,
    "OTHER_FUNCTION": _other_function,
    "TOPS": _tops,
    "VAGUE": _vague,
    "POOL": _pool,
    "OVER": _over,
    "PARTICLE": _particle,
    "PAST": _past,
    "SHAPE": _shape,
}
