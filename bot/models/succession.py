"""Laplace's rule of succession, for two outcomes."""

from dataclasses import dataclass

from bot.core.succession import Beta, BetaBinomial
from bot.models.baseline import Baseline, Finding, Model, fraction, probability
from bot.models.quantity import Quantity
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.events import COMPARISONS, Event, side_of
from bot.reading.measures import smoothing, whole_count
from bot.reading.outcomes import asked_outcome, spelled, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.tallies import Tally, is_count, read_tally, without_stated_total
from bot.render.amounts import exact
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import Unit, unit_of
from grammar.builder import PERCENT
from grammar.nodes import Amount, Clause, Date, Figure, Range, Unreadable, Word

RULE = Rule(
    name="succession",
    title="Laplace's rule",
    purpose="The chance next time, from so many out of so many.",
    examples=(
        "7 of 10",
        "0 failures in 40 launches, p(none in next 10)",
        "we've won nine and lost four, chance we win the next three?",
        "38 of 50, 90% CI",
    ),
    formula="With s of n, the rate is Beta(s + α, n − s + α), so the next trial has (s + α)/(n + 2α) and the next "
    "few are beta-binomial. α is 1 unless you say `smoothing 0.5`.",
    assumes="That the trials are alike and independent, and that beforehand every rate seemed equally likely.",
    misleads="When the rate drifts, when trials come in runs, or when you knew beforehand that it is near 0% or 100%.",
    record=RECORDS["succession"],
)
_WINDOW_MARKS = ("NEXT", "OF", "OUT_OF", "IN", "WITHIN", "SLASH", "OVER", "FOR", "ON", "MORE", "ROW", "THROUGH", "FROM")


def _whole(value: float) -> str:
    return exact(value, Unit())


@dataclass
class Succession(Baseline):
    tally: Tally
    alpha: float
    #: The counted outcome and the other one, as the user named them.
    names: tuple[str, str]

    def __post_init__(self) -> None:
        tally, extra = self.tally, f", smoothing {self.alpha:g}" * (self.alpha != 1)
        self.command = f"{tally.count:.15g} of {tally.trials:.15g}{extra}"
        top, bottom = f"{_whole(tally.count)} + {self.alpha:g}", f"{_whole(tally.trials)} + {2 * self.alpha:g}"
        self.working = f"The next trial has ({top})/({bottom}), the mean of a Beta distribution over the rate."

    def _weights(self, counted: bool) -> tuple[float, float]:
        weights = self.tally.count + self.alpha, self.tally.trials - self.tally.count + self.alpha
        return weights if counted else (weights[1], weights[0])

    def _frame(self, counted: bool) -> tuple[str, str]:
        """The line's premise, about the outcome asked, and its method."""
        count = self.tally.count if counted else self.tally.trials - self.tally.count
        smoothed = f" with smoothing {self.alpha:g}" * (self.alpha != 1)
        return f"With {self.names[not counted]} in {_whole(count)} of {_whole(self.tally.trials)}", f"by Laplace's rule{smoothed}"

    def _rate(self, counted: bool) -> Quantity:
        premise, method = self._frame(counted)
        return Quantity(
            distribution=Beta(*self._weights(counted)), unit=unit_of(PERCENT), command=self.command, working=self.working,
            premise=premise, subject="the underlying rate", method=method, name="Underlying rate",
        )  # fmt: skip

    def _count(self, counted: bool, trials: float) -> Quantity:
        premise, method = self._frame(counted)
        return Quantity(
            distribution=BetaBinomial(trials, *self._weights(counted)), unit=Unit(), command=self.command, working=self.working,
            premise=premise, subject=f"the count in the next {_whole(trials)}", method=method, name=f"Count in the next {_whole(trials)}",
        )  # fmt: skip

    def _asked_outcome(self, sheet: Sheet, question: Question) -> bool | None:
        asked = asked_outcome(sheet, question.clause, self.tally.outcome)
        if isinstance(asked, Word):
            cause = f"I can't tell whether {sheet.quoted(asked)} is the outcome you counted or its opposite."
            raise self.cannot_answer(sheet, question, cause, "p(next)", "p(not next)")
        return asked

    def _is_next_trial(self, figure: Figure) -> bool:
        """`the 11th`, `tomorrow's`, `a single one`, or `next week` where the trials were weeks."""
        if isinstance(figure.value, Date):
            return figure.value.relative is not None and figure.value.relative[1] == 1 and not figure.marks
        amount = figure.amount
        if amount and figure.kind == "ordinal":
            return amount.value == self.tally.trials + 1 and figure.marks <= {"ON", "OF"}
        return bool(amount and amount.form == "implied" and amount.unit == self.tally.period and figure.has("NEXT", "MORE"))

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        named = self._asked_outcome(sheet, question)
        counted = named is not False
        sheet.use(clause.words("NEXT", "TODAY", "ANOTHER", "ROW", *DIRECTION_WORDS))
        figures = [figure for figure in clause.figures if not (self._is_next_trial(figure) and sheet.use([figure]))]
        if any(figure.kind == "percent" for figure in figures) or (figures and clause.has("RATE")):
            return self._rate(counted).answer(sheet, question)
        if question.kind not in ("chance", "open") and figures:
            return self._count(counted, self._trials(sheet, figures[-1])).answer(sheet, question)
        if question.kind not in ("chance", "open") or (clause.has("RATE") and not clause.has("NEXT")):
            if question.kind == "summary" and not clause.has("RATE"):
                cause = "A tally gives the chance of the next trials, or a range for the rate."
                raise self.cannot_answer(sheet, question, cause, "p(next)", "how many of the next 10?", "90% CI")
            kind = question.kind if question.kind not in ("chance", "open") else "summary"
            return self._rate(counted).answer(sheet, Question(kind, clause, question.level, question.in_unit))
        if figures:
            return self._several(sheet, question, figures, named)
        if any(word.key in ("ends", "end", "stops", "breaks", "broken") for word in telling(clause.parts)) and named is None:
            raise self.cannot_answer(sheet, question, "I can't tell which outcome that is.", "p(next)", "p(not next)")
        return self._next(counted != sheet.negation(clause))

    def _next(self, counted: bool) -> Finding:
        weight, other = self._weights(counted)
        premise, method = self._frame(counted)
        line = f"{premise}, the same next time has chance {fraction(weight, weight + other)}, {method}."
        follow_up = f"{self.command}, p(not next)" if counted else self.command
        return probability(weight / (weight + other), other / (weight + other), line, self._rate(counted).curve(), (follow_up,))

    def _trials(self, sheet: Sheet, window: Figure) -> float:
        amount = window.amount
        if not amount or not (is_count(window) or (amount.unit and amount.unit == self.tally.period)):
            cause = f"The evidence counts trials, so I can't use {sheet.quoted(window)}."
            raise Unreadable(cause, window.span, f"{self.command}, p(next)", f"{self.command}, p(at least 1 of next 10)")
        trials = whole_count(sheet, sheet.take(window, *_WINDOW_MARKS))
        if trials < 1:
            raise Unreadable(f"{sheet.quoted(window)} is no trials at all.", window.span, self.command)
        return trials

    def _several(self, sheet: Sheet, question: Question, figures: list[Figure], named: bool | None) -> Finding:
        clause = question.clause
        windows = [figure for figure in figures if figure.has("NEXT")] or figures[-1:]
        counts = [figure for figure in figures if figure is not windows[0]]
        trials = self._trials(sheet, windows[0])
        if counts and not windows[0].has("NEXT", "OF", "OUT_OF", "IN", "SLASH", "WITHIN"):
            raise Unreadable(f"I can't tell what {sheet.quoted(windows[0])} counts.", windows[0].span)
        event = self._stated_event(sheet, clause, counts[0], trials) if counts else self._implied_event(sheet, question, windows[0], trials, named)
        counted = named is not False
        of = f"the next {_whole(trials)}"
        if event.side in "≥=" and event.value == trials:
            words = f"the same in all of {of} comes"
        elif event.side in "≤=" and event.value == 0:
            words = f"the same in none of {of} comes"
        else:
            words = f"the same in {event.words(_whole, counting=True)} of {of} comes"
        return self._count(counted, trials).chance_of(event, words)

    def _stated_event(self, sheet: Sheet, clause: Clause, count: Figure, trials: float) -> Event:
        sheet.take(count, *COMPARISONS, "MORE", "FOR", "WITH")
        ends = (count.value.low, count.value.high) if isinstance(count.value, Range) else (count.value,)
        values = [whole_count(sheet, Figure(*end.span, end, frozenset())) for end in ends if isinstance(end, Amount) and end.kind in ("", "times")]
        if len(values) < len(ends) or values != sorted(values) or values[-1] > trials:
            raise Unreadable(f"{sheet.quoted(count)} doesn't fit in {_whole(trials)} trials.", count.span)
        side = "between" if len(values) == 2 and not count.has(*COMPARISONS) else side_of(count)
        if side is None or (len(values) == 2 and side != "between"):
            if count.has(*COMPARISONS) or values[0] not in (0, trials):
                offers = (sheet.edited(count.span, f"{words} {values[0]:.15g}") for words in ("at least", "exactly"))
                raise Unreadable(f"{sheet.quoted(count)} could be at least that many, or exactly.", count.span, *offers)
            side = "="
        sheet.use(clause.words("ALL") if values[0] == trials else ())
        return Event(side, *values).negated(sheet.negation(clause))

    def _implied_event(self, sheet: Sheet, question: Question, window: Figure, trials: float, named: bool | None) -> Event:
        """`the next 5` is all five, but `a failure in the next 5` is at least one."""
        clause, count = question.clause, f"{trials:.15g}"
        is_failure = self.tally.outcome.is_failure == (named is not False) and any(side.valued for side in self.tally.outcome.sides)
        is_failure |= any(word.side is not None and word.side.valued and not word.side.first for word in telling(clause.parts))
        is_all = sheet.use(clause.words("ALL")) or window.has("ROW") or clause.has("ROW")
        is_any = clause.has("ANY", "EVER") or (window.has("IN", "WITHIN", "OVER") and (clause.has("A", "ANOTHER") or is_failure))
        if sheet.negation(clause, "NEVER", "WITHOUT"):
            return Event("=", 0)
        negated = sheet.negation(clause)
        is_plain = window.has("NEXT") and not window.has("IN", "WITHIN", "OVER") and not negated
        is_plain |= window.has("MORE") and (self.tally.is_streak or clause.has("CONTINUES")) and not negated
        if named is None and self.tally.outcome.is_failure and not is_any and not self.tally.is_streak:
            cause = f"{sheet.quoted(window)} could be {count} of what you counted, or {count} without it."
            raise self.cannot_answer(sheet, question, cause, f"p(none in next {count})", f"p(exactly {count} of next {count})")
        if is_all != is_any or (is_plain and not is_any) or trials == 1:
            return (Event("≥", 1) if is_any and not is_all else Event("≥", trials)).negated(negated)
        cause = f"I can't tell how many of {sheet.quoted(window.value)} you mean."
        readings = (f"p({how_many} of next {count})" for how_many in (f"exactly {count}", "at least 1", "none"))
        other = f"{self.tally.trials - self.tally.count:.15g} of {self.tally.trials:.15g}"
        raise Unreadable(cause, window.span, *(f"{self.command if named is not False else other}, {reading}" for reading in readings))

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        counted = self._asked_outcome(sheet, asked) is not False
        if asked.kind == "summary" and asked.clause.figures:
            return self._count(counted, self._trials(sheet, asked.clause.figures[-1])).percentile(sheet, claim, asked)
        return self._rate(counted).percentile(sheet, claim, asked)


def _names(sheet: Sheet, tally: Tally) -> tuple[str, str]:
    outcome = tally.outcome
    words = [word for word in outcome.words if word.side][-1:] or outcome.words[-2:]
    if not words:
        return "success", "failure"
    name = f"“{words[0].key if words[0].span == outcome.other[0].span else spelled(sheet, words)}”" if outcome.other else f"“{spelled(sheet, words)}”"
    if outcome.other:
        return name, f"“{outcome.other[0].key if len(outcome.other) == 1 else spelled(sheet, outcome.other)}”"
    return (f"not {name}", name) if outcome.negated else (name, f"not {name}")


def read(sheet: Sheet) -> Succession | None:
    if not sheet.figures or sheet.says("STAR", "RATED", "OPTIONS", "POOL", "PRIOR", "SENSITIVITY", "RATIO"):
        return None
    alpha = smoothing(sheet)
    figures = without_stated_total(sheet, [figure for figure in sheet.figures if figure not in sheet.taken])
    has_words = sheet.questions or alpha != 1 or sheet.layout.claim or any(isinstance(part, Word) for c in sheet.statements for part in c.parts)
    # Alone, `7/10`, `1 in 40` and `40% of 15` are arithmetic.
    if len(figures) == 2 and ((figures[1].has("SLASH", "IN") and not has_words) or (figures[0].kind == "percent" and not sheet.asks("NEXT", "RATE"))):
        return None
    tally = read_tally(sheet, figures)
    return Succession(tally, alpha, _names(sheet, tally)) if tally else None


MODEL = Model(RULE, read)
