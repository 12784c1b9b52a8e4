"""Near misses of the words that carry meaning."""

import difflib
from functools import cache

from grammar.vocabulary import BINDING, BINDING_IN_QUESTIONS, WORDS

_KEYWORD_CLASSES = BINDING_IN_QUESTIONS - {
    "UNSUPPORTED",
    "VAGUE",
    "DEAD",
    "ALIVE",
    "FALLS",
    "RISES",
    "MONTH",
} | {
    *("LASTED", "SAMPLE", "ESTIMATE", "SINCE", "MEDIAN", "MEAN", "INTERVAL", "PERCENTILE", "CHANCE", "TOTAL"),
    *("REVIEWS", "STAR", "COUNTS", "OPTIONS", "TYPICAL", "PLAUSIBLE", "TERM"),
}
_HARMFUL_AS_NAMES = BINDING | {"MEDIAN", "INTERVAL", "PERCENTILE", "WITHIN", "BEFORE", "LEFT", "TOTAL"}
_SHORTEST_SLIP = 5


@cache
def _keywords() -> list[str]:
    return [word for word, (kind, _) in WORDS.items() if kind in _KEYWORD_CLASSES and word.isalpha()]


@cache
def _slips() -> dict[str, str]:
    """Each keyword with two letters swapped or one doubled, and each long one with a letter left out.

    Few such strings are words of their own, which isn't so once letters may be replaced.
    """
    slips = {}
    for word in (word for word in _keywords() if WORDS[word][0] in _HARMFUL_AS_NAMES):
        for at in range(1, len(word) - 1) if len(word) >= _SHORTEST_SLIP - 1 else ():
            slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
            if len(word) > _SHORTEST_SLIP:
                slips[word[:at] + word[at] + word[at:]] = word
                slips[word[:at] + word[at + 1 :]] = word
    return {slip: word for slip, word in slips.items() if slip not in WORDS}


def slip_of(spelling: str) -> str | None:
    """The keyword that `spelling` almost surely is."""
    return _slips().get(spelling)


def nearest_keyword(spelling: str) -> str | None:
    """A keyword that `spelling` may be: good for a suggestion, never for a reading."""
    if len(spelling) < _SHORTEST_SLIP - 1 or spelling in WORDS:
        return None
    candidates = [
        word
        for word in _keywords()
        if word[0] == spelling[0] and abs(len(word) - len(spelling)) < 2 and len(word) > 3
    ]
    return slip_of(spelling) or next(iter(difflib.get_close_matches(spelling, candidates, 1, 0.8)), None)
