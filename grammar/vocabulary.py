"""Loads vocabulary.toml into tables."""

import itertools
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple


class UnitName(NamedTuple):
    key: str
    kind: str
    singular: str
    plural: str


class Side(NamedTuple):
    """One side of a pair of opposite outcomes, such as `lost` in won/lost."""

    pair: str
    first: bool
    #: Whether the first side is a success and the second a failure.
    valued: bool

    @property
    def is_failure(self) -> bool:
        return self.valued and not self.first

    def opposes(self, other: "Side") -> bool:
        return self.pair == other.pair and self.first != other.first


PERCENT = UnitName("%", "percent", "%", "%")


def _entries(listing: str) -> list[str]:
    return [entry.strip() for entry in listing.split(",")]


def _spellings(listing: str) -> Iterator[str]:
    for entry in _entries(listing):
        if "(" not in entry and "'" not in entry:
            yield entry.lower()
            continue
        pieces = re.split(r"[()]", entry)
        choices = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(pieces)]
        for chosen in itertools.product(*choices):
            spelling = " ".join("".join(chosen).lower().replace("'s", " 's").replace("'d", " 'd").split())
            yield spelling
            if "n't" in spelling:
                yield spelling.replace("n't", "nt")


_SOURCE = tomllib.loads(files("grammar").joinpath("vocabulary.toml").read_text("utf-8"))

#: Spelling -> (class, value).
WORDS: dict[str, tuple[str, Any]] = {}
UNITS: dict[str, UnitName] = {}
SIDES: dict[str, Side] = {}


def _add(listing: str, kind: str, value: Any = None) -> None:  # noqa: ANN401
    for spelling in _spellings(listing):
        if WORDS.setdefault(spelling, (kind, value))[0] != kind:
            raise ValueError(f"{spelling!r} is listed under both {WORDS[spelling][0]} and {kind}")


def _load() -> None:
    for section in ("binding", "binding_in_questions", "cues", "filler"):
        for kind, listing in _SOURCE[section].items():
            _add(listing, kind)
    counting = {"ONES": (1, 1), "TEENS": (10, 1), "TENS": (20, 10), "NTH": (3, 1), "MONTH": (1, 1)}
    for kind, listing in _SOURCE["numbers"].items():
        for value, entry in zip(itertools.count(*counting[kind]), _entries(listing)):
            _add(entry, kind, value)
    for kind, table in _SOURCE["values"].items():
        for listing, value in table.items():
            _add(listing, kind, value)
    for listing, period in _SOURCE["relative_dates"].items():
        _add(listing, "RELATIVE", tuple(period))
    for kind, table in _SOURCE["units"].items():
        for key, listing in table.items():
            singular, _, plural = _entries(listing)[0].partition("/")
            UNITS[key] = UnitName(key, kind, singular, plural or singular)
            _add(listing.replace("/", ","), "MONEY" if kind == "money" else "UNIT", UNITS[key])
    for key, listing in _SOURCE["periods"].items():
        _add(listing, "PER_UNIT", UNITS[key])
    for group, pairs in _SOURCE["opposites"].items():
        for pair, listings in pairs.items():
            for first, listing in zip((True, False), listings, strict=True):
                for spelling in _spellings(listing):
                    SIDES[spelling] = Side(pair, first, group == "valued")
                    WORDS.setdefault(spelling, ("NAME", None))


_load()

#: Every proper beginning of an entry of several words, so that the lexer knows when to look further.
BEGINNINGS = frozenset(
    " ".join(words[:length]) for words in map(str.split, WORDS) for length in range(1, len(words))
)
BINDING = frozenset(
    {*_SOURCE["binding"], *_SOURCE["numbers"], *_SOURCE["values"]}
    | {"UNIT", "MONEY", "PER_UNIT", "RELATIVE", "DIGITS", "DASH", "NEGATIVE", "VARIABLE", "SYMBOL"}
    | {"CALENDAR", "DAY", "YEAR", "P_NUMBER", "AND_A_HALF"}
)
BINDING_IN_QUESTIONS = BINDING | frozenset(_SOURCE["binding_in_questions"])
SPELLED_YEARS: dict[str, int] = _SOURCE["spelled_years"]
TWO_PART_UNITS: dict[str, dict[str, int]] = _SOURCE["two_part_units"]
MEASURES = {
    word: kinds.split() for kinds, listing in _SOURCE["measures"].items() for word in _spellings(listing)
}
PLURALS = frozenset(_spellings(_SOURCE["plurals"]["without_an_s"]))
UNKNOWN_RATES = frozenset(_spellings(_SOURCE["by_position"]["unknown_rates"]))
LOOSE_DATES = frozenset(_spellings(_SOURCE["by_position"]["loose_dates"]))
EVERYDAY_UNITS = frozenset(_spellings(_SOURCE["by_position"]["everyday_units"]))
_IRREGULAR = {form: base for base, forms in _SOURCE["irregular"].items() for form in _spellings(forms)}


@lru_cache(maxsize=4096)
def stem(spelling: str) -> str:
    """What `erupts`, `erupted` and `eruption` have in common."""
    import snowballstemmer

    first, _, rest = spelling.partition(" ")
    first = (
        rest if first in ("go", "goes") and rest not in ("", "on", "in", "up") and " " not in rest else first
    )
    return str(snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(first, first)))
