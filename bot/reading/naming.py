"""The words that name things: outcomes, events and the labels of counts."""

from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile, takewhile

from bot.reading.sheet import Sheet
from bot.render.lines import clipped
from grammar.nodes import Figure, Part, Word, class_of
from grammar.vocabulary import BINDING

# Listing what can't name an outcome, rather than what can, makes any other word count.
_SILENT = BINDING | {
    *("IN", "INTO", "OF", "OUT_OF", "FOR", "FROM", "WITH", "AT", "ON", "TO", "SINCE", "PER", "EDGE"),
    *("WITHIN", "BY", "BEFORE", "AFTER", "UNTIL", "THROUGH", "AND", "OR", "GIVEN", "A", "ANY", "EVER"),
    *("PAUSE", "STOP", "QUERY", "COLON", "OPEN", "CLOSE", "EQUALS", "P_OPEN", "I", "THEY", "IT", "THIS"),
    *("BE", "BEEN", "HAVE", "WILL", "MUST", "LIGHT", "TOOK", "TAKES", "HAPPENS", "PICKED", "CLAIM"),
    *("NEXT", "TODAY", "NOW", "SO_FAR", "PAST", "FIRST", "TOTAL", "TRIAL", "PEOPLE", "OPTIONS", "SHARES"),
    *("CHANCE", "WHAT", "HOW_MUCH", "HOW_MANY", "RATE", "COUNTS", "PLAUSIBLE", "SURE", "UPDATE"),
    *("SAMPLE", "ESTIMATE", "MY_GUESS", "TYPICAL", "STEPS", "WISH"),
}
_EMPTY_WORDS = (
    "go",
    "goes",
    "going",
    "went",
    "see",
    "still",
    "keep",
    "keeps",
    "continue",
    "continues",
    "true",
    "real",
)
_BETWEEN_COUNT_AND_LABEL = (
    "BE",
    "HAVE",
    "PICKED",
    "TOOK",
    "LIGHT",
    "EQUALS",
    "CLAIM",
    "FOR",
    "ON",
    "TRIAL",
    "PEOPLE",
    "IT",
    "WILL",
    "BEEN",
)
_REACH = 6


def is_telling(part: Part | None) -> bool:
    if not isinstance(part, Word):
        return False
    return part.side is not None or (part.type not in _SILENT and part.key not in _EMPTY_WORDS)


def telling(parts: Iterable[Part | None]) -> list[Word]:
    return [part for part in parts if isinstance(part, Word) and is_telling(part)]


def told(sheet: Sheet) -> list[Word]:
    """The naming words of the evidence."""
    return telling(part for clause in sheet.statements for part in clause.parts)


def names(word: Word, label: Iterable[Word]) -> bool:
    return any(word.stem == own.stem or (word.side is not None and word.side == own.side) for own in label)


def has_side(words: Iterable[Word]) -> bool:
    return any(word.side for word in words)


def spelled(sheet: Sheet, words: list[Word]) -> str:
    return clipped(" ".join(sheet.typed(word) for word in words))


def _run(sheet: Sheet, figure: Figure, step: int) -> list[Word]:
    """The naming words next to `figure` on one side, passing over `was`, `picked` and the like."""

    def is_passed(part: Part | None) -> bool:
        kind = class_of(part)
        is_link = kind in _BETWEEN_COUNT_AND_LABEL or kind == "REVIEWS" or (kind == "COLON" and step < 0)
        return is_link and isinstance(part, Word) and not part.side

    near = dropwhile(is_passed, (sheet.beside(figure, step * distance) for distance in range(1, _REACH + 1)))
    run = takewhile(lambda part: is_telling(part) or class_of(part) == "A", near)
    return [part for part in run if isinstance(part, Word)][::step]


def _labels_on_one_side(sheet: Sheet, figures: list[Figure], step: int) -> list[list[Word]] | None:
    runs = [_run(sheet, figure, step) for figure in figures]
    if len(runs) > 1:
        shared = Counter(stem for run in runs for stem in {word.stem for word in run})
        runs = [[word for word in run if shared[word.stem] < len(runs)] for run in runs]
    if not all(runs):
        return None
    # The first label of `he threw rock 6, paper 2` runs back into the sentence, as a last one runs on.
    end = 0 if step < 0 else -1
    longest = max((len(run) for run in runs if run is not runs[end]), default=1)
    nouns = [word for word in runs[end] if word.type != "ARRIVES"] or runs[end]
    runs[end] = nouns[-longest:] if step < 0 else nouns[:longest]
    return runs if len({tuple(word.stem for word in run) for run in runs}) == len(runs) else None


def labels(sheet: Sheet, figures: list[Figure]) -> list[list[Word]] | None:
    """The words that tell each count from the others: all after their counts, or all before."""
    after, before = (_labels_on_one_side(sheet, figures, step) for step in (1, -1))
    if not (after and before) or len(figures) == 1:
        return after or before
    if sheet.class_beside(figures[0], -1) in ("BE", "HAVE", "TOOK") and sheet.class_beside(
        figures[1], -1
    ) not in ("BE", "HAVE", "TOOK"):
        return after
    is_unpunctuated = before[1] == after[0]
    if sheet.class_beside(figures[0], -1) in ("COLON", "EQUALS") and not is_unpunctuated:
        return before
    if sum(map(has_side, before)) > sum(map(has_side, after)):
        return before
    # `drew 5 red 2 blue` opens with a verb, but `red 5 blue 2 green` could be read either way.
    opens_with_verb = before[0][-1].key.endswith(("ed", "ew", "ght")) and len(before[0][-1].key) > 3
    return after if opens_with_verb or not is_unpunctuated else None
