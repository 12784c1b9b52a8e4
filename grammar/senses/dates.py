"""Numbers and words that are part of a date in some places, and not in others."""

from grammar.senses.place import DATE_LINKS, Place, Senses, is_year
from grammar.vocabulary import LOOSE_DATES, UNITS

_ALSO_NAMES = ("may", "march", "mar", "jan")


def part_of_date(at: Place) -> str:
    """The class of whole digits: DAY or YEAR beside a month, else DIGITS."""
    word = at[0]
    if is_year(word) and at[-1].key in LOOSE_DATES:
        at[-1].type = "VAGUE"
    if len(word.key) == 4 and at[1].type not in ("UNIT", "SCALE", "PERCENT"):
        if (at[-2].type, at[-1].key) in (("DAY", ","), ("MONTH", "of")):
            at.done.pop()
        return "YEAR" if at[-1].type in ("MONTH", "DAY") else "DIGITS"
    if len(word.key) <= 2:
        ordinal = int(at[1].type == "ORDINAL" and at.touches(0))
        of = int(ordinal and at[2].type == "OF")
        if at[1 + ordinal + of].type == "MONTH" and at[-1].type != "MONTH":
            at.absorb(ordinal + of)
            return "DAY"
        if at[-1].type == "MONTH" and at[-2].type != "DAY" and at[1].type not in ("UNIT", "PERCENT"):
            at.absorb(ordinal)
            return "DAY"
    return "DIGITS"


def _month(at: Place) -> str:
    is_date = at[-1].type in DATE_LINKS | {"DAY", "ABOVE", "TO", "BETWEEN", "PAST"} or at[1].type == "DIGITS"
    if is_date and at[1].key == "." and at[2].type == "DIGITS":
        at.absorb()
    return "MONTH" if is_date or at[0].key not in _ALSO_NAMES else "NAME"


def _relative(at: Place) -> str:
    """`the last year` is a length of time, where `last year` is a date."""
    word = at[0]
    grain, offset = word.value
    if at[1].key == "'s":
        at.absorb()  # `last month's bill` only says which bill.
        return "NEXT" if offset > 0 else "PAST" if offset else "THIS"
    if offset and grain != "day" and (word.filler == "the" or at[-1].type in ("WITHIN", "IN")):
        at.imply("NEXT" if offset > 0 else "PAST", "IMPLIED_ONE")
        word.value = UNITS[grain]
        return "UNIT"
    return "RELATIVE"


def _edge(at: Place) -> str:
    """`the end of 6 months` is no date."""
    return "AFTER" if at[1].type == "DIGITS" and at[2].type == "UNIT" else "EDGE"


def _era(at: Place) -> str:
    return "ERA" if at[-1].type == "DIGITS" else "GIVEN" if at[0].key == "bc" else "NAME"


SENSES: Senses = {"EDGE": _edge, "ERA": _era, "MONTH": _month, "RELATIVE": _relative}
