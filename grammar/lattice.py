"""Every way to take each word of a message, for the constructions to choose from."""

from dataclasses import replace

from grammar.figures import offer_figures
from grammar.formulas import offer_formulas
from grammar.letter_m import settle_m
from grammar.lexer import defined_names, lex
from grammar.places import Places, classed
from grammar.signs import settle_signs

_MOST_LISTED = 30


def _offer_numerals(places: Places, text: str) -> None:
    """The 9 of `Falcon 9` may be part of a name, and surely so only after a capital."""
    for index, place in enumerate(places):
        number = place.get("N") if place.word.type == "DIGITS" else None
        before = places.at(index - 1)
        if number and number.following == index + 1 and (before.is_open or place.get("YEAR")):
            is_proper = before.get("UNKNOWN") and text[before.word.start].isupper() and not place.get("YEAR")
            place.offer("NUMERAL" if is_proper else "MAYBE_NUMERAL", index + 1)


def _weigh_letters(places: Places, text: str) -> None:
    """A capital A is likelier a name than a small one is."""
    for place in places:
        if place.word.key == "a" and (letter := place.get("LETTER")):
            letter.cost = -1 if text[letter.start] == "A" else 9


def _offer_lists(places: Places) -> None:
    """Amounts with only spaces between them, and numbers that could say how many there are in a list."""
    for index, place in enumerate(places):
        if not (amount := place.get("AMOUNT")):
            continue
        adjacent = places.at(amount.following).get("AMOUNT")
        if amount.value.kind == "percent" and places.at(amount.following).get("INTERVAL"):
            # The 90% of `90% CI` is nothing else.
            place.drop("AMOUNT")
        elif (
            adjacent
            and adjacent.value.form != "implied"
            and not places.at(adjacent.following).get("INTERVAL")
        ):
            places[amount.following].tokens.append(replace(adjacent, type="ADJACENT"))
        is_small = not amount.value.unit and amount.value.value in range(1, _MOST_LISTED)
        if (ordinal := places.at(index + 1)).get("ORDINAL") and places.touch(index + 1):
            ordinal.tokens, ordinal.passes = (
                [token for token in ordinal.tokens if token.type == "ORDINAL"],
                [],
            )
        if is_small and (amount.value.form == "spelled" or places.at(index + 1).word.type == "WORD"):
            place.tokens.append(replace(amount, type="SO_MANY", cost=1))


def _jump_filler(places: Places) -> int:
    """Leads every token past the filler after it. Gives the first place that isn't filler."""
    ahead = list(range(len(places) + 1))
    for index in reversed(range(len(places))):
        place = places[index]
        if not place.tokens and len(place.passes) == 1 and not place.passes[0][1]:
            ahead[index] = ahead[place.passes[0][0]]
    for place in places:
        for token in place.tokens:
            token.following = ahead[token.following]
        place.passes = [(ahead[following], cost) for following, cost in place.passes]
    return ahead[0]


def lattice(text: str) -> Places:
    """Raises `Unreadable` where the characters alone have two readings."""
    words = lex(text)
    places, names = classed(words), defined_names(words)
    for index, place in enumerate(places):
        if place.word.key in names:
            place.offer("VARIABLE", index + 1)
            place.passes = [(following, cost or 60) for following, cost in place.passes]
    settle_m(places, text)
    settle_signs(places)
    offer_figures(places)
    _offer_numerals(places, text)
    _weigh_letters(places, text)
    _offer_lists(places)
    places.begin = _jump_filler(places)
    offer_formulas(places)
    return places
