"""The letter `m`: million, metres, months or minutes, according to its company."""

from grammar.nodes import Unreadable, Word
from grammar.senses.place import NOTHING, is_year
from grammar.vocabulary import UNITS, UnitName

#: `m` where every reading gives the same answer.
ANY_M = UnitName("m", "m", "m", "m")

_SPELLINGS = {"million": "M", "meter": " metres", "month": " months", "minute": " minutes"}
_BESIDE_TIME = {
    **dict.fromkeys(("millisecond", "second", "minute", "hour"), ("minute",)),
    **dict.fromkeys(("day", "week", "fortnight"), ("month", "minute")),
}
_DATES = ("CALENDAR", "MONTH", "RELATIVE")
_TOO_BIG_TO_SHARE_A_UNIT = 10_000


def _is_million(words: list[Word], index: int) -> bool:
    """Whether its own neighbours settle it: `$3m`, `2m users`, `2m in a row`, `5 of 2m`."""
    far, before, _, _, after = (
        words[at] if 0 <= at < len(words) else NOTHING for at in range(index - 3, index + 2)
    )
    counts_things = after.type in ("NAME", "NOUN", "TRIAL", "REVIEWS") and after.is_plural
    return (
        before.type == "MONEY"
        or counts_things
        or after.key in ("people", "ppl")
        or after.type in ("UNIT", "MONEY", "TIMES", "ROW", "OUT_OF")
        or before.type == "OUT_OF"
        or (before.type == "OF" and far.type == "DIGITS")
    )


def readings_beside_unit(unit: UnitName) -> tuple[str, ...]:
    if unit.kind == "time":
        return _BESIDE_TIME.get(unit.key, ("month",))
    return ("meter",) if unit.kind in ("length", "area") else ("million", "meter")


def _readings_beside(word: Word, before: Word) -> tuple[str, ...]:
    if word.type == "MONEY" or (word.type == "SCALE" and word.value >= 1e3):
        return ("million",)
    if word.type in _DATES or (
        is_year(word) and before.type in ("SINCE", "BY", "IN", "UNTIL", "BEFORE", "EDGE")
    ):
        return ("month",)
    if word.type in ("UNIT", "PER_UNIT") and isinstance(word.value, UnitName):
        return readings_beside_unit(word.value)
    return ()


def ask_about_m(text: str, spans: list[tuple[int, int]], readings: list[str]) -> Unreadable:
    def spelled(reading: str) -> str:
        result = text
        for start, end in reversed(spans):
            result = result[:start].rstrip() + _SPELLINGS[reading] + result[end:]
        return result

    names = [_SPELLINGS[reading].strip().replace("M", "million") for reading in readings]
    return Unreadable(f"“m” could be {' or '.join(names)} here.", spans[0], *map(spelled, readings))


def settle_m(words: list[Word], text: str) -> None:
    letters = []
    for index, word in enumerate(words):
        if word.type == "LETTER_M" and _is_million(words, index):
            word.type = "SCALE"
        elif word.type == "LETTER_M":
            letters.append(word)
    if not letters:
        return
    pairs = list(zip([NOTHING, *words], words, [*words[1:], NOTHING], strict=False))
    found = dict.fromkeys(reading for before, word, _ in pairs for reading in _readings_beside(word, before))
    multiplies = any(word.type in ("MULTIPLY", "SLASH", "TIMES", "PER_UNIT") for word in words)
    if multiplies and ("minute" in found or "month" in found) and not _only_counts(words):
        found |= dict.fromkeys(["million", "meter"])
    if not found and any(
        word.type == "DIGITS" and word.value >= _TOO_BIG_TO_SHARE_A_UNIT and after.type != "LETTER_M"
        for _, word, after in pairs
    ):
        found = dict.fromkeys(["million", "meter"])
    if len(found) > 1:
        raise ask_about_m(text, [word.span for word in letters], list(found))
    for word in letters:
        if "million" in found:
            word.type, word.value = "SCALE", 1e6
        else:
            word.type, word.value = "UNIT", UNITS[next(iter(found))] if found else ANY_M


def _only_counts(words: list[Word]) -> bool:
    """Whether `times` and `per` belong to a base rate, as in `3 times in 2y` or `2% per year`."""
    if any(word.type in ("MULTIPLY", "SLASH") for word in words):
        return False
    return any(word.type in ("CHANCE", "P_OPEN", "IN", "WITHIN", "HOW_MANY") for word in words)
