"""Additive smoothing: Laplace's rule for any number of outcomes."""

from dataclasses import dataclass

from bot import limits
from bot.core.smoothing import shares
from bot.models.baseline import Baseline, Finding, Model, fraction, probability
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.measures import noun_of, smoothing, whole_count
from bot.reading.outcomes import labels, names_label, spelled, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.tallies import is_count, without_stated_total
from bot.render.amounts import exact
from bot.render.numbers import percent
from bot.reply import Bars, Result, Rule
from bot.units import Unit
from grammar.nodes import Figure, Unreadable, Word, class_of

RULE = Rule(
    name="categorical",
    title="Several outcomes",
    purpose="Each outcome's chance next time, including those not seen yet.",
    examples=("counts red 3, green 0, blue 1", "10 wins, 4 draws, 6 losses, p(draw)", "5 options, C picked once"),
    formula="Each of K outcomes has (count + α)/(n + Kα). Unnamed outcomes have a count of 0.",
    assumes="That the list of outcomes is complete, and that all were equally likely beforehand.",
    misleads="When an outcome is missing from the list, or when K is large beside the number of observations.",
)
_MOST_IN_HEADLINE = 8


@dataclass
class Categorical(Baseline):
    labels: list[list[Word]]
    names: list[str]
    #: One for each outcome, the unnamed ones last.
    counts: list[float]
    alpha: float

    def __post_init__(self) -> None:
        self.unnamed = len(self.counts) - len(self.names)
        named = ", ".join(f"{name} {count:.15g}" for name, count in zip(self.names, self.counts, strict=False))
        parts = (f"{len(self.counts)} options" * bool(self.unnamed), f"counts {named}" * bool(named), f"smoothing {self.alpha:g}" * (self.alpha != 1))
        self.command = ", ".join(filter(None, parts))
        self.whole = sum(self.counts) + self.alpha * len(self.counts)
        self.shares = shares(self.counts, self.alpha)
        self.seen = exact(sum(self.counts), Unit())
        self.working = f"Each outcome has (its count + {self.alpha:g})/({self.seen} + {len(self.counts)} × {self.alpha:g})."

    def _bars(self, asked: tuple[int, ...] = ()) -> Bars:
        others = [f"Other {index + 1}" if self.names else f"Option {index + 1}" for index in range(self.unnamed)]
        return Bars("shares", (*self.names, *others), tuple(self.shares), asked)

    def _all(self) -> Finding:
        shown = [f"{name} {percent(share)}" for name, share in zip(self.names, self.shares, strict=False)]
        if len(shown) > _MOST_IN_HEADLINE:
            shown[_MOST_IN_HEADLINE:] = [f"{len(shown) - _MOST_IN_HEADLINE} more in the chart"]
        if self.unnamed:
            others = "the other" if self.unnamed == 1 else f"each of the other {self.unnamed}" if self.names else "each"
            shown.append(f"{others} {percent(self.shares[-1])}")
        line = (
            f"With {self.seen} seen over {len(self.counts)} outcomes, each has its count plus {self.alpha:g} "
            f"out of {exact(self.whole, Unit())}, by Laplace's rule."
        )
        return Finding(Result("shares", tuple(self.shares), None, ", ".join(shown), line), self._bars())

    def _named_in(self, sheet: Sheet, question: Question) -> dict[int, str]:
        clause = question.clause
        words = telling(clause.parts) + [word for word in clause.words("A") if class_of(sheet.beside(word, 1)) in ("CLOSE", "QUERY", "OR", "NEXT", "")]
        found: dict[int, str] = {}
        unknown = []
        for word in words:
            matches = [index for index, label in enumerate(self.labels) if names_label(word, label)]
            if len(matches) == 1:
                found[matches[0]] = self.names[matches[0]]
            elif not matches and not sheet.mentions(word):
                unknown.append(word)
        if not found and len(unknown) == 1 and self.unnamed and not any(unknown[0].key[:3] == name.lower()[:3] for name in self.names):
            return {len(self.names): spelled(sheet, unknown)}
        is_listed = len(found) < 2 or sheet.use(clause.words("OR"))
        if unknown and (not found or any(word.side or class_of(sheet.beside(word, -1)) == "OR" or class_of(sheet.beside(word, 1)) == "OR" for word in unknown if word.side is None or word.side.pair != "win" or not word.side.first)):
            cause = f"{sheet.quoted(unknown[0])} isn't one of the outcomes that you counted."
            raise self.cannot_answer(sheet, question, cause, *(f"p({name})" for name in self.names[:2]), "")
        if not is_listed:
            raise self.cannot_answer(sheet, question, "Ask about one outcome at a time, or join them with “or”.", *(f"p({name})" for name in found.values()))
        return found

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        if question.kind not in ("chance", "open"):
            raise self.cannot_answer(sheet, question, "Counts of outcomes give each one's chance, and nothing else.")
        sheet.use(clause.words("NEXT", "TODAY", "ANOTHER", *DIRECTION_WORDS))
        is_general = clause.has("PER", "SHARES", "OPTIONS") and not any(names_label(w, label) for w in telling(clause.parts) for label in self.labels)
        found = {} if is_general else self._named_in(sheet, question)
        if not found:
            sheet.use(clause.words("ALL"))
            return self._all()
        negated = sheet.negation(clause)
        chosen = tuple(index for index in range(len(self.counts)) if (index in found) != negated)
        count = sum(self.counts[index] for index in chosen)
        weight = count + self.alpha * len(chosen)
        name = ("anything but " if negated else "") + " or ".join(list(found.values())[:3]) + " …" * (len(found) > 3)
        line = (
            f"With {name} in {exact(count, Unit())} of {self.seen}, among {len(self.counts)} outcomes, "
            f"the same next time has chance {fraction(weight, self.whole)}, by Laplace's rule."
        )
        return probability(weight / self.whole, (self.whole - weight) / self.whole, line, self._bars(chosen))


def _option_count(sheet: Sheet, figures: list[Figure]) -> Figure | None:
    for figure in figures:
        after = [sheet.beside(figure, offset) for offset in (1, 2)]
        if is_count(figure) and (class_of(after[0]) == "OPTIONS" or [class_of(part) for part in after] == ["NAME", "OPTIONS"]):
            return figure
    # `there are five popcorn brands and I picked C once`
    first = figures[0] if figures else None
    if first and first.kind == "" and noun_of(sheet, first) and all(other.kind == "times" for other in figures[1:]):
        before = sheet.clause_of(first).parts[0]
        if isinstance(before, Word) and before.key in ("there", "theres") or (figures[1:] and sheet.says("PICKED")):
            return first
    return None


def read(sheet: Sheet) -> Categorical | None:
    if sheet.says("STAR", "RATED", "POOL", "RATIO", "TREND") or not all(map(is_count, sheet.figures)) or not sheet.figures:
        return None
    alpha = smoothing(sheet)
    figures = [figure for figure in sheet.figures if figure not in sheet.taken]
    options = _option_count(sheet, figures)
    figures = without_stated_total(sheet, [figure for figure in figures if figure is not options])
    if options:
        # `no data yet`
        figures = [f for f in figures if not (f.amount and f.amount.value == 0 and class_of(sheet.beside(f, 1)) in ("SAMPLE", "REVIEWS", "PICKED", "CONTRAST", "SO_FAR") and sheet.use([f]))]
        sheet.use(word for word in sheet.words("CONTRAST") if word.key == "yet")
    if len(figures) > limits.OUTCOMES:
        return None
    found = labels(sheet, figures) if figures else []
    is_sided = bool(found) and all(any(word.side for word in run) for run in found or [])
    if found is None or (not options and len(figures) < (2 if sheet.says("COUNTS") and not is_sided else 3)):
        return None
    is_only_counts = all(word in run for clause in sheet.statements for word in clause.words("NAME") for run in [sum(found, [])])
    if not (options or sheet.questions or is_sided or is_only_counts or sheet.says("COUNTS", "REVIEWS", "SO_FAR", "PICKED", "SMOOTHING")):
        return None
    if sheet.says("SAMPLE", "ESTIMATE") and not options or any(f.has("OUT_OF", "SLASH", "IN") for f in figures):
        return None
    counts = [whole_count(sheet, sheet.take(figure, "WITH", "FOR", "AFTER", "FROM", "ON", "MULTIPLY")) for figure in figures]
    outcomes = whole_count(sheet, sheet.take(options, "WITH", "OUT_OF", "FROM", "ON", "FOR")) if options else len(counts)
    if options and not max(2, len(counts)) <= outcomes <= limits.OUTCOMES:
        cause = f"I need from {max(2, len(counts))} to {limits.OUTCOMES} options here, not {sheet.typed(options.value)[:30]}."
        raise Unreadable(cause, options.span)
    names = [spelled(sheet, run) for run in found]
    return Categorical(found, names, counts + [0.0] * int(outcomes - len(counts)), alpha)


MODEL = Model(RULE, read)
