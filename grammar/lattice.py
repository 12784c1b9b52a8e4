"""Every way to take each word of a message, for the constructions to choose from."""

import re

from grammar.figures import offer_figures
from grammar.joints import offer_joints
from grammar.letter_m import settle_m
from grammar.lexer import defined_names, lex
from grammar.nodes import Unreadable
from grammar.places import Place, Places, classed
from grammar.prices import offer_prices
from grammar.signs import settle_signs

_SKIPPED_VARIABLE = 60
#: What it costs to take `A` and `a` as a name.
_CAPITAL_A, _SMALL_A = -1, 9
_AS_ANYTHING = 8
_BITS_OR_BYTES = re.compile(r"(?<=[\d ])[MGT]([bB](ps)?)\b")
_LONGEST_ABBREVIATION = 2
_LED_BY_GLUE = ("AMOUNT", "MORE_AMOUNT", "DATE", "SPAN", "NEXT", "ANOTHER", "ABOVE", "BELOW", "OVER")


def _offer_names(places: Places, text: str) -> None:
    names = defined_names(text) if any(mark in text for mark in ("=", ":", " is ", " are ")) else ()
    for index, place in enumerate(places):
        if place.word.key in names:
            place.offer("VARIABLE", index + 1)
            place.drop(*["SCALE", "UNIT"] * (places.at(index + 1).word.key == "="))  # `a=1 b=30`
            place.passes = [(following, cost or _SKIPPED_VARIABLE) for following, cost in place.passes]
        if place.word.key == "a" and (letter := place.get("LETTER")):
            letter.cost = _CAPITAL_A if text[letter.start] == "A" and not text.isupper() else _SMALL_A
    for index, _ in places.each("P"):
        if places.at(index + 1).get("OPEN") and places.touch(index + 1):
            places[index].drop("CHANCE", "LETTER")


def _check_bits(text: str) -> None:
    """Case is ignored elsewhere, but a message that has both `Mb` and `MB` means two things by them."""
    found = {unit[1]: unit.span() for unit in _BITS_OR_BYTES.finditer(text)}
    for ending in found.keys() & {"b", "bps"}:
        if ending.capitalize() in found:
            raise Unreadable("I don't tell bits from bytes by a capital. Write Mbit or MB.", found[ending])


def _settle_glue(places: Places) -> None:
    """`in` is mere glue in `what's left in it`, but not in `in 5 years`."""
    for index, glue in places.each("GLUE"):
        if places.at(glue.following).get(*_LED_BY_GLUE):
            places[index].drop("GLUE")


def _jump_filler(places: Places) -> None:
    """Leads every token past the filler after it."""
    unmoved = list(range(len(places) + 1))
    ahead = unmoved.copy()
    for index in reversed(range(len(places))):
        place = places[index]
        if not place.tokens and len(place.passes) == 1 and not place.passes[0][1]:
            ahead[index] = ahead[place.passes[0][0]]
    for place in places if ahead != unmoved else ():
        for token in place.tokens:
            token.following = ahead[token.following]
        place.passes = [(ahead[following], cost) for following, cost in place.passes]
    places.begin = ahead[0]


def lattice(text: str) -> Places:
    """Without its sums. Raises `Unreadable` where the characters have two readings."""
    _check_bits(text)
    places = classed(lex(text))
    _offer_names(places, text)
    settle_m(places, text)
    settle_signs(places)
    offer_joints(places)
    offer_figures(places, text)
    offer_prices(places)
    _jump_filler(places)
    _settle_glue(places)
    return places


def with_any_words(plain: Places, start: int) -> Places:
    """From `start` on, with each word offered as ANYTHING too, and as PROSE unless it ends a sentence."""
    places = Places(Place(place.word, [*place.tokens], place.passes) for place in plain)
    places.begin = max(plain.begin, sum(place.word.start < start for place in places))
    for index, place in enumerate(places):
        is_a_full_stop = place.word.key == "." and len(places.at(index - 1).word.key) > _LONGEST_ABBREVIATION
        for name in ("ANYTHING", *["PROSE"] * (place.word.key not in "?;" and not is_a_full_stop)):
            place.offer(name, index + 1)
            place.tokens[-1].cost = _AS_ANYTHING
    return places
