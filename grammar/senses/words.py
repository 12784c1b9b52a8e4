"""Other everyday words with two senses."""

from grammar.senses.place import (
    AMOUNT_ENDS,
    BEFORE_A_NOUN,
    BREAKS,
    DETERMINERS,
    NUMERALS,
    Place,
    Senses,
    is_year,
)


def _last(at: Place) -> str:
    """`the last 20` and `last erupted`, or `will it last`."""
    is_adjective = (
        at[0].filler in DETERMINERS or at[-1].type in BEFORE_A_NOUN or at[-1].key in ("'s", "its", "her")
    )
    is_adverb = at[1].is_past or at[1].type in ("HAPPENS", "TOOK") or at[1].side is not None
    return "PAST" if is_adjective or is_adverb else "CONTINUES"


def _chance(at: Place) -> str:
    if at[0].key == "p" and at.touches(0) and at[1].type == "DIGITS":
        at[0].value = at[1].value
        at.absorb()
        return "P_NUMBER"
    if at[1].type == "OPEN" and (at.touches(0) or at[0].key in ("p", "pr")):
        at.absorb()
        return "P_OPEN"
    return "NAME" if at[0].key == "pr" and at[1].type != "OF" else "CHANCE"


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
    is_predicate |= at[-1].type in ("COUNTS", "NOT", "AND")
    return "NAME" if is_predicate or at[-1].key in ("closed", "closes", "close", "ended") else "FILLER"


def _pronoun(at: Place) -> str:
    """`its` and `her` are only determiners in `3 of its last 12`."""
    if at[0].key == "there" and at[-1].type == "BE" and at[-2].type in ("IT", "I", "THEY", "WILL"):
        return "CONTINUES"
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


def _vague(at: Place) -> str:
    """`the last few` says nothing that the list after it doesn't."""
    return "FILLER" if at[-1].type == "PAST" and at[1].type != "UNIT" else "VAGUE"


def _to_go(at: Place) -> str:
    """`5 years to go`, but not `took 70 days to come through`."""
    return "MORE" if at[1].type in BREAKS | {"CLOSE", "AND"} else "LIGHT"


def _across(at: Place) -> str:
    return "IN" if at.amount_at(1) else "SIZE"


def _in(at: Place) -> str:
    """In `packed in three times` it belongs to the verb."""
    counts_times = at[1].type == "REPEATS" or (at[1].type in NUMERALS and at[2].key == "times")
    return (
        "FILLER"
        if counts_times and at[-1].type in ("NAME", "DEAD") and at[-1].key.endswith(("ed", "en"))
        else at[0].type
    )


def _single(at: Place) -> str:
    """`a single review` is one, and `not had a single leak` none."""
    if at[0].key != "single" or at[-1].type != "A":
        return "SAMPLE"
    if at[1].type == "UNIT" or any(at[-back].type in ("NOT", "NEVER", "WITHOUT") for back in (2, 3)):
        return "FILLER"
    if at[1].type != "REVIEWS" and at[1].key != "rating":
        return "SAMPLE"
    at.done.pop()
    at[0].value = 1
    return "ONES"


def _interval(at: Place) -> str:
    """In `two intervals` the number is no level, and `in the 10 to 30 range` asks for none."""
    if (
        at[0].key == "range"
        and at[-1].type in AMOUNT_ENDS
        and "TO" in (at[-2].type, at[-3].type)
        and at[-1].type != "PERCENT"
    ):
        return "FILLER"
    return (
        "NAME"
        if at[0].is_plural and at.follows_number() and at[-1].key not in ("50", "80", "90", "95", "99")
        else "INTERVAL"
    )


def _now(at: Place) -> str:
    return "NAME" if at[0].key == "trades" and at.follows_number() else "NOW"


def _completes(at: Place) -> str:
    """`a full year` is a year."""
    is_span = at[-1].type == "A" and at[1].type == "UNIT"
    return "FILLER" if is_span else "COMPLETES"


def _continues(at: Place) -> str:
    """To `make it` by some time is to arrive, and to `get through March` is to see its end."""
    if at[0].key.endswith(" through") and (at[1].type in ("MONTH", "RELATIVE") or is_year(at[1])):
        at.imply("CONTINUES")
        return "THROUGH"
    has_deadline = at[1].type in ("IN", "BY", "WITHIN", "BEFORE")
    return "ARRIVES" if has_deadline and at[0].key in ("make it", "makes it", "making it") else "CONTINUES"


def _rank(at: Place) -> str:
    """Outside a choice between rated things, `better` is a comparison like any other."""
    is_choice = not at.keys.isdisjoint({"or", "vs", "versus", "which", "stars", "★", "reviews", "ratings"})
    return "UNSUPPORTED" if at[0].key == "better" and not is_choice else "RANK"


SENSES: Senses = {
    **dict.fromkeys(("IN", "INTO"), _in),
    **dict.fromkeys(("IT", "THEY"), _pronoun),
    "ACROSS": _across,
    "AROUND": _around,
    "CHANCE": _chance,
    "COMPLETES": _completes,
    "CONTINUES": _continues,
    "FROM_NOW": _from_now,
    "INTERVAL": _interval,
    "LAST": _last,
    "NOW": _now,
    "PARTICLE": _particle,
    "POOL": _pool,
    "RANK": _rank,
    "SAMPLE": _single,
    "TO_GO": _to_go,
    "VAGUE": _vague,
}
