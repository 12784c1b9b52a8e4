"""Loads the words in grammar/words into tables."""

import itertools
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from grammar.sources import texts


class Weight(IntEnum):
    """How much a word matters. Of a word's classes, the weightiest counts."""

    UNKNOWN = 0
    CUE = 1
    FUNCTION = 2
    MARKED = 3
    BINDING = 4


@dataclass(slots=True)
class Entry:
    #: Each class of a spelling, with the value that it has there.
    classes: dict[str, Any] = field(default_factory=dict)
    weight: Weight = Weight.UNKNOWN
    is_filler: bool = False


class UnitKey(NamedTuple):
    key: str
    kind: str


class Side(NamedTuple):
    """One side of a pair of opposite outcomes, such as `lost` in won/lost."""

    pair: str
    is_first: bool
    #: Whether the first side is a success and the second a failure.
    is_valued: bool


def _spellings(listing: str) -> Iterator[str]:
    for entry in map(str.strip, listing.lower().split(",")):
        if "(" not in entry and "'" not in entry:
            yield entry
            continue
        pieces = re.split(r"[()]", entry)
        choices = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(pieces)]
        for chosen in itertools.product(*choices):
            spelling = " ".join("".join(chosen).replace("'s", " 's").split())
            yield spelling
            if "n't" in spelling:
                yield spelling.replace("n't", "nt")


def _read(name: str) -> list[dict[str, Any]]:
    return [tomllib.loads(text) for text in texts("words", name)]


(_NUMBERS,), (_UNITS,), (_RELATIONS,) = map(_read, ("numbers.toml", "units.toml", "relations.toml"))
_COUNTING = {"ONES": (1, 1), "TEENS": (10, 1), "TENS": (20, 10), "NTH": (3, 1), "MONTH": (1, 1)}
_NOT_BINDING = {
    **dict.fromkeys(("NTH", "MONTH", "PARTS", "SEVERAL", "EDGE"), Weight.MARKED),
    **dict.fromkeys(("SCALE", "ERA", "SHAPE"), Weight.CUE),
}
_SHORTEST_TIME_WORD = 3

WORDS: dict[str, Entry] = {}
UNITS: dict[str, UnitKey] = {}


def _add(listing: str, name: str, weight: Weight, value: object = None) -> None:
    for spelling in _spellings(listing):
        entry = WORDS.setdefault(spelling, Entry())
        entry.classes[name] = value
        entry.weight = max(entry.weight, weight)


def _load_numbers() -> None:
    for name, listing in _NUMBERS["numbers"].items():
        for value, entry in zip(itertools.count(*_COUNTING[name]), listing.split(",")):
            _add(entry, name, _NOT_BINDING.get(name, Weight.BINDING), value)
    for name, table in _NUMBERS["values"].items():
        for listing, value in table.items():
            _add(listing, name, _NOT_BINDING.get(name, Weight.BINDING), value)
    for listing, period in _NUMBERS["relative_dates"].items():
        _add(listing, "RELATIVE", Weight.CUE if period[0] == "weekday" else Weight.MARKED, tuple(period))
    # `the one I met` and `a new one` hold no number.
    WORDS["one"].weight = Weight.MARKED


def _load_units() -> None:
    for kind, table in _UNITS["units"].items():
        for key, listing in table.items():
            UNITS[key] = UnitKey(key, kind)
            _add(listing, "MONEY" if kind == "money" else "UNIT", Weight.CUE, UNITS[key])
            if kind == "time":
                words = ",".join(word for word in _spellings(listing) if len(word) >= _SHORTEST_TIME_WORD)
                _add(words, "SPAN", Weight.CUE, UNITS[key])
    for key, listing in _UNITS["periods"].items():
        _add(listing, "PERIOD", Weight.MARKED, UNITS[key])


def _load_relations() -> None:
    for group, pairs in _RELATIONS["opposites"].items():
        for pair, listings in pairs.items():
            for is_first, listing in zip((True, False), listings, strict=True):
                _add(listing, "SIDED", Weight.CUE, Side(pair, is_first, group == "valued"))
    for kinds, listing in _RELATIONS["measures"].items():
        _add(listing, "MEASURES", Weight.CUE, frozenset(kinds.split()))


def _load() -> None:
    sections = [pair for file in _read("classes") for pair in file.items()]
    for section, table in sections:
        weight = Weight.__members__.get(section.upper().removesuffix("S"), Weight.UNKNOWN)
        for name, listing in table.items():
            _add(listing, name, weight)
    for listing in (listing for name, table in sections if name == "filler" for listing in table.values()):
        for spelling in _spellings(listing):
            WORDS[spelling].is_filler = True
            WORDS[spelling].classes.pop("FILLER", None)
    _load_numbers()
    _load_units()
    _load_relations()


_load()

#: Every proper beginning of an entry of several words, so that a search knows when to look further.
BEGINNINGS = frozenset(
    " ".join(words[:length]) for words in map(str.split, WORDS) for length in range(1, len(words))
)
SPELLED_YEARS: dict[str, int] = _UNITS["spelled_years"]
TWO_PART_UNITS: dict[str, dict[str, int]] = _UNITS["two_part_units"]
_PLURALS = frozenset(_spellings(_RELATIONS["plurals"]["without_an_s"]))
_SINGULARS = frozenset(_spellings(_RELATIONS["plurals"]["with_an_s_but_single"]))
_IRREGULAR = {form: base for base, forms in _RELATIONS["irregular"].items() for form in _spellings(forms)}


def classes_of(spelling: str) -> dict[str, Any]:
    return WORDS[spelling].classes if spelling in WORDS else {}


def is_plural(spelling: str) -> bool:
    return spelling in _PLURALS or (
        spelling.endswith("s")
        and not spelling.endswith(("ss", "us"))
        and len(spelling) > 2
        and spelling not in _SINGULARS
    )


def is_past(spelling: str) -> bool:
    """Whether it looks like a verb in the past, as `landed` does and `red` and `seed` don't."""
    is_regular = spelling.endswith("ed") and len(spelling) > 3 and not spelling.endswith("eed")
    return is_regular or (spelling in _IRREGULAR and len(spelling) > 2 and not is_plural(spelling))


@cache
def _stemmer() -> Any:  # noqa: ANN401
    from snowballstemmer.english_stemmer import EnglishStemmer

    return EnglishStemmer()


@lru_cache(maxsize=4096)
def stem(spelling: str) -> str:
    """What `erupts`, `erupted` and `eruption` have in common."""
    return " ".join(_stemmer().stemWord(_IRREGULAR.get(word, word)) for word in spelling.split())
