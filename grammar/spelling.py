"""Near misses of the words that carry meaning."""

import difflib
from functools import cache

from grammar.vocabulary import WORDS

#: Taken for a name, a slip for one of these would change the sum.
_HARMFUL_AS_NAMES = {
    *("UNIT", "SCALE", "MONEY", "NOT", "NEVER", "WITHOUT", "NONE", "ABOVE", "BELOW", "BETWEEN", "EXACTLY"),
    *("ANOTHER", "QUARTILE", "INTERVAL", "PERCENTILE", "WITHIN", "BEFORE", "LEFT", "TOTAL", "PERIOD"),
    *(
        "NEGATIVE_RESULT",
        "SMOOTHING",
        "PRIOR",
        "SENSITIVITY",
        "SPECIFICITY",
        "VOLATILITY",
        "TEXTBOOK",
        "SHAPE",
    ),
}
_KEYWORD_CLASSES = _HARMFUL_AS_NAMES | {
    *("LASTED", "SAMPLE", "ESTIMATE", "SINCE", "MEAN", "CHANCE", "REVIEWS", "STAR", "COUNTS", "OPTIONS"),
    *("TYPICAL", "PLAUSIBLE", "TERM", "POOL", "TREND", "RATIO", "NEXT", "TIMES", "LIKELIHOOD"),
}
_SHORTEST_SLIP = 5


@cache
def _keywords() -> list[str]:
    return [
        word for word, entry in WORDS.items() if entry.classes.keys() & _KEYWORD_CLASSES and word.isalpha()
    ]


@cache
def _slips() -> dict[str, str]:
    """Each keyword with two letters swapped or one doubled, and each long one with a letter left out.

    Few such strings are words of their own, which isn't so once letters may be replaced.
    """
    slips = {}
    for word in (word for word in _keywords() if WORDS[word].classes.keys() & _HARMFUL_AS_NAMES):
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
