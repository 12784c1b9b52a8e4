"""Which outcome a count is of, and whether a question names that one or its opposite."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from bot.reading.sheet import Sheet
from bot.render.amounts import clipped
from grammar.nodes import Clause, Figure, Part, Word, class_of
from grammar.vocabulary import Side

#: Classes whose words can name an outcome.
_TELLING = frozenset(
    {"NAME", "CONTINUES", "ALIVE", "ENDS", "DEAD", "FALLS", "RISES", "REACHES", "STARTED", "LASTED", "COMPLETES"}
    | {"AFFECTED", "DETECTS", "TERM", "SIZE", "TEST", "OLD", "GROWTH", "RANK", "REVIEWS"}
)
_EMPTY_VERBS = ("go", "goes", "going", "went", "run", "runs", "see", "still", "keep", "keeps", "continues", "continue")
_GENERAL = "success"


def is_telling(part: Part | None) -> bool:
    if not isinstance(part, Word):
        return False
    return part.side is not None or (part.type in _TELLING and part.key not in _EMPTY_VERBS)


def telling(parts: list[Part]) -> list[Word]:
    return [part for part in parts if isinstance(part, Word) and is_telling(part)]


def spelled(sheet: Sheet, words: list[Word]) -> str:
    return clipped(" ".join(sheet.typed(word) for word in words))


def _run(sheet: Sheet, figure: Figure, step: int) -> list[Word]:
    """The naming words next to `figure` on one side, passing over `was`, `picked` and the like."""
    passed = ("BE", "HAVE", "PICKED", "TOOK", "LIGHT", "EQUALS", "CLAIM", "FOR", "TRIAL", "PEOPLE", "REVIEWS", "ON")
    near = [sheet.beside(figure, step * distance) for distance in range(1, 7)]
    while near and (class_of(near[0]) in (*passed, "COLON" if step < 0 else "") and near[0] is not None):
        if not isinstance(near[0], Word) or (near[0].side and near[0].type != "TRIAL"):
            break
        near.pop(0)
    words = [part for part in takewhile(lambda part: is_telling(part) or _is_letter(part), near) if isinstance(part, Word)]
    return words[::step]


def _is_letter(part: Part | None) -> bool:
    return isinstance(part, Word) and part.key == "a"


def labels(sheet: Sheet, figures: list[Figure]) -> list[list[Word]] | None:
    """The words that tell each count from the others: all after their counts, or all before."""
    found = []
    for step in (1, -1):
        runs = [_run(sheet, figure, step) for figure in figures]
        shared = Counter(stem for run in runs for stem in {word.stem for word in run})
        runs = [[word for word in run if shared[word.stem] < max(2, len(runs))] for run in runs]
        if len(runs) > 1 and all(runs):
            # The first label of `he threw rock 6, paper 2` runs back into the sentence, and the last runs on.
            end = 0 if step < 0 else -1
            longest = max(len(run) for run in (runs[1:] if step < 0 else runs[:-1]))
            runs[end] = runs[end][-longest:] if step < 0 else runs[end][:longest]
        elif all(runs):
            runs = [runs[0][-1:] if step < 0 else runs[0][:1]]
        if all(runs) and len({tuple(word.stem for word in run) for run in runs}) == len(runs):
            found.append(runs)
    if len(found) == 2 and len(figures) > 1:
        # Both sides have words, as in `got 5 red 2 blue` or `red 5 blue 2 today`: a colon or a verb settles it.
        after, before = found
        if class_of(sheet.beside(figures[0], -1)) in ("COLON", "EQUALS") and before[1] != after[0]:
            return before
        if any(word.side for run in before for word in run) and not any(word.side for run in after for word in run):
            return before
        if before[1] == after[0] and not before[0][-1].key.endswith(("ed", "ew", "ght")):
            return None
    return found[0] if found else None


def names_label(word: Word, label: list[Word]) -> bool:
    return any(word.stem == own.stem or (word.side is not None and word.side == own.side) for own in label)


@dataclass
class Outcome:
    """What was counted."""

    #: The words around the count that may name it.
    words: list[Word]
    #: Words that name the trials or the subject, which say nothing of the outcome.
    setting: list[Word]
    #: The other outcome, where it was counted too.
    other: list[Word]
    #: Whether the count is of `words` not happening: `didn't show up 3 of 10`.
    negated: bool = False

    @property
    def sides(self) -> set[Side]:
        return {word.side for word in self.words if word.side}

    @property
    def is_failure(self) -> bool:
        return any(side.valued and side.first == self.negated for side in self.sides)


def _by_side(side: Side, outcome: Outcome) -> bool | None:
    """Whether `side` is the counted side; None if the evidence doesn't say."""
    related = [own for own in outcome.sides if own.pair == side.pair]
    if not related and side.valued:
        related = [own for own in outcome.sides if own.valued and _GENERAL in (own.pair, side.pair)]
        related = related or [own for own in outcome.sides if own.valued and side.pair in _near(own.pair)]
    if not outcome.words and not outcome.other and side.valued:
        return side.first
    verdicts = {own.first == side.first for own in related}
    return verdicts.pop() if len(verdicts) == 1 else None


def _near(pair: str) -> tuple[str, ...]:
    return {"hit": ("pass",), "land": ("survive",), "sound": ("pass",), "pass": ("sound",)}.get(pair, ())


def _changes_subject(sheet: Sheet, clause: Clause, outcome: Outcome, verb: Word | None) -> bool:
    """`we won 7 of 10, will they win?` and `Ann beat Bo 7 of 10, p(Bo wins)` turn the count around."""
    won = next((word for word in outcome.words if word.side and word.side.pair == "win"), None)
    if won is None:
        return False
    told = [part for statement in sheet.statements for part in statement.parts if isinstance(part, Word)]
    subject = [word for word in told if word.start < won.start]
    rivals = {word.stem for word in told if word.start > won.start and word.type == "NAME" and not word.side}
    rivals -= {word.stem for word in subject + outcome.setting}
    asked = [part for part in clause.parts if isinstance(part, Word) and (verb is None or part.start < verb.start)]
    persons = [{word.type for word in words} & {"I", "THEY"} for words in (subject, asked)]
    if persons[1] == {"THEY"} and (persons[0] == {"I"} or (rivals and not persons[0] and won.key.startswith("beat"))):
        return True
    return (persons == [{"THEY"}, {"I"}]) or any(word.stem in rivals for word in asked)


def asked_outcome(sheet: Sheet, clause: Clause, outcome: Outcome) -> bool | Word | None:
    """True for the counted outcome, False for the other, None if neither is named, or the word in doubt."""
    words = telling(clause.parts)
    sheet.use(part for part in clause.parts if class_of(part) in _TELLING)
    verdicts: dict[Word, bool] = {}
    unknown: list[Word] = []
    for word in words:
        if outcome.other and names_label(word, outcome.other):
            verdicts[word] = False
        elif word.side and (verdict := _by_side(word.side, outcome)) is not None:
            verdicts[word] = verdict
        elif names_label(word, outcome.words):
            verdicts[word] = True
        elif not names_label(word, outcome.setting):
            unknown.append(word)
    verbs = [word for word in verdicts if word.side] or list(verdicts)
    if words and _changes_subject(sheet, clause, outcome, verbs[0] if verbs else None):
        return words[0]
    for word in unknown:
        # A word after `next` names the trial, and one after a known outcome only adds detail to it.
        is_trial = class_of(sheet.beside(word, -1)) == "NEXT" or isinstance(sheet.beside(word, -1), Figure)
        is_detail = bool(verbs) and verbs[0].side is not None and word.start > verbs[0].start
        is_named = any(verb.side or verb.start > word.start or verb is outcome.words[-1] or names_label(verb, outcome.words[-1:]) for verb in verbs if outcome.words or verb.side)
        if not (is_named and (is_trial or is_detail) and word.side is None) and word.key not in ("land", "lands"):
            return word
    if not verdicts:
        return None
    flips = {word.side.pair if word.side else "" for word, same in verdicts.items() if not same}
    agrees = {word.side.pair for word, same in verdicts.items() if same and word.side}
    if len(flips) > 1 or flips & agrees:
        return words[0]
    return bool(flips) == outcome.negated
