"""Each word of a message, with every class that it has, alone or with the words after it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from grammar.nodes import Token
from grammar.vocabulary import BEGINNINGS, WORDS, Entry, Weight, is_past, is_plural, stem

_SKIPS = {Weight.UNKNOWN: 40, Weight.CUE: 52, Weight.FUNCTION: 30, Weight.MARKED: 130}
_PUNCTUATION = {"COMMA": 60, "PAUSE": 100, "STOP": 130, "QUERY": 100, "COLON": 30, "OPEN": 20, "CLOSE": 20}
# A word is likelier meant as its class than as a name, and least likely as mere context.
_AS_A_CLASS, _AS_A_NAME, _AS_AN_ECHO, _AS_AN_OPEN_CUE, _AS_CONTEXT = 1, 2, 3, 4, 6
# A word under [hints] stays a name, so its class must cost less to keep the same lead.
_AS_A_HINT = -1
_NOTHING = Entry()
_TYPE = attrgetter("type")

#: A terminal, its value and its cost.
Offer = tuple[str, object, int]


@dataclass(slots=True, eq=False)
class Place:
    word: Token
    #: The ways to take what starts here, longest first.
    tokens: list[Token] = field(default_factory=list)
    #: The ways to pass over it: the place that follows, and the cost. Filler costs nothing.
    passes: list[tuple[int, int]] = field(default_factory=list)

    def get(self, *classes: str) -> Token | None:
        for token in self.tokens:
            if token.type in classes:
                return token
        return None

    def among(self, classes: frozenset[str]) -> bool:
        return not classes.isdisjoint(map(_TYPE, self.tokens))

    def offer(self, name: str, following: int, value: object = None) -> None:
        self.tokens.append(Token(name, value, self.word.key, self.word.start, self.word.end, following))

    def drop(self, *classes: str) -> None:
        self.tokens = [token for token in self.tokens if token.type not in classes]


_NOWHERE = Place(Token("", None, "", -1, -1, 0))


class Places(list[Place]):
    #: The first place that is no filler.
    begin = 0

    def at(self, index: int) -> Place:
        """Past either end there is a place with nothing in it."""
        return self[index] if 0 <= index < len(self) else _NOWHERE

    def each(self, terminal: str) -> Iterator[tuple[int, Token]]:
        """Each place that offers it, with the first such token."""
        for index, place in enumerate(self):
            for token in place.tokens:
                if token.type == terminal:
                    yield index, token
                    break

    def terminals(self) -> set[str]:
        return {token.type for place in self for token in place.tokens}

    def touch(self, index: int) -> bool:
        """Whether no space comes before this place."""
        return 0 < index < len(self) and self[index - 1].word.end == self[index].word.start

    def past(self, index: int, *classes: str) -> int:
        """The place after each of these classes that is there, in turn."""
        for name in classes:
            index += self.at(index).get(name) is not None
        return index

    def compose(self, name: str, begin: int, following: int, value: object = None) -> Token:
        """Offers the places from `begin` as one token, ahead of the others."""
        first, last = self[begin].word, self[max(begin, following - 1)].word
        token = Token(name, value, last.key, first.start, last.end, following)
        self[begin].tokens.insert(0, token)
        return token


def _entries(words: list[Token], begin: int) -> list[tuple[str, int]]:
    """The spellings in the vocabulary that start at `begin`, longest first, each with the place after it."""
    spelling, stop = words[begin].key, begin + 1
    found = [(spelling, stop)]
    while spelling in BEGINNINGS and stop < len(words):
        spelling, stop = f"{spelling} {words[stop].key}", stop + 1
        if spelling in WORDS:
            found.insert(0, (spelling, stop))
    return found


def _is_indivisible(spelling: str, entry: Entry) -> bool:
    """Whether its words, taken one by one, would lose or turn its meaning."""
    parts = [WORDS.get(word, _NOTHING) for word in spelling.split()]
    if entry.weight == Weight.BINDING:
        return all(part.weight < Weight.BINDING for part in parts) or "PLUS_MINUS" in entry.classes
    needs_its_filler = parts[0].is_filler and (not parts[0].classes or "RELATIVE" in entry.classes)
    is_all_filler = all(part.is_filler for part in parts)
    return entry.is_filler or "NAME" in entry.classes or needs_its_filler or is_all_filler


def _as_open(spelling: str, entry: Entry) -> Iterator[Offer]:
    is_name = entry.weight == Weight.UNKNOWN or "NAME" in entry.classes
    kinds = {"W": True, "UNKNOWN": is_name, "PLURAL": is_plural(spelling), "VERBED": is_past(spelling)}
    yield from ((kind, None, _AS_A_NAME if is_name else _AS_AN_OPEN_CUE) for kind in kinds if kinds[kind])
    yield "CONTEXT", None, _AS_CONTEXT


@lru_cache(maxsize=4096)
def _offers(spelling: str, *, is_free: bool) -> tuple[Offer, ...]:
    """Unless `is_free`, it is part of a weighty phrase, and so no open word."""
    entry = WORDS.get(spelling, _NOTHING)
    # `month` alone is one month only where no figure takes it.
    cost = _AS_A_HINT if entry.weight == Weight.UNKNOWN and not entry.is_filler else _AS_A_CLASS
    offers: list[Offer] = [
        (name, value, 4 if name == "SPAN" else cost) for name, value in entry.classes.items()
    ]
    if "SIDED" in entry.classes and entry.weight < Weight.BINDING:
        offers += [(name, None, _AS_A_CLASS) for name in ("OUTCOME", *["OUTCOME_PHRASE"] * (" " in spelling))]
    if len(spelling) == 1 and spelling.isalpha():
        offers.append(("LETTER", None, _AS_AN_ECHO))
    is_one_word = (" " not in spelling or "NAME" in entry.classes) and is_free and not entry.is_filler
    if is_one_word and entry.weight <= Weight.CUE and (spelling[0].isalpha() or spelling[1:].isdigit()):
        offers += _as_open(spelling, entry)
    elif is_one_word and entry.weight == Weight.FUNCTION:
        offers.append(("CONTEXT", None, _AS_CONTEXT))
    return tuple(offers)


def _offer_sign(place: Place, following: int) -> None:
    """Punctuation, digits, and signs that the vocabulary lacks."""
    word = place.word
    if word.type != "SYMBOL":
        place.offer(word.type, following, word.value)
        place.passes += [(following, _PUNCTUATION[word.type])] if word.type in _PUNCTUATION else []
    # An emoji is only colour, but an unknown sign, currency or numeral might change the sum.
    elif word.key not in "-–*" and unicodedata.category(word.key[0]) not in ("Sm", "Sc", "No", "Nl"):
        place.offer("PAUSE", following)
        place.passes.append((following, 0))


def _mark_echoes(places: Places) -> None:
    """A question may hold an open word that the message has elsewhere too."""
    words = dict(places.each("W"))
    if len(words) > 1:
        counts = Counter(stem(word.key) for word in words.values())
        for index, word in words.items():
            if counts[stem(word.key)] > 1:
                places[index].tokens.append(word.as_a("ECHO", _AS_AN_ECHO))


def _offer_words(place: Place, index: int, words: list[Token], claimed_until: int) -> tuple[int, int]:
    """Gives the next place that stands by itself, and the end of any weighty phrase that starts here."""
    for spelling, following in _entries(words, index):
        entry, start, end = WORDS.get(spelling, _NOTHING), place.word.start, words[following - 1].end
        offers = _offers(spelling, is_free=index >= claimed_until)
        place.tokens += [
            Token(name, value, spelling, start, end, following, cost) for name, value, cost in offers
        ]
        if following == index + 1 or _is_indivisible(spelling, entry):
            if entry.is_filler or entry.weight < Weight.BINDING:
                place.passes.append((following, 0 if entry.is_filler else _SKIPS[entry.weight]))
            break
        if entry.weight >= Weight.MARKED:
            claimed_until = max(claimed_until, following)
    return following, claimed_until


def classed(words: list[Token]) -> Places:
    places = Places(Place(word) for word in words)
    index = claimed_until = 0
    while index < len(places):
        word = words[index]
        if word.type in ("WORD", "CLITIC") or word.key in WORDS:
            index, claimed_until = _offer_words(places[index], index, words, claimed_until)
            continue
        for spelling, following in _entries(words, index)[:-1]:
            for name, value, _ in _offers(spelling, is_free=False):
                places.compose(name, index, following, value)
        _offer_sign(places[index], index + 1)
        index += 1
    _mark_echoes(places)
    return places
