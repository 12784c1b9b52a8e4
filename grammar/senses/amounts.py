"""Letters and words that are part of an amount in some places, and not in others."""

from grammar.nodes import Word
from grammar.senses.dates import part_of_date
from grammar.senses.place import (
    AMOUNT_ENDS,
    BREAKS,
    DETERMINERS,
    NOUNS,
    NUMBER_ENDS,
    NUMERALS,
    Place,
    Senses,
    is_year,
)
from grammar.vocabulary import EVERYDAY_UNITS, TWO_PART_UNITS, UNITS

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


def _repeats(at: Place) -> str:
    """In arithmetic, `twice 35` multiplies."""
    if not (at.arithmetic and at[0].key != "once" and (at.amount_at(1) or at[1].type == "OPEN")):
        return "REPEATS"
    at.done.append(Word(*at[0].span, "DIGITS", str(at[0].value), at[0].value))
    return "MULTIPLY"


def _squared(at: Place) -> str:
    """`(4 to 9) squared`; without the brackets it could be of one end or both."""
    if not at.arithmetic or not (at[-1].type == "CLOSE" or at[-2].type not in ("TO", "AND", "PLUS_MINUS")):
        return "UNSUPPORTED"
    at.imply("POWER")
    at[0].value = 2 if at[0].key == "squared" else 3
    return "DIGITS"


def _is_pronoun(at: Place) -> bool:
    """The `one` of `the present one` and `and one at 4.9`."""
    if at[0].key == "one" and at[-1].type in ("AND", "OR", "RANK") and at[1].type in ("AT", "WITH", "RATED"):
        return True
    is_adjective = at[-1].filler in DETERMINERS and at[-1].type in ("NAME", "NOW", "OLD", "LEFT", "SIZE")
    return (
        at[0].key == "one"
        and is_adjective
        and at[1].type not in NOUNS - {"TOOK"} | {"UNIT", "OF", "SCALE", "HUNDRED"}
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
    # In `the first month's bill` and `1,200 GPU hours`, the unit is only a word.
    if at[1].key == "'s" or (
        before.type == "NAME" and at[-2].type in NUMBER_ENDS and at[-2].end + 1 >= before.start
    ):
        return "NAME"
    if before.type in ("ANOTHER", "NEXT", "PAST", "WITHIN") and word.key == word.value.singular:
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


def _hundred(at: Place) -> str:
    if at[-1].type not in NUMERALS | {"A"}:
        at.imply("A")
    return "HUNDRED"


def _letter_m(at: Place) -> str:
    if not at.follows_number() and at[-1].type not in ("MORE", "IN"):
        return "NAME"
    at[0].value = 1e6
    return "SCALE" if at.typed() == "M" else "LETTER_M"


def _times(at: Place) -> str:
    """A count in `3 times`, an operator in `3 x 4` and `5★ x20`, and otherwise a word."""
    key = at[0].key
    if at[-1].type in NUMBER_ENDS | {"MORE", "NO"} and not at[0].filler:
        return "TIMES"
    if key != "time" and (at.arithmetic or at[-1].type in AMOUNT_ENDS or at[1].type == "DIGITS"):
        return "MULTIPLY" if key == "x" or at.amount_at(1) or at.arithmetic else "TRIAL"
    return "NAME" if key == "x" else "TRIAL"


def _ordinal(at: Place) -> str:
    if at[-1].type != "DIGITS" or not at.touches(-1):
        return "NAME"
    if at[1].key in ("birthday", "anniversary"):
        at[0].value = UNITS["year"]
        at.absorb()
        return "UNIT"
    _level(at)
    return "ORDINAL"


def _name(at: Place) -> str:
    """GPT-4, B737 and v2 are single names."""
    word = at[0]
    if at.touches(0) and at[1].type == "DIGITS":
        has_unit = at.touches(1) and at[2].type in ("UNIT", "SCALE", "PERCENT")
        is_plural = at.touches(1) and at[2].key == "s"
        at.absorb(2 if is_plural and len(word.key) > 2 else 0 if has_unit else 1)
    elif (
        at.touches(0) and at[1].key == "-" and at.touches(1) and at[2].type == "DIGITS" and not at.arithmetic
    ):
        at.absorb(2)
    else:
        return word.type
    word.key = at.typed().lower()
    return "NAME"


def _is_second_part(at: Place, offset: int) -> bool:
    """Whether the amount at `offset` finishes the one before, as in `2y 6mo`."""
    number, unit = at[offset], at[offset + 1]
    if at[-1].type != "UNIT" or number.type not in NUMERALS:
        return False
    smaller = TWO_PART_UNITS.get(at[-1].value.key, {})
    short = {"min": "minute", "m": "minute" if "minute" in smaller else "month", "in": "inch"}
    key = unit.value.key if unit.type == "UNIT" else short.get(unit.key)
    return key in smaller and number.value < smaller[key]


def _and(at: Place) -> str:
    if at[1].type == "A" and at[2].type == "HALF":
        at.absorb(2)
        return "AND_A_HALF"
    is_between = any(at[-back].type == "BETWEEN" for back in (2, 3, 4))
    if (
        at[-1].type in ("HUNDRED", "SCALE")
        and at[-2].type != "DIGITS"
        and at[1].type in NUMERALS - {"DIGITS"}
    ):
        return "AND" if is_between or at[2].type in ("HUNDRED", "SCALE") else "ALSO"
    return "ALSO" if _is_second_part(at, 1) and not is_between else "AND"


def _numeral(at: Place) -> str:
    word = at[0]
    if _is_pronoun(at):
        return "THIS" if at[-1].type == "NOW" else "FILLER"
    if (
        at[-1].key == "h"
        and at.touches(-1)
        and at[1].type not in ("UNIT", "MIN", "LETTER_M")
        and len(word.key) == 2
    ):
        at.coming.insert(-1, Word(word.end, word.end, "UNIT", "", UNITS["minute"]))  # 1h30
    if _is_second_part(at, 0) and not word.filler:
        if at[1].key == "in":
            at[1].type, at[1].value = "UNIT", UNITS["inch"]
        at.imply("ALSO")
    elif word.type == "DIGITS":
        return part_of_date(at) if word.key.isdigit() else "DIGITS"
    elif at[-1].type == "SCALE" and at[-2].type != "DIGITS" and at[1].type == "HUNDRED":
        at.imply("ALSO")  # two thousand five hundred
    return word.type


def _per(at: Place) -> str:
    """`per year`, `/yr` and, in arithmetic, `a day` and `per guest` become one word."""
    word, following = at[0], at[1]
    if word.type == "A" and not (at.arithmetic and at[-1].type in AMOUNT_ENDS):
        return "A"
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
    is_subject = at[0].key.isalpha() and not at.amount_at(1) and at[-1].type in BREAKS | {"NAME"}
    return "NAME" if is_subject and at[-2].type not in NUMBER_ENDS else "MONEY"


def _level(at: Place) -> None:
    """`50% and 90% intervals` and `10th, 50th and 90th percentiles` say their noun once."""
    offset = 1
    while (
        at[offset].type in ("AND", "PAUSE")
        and at[offset + 1].type == "DIGITS"
        and at[offset + 2].type == at[0].type
    ):
        offset += 3
    noun = at[offset]
    is_list = at[0].type == "ORDINAL" or at[1].type == "AND" or noun.is_plural
    if offset > 1 and is_list and noun.type in ("INTERVAL", "PERCENTILE"):
        at.coming.insert(-1, Word(at[0].end, at[0].end, noun.type, noun.key))


def _percent(at: Place) -> str:
    _level(at)
    return "PERCENT"


def _no(at: Place) -> str:
    """`no` is an outcome in `7 yes, 3 no`, and otherwise a count of zero."""
    if at[0].key == "no" and at[1].key == "other":
        at.absorb(1 + (at[2].type in NOUNS))
        return "FILLER"
    is_outcome = at.follows_number() or at[1].type in BREAKS | {"DIGITS", "CLOSE"}
    return "NAME" if at[0].key == "no" and is_outcome else "NO"


SENSES: Senses = {
    **dict.fromkeys(("PER", "SLASH", "A"), _per),
    **dict.fromkeys(NUMERALS, _numeral),
    **dict.fromkeys(("NAME", "AFFECTED"), _name),
    "AND": _and,
    "HUNDRED": _hundred,
    "LETTER_M": _letter_m,
    "MONEY": _money,
    "NO": _no,
    "PERCENT": _percent,
    "NTH": _nth,
    "REPEATS": _repeats,
    "SQUARED": _squared,
    "ORDINAL": _ordinal,
    "SCALE": _scale,
    "TIMES": _times,
    "UNIT": _unit,
}
