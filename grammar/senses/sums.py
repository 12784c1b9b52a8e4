"""Words that are part of a sum in some places, and not in others."""

from grammar.senses.place import AMOUNT_ENDS, BREAKS, Place, Senses


def _other_function(at: Place) -> str:
    applies = at.amount_at(1) or at[1].type in ("OPEN", "OF", "VARIABLE") or at[-1].type == "DIGITS"
    return (
        "UNSUPPORTED"
        if applies
        else "DEAD"
        if at[0].key == "fold" and at[-1].type in ("I", "THEY", "IT", "WILL")
        else "NAME"
    )


def _function(at: Place) -> str:
    if at[1].type != "OF":
        return "FUNCTION"
    at[0].value = at[0].key
    at.absorb()
    return "OF_LIST"


def _of_list(at: Place) -> str:
    """`add up 2 plus 3` says it twice."""
    return "FILLER" if at[0].value == "PLUS" and not at.keys.isdisjoint({"plus", "+"}) else "OF_LIST"


def _at(at: Place) -> str:
    """`80 guests at $45 each`"""
    is_each = not at.keys.isdisjoint({"each", "apiece", "a head"}) or (
        at[1].type == "MONEY" and "per" in at.keys
    )
    is_price = at[-1].type in ("NOUN", "UNIT") and at.amount_at(1) and is_each
    return "MULTIPLY" if at.arithmetic and is_price else "AT"


def _shape(at: Place) -> str:
    """Away from its range a shape still matters, unlike the `normal` of `a normal day`."""
    if at.amount_at(1) or at[1].type in ("OPEN", "BETWEEN"):
        return "SHAPE"
    stands_alone = at[-1].type in BREAKS | AMOUNT_ENDS | {"OPEN", "GIVEN"} and at[1].type in BREAKS | {
        "CLOSE"
    }
    is_everyday = at[0].key in ("normal", "uniform") and not at[1].key.startswith("distribut")
    return "NAME" if is_everyday and not stands_alone else "UNSUPPORTED"


SENSES: Senses = {
    "AT": _at,
    "FUNCTION": _function,
    "OF_LIST": _of_list,
    "OTHER_FUNCTION": _other_function,
    "SHAPE": _shape,
}
