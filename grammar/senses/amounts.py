"""Words that are part of a number in some places, and not in others."""

from grammar.nodes import Unreadable, Word
from grammar.senses.dates import part_of_date
from grammar.senses.place import (
    BREAKS,
    DETERMINERS,
    NOUNS,
    NUMERALS,
    Place,
    Senses,
)
from grammar.vocabulary import TWO_PART_UNITS, UNITS

_METRIC_PREFIXES, _LONGEST_SYMBOL = "nµμumhkgtp", 4


def _repeats(at: Place) -> str:
    """In arithmetic, `twice 35` multiplies; `once you do` counts nothing."""
    if at[0].key == "once" and at[1].filler == "you":
        return "GIVEN"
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
    if at[0].key == "one" and at[-1].type == "UNTIL":
        return at[1].type in BREAKS | {"HAPPENS"}
    if at[0].key == "one" and (at[-2].type, at[-1].type) == ("A", "NAME"):
        return at[1].type in BREAKS | {"CONTRAST"}
    is_adjective = at[-1].filler in DETERMINERS and at[-1].type in ("NAME", "NOW", "OLD", "LEFT", "SIZE")
    return (
        at[0].key == "one"
        and is_adjective
        and at[1].type not in NOUNS - {"TOOK"} | {"UNIT", "OF", "SCALE", "HUNDRED"}
    )


def _hundred(at: Place) -> str:
    if at[-1].type not in NUMERALS | {"A"}:
        at.imply("A")
    return "HUNDRED"


def _ordinal(at: Place) -> str:
    if at[-1].type != "DIGITS" or not at.touches(-1):
        return "NAME"
    if at[1].key in ("birthday", "anniversary"):
        at[0].value = UNITS["year"]
        at.absorb()
        return "UNIT"
    _level(at)
    return "ORDINAL"


def _is_one_of_two_units(at: Place) -> bool:
    """`100 Hz` beside `2 kHz`, or `60F` beside `20C`: units that we lack, and so can't convert."""

    def bases(key: str) -> set[str]:
        return {key, key[1:]} if key[0] in _METRIC_PREFIXES and 1 < len(key) <= _LONGEST_SYMBOL else {key}

    own = at[0].key
    return any(
        bases(own) & bases(other)
        or (touches and at.touches(-1) and max(len(own), len(other)) <= _LONGEST_SYMBOL)
        for other, touches in at.suffixes.items()
        if other != own
    )


def _name(at: Place) -> str:
    """GPT-4, B737 and v2 are single names."""
    word = at[0]
    if at[-1].type == "DIGITS" and _is_one_of_two_units(at):
        cause = f"I don't know the unit “{at.typed()}”, so I can't convert it. Put every amount in one unit."
        raise Unreadable(cause, word.span)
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
    if at[-1].type == "LETTER_M" and at[1].type == "UNIT" and at[1].value.key == "second":
        at[-1].type, at[-1].value = "UNIT", UNITS["minute"]  # 2m 30s
    if _is_second_part(at, 0) and not word.filler:
        if at[1].key == "in":
            at[1].type, at[1].value = "UNIT", UNITS["inch"]
        at.imply("ALSO")
    elif word.type == "DIGITS":
        return part_of_date(at) if word.key.isdigit() else "DIGITS"
    elif at[-1].type == "SCALE" and at[-2].type != "DIGITS" and at[1].type == "HUNDRED":
        at.imply("ALSO")  # two thousand five hundred
    return word.type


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
    **dict.fromkeys(("NAME", "AFFECTED"), _name),
    **dict.fromkeys(NUMERALS, _numeral),
    "AND": _and,
    "HUNDRED": _hundred,
    "NO": _no,
    "ORDINAL": _ordinal,
    "PERCENT": _percent,
    "REPEATS": _repeats,
    "SQUARED": _squared,
}
