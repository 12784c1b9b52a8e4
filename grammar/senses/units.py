"""Letters and words that are units in some places, and not in others."""

from grammar.senses.place import (
    AMOUNT_ENDS,
    BREAKS,
    NOUNS,
    NUMBER_ENDS,
    Place,
    Senses,
    is_year,
)
from grammar.vocabulary import EVERYDAY_UNITS, UNITS

_MISTAKABLE = ("mW", "Kb", "Mb", "Gb", "Tb")


def _fraction(at: Place, parts: int) -> str:
    at[0].start, at[0].value = at.done.pop().start, 1 / parts
    return "HALF"


def _nth(at: Place) -> str:
    """`a third of`, and the `third` that only counts off a list."""
    if at[-1].type == "A" and at[1].type == "OF":
        return _fraction(at, at[0].value)
    return (
        "FIRST"
        if "first" in at.keys and (at[0].filler == "the" or at[-1].type in ("PAUSE", "AND"))
        else "NTH"
    )


def _unit(at: Place) -> str:
    word, before, typed = at[0], at[-1], at.typed()
    if word.key == "s" and is_year(before) and before.value % 10 == 0 and at.touches(-1):
        return "VAGUE"  # the 1990s
    if typed == "T" and before.type == "DIGITS" and at.touches(-1):
        word.value = 1e12
        return "SCALE"
    if typed in _MISTAKABLE:
        return "SYMBOL"
    if word.key == "w" and (at.kinds & {"power", "energy"} or (typed == "W" and at.arithmetic)):
        word.value = UNITS["watt"]
    if word.key in ("pound", "pounds") and "£" in at.keys:
        word.value = UNITS["sterling"]
        return "MONEY"
    if (
        before.type in ("MEDIAN", "MEAN")
        and word.key == word.value.plural
        and at[1].type in ("LEFT", "MORE", "UNTIL")
    ):
        at.imply("IN")  # `median years left`
        return "UNIT"
    if at.follows_number() or (before.type == "MORE" and at[-2].type in NUMBER_ENDS):
        return "UNIT"
    if word.key == "second" and (before.type != "A" or at[1].type in NOUNS):
        return "NEXT"
    if word.key == "quarter" and before.type == "A" and at[1].type == "OF":
        return _fraction(at, 4)
    if before.type == "A" and at[1].key == "'s" and at[2].key == "time":
        at.absorb()
        return "UNIT"
    # In `the first month's bill` and `1,200 GPU hours`, the unit is only a word.
    if at[1].key == "'s" or (
        before.type == "NAME" and at[-2].type in NUMBER_ENDS and at[-2].end + 1 >= before.start
    ):
        return "NAME"
    is_one = before.type in ("ANOTHER", "NEXT", "PAST", "WITHIN") or before.key.startswith("in a")
    if is_one and word.key == word.value.singular:
        at.imply("IMPLIED_ONE")
        return "UNIT"
    is_everyday_word = len(word.key) == 1 or word.key in EVERYDAY_UNITS
    return "NAME" if is_everyday_word and before.type not in ("IN", "CLOSE", "A") else "UNIT"


def _scale(at: Place) -> str:
    """`5B` is five billion, but `A 5 B 3` has two names."""
    key = at[0].key
    if at[-1].type in ("ANOTHER", "NEXT", "PAST") and len(key) > 1:
        at.imply("A")  # another million years
    if len(key) == 1:
        return "SCALE" if at.follows_number() and (at.touches(-1) or key == "k") else "NAME"
    return "SCALE" if key != "grand" or at[-1].type in NUMBER_ENDS | {"A", "HALF"} else "NAME"


def _letter_m(at: Place) -> str:
    if not at.follows_number() and at[-1].type not in ("MORE", "IN"):
        return "NAME"
    at[0].value = 1e6
    return "SCALE" if at.typed() == "M" else "LETTER_M"


def _times(at: Place) -> str:
    """A count in `3 times`, an operator in `3 x 4` and `5★ x20`, and otherwise a word."""
    key = at[0].key
    if key == "x" and at[1].type in ("NAME", "CHANCE") and at[-1].type not in NUMBER_ENDS:
        return "NAME"
    if at[-1].key == "zero" and key == "times":
        at[-1].type, at[-1].value = "ONES", 0
    if at[-1].type in NUMBER_ENDS | {"MORE", "NO"} and not at[0].filler:
        return "TIMES"
    if key != "time" and (at.arithmetic or at[-1].type in AMOUNT_ENDS or at[1].type == "DIGITS"):
        return "MULTIPLY" if key == "x" or at.amount_at(1) or at.arithmetic else "TRIAL"
    return "NAME" if key == "x" else "TRIAL"


def _per(at: Place) -> str:
    """`per year`, `/yr` and, in arithmetic, `a day` and `per guest` become one word."""
    word, following = at[0], at[1]
    if word.type == "A" and not (at.arithmetic and at[-1].type in AMOUNT_ENDS):
        return "A"
    if (
        at.arithmetic
        and word.key in ("each", "apiece", "a head")
        and following.type in BREAKS | {"PLUS", "MINUS"}
    ):
        return "FILLER"
    is_unit = following.type == "UNIT" or (following.type == "MONEY" and not at.amount_at(2))
    if (
        word.key == "/"
        and not at.arithmetic
        and at[-1].type in ("NAME", "A")
        and not (is_unit or at.amount_at(1))
    ):
        return "FILLER"  # A/B
    if is_unit or following.key == "min":
        word.value = following.value or UNITS["minute"]
    elif at.arithmetic and following.type in NOUNS and word.type != "A":
        word.value = following.key
    else:
        return word.type
    at.absorb()
    return "PER_UNIT"


def _money(at: Place) -> str:
    """`the yen is at 150` names a subject."""
    if at[-1].type == "IN" and not at.amount_at(1):
        return "UNIT"
    if at.follows_number() and not at.touches(-1) and at.touches(0) and at[1].type == "DIGITS":
        at.imply("PAUSE")  # $88 $132
    is_subject = (
        at[0].key.isalpha()
        and not at.amount_at(1)
        and (at[-1].type in BREAKS | {"NAME"} or at[0].filler == "the")
    )
    return "NAME" if is_subject and at[-2].type not in NUMBER_ENDS else "MONEY"


SENSES: Senses = {
    **dict.fromkeys(("PER", "SLASH", "A"), _per),
    "LETTER_M": _letter_m,
    "MONEY": _money,
    "NTH": _nth,
    "SCALE": _scale,
    "TIMES": _times,
    "UNIT": _unit,
}
