"""Which outcome a count is of, and whether a question names that one or its opposite."""

from dataclasses import dataclass, field
from itertools import pairwise

from bot.reading.naming import names, telling
from bot.reading.sheet import Sheet
from grammar.nodes import Clause, Figure, Part, Word, class_of
from grammar.vocabulary import Side

#: The pair of succeed and fail, which stands in for any other pair of a good and a bad outcome.
_GENERAL = "success"
_SUCCESS = Word(0, 0, "NAME", "success")
_OBJECTS = ("me", "us", "him", "her", "them")
_REPEATING = ("again", "same", "another one", "repeat", "repeats")
_LIGHT_VERBS = ("LIGHT", "TAKES", "TOOK", "CONTINUES", "ALIVE")
_LINKING_VERBS = ("BE", "HAVE", "WILL", "TOOK", "LIGHT", "NOT", "TO")


@dataclass
class Outcome:
    """What was counted."""

    #: The words around the count that may name it.
    words: list[Word]
    #: Words that name the trials or the subject, which say nothing of the outcome.
    setting: list[Word]
    #: The other outcome, where it was counted too.
    other: list[Word] = field(default_factory=list)
    #: Whether the count is of `words` not happening: `didn't show up 3 of 10`.
    negated: bool = False
    #: Whether the question is left to name it: `chance it rains? 3 of 10 did`.
    is_elliptical: bool = False

    @property
    def sides(self) -> set[Side]:
        return {word.side for word in self.words if word.side}

    def is_failure(self, *, counted: bool = True) -> bool:
        return any(side.valued and side.first == (self.negated == counted) for side in self.sides)

    def has_side(self, side: Side) -> bool | None:
        """Whether `words` are on this side; None if they don't say."""
        if not self.words and not self.other:
            return side.first if side.valued else None
        related = [own for own in self.sides if own.pair == side.pair]
        if not related and side.valued:
            related = [own for own in self.sides if own.valued and _are_akin(own, side)]
        verdicts = {own.first == side.first for own in related}
        return verdicts.pop() if len(verdicts) == 1 else None

    def verdict(self, word: Word) -> bool | None:
        if names(word, self.other):
            return False
        if word.side and (same := self.has_side(word.side)) is not None:
            return same
        # `signup` of `signed up`, and `timeout` of `timed out`.
        is_compound = word.key.endswith(("up", "out")) and any(
            own.is_past and word.key.startswith(own.stem) for own in self.words
        )
        return True if is_compound or names(word, self.words) else None


def _are_akin(first: Side, second: Side) -> bool:
    return _GENERAL in (first.pair, second.pair) or {first.pair, second.pair} == {"pass", "sound"}


def _changes_subject(sheet: Sheet, clause: Clause, outcome: Outcome, verb: Word | None) -> bool:
    """`we won 7 of 10, will they win?` and `Ann beat Bo 7 of 10, p(Bo wins)` turn the count around."""
    won = next((word for word in outcome.words if word.side and word.side.pair == "win"), None)
    if won is None:
        return False
    told = [part for statement in sheet.statements for part in statement.parts if isinstance(part, Word)]
    subject = [word for word in told if word.start < won.start]
    rivals = {word.stem for word in told if word.start > won.start and word.type == "NAME" and not word.side}
    rivals -= {word.stem for word in subject}
    rivals -= {word.stem for word in outcome.setting if isinstance(sheet.beside(word, -1), Figure)}
    asked = [
        part for part in clause.parts if isinstance(part, Word) and (not verb or part.start < verb.start)
    ]
    before, now = (
        {word.type for word in words if word.key not in _OBJECTS} & {"I", "THEY"}
        for words in (subject, asked)
    )
    swaps_person = bool(before and now and before != now)
    has_object = verb is not None and sheet.class_beside(verb, 1) in ("I", "THEY", "NAME")
    is_either_side = now == {"THEY"} and not before and bool(rivals) and won.key.startswith("beat")
    is_either_side &= has_object or verb is None or not verb.key.startswith("beat")
    were_object, are_object = (
        any(word.key in ("me", "us") for word in words) for words in (told, clause.words("I"))
    )
    swaps_person |= verb is not None and sheet.class_beside(verb, 1) == "I" and are_object and not were_object
    return swaps_person or is_either_side or any(word.stem in rivals for word in asked)


def _beyond(sheet: Sheet, word: Word, step: int, known: list[Word]) -> Part | None:
    """The neighbour of a name that may be two words long, as in `cold calls`."""
    near = sheet.beside(word, step)
    return sheet.beside(word, 2 * step) if class_of(near) == "NAME" and near not in known else near


def _is_the_subject(sheet: Sheet, word: Word) -> bool:
    """`chance my bus is late? it was late 6 of 15` names what the evidence calls `it`."""
    first = sheet.figures[0]
    is_noun = bool(word.filler) or sheet.class_beside(word, -1) == "NAME"
    return (
        is_noun and word.start < first.start and class_of(sheet.clause_of(first).parts[0]) in ("IT", "THEY")
    )


def _is_harmless(sheet: Sheet, word: Word, known: list[Word], outcome: Outcome) -> bool:
    """An unknown word may name the trial (`next launch`) or add detail to a known verb (`win at home`)."""
    past_forms = [own for own in outcome.words if own.is_past]
    verbs = [own for own in known if own.side or names(own, past_forms)]
    anchors = verbs or [own for own in known if names(own, outcome.words[-1:])]
    if word.side or not anchors:
        return bool(anchors) and word.stem == "land"  # `lands heads`
    side, is_later = anchors[0].side, word.start > anchors[0].start
    before, after = (_beyond(sheet, word, step, known) for step in (-1, 1))
    if class_of(before) == "NEXT" or isinstance(before, Figure):
        return is_later or class_of(after) in _LINKING_VERBS or after in verbs
    if is_later:
        return side is not None
    return _is_the_subject(sheet, word) and not (side and side.pair == "win")


def _is_success_rate(sheet: Sheet, word: Word, outcome: Outcome) -> bool:
    """A `hit rate` or `win rate` is that of whatever counts as success."""
    return (
        word.key in ("hit", "win") and sheet.class_beside(word, 1) == "RATE" and outcome.verdict(word) is None
    )


def _hopes_for_better(sheet: Sheet, clause: Clause, outcome: Outcome) -> Word | None:
    """After a count of something bad, `my chances` and `will I get it` may be of the good outcome."""
    is_cancelled = any(word.type == "DEAD" and word.is_past and word.key != "gone" for word in outcome.words)
    is_bad = outcome.is_failure() or outcome.negated or is_cancelled
    words = [part for part in clause.parts if isinstance(part, Word)]
    repeats = clause.has("ANOTHER") or any(word.key in _REPEATING for word in words)
    names_it = any(word.side or word.type == "DEAD" for word in words) or clause.has("NOT", "NEVER")
    if not is_bad or repeats or names_it or clause.figures[1:]:
        return None

    def hopes(word: Word) -> bool:
        before = sheet.beside(word, -1)
        is_verb = class_of(before) in ("IT", "I", "THEY") or getattr(before, "key", "").endswith("one")
        is_own = word.type == "CHANCE" and word.filler in ("my", "our", "his", "their", "your")
        is_noun_as_verb = is_verb and word.type in ("NAME", "TRIAL") and not outcome.negated and outcome.sides
        return bool(
            word.type in _LIGHT_VERBS
            or is_own
            or is_noun_as_verb
            or (not outcome.sides and word.type == "HAPPENS")
        )

    return next(filter(hopes, words), None)


def asked_outcome(sheet: Sheet, clause: Clause, outcome: Outcome) -> bool | Word | None:
    """True for the counted outcome, False for the other, None if neither is named, or the word in doubt."""
    words = telling(clause.parts)
    sheet.use(words)
    if idioms := clause.words("OUT_OF"):
        return idioms[0]  # `out of luck`
    if hopeful := _hopes_for_better(sheet, clause, outcome):
        return hopeful
    if outcome.is_elliptical and clause.span < sheet.figures[0].span:
        return not outcome.negated
    words = [_SUCCESS if _is_success_rate(sheet, word, outcome) else word for word in words]
    verdicts = {word: verdict for word in words if (verdict := outcome.verdict(word)) is not None}
    known = list(verdicts)
    verb = next((word for word in known if word.side), known[0] if known else None)
    if words and _changes_subject(sheet, clause, outcome, verb):
        return words[0]
    for word in words:
        is_known = word in verdicts or names(word, outcome.setting)
        if not is_known and (word is _SUCCESS or not _is_harmless(sheet, word, known, outcome)):
            return clause.words("RATE")[0] if word is _SUCCESS else word
    if not verdicts:
        return None
    # In `rooms lacked wifi, chance of wifi`, the verb that the question leaves out may be what counts.
    for before, word in pairwise(outcome.words):
        is_object = before.is_past and before.type == "NAME" and sheet.beside(before, 1) is word
        if (
            is_object
            and word.type == "NAME"
            and names(word, known)
            and not (word.side or names(before, known))
        ):
            return known[0]
    flips = {word.side.pair if word.side else "" for word, same in verdicts.items() if not same}
    agrees = {word.side.pair for word, same in verdicts.items() if same and word.side}
    if len(flips) > 1 or flips & agrees:
        return words[0]
    return bool(flips) == outcome.negated
