"""Finds the amounts and dates of a message, and offers each as the terminals that it can be."""

from functools import cache

from grammar.lalr import Match, Parser
from grammar.nodes import Date, Figure, Token
from grammar.numerals import Numerals
from grammar.places import Place, Places
from grammar.vocabulary import TWO_PART_UNITS, UNITS

_SPELLED = ("ONES", "TEENS", "TENS")
_NUMBERS = ("DIGITS", *_SPELLED)
_STARTS = frozenset({*_NUMBERS, "A", "HALF", "MONEY", "NEGATIVE", "MONTH", "CALENDAR", "RELATIVE", "EDGE"})
_LAST_DAY, _LIKELY_YEARS, _EARLIEST_YEAR = 31, range(1900, 2201), 100
#: `one` is seldom a datapoint.
_ONE_AS_AN_AMOUNT = 30
_RESULT_LETTERS = ("w", "l", "d")


@cache
def _parser() -> Parser:
    return Parser("phrases", ["figure"], Numerals())


def _whole(place: Place, most: float) -> bool:
    return place.word.type == "DIGITS" and place.word.key.isdecimal() and place.word.value <= most


def _after(places: Places, index: int, *classes: str) -> int:
    """Past each of these classes that is there, in turn."""
    for name in classes:
        index += places.at(index).get(name) is not None
    return index


def _offer_date_parts(places: Places, index: int) -> None:
    """The numbers around a month."""
    has_day = False
    for begin in (index - 1, index - 2, index - 3):
        if _whole(places.at(begin), _LAST_DAY) and _after(places, begin + 1, "ORDINAL", "OF") == index:
            has_day = bool(places.compose("DAY", begin, index, places[begin].word.value))
    year = index + 1
    if not has_day and _whole(places.at(year), _LAST_DAY) and not places.at(year + 1).get("UNIT", "ERA"):
        year = places.compose(
            "DAY", year, _after(places, year + 1, "ORDINAL"), places[year].word.value
        ).following
    digits = _after(places, year, "COMMA", "OF")
    word = places.at(digits).word
    if word.type == "DIGITS" and (len(word.key) == 4 or places.at(digits + 1).get("ERA")):
        if not places.at(digits + 1).get("UNIT") and word.key.isdecimal():
            places.compose("YEAR", year, digits + 1, word.value)
    elif (
        has_day
        and digits == year
        and len(word.key) == 2
        and _whole(places.at(year), 99)
        and not places.at(year + 1).get("UNIT")
    ):
        places.compose("SHORT_YEAR", year, year + 1)


def _offer_second_part(places: Places, index: int, smaller: dict[str, int]) -> None:
    """`2y 6mo`, `1 year and 3 months`, `6 foot 4`, `1h30`"""
    is_listed = any(
        place.word.key == "," and places.at(at - 1).get("UNIT") for at, place in enumerate(places[:index])
    )
    begin = index + 1 if is_listed else _after(places, index + 1, "AND")
    number, after = places.at(begin).get(*_NUMBERS), places.at(begin + 1)
    if after.word.key == "in" and "inch" in smaller and not places.at(begin + 2).get("UNIT"):
        places.compose("UNIT", begin + 1, begin + 2, UNITS["inch"])
    unit = after.get("UNIT") or places.at(begin + 2).get("UNIT") if after.get(*_SPELLED, "UNIT") else None
    is_implied = not unit and begin == index + 1 and ("inch" in smaller or places.touch(begin))
    most = next(iter(smaller.values())) if is_implied else smaller.get(unit.value.key, 0) if unit else 0
    if number and number.value < most:
        places.compose("ALSO", index + 1, begin)


def _offer_share(places: Places, index: int) -> None:
    """`half`, `a third`, `three quarters of an hour`"""
    top, parts = places[index].get("A", "ONES", "HALF"), places.at(index + 1).get("PARTS")
    if top is None or not (parts or top.type == "HALF"):
        return
    value, stop = (
        ((top.value or 1) / parts.value, index + 2) if parts and top.type != "HALF" else (0.5, index + 1)
    )
    places.compose("SHARE", index, stop, Figure(value, form="spelled"))
    if places.at(article := _after(places, stop, "OF")).get("A"):
        places.compose("SHARE_OF", index, article + 1, value)


def _offer_joints(places: Places) -> None:
    """The terminals of phrases.lark that depend on their neighbours."""
    is_between = any(place.word.key == "between" for place in places)
    for index, place in enumerate(places):
        if place.word.type != "WORD":
            continue
        before = places.at(index - 1)
        if place.get("MONTH"):
            _offer_date_parts(places, index)
        if (unit := place.get("UNIT")) and unit.value.key in TWO_PART_UNITS and before.get(*_NUMBERS, "A"):
            _offer_second_part(places, index, TWO_PART_UNITS[unit.value.key])
        if before.get("ANOTHER") and (scale := place.get("SCALE", "HUNDRED")) and len(place.word.key) > 2:
            places.compose("A", index, index).key = scale.key
        if before.get("A") and (len(place.word.key) < 3 or before.get("VARIABLE")):
            place.drop("UNIT", "SCALE")
        if place.word.key == "and" and places.at(index + 1).get("A") and places.at(index + 2).get("HALF"):
            places.compose("AND_A_HALF", index, index + 3, 0.5)
        if place.get("HUNDRED", "SCALE") and len(place.word.key) > 2:
            begin = index + 1 if is_between else _after(places, index + 1, "AND")
            if (
                places.at(begin).get(*_SPELLED)
                and (place.get("SCALE") or begin > index + 1)
                and place.word.key != "dozen"
            ):
                places.compose("ALSO", index + 1, begin)
        _offer_share(places, index)


def _terminals(value: Figure | Date) -> list[str]:
    if isinstance(value, Date):
        return ["DATE"]
    if value.is_more:
        return ["MORE_AMOUNT"]
    kinds = {
        "": ["N"],
        "time": ["TIME"],
        "m": ["TIME", "MEASURE"],
        "percent": ["PCT"],
        "money": ["CASH", "MEASURE"],
    }
    is_year = value.is_plain and _EARLIEST_YEAR <= value.value <= _LIKELY_YEARS[-1]
    years = ["ANY_YEAR", *["YEAR"] * (value.value in _LIKELY_YEARS)] if is_year else []
    return ["AMOUNT", *kinds.get(value.kind, ["MEASURE"]), *years]


def _tokens(places: Places, index: int, match: Match) -> list[Token]:
    last = match.tokens[-1]
    start, key = places[index].word.start, match.tokens[0].key
    return [
        Token(name, match.value, key, start, last.end, last.following) for name in _terminals(match.value)
    ]


def _may_be_words(match: Match) -> bool:
    """`the one I met`, `it may end`, `a second test`, `Jan 10, Feb 14`"""
    types = [token.type for token in match.tokens]
    is_month = types in (["MONTH"], ["MONTH", "DAY"], ["RELATIVE"])
    return is_month or [token.key for token in match.tokens] in (["one"], ["a", "second"])


def _may_end_in_a_letter(places: Places, match: Match) -> bool:
    """`8W 5L` and `A 5 B 3` hold no weeks, litres or billions."""
    last = match.tokens[-1]
    is_letter = len(match.tokens) == 2 and len(last.key) == 1 and last.key.isalpha() and last.key not in "kmy"
    return is_letter and (last.key in _RESULT_LETTERS or not places.touch(last.following - 1))


def _offer_figure(places: Places, index: int, offers: list[list[Token]]) -> int:
    """Gives the place at which to look for the next."""
    place, match = places[index], _parser().longest(offers, index, len(places), "figure")
    if match is None:
        return index + 1
    tokens, stop = _tokens(places, index, match), match.tokens[-1].following
    if place.get("SHARE") and places.at(match.tokens[-1].following).get("OF") and len(match.tokens) == 2:
        # `a quarter of` is no length of time.
        return match.tokens[-1].following
    if _may_be_words(match):
        tokens[0].cost += _ONE_AS_AN_AMOUNT * (tokens[0].type == "AMOUNT" and tokens[0].key != "a")
        tokens[0].cost += 9 * (tokens[0].key == "a")
        place.tokens[:0] = tokens
        return index + 1
    if _may_end_in_a_letter(places, match) and (
        shorter := _parser().longest(offers, index, stop - 1, "figure")
    ):
        tokens += _tokens(places, index, shorter)
        places[stop - 1].passes.clear()
    kept = [
        token
        for token in place.tokens
        if token.type in ("SHARE", "PERIOD", "EVENS", "QUARTILE", "FIRST", "NO", "ZERO")
    ]
    place.tokens, place.passes, place.is_open = tokens + kept, [], False
    return stop


def _offer_periods(places: Places) -> None:
    """`per year`, `/yr`, `a month`, `annual`, `times a week`"""
    for index in reversed(range(len(places))):
        place = places[index]
        if periodic := place.get("PERIODIC"):
            places.compose("PERIOD", index, periodic.following, periodic.value)
        elif per := place.get("PER", "SLASH", "A"):
            after = places.at(per.following)
            unit = after.get("SPAN") or (per.type != "A" and after.get("UNIT"))
            if unit and unit.value.kind == "time" and not after.get("VARIABLE"):
                places.compose("PERIOD", index, unit.following, unit.value)
        elif (
            place.get("TIMES") and len(place.word.key) > 1 and (period := places.at(index + 1).get("PERIOD"))
        ):
            places.compose("OFTEN", index, period.following, period.value)


def offer_figures(places: Places) -> None:
    _offer_joints(places)
    _offer_periods(places)
    offers = [place.tokens for place in places]
    index = 0
    while index < len(places):
        is_start = any(token.type in _STARTS for token in offers[index])
        index = _offer_figure(places, index, offers) if is_start else index + 1
