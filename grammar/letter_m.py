"""The letter `m`: million, metres, months or minutes, according to its company."""

from grammar.nodes import Unreadable
from grammar.places import Places
from grammar.vocabulary import UNITS, UnitKey

#: `m` where every reading gives the same answer.
ANY_M = UnitKey("m", "m")

_SPELLINGS = {"million": "M", "meter": " metres", "month": " months", "minute": " minutes"}
_BESIDE_TIME = {
    **dict.fromkeys(("millisecond", "second", "minute", "hour"), ("minute",)),
    **dict.fromkeys(("day", "week", "fortnight"), ("month", "minute")),
}
_TOO_BIG_TO_SHARE_A_UNIT = 10_000


def readings_beside_unit(key: str, kind: str) -> tuple[str, ...]:
    if kind == "time":
        return _BESIDE_TIME.get(key, ("month",))
    return {"length": ("meter",), "area": ("meter",), "money": ("million",), "percent": ()}.get(
        kind, ("million", "meter")
    )


def _is_million(places: Places, index: int) -> bool:
    """Whether its own neighbours settle it: `$3m`, `2m users`, `2m in a row`, `5 of 2m`."""
    before, after = places.at(index - 2), places.at(index + 1)
    return bool(
        before.get("MONEY", "OUT_OF")
        or after.get("PLURAL", "MONEY", "UNIT", "ROW", "OUT_OF")
        or (before.get("OF") and places.at(index - 3).get("DIGITS"))
    )


def _readings_beside(places: Places, index: int) -> tuple[str, ...]:
    place, before = places[index], places.at(index - 1)
    is_numbered = before.get(
        "DIGITS", "ONES", "TEENS", "TENS", "A", "PER", "SLASH", "SCALE", "ANOTHER", "NEXT", "IN"
    )
    if unit := place.get("MONEY", "PERIOD") or (is_numbered and place.get("UNIT")):
        return readings_beside_unit(*unit.value)
    if is_numbered and (scale := place.get("SCALE")) and scale.value >= 1e3:
        return ("million",)
    is_year = place.get("DIGITS") and 1900 <= place.word.value <= 2200 and len(place.word.key) == 4
    is_date = place.get("CALENDAR", "RELATIVE") or (
        is_year and before.get("SINCE", "BY", "IN", "UNTIL", "BEFORE", "OF", "MONTH")
    )
    return ("month",) if is_date else ()


def ask_about_m(text: str, spans: list[tuple[int, int]], readings: list[str]) -> Unreadable:
    def spelled(reading: str) -> str:
        result = text
        for start, end in reversed(spans):
            result = result[:start].rstrip() + _SPELLINGS[reading] + result[end:]
        return result

    names = [_SPELLINGS[reading].strip().replace("M", "million") for reading in readings]
    return Unreadable(f"“m” could be {' or '.join(names)} here.", spans[0], *map(spelled, readings))


def _readings(places: Places) -> list[str]:
    found = dict.fromkeys(
        reading for index in range(len(places)) for reading in _readings_beside(places, index)
    )
    multiplies = any(place.get("MULTIPLY") or place.word.key in ("/", "x") for place in places)
    is_beside_large = any(
        place.word.type == "DIGITS"
        and place.word.value >= _TOO_BIG_TO_SHARE_A_UNIT
        and not places.at(index + 1).get("LETTER_M")
        for index, place in enumerate(places)
    )
    if (multiplies and found.keys() & {"minute", "month"}) or (not found and is_beside_large):
        found |= dict.fromkeys(["million", "meter"])
    return list(found)


def settle_m(places: Places, text: str) -> None:
    letters = []
    for index, place in enumerate(places):
        if place.word.key == "m" and places.at(index - 1).get("DIGITS"):
            if text[place.word.start] == "M" or _is_million(places, index):
                places.compose("SCALE", index, index + 1, 1e6)
            elif not place.get("UNIT"):
                letters.append(index)
        elif text[place.word.start : place.word.end] == "M" and places.at(index - 1).get("PER", "SLASH"):
            place.drop("UNIT")
            places.compose("SCALE", index, index + 1, 1e6)
        elif text[place.word.start : place.word.end] == "T" and places.at(index - 1).get("DIGITS"):
            place.drop("UNIT")  # Tonnes are `t`.
            places.compose("SCALE", index, index + 1, 1e12)
    readings = _readings(places) if letters else []
    if len(readings) > 1:
        raise ask_about_m(text, [places[index].word.span for index in letters], readings)
    for index in letters:
        if readings == ["million"]:
            places.compose("SCALE", index, index + 1, 1e6)
        else:
            places.compose("UNIT", index, index + 1, UNITS[readings[0]] if readings else ANY_M)
