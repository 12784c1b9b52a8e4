"""The terminals of phrases.lark that are made of several words, or depend on their neighbours."""

from grammar.nodes import Figure, Token
from grammar.places import Places
from grammar.vocabulary import TWO_PART_UNITS, UNITS, classes_of

SPELLED = ("ONES", "TEENS", "TENS")
NUMBERS = ("DIGITS", *SPELLED)
_LAST_DAY = 31
_SHORT_PERIODS = ("yr", "mo", "wk", "hr")


def _bare_digits(places: Places, index: int, *lengths: int) -> Token | None:
    word = places.at(index).word
    is_bare = word.key.isdecimal() and len(word.key) in lengths and not places.at(index + 1).get("UNIT")
    # The 18 of `14 Jan 18:00` is no year.
    is_a_clock = any(places.at(index + side).get("RATIO_COLON") for side in (-1, 1))
    return word if is_bare and not is_a_clock else None


def _day(places: Places, begin: int, following: int) -> bool:
    day = _bare_digits(places, begin, 1, 2)
    is_day = day and day.value <= _LAST_DAY and not places.at(begin + 1).get("ERA")
    return bool(day and is_day and places.compose("DAY", begin, following, day.value))


def _month(places: Places, index: int, _: Token) -> None:
    """`14th of March 2019`, `March 14, 2019`, `9 Oct 94`"""
    before = (begin for begin in range(index - 3, index) if places.past(begin + 1, "ORDINAL", "OF") == index)
    is_day_first, after = any(_day(places, begin, index) for begin in before), index + 1
    if not is_day_first and _day(places, after, following := places.past(after + 1, "ORDINAL")):
        after = following
    digits = places.past(after, "COMMA", "OF")
    if year := _bare_digits(places, digits, *range(1, 5) if places.at(digits + 1).get("ERA") else [4]):
        places.compose("YEAR", after, digits + 1, year.value)
    elif is_day_first and _bare_digits(places, after, 2):
        places.compose("SHORT_YEAR", after, after + 1)


def _most_in_second_part(places: Places, begin: int, smaller: dict[str, int], *, is_joined: bool) -> int:
    after = places.at(places.past(begin + 1, "ONES"))
    if after.word.key == "in" and "inch" in smaller and not places.at(begin + 2).get("UNIT"):
        places.compose("UNIT", begin + 1, begin + 2, UNITS["inch"])
    if unit := after.get("UNIT"):
        return smaller.get(unit.value.key, 0)
    return next(iter(smaller.values())) if is_joined and ("inch" in smaller or places.touch(begin)) else 0


def _unit(places: Places, index: int, unit: Token) -> None:
    """`2y 6mo`, `1 year and 3 months`, `6 foot 4`, `1h30`; but not the end of `2 min, 1h and 5 min`."""
    if places[index].get("PERIOD"):
        places[index].drop("UNIT")  # `17k month by month`
    if unit.value.key not in TWO_PART_UNITS or not places.at(index - 1).get(*NUMBERS, "A"):
        return
    is_listed = places.at(index - 2).get("COMMA") and places.at(index - 3).get("UNIT")
    begin = index + 1 if is_listed else places.past(index + 1, "AND")
    most = _most_in_second_part(places, begin, TWO_PART_UNITS[unit.value.key], is_joined=begin == index + 1)
    if (number := places.at(begin).get(*NUMBERS)) and number.value < most:
        places.compose("ALSO", index + 1, begin)


def _inches(places: Places, index: int, _: Token) -> None:
    """`50 in`, where nothing follows the `in` and another figure is a length."""
    is_last = index + 1 == len(places) or places[index + 1].get(
        "COMMA", "CLOSE", "QUERY", "STOP", "AND", "OR"
    )
    is_numbered = is_last and places[index].word.key == "in" and places.at(index - 1).get("DIGITS")
    if is_numbered and any(unit.value.kind == "length" for _, unit in places.each("UNIT")):
        places.compose("UNIT", index, index + 1, UNITS["inch"])


def _scale(places: Places, index: int, scale: Token) -> None:
    """`two thousand five hundred`, `a hundred and five`, `another million`, `per million`"""
    is_short, before = len(scale.key) < 3, classes_of(places.at(index - 1).word.key).keys()
    is_a_divisor = before & {"PER", "SLASH"} and not places[index].get("VARIABLE")
    if is_a_divisor or (not is_short and before & {"ANOTHER", "NEXT", "PAST"}):
        places.compose("A", index, index)
    if is_short:
        return
    is_an_end = any(place.get("BETWEEN") for place in places)
    begin = index + 1 if is_an_end else places.past(index + 1, "AND")
    if places.at(begin).get(*SPELLED) and (scale.value >= 1000 or begin > index + 1):
        places.compose("ALSO", index + 1, begin)


def _share(places: Places, begin: int, stop: int, value: float) -> None:
    places.compose("SHARE", begin, stop, Figure(value, form="spelled"))
    if places.at(article := places.past(stop, "OF")).get("A"):
        places.compose("SHARE_OF", begin, article + 1, value)


def _parts(places: Places, index: int, parts: Token) -> None:
    """`a third`, `three quarters of an hour`"""
    if top := places.at(index - 1).get("A", "ONES"):
        _share(places, index - 1, index + 1, (top.value or 1) / parts.value)


def _half(places: Places, index: int, half: Token) -> None:
    _share(places, index, index + 1, half.value)
    if places.at(index - 2).get("AND") and places.at(index - 1).get("A"):
        places.compose("AND_A_HALF", index - 2, index + 1, half.value)


def _article(places: Places, index: int, article: Token) -> None:
    """`a b` is no billion."""
    after = places.at(index + 1)
    if (len(after.word.key) < 3 and after.word.key not in _SHORT_PERIODS) or places[index].get("VARIABLE"):
        after.drop("UNIT", "SCALE")
    _per(places, index, article)


def _per(places: Places, index: int, per: Token) -> None:
    """`per year`, `/yr`, `a month`, `3 times a week`"""
    after = places.at(per.following)
    unit = after.get("SPAN", "UNIT")
    if unit and unit.value.kind == "time" and not after.get("VARIABLE"):
        places.compose("PERIOD", index, unit.following, unit.value)
        if places.at(index - 1).get("TIMES") and len(places[index - 1].word.key) > 1:
            places.compose("OFTEN", index - 1, unit.following, unit.value)


_JOINERS = {
    "MONTH": _month,
    "UNIT": _unit,
    "IN": _inches,
    "SCALE": _scale,
    "HUNDRED": _scale,
    "PARTS": _parts,
    "HALF": _half,
    "A": _article,
    "PER": _per,
    "SLASH": _per,
}


def offer_joints(places: Places) -> None:
    for index, place in enumerate(places):
        for token in [token for token in place.tokens if token.type in _JOINERS]:
            _JOINERS[token.type](places, index, token)
