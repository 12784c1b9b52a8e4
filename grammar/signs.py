"""Signs that are operators, punctuation or Markdown, according to what they touch."""

from grammar.places import Place, Places

_OPERAND_STARTS = (
    "DIGITS",
    "MONEY",
    "OPEN",
    "VARIABLE",
    "FUNCTION",
    "SEVERAL",
    "SHAPE",
    "BETWEEN",
    "ONES",
    "TEENS",
    "TENS",
)
_AMOUNT_ENDS = ("DIGITS", "UNIT", "MONEY", "SCALE", "LETTER_M", "CLOSE", "VARIABLE", "ONES", "TEENS", "TENS")


def _ends_amount(places: Places, index: int) -> bool:
    return places.at(index).get(*_AMOUNT_ENDS) is not None


def _is_marked_range(places: Places, index: int) -> bool:
    """`10-20 min` and `2-5 * 3-6` are ranges, though `10-20 * 3` might be a subtraction."""
    low, high = places.at(index - 1).word, places.at(index + 1).word
    if (
        high.type == "DIGITS"
        and low.key == places.at(index + 2).word.key
        and places.at(index - 2).word.type == "DIGITS"
    ):
        return bool(places[index - 2].word.value < high.value)
    if low.type != "DIGITS" or high.type != "DIGITS":
        return (
            places.at(index + 1).get("MONEY") is not None
            and places.at(index + 2).word.type == "DIGITS"
            and (low.type != "DIGITS" or low.value < places[index + 2].word.value)
        )
    dashes = sum(
        place.word.key == "-" and places.touch(at) and places.touch(at + 1) for at, place in enumerate(places)
    )
    has_unit = places.at(index + 2).get("UNIT", "MONEY", "SCALE", "LETTER_M", "PLURAL") or places.at(
        index - 2
    ).get("MONEY")
    return bool(low.value < high.value and (has_unit or dashes > 1))


def _dash(places: Places, index: int, place: Place) -> None:
    follows, leads = _ends_amount(places, index - 1), places.at(index + 1).get("DIGITS", "MONEY")
    if follows and leads and places.touch(index) and places.touch(index + 1):
        place.offer("TO" if place.word.key == "–" or _is_marked_range(places, index) else "DASH", index + 1)
        return
    if leads and places.touch(index + 1) and not follows and not places.at(index + 2).get("POWER"):
        place.offer("NEGATIVE", index + 1)
        return
    place.offer("MINUS", index + 1)
    if not (leads and places.touch(index + 1)):
        place.offer("PAUSE", index + 1)
        place.offer("COLON", index + 1)
        place.passes += [] if follows and leads else [(index + 1, 60)]


def _asterisk(places: Places, index: int, place: Place) -> None:
    """Multiplication, a power, a star, or emphasis."""
    begin, stop = index, index + 1
    while places.at(begin - 1).word.key == "*" and places.touch(begin):
        begin -= 1
    while places.at(stop).word.key == "*" and places.touch(stop):
        stop += 1
    before, after = places.at(begin - 1), places.at(stop)
    has_left = before.word.type == "WORD" or _ends_amount(places, begin - 1)
    has_right = after.get(*_OPERAND_STARTS, "A", "HALF") or after.word.key == "-"
    is_spaced = not places.touch(begin) and not places.touch(stop) and begin > 0 and stop < len(places)
    is_opening = not places.touch(begin) and not _ends_amount(places, begin - 1) and not is_spaced
    if index == begin and stop - begin < 3 and ((has_left and has_right and not is_opening) or is_spaced):
        place.offer("MULTIPLY" if stop - begin == 1 else "POWER", stop)
    else:
        place.passes.append((stop, 0))
    if before.word.type == "DIGITS" and places.touch(index) and stop - begin == 1:
        place.offer("STAR", stop)


def _plus(places: Places, index: int, place: Place) -> None:
    if places.at(index + 1).word.key == "-" and places.touch(index + 1):
        if places.touch(index) == places.touch(index + 2):
            place.tokens.clear()
            place.offer("PLUS_MINUS", index + 2)
    elif places.touch(index) and _ends_amount(places, index - 1):
        place.offer("OR_MORE", index + 1)


def _tilde(places: Places, index: int, place: Place) -> None:
    if (
        _ends_amount(places, index - 1)
        and places.at(index + 1).get("DIGITS", "MONEY")
        and (places.touch(index) == places.touch(index + 1))
    ):
        place.passes.clear()
        place.offer("TO", index + 1)


def _colon(places: Places, index: int, place: Place) -> None:
    are_digits = places.at(index - 1).word.type == places.at(index + 1).word.type == "DIGITS"
    if are_digits and places.touch(index) == places.touch(index + 1):
        place.tokens, place.passes = [], []
        place.offer("RATIO_COLON", index + 1)


def _minus(places: Places, index: int, place: Place) -> None:
    before = places.at(index - 1)
    if (
        not _ends_amount(places, index - 1)
        and not before.is_open
        and not (before.get("COMMA") and _ends_amount(places, index - 2))
    ):
        place.offer("NEGATIVE", index + 1)


_SIGNS = {"-": _dash, "–": _dash, "*": _asterisk, "+": _plus, "~": _tilde, ":": _colon, "minus": _minus}


def settle_signs(places: Places) -> None:
    for index, place in enumerate(places):
        if settle := _SIGNS.get(place.word.key):
            if place.word.key in "-–*":
                place.drop("PAUSE")
                place.passes.clear()
            settle(places, index, place)
