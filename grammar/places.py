"""Each word of a message, with every class that it and its neighbours have in the vocabulary."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from grammar.nodes import Token
from grammar.vocabulary import BEGINNINGS, WORDS, Entry, Weight, is_past, is_plural, stem

_SKIPS = {Weight.UNKNOWN: 40, Weight.CUE: 52, Weight.FUNCTION: 30, Weight.MARKED: 130}
_PUNCTUATION = {"COMMA": 60, "PAUSE": 100, "STOP": 130, "QUERY": 100, "COLON": 30, "OPEN": 20, "CLOSE": 20}
_WORD_TYPES = ("WORD", "CLITIC", "SYMBOL")
_NOTHING = Entry()


@dataclass(slots=True, eq=False)
class Place:
    word: Token
    #: The ways to take what starts here, longest first.
    tokens: list[Token] = field(default_factory=list)
    #: The ways to pass over it: the place that follows, and the cost. Filler costs nothing.
    passes: list[tuple[int, int]] = field(default_factory=list)
    is_open: bool = False

    def get(self, *classes: str) -> Token | None:
        for token in self.tokens:
            if token.type in classes:
                return token
        return None

    def offer(self, name: str, following: int, value: object = None, cost: int = 1) -> None:
        self.tokens.append(Token(name, value, self.word.key, self.word.start, self.word.end, following, cost))

    def drop(self, *classes: str) -> None:
        self.tokens = [token for token in self.tokens if token.type not in classes]


class Places(list[Place]):
    #: The first place that is no filler.
    begin = 0

    def at(self, index: int) -> Place:
        """Past either end there is a place with nothing in it."""
        return self[index] if 0 <= index < len(self) else _NOWHERE

    def touch(self, index: int) -> bool:
        """Whether no space comes before this place."""
        return 0 < index < len(self) and self[index - 1].word.end == self[index].word.start

    def compose(self, name: str, begin: int, following: int, value: object = None) -> Token:
        """Offers the places from `begin` as one token, ahead of the others."""
        first, last = self[begin].word, self[max(begin, following - 1)].word
        token = Token(name, value, last.key, first.start, last.end, following)
        self[begin].tokens.insert(0, token)
        return token


_NOWHERE = Place(Token("", None, "", -1, -1, 0))


def _entries(words: list[Token], begin: int) -> list[tuple[str, Entry, int]]:
    """The vocabulary's entries that start at `begin`, longest first, each with the place after it."""
    spelling, stop = words[begin].key, begin + 1
    found = [(spelling, WORDS.get(spelling, _NOTHING), stop)]
    while spelling in BEGINNINGS and stop < len(words):
        spelling, stop = f"{spelling} {words[stop].key}", stop + 1
        if spelling in WORDS:
            found.insert(0, (spelling, WORDS[spelling], stop))
    return found


def _is_indivisible(spelling: str, entry: Entry) -> bool:
    """Whether its words, taken one by one, would lose or turn its meaning."""
    parts = [WORDS.get(word, _NOTHING) for word in spelling.split()]
    if entry.weight == Weight.BINDING:
        return all(part.weight < Weight.BINDING for part in parts) or "PLUS_MINUS" in entry.classes
    return (
        entry.is_filler
        or "NAME" in entry.classes
        or (parts[0].is_filler and (not parts[0].classes or "RELATIVE" in entry.classes))
    )


def _offer_as_open(place: Place, spelling: str, entry: Entry, end: int, following: int) -> None:
    is_name = not entry.classes or "NAME" in entry.classes
    kinds = {"W": True, "UNKNOWN": is_name, "PLURAL": is_plural(spelling), "VERBED": is_past(spelling)}
    kinds["OUTCOME"] = "SIDED" in entry.classes
    cost = 2 if is_name else 4
    place.tokens += [
        Token(kind, None, spelling, place.word.start, end, following, 1 if kind == "OUTCOME" else cost)
        for kind, fits in kinds.items()
        if fits
    ]
    place.is_open = True


def _offer_alone(place: Place, entry: Entry, following: int, *, is_claimed: bool) -> None:
    """What a single word is besides its classes, and what it costs to skip."""
    word = place.word
    if word.type not in _WORD_TYPES:
        place.offer(word.type, following, word.value)
        place.passes += [(following, _PUNCTUATION[word.type])] if word.type in _PUNCTUATION else []
    elif word.type == "SYMBOL" and entry is _NOTHING:
        # An emoji is only colour, but an unknown sign, currency or numeral might change the sum.
        if unicodedata.category(word.key[0]) not in ("Sm", "Sc", "No", "Nl"):
            place.offer("PAUSE", following)
            place.passes.append((following, 0))
    elif not entry.is_filler and entry.weight < Weight.BINDING:
        place.passes.append((following, _SKIPS[entry.weight]))
        if entry.weight <= Weight.FUNCTION and not is_claimed:
            place.offer("CONTEXT", following, cost=6)
        if entry.weight <= Weight.CUE and word.type == "WORD" and not is_claimed:
            _offer_as_open(place, word.key, entry, word.end, following)
    if len(word.key) == 1 and word.key.isalpha():
        place.offer("LETTER", following, cost=3)


def _mark_echoes(places: Places) -> None:
    """A question may hold an open word that the message has elsewhere too."""
    words = [token for place in places if place.is_open and (token := place.get("W"))]
    stems = [stem(word.key) for word in words] if words[1:] else []
    counts = Counter(stems)
    for place, word, root in zip((place for place in places if place.is_open), words, stems, strict=False):
        if counts[root] > 1:
            place.tokens.append(Token("ECHO", None, word.key, word.start, word.end, word.following, 3))


def classed(words: list[Token]) -> Places:
    places = Places(Place(word) for word in words)
    reached, claimed_until = 0, 0
    for index, place in enumerate(places):
        if index < reached:
            continue
        for spelling, entry, following in _entries(words, index):
            end = words[following - 1].end
            place.tokens += [
                Token(name, value, spelling, place.word.start, end, following, 1 + 3 * (name == "SPAN"))
                for name, value in entry.classes.items()
            ]
            if "SIDED" in entry.classes and (
                following > index + 1 or entry.weight in (Weight.FUNCTION, Weight.MARKED)
            ):
                place.tokens.append(Token("SIDED_PHRASE", None, spelling, place.word.start, end, following))
            place.passes += [(following, 0)] if entry.is_filler else []
            if following == index + 1:
                _offer_alone(place, entry, following, is_claimed=index < claimed_until)
            elif _is_indivisible(spelling, entry):
                reached = following
                if "NAME" in entry.classes:
                    _offer_as_open(place, spelling, entry, end, following)
                    place.offer("CONTEXT", following, cost=6)
                if entry.weight < Weight.BINDING and not entry.is_filler:
                    place.passes.append((following, _SKIPS[entry.weight]))
                break
            elif entry.weight >= Weight.MARKED:
                claimed_until = max(claimed_until, following)
    _mark_echoes(places)
    return places
