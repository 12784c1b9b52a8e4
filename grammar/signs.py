"""Signs that are operators, punctuation or Markdown, according to what they touch."""

from grammar.places import Place, Places

_NUMBERS = ("DIGITS", "MONEY", "ONES", "TEENS", "TENS", "VARIABLE")
_OPERAND_STARTS = (*_NUMBERS, "OPEN", "FUNCTION", "SEVERAL", "SHAPE", "BETWEEN", "A", "HALF")
_AMOUNT_ENDS = (*_NUMBERS, "UNIT", "SCALE", "LETTER_M", "CLOSE")
_SKIPPED_DASH = 30


def _follows_amount(places: Places, index: int) -> bool:
    return places.at(index - 1).get(*_AMOUNT_ENDS) is not None


def _is_tight(places: Places, index: int) -> bool:
    return places.touch(index) and places.touch(index + 1)


def _is_marked_range(places: Places, index: int) -> bool:
    """`10-20 min`, `5k-9k` and `2-5 * 3-6` are ranges, though `10-20 * 3` might be a subtraction."""
    low = places.at(index - 1).get("DIGITS") or places.at(index - 2).get("DIGITS")
    high = places.at(places.past(index + 1, "MONEY")).get("DIGITS")
    if not low or not high or low.value >= high.value:
        return False
    dashes = sum(place.word.key == "-" and _is_tight(places, at) for at, place in enumerate(places))
    has_unit = places.at(high.following).get("UNIT", "MONEY", "SCALE", "LETTER_M", "PLURAL")
    return bool(has_unit or places.at(index - 2).get("MONEY") or dashes > 1)


def _dash(places: Places, index: int, place: Place) -> None:
    follows, leads = _follows_amount(places, index), places.at(index + 1).get("DIGITS", "MONEY")
    is_a_sign = leads and places.touch(index + 1)
    if follows and _is_tight(places, index) and places.at(index + 1).get("FOR", "OF", "IN", "TO"):
        place.passes.append((index + 1, 0))
    elif follows and is_a_sign and places.touch(index):
        place.offer("TO" if place.word.key == "–" or _is_marked_range(places, index) else "DASH", index + 1)
    elif places.touch(index) and places.at(index - 1).get("FOR", "OF", "IN", "TO", "OUT_OF"):
        place.passes.append((index + 1, 0))  # 12-for-12
    elif is_a_sign:
        place.offer("MINUS" if follows or places.at(index + 2).get("POWER") else "NEGATIVE", index + 1)
    else:
        for name in ("MINUS", "PAUSE", "COLON"):
            place.offer(name, index + 1)
        place.passes += [] if follows and leads else [(index + 1, _SKIPPED_DASH)]


def _joins_operands(places: Places, begin: int, stop: int) -> bool:
    if not (begin and stop < len(places)):
        return False
    is_spaced = not places.touch(begin) and not places.touch(stop)
    has_left = _follows_amount(places, begin) or (
        places.touch(begin) and places[begin - 1].word.type == "WORD"
    )
    return is_spaced or (
        has_left and bool(places[stop].get(*_OPERAND_STARTS) or places[stop].word.key == "-")
    )


def _asterisk(places: Places, index: int, place: Place) -> None:
    """Multiplication, a power, a star, or emphasis."""
    stop = index + 1
    while places.at(stop).word.key == "*" and places.touch(stop):
        stop += 1
    if stop - index < 3 and _joins_operands(places, index, stop):
        place.offer("MULTIPLY" if stop - index == 1 else "POWER", stop)
    else:
        place.passes.append((stop, 0))
    if places.at(index - 1).get("DIGITS") and places.touch(index) and stop - index == 1:
        place.offer("STAR", stop)


def _plus(places: Places, index: int, place: Place) -> None:
    """`10 +- 2` has a margin, `10 + -2` adds a negative number, and `3+` is three or more."""
    if places.at(index + 1).word.key == "-" and places.touch(index + 1):
        if places.touch(index) == places.touch(index + 2):
            place.tokens.clear()
            place.offer("PLUS_MINUS", index + 2)
    elif places.touch(index) and _follows_amount(places, index):
        place.offer("OR_MORE", index + 1)


def _tilde(places: Places, index: int, place: Place) -> None:
    is_between = _follows_amount(places, index) and places.at(index + 1).get("DIGITS", "MONEY")
    if is_between and places.touch(index) == places.touch(index + 1):
        place.passes.clear()
        place.offer("TO", index + 1)
    elif (
        places.touch(index + 1)
        and places.at(index - 1).word.key in ("|", "(")
        and places[index + 1].get("W", "LETTER")
    ):
        place.passes.clear()
        place.offer("NOT", index + 1)  # p(B|~A)


def _colon(places: Places, index: int, place: Place) -> None:
    is_between = places.at(index - 1).get("DIGITS") and places.at(index + 1).get("DIGITS")
    if is_between and places.touch(index) == places.touch(index + 1):
        place.tokens, place.passes = [], []
        place.offer("RATIO_COLON", index + 1)


def _dots(places: Places, index: int, place: Place) -> None:
    """`90k..160k`"""
    is_between = _follows_amount(places, index) and places.at(index + 2).get("DIGITS", "MONEY")
    if is_between and place.get("DOTS") and places.touch(index) and places.touch(index + 2):
        place.offer("TO", index + 2)


def _minus(places: Places, index: int, place: Place) -> None:
    before = index - (places.at(index - 1).get("COMMA") is not None)
    if not _follows_amount(places, before) and not places.at(index - 1).get("W") and place.get("MINUS"):
        place.offer("NEGATIVE", index + 1)


def _letter_u(places: Places, index: int, place: Place) -> None:
    if places.at(index + 1).get("OPEN") and places.touch(index + 1):
        place.offer("SHAPE", index + 1, "uniform")


def _letter_w(places: Places, index: int, place: Place) -> None:
    """The `w/` of `80 w/ 50` is no week, and no division."""
    if places.at(index + 1).word.key == "/" and places.touch(index + 1) and not places.touch(index):
        place.tokens = [token for token in place.tokens if token.following > index + 1]


def _apr(places: Places, index: int, place: Place) -> None:
    if places.at(index - 1).word.key == "%":
        place.drop("MONTH")


_SIGNS = {"-": _dash, "–": _dash, "*": _asterisk, "+": _plus, "~": _tilde, ":": _colon, "minus": _minus}
_SIGNS |= {".": _dots, "u": _letter_u, "w": _letter_w, "apr": _apr}


def settle_signs(places: Places) -> None:
    for index, place in enumerate(places):
        if settle := _SIGNS.get(place.word.key):
            settle(places, index, place)
