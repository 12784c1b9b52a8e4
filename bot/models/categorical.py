"""Additive smoothing: Laplace's rule for any number of outcomes."""

from dataclasses import dataclass

from bot import limits
from bot.core.smoothing import shares
from bot.models.baseline import Baseline, Finding, Model, fraction, probability
from bot.reading.measures import POSSIBLE, is_count, noun_of, smoothing, whole_count
from bot.reading.naming import has_side, labels, names, spelled, telling, told
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.totals import without_stated_total
from bot.render.amounts import exact
from bot.render.numbers import percent
from bot.reply import Bars, Result, Rule
from grammar.nodes import Clause, Figure, Unreadable, Word

RULE = Rule(
    name="categorical",
    title="Several outcomes",
    purpose="Each outcome's chance next time, including those not seen yet.",
    examples=(
        "counts red 3, green 0, blue 1",
        "10 wins, 4 draws, 6 losses, p(draw)",
        "5 options, C picked once",
    ),
    formula="Each of K outcomes has (count + α)/(n + Kα). Unnamed outcomes have a count of 0.",
    assumes="That the list of outcomes is complete, and that all were equally likely beforehand.",
    misleads="When an outcome is missing from the list, or when K is large beside the number of "
    "observations.",
)
_MOST_IN_HEADLINE = 8
_COMES_UP = ("win", "wins", "land", "lands", "draw", "draws", "throw", "throws", "play", "plays", "ends")


@dataclass
class Categorical(Baseline):
    labels: list[list[Word]]
    names: list[str]
    #: One for each outcome, the unnamed ones last.
    counts: list[float]
    alpha: float

    def __post_init__(self) -> None:
        outcomes = len(self.counts)
        self.unnamed = outcomes - len(self.names)
        named = ", ".join(
            f"{name} {count:.15g}" for name, count in zip(self.names, self.counts, strict=False)
        )
        clauses = (
            f"{outcomes} options" * bool(self.unnamed),
            f"counts {named}" * bool(named),
            f"smoothing {self.alpha:g}" * (self.alpha != 1),
        )
        self.command = ", ".join(filter(None, clauses))
        self.whole = sum(self.counts) + self.alpha * outcomes
        self.shares = shares(self.counts, self.alpha)
        self.seen = exact(sum(self.counts))
        self.working = (
            f"Each outcome has (its count + {self.alpha:g})/({self.seen} + {outcomes} × {self.alpha:g})."
        )

    def _bars(self, asked: tuple[int, ...] = ()) -> Bars:
        others = [f"{'Other' if self.names else 'Option'} {index + 1}" for index in range(self.unnamed)]
        return Bars("shares", (*self.names, *others), tuple(self.shares), asked)

    def _all(self) -> Finding:
        shown = [f"{name} {percent(share)}" for name, share in zip(self.names, self.shares, strict=False)]
        if len(shown) > _MOST_IN_HEADLINE:
            shown[_MOST_IN_HEADLINE:] = [f"and {len(shown) - _MOST_IN_HEADLINE} more"]
        if self.unnamed:
            others = f"the other {self.unnamed}: " if self.unnamed > 1 else "the other: "
            shown.append(others * bool(self.names) + percent(self.shares[-1]) + " each" * (self.unnamed > 1))
        line = (
            f"With {self.seen} seen among {len(self.counts)} outcomes, each has its count "
            f"plus {self.alpha:g} out of {exact(self.whole)}, by Laplace's rule."
        )
        return Finding(Result("shares", tuple(self.shares), None, ", ".join(shown), line), self._bars())

    def _is_unseen_outcome(self, words: list[Word]) -> bool:
        """One new name, where some outcomes have none yet, unless it looks like a slip for an old one."""
        is_slip = any(words[0].key[:3] == name.lower()[:3] for name in self.names)
        return len(words) == 1 and self.unnamed > 0 and not is_slip and words[0].type == "NAME"

    def _named_in(self, sheet: Sheet, question: Question) -> dict[int, str]:
        clause = question.clause
        found: dict[int, str] = {}
        others = []
        for word in _possible_names(sheet, clause):
            matches = [index for index, label in enumerate(self.labels) if names(word, label)]
            if len(matches) == 1:
                found[matches[0]] = self.names[matches[0]]
            elif not matches and not names(word, told(sheet)):
                others.append(word)
        if not found and (not others or clause.has("PER", "SHARES", "OPTIONS") or question.kind == "open"):
            return {}
        if not found and self._is_unseen_outcome(others):
            return {len(self.names): spelled(sheet, others)}
        doubtful = [word for word in others if not found or not _is_harmless(sheet, word)]
        if doubtful:
            cause = f"{sheet.quoted(doubtful[0])} isn't one of the outcomes that you counted."
            raise self.cannot_answer(question, cause, *(f"p({name})" for name in self.names[:2]), "")
        if len(found) > 1 and not sheet.use(clause.words("OR")):
            cause = "Ask about one outcome at a time, or join them with “or”."
            raise self.cannot_answer(question, cause, *(f"p({name})" for name in found.values()))
        return found

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if question.kind not in ("chance", "open"):
            raise self.cannot_answer(question, "Counts of outcomes give each one's chance, and nothing else.")
        sheet.use([*clause.words("NEXT", "TODAY", "ANOTHER", "ALIVE"), *telling(clause.parts)])
        sheet.use(
            f
            for f in clause.figures
            if f.amount and f.amount.form == "implied" and f.marks - {"FOR", "ON"} == {"NEXT"}
        )
        found = self._named_in(sheet, question)
        if not found:
            sheet.use(clause.words("ALL"))
            return self._all()
        negated = sheet.negation(clause)
        chosen = tuple(index for index in range(len(self.counts)) if (index in found) != negated)
        count = sum(self.counts[index] for index in chosen)
        weight = count + self.alpha * len(chosen)
        name = "anything but " * negated + " or ".join(list(found.values())[:3]) + " …" * (len(found) > 3)
        line = (
            f"With {name} in {exact(count)} of {self.seen}, among {len(self.counts)} outcomes, "
            f"the chance of the same next time is {fraction(weight, self.whole)}, by Laplace's rule."
        )
        return probability(weight / self.whole, (self.whole - weight) / self.whole, line, self._bars(chosen))


def _possible_names(sheet: Sheet, clause: Clause) -> list[Word]:
    """The naming words, and an `A` that has no noun to be the article of."""
    letters = [
        word
        for word in clause.words("A")
        if not telling([sheet.beside(word, 1)]) or getattr(sheet.beside(word, 1), "key", "") == "wins"
    ]
    return telling(clause.parts) + [word for word in letters if sheet.class_beside(word, 1) != "TRIAL"]


def _is_harmless(sheet: Sheet, word: Word) -> bool:
    """Beside a known outcome, a word may name the trial (`next marble`) or say that it comes up (`wins`)."""
    if "OR" in (sheet.class_beside(word, -1), sheet.class_beside(word, 1)):
        return False
    before, after = ([sheet.class_beside(word, step * far) for far in (1, 2)] for step in (-1, 1))
    is_trial = before[0] == "NEXT" and after[0] != "NAME"
    is_subject = "NEXT" in before and "BE" in after
    return word.key in _COMES_UP or (
        (is_trial or is_subject) and word.type in ("NAME", "CHANGE") and not word.side
    )


def _option_count(sheet: Sheet, figures: list[Figure]) -> Figure | None:
    for figure in figures:
        after = [sheet.class_beside(figure, offset) for offset in (1, 2)]
        noun = noun_of(sheet, figure)
        if (noun and noun.filler in POSSIBLE) or after[0] == "OPTIONS" or after == ["NAME", "OPTIONS"]:
            return figure
    # `there are five popcorn brands and I picked C once`
    if figures and noun_of(sheet, figures[0]) and all(other.kind == "times" for other in figures[1:]):
        is_existential = any(
            word.key in ("there", "theres") for word in sheet.clause_of(figures[0]).words("IT")
        )
        is_existential |= len(sheet.clause_of(figures[0]).parts) == 2 and len(figures) > 2
        if (is_existential and (sheet.is_asked or figures[1:])) or (figures[1:] and sheet.says("PICKED")):
            return figures[0]
    return None


def _without_no_data(sheet: Sheet, figures: list[Figure]) -> list[Figure]:
    """`no data yet` counts no outcome."""
    nothings = [
        figure
        for figure in figures
        if figure.amount
        and figure.amount.value == 0
        and figure.amount.form == "spelled"
        and sheet.class_beside(figure, 1) in ("SAMPLE", "REVIEWS", "PICKED", "SO_FAR", "PAUSE", "STOP", "")
    ]
    sheet.use(nothings)
    return [figure for figure in figures if figure not in nothings]


def _is_tally(sheet: Sheet, figures: list[Figure], found: list[list[Word]]) -> bool:
    """Whether labelled counts with no number of options are outcomes, rather than a shopping list."""
    is_sided = all(map(has_side, found))
    if len(figures) < (2 if sheet.says("COUNTS") and not is_sided else 3) or (
        sheet.says("SAMPLE", "ESTIMATE") and not sheet.says("COUNTS")
    ):
        return False
    if any(word.key.startswith("rank") for word in sheet.words("RANK")):
        return False
    is_only_counts = len(told(sheet)) == sum(map(len, found))
    has_cue = sheet.says("COUNTS", "REVIEWS", "SO_FAR", "PICKED", "SMOOTHING", "SHARES")
    return is_sided or is_only_counts or has_cue or bool(sheet.questions)


def read(sheet: Sheet) -> Categorical | None:
    if not sheet.figures or sheet.says("STAR", "RATED", "POOL", "RATIO", "TREND"):
        return None
    if not all(map(is_count, sheet.figures)):
        return None
    alpha = smoothing(sheet)
    options = _option_count(sheet, sheet.untaken_figures())
    figures = without_stated_total(
        sheet, [figure for figure in sheet.untaken_figures() if figure is not options]
    )
    figures = _without_no_data(sheet, figures) if options else figures
    if any(figure.has("OUT_OF", "SLASH", "IN") for figure in figures) or not (options or len(figures) > 1):
        return None
    if any(sheet.text[: figure.start].lower().rstrip().endswith(("those", "these")) for figure in figures):
        return None  # `counting only those four`
    found = labels(sheet, figures) if figures else []
    if found is None or not (options or _is_tally(sheet, figures, found)):
        return None
    marks = ("WITH", "FOR", "AFTER", "FROM", "ON")
    counts = [whole_count(sheet, sheet.take(figure, *marks, "MULTIPLY")) for figure in figures]
    outcomes = whole_count(sheet, sheet.take(options, *marks, "OUT_OF")) if options else len(counts)
    if outcomes > limits.OUTCOMES:
        raise Unreadable(f"I take up to {limits.OUTCOMES} outcomes.", (options or figures[-1]).span)
    if options and outcomes < max(2, len(counts)):
        raise Unreadable(f"That needs at least {max(2, len(counts))} options.", options.span)
    sheet.use(sheet.words("SLASH"))
    shown = [spelled(sheet, run) for run in found]
    return Categorical(found, shown, counts + [0.0] * int(outcomes - len(counts)), alpha)


MODEL = Model(RULE, read, needs_facts=True)
