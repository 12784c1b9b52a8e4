"""Laplace's rule of succession, for two outcomes."""

from dataclasses import dataclass, replace

from bot.core.distribution import Distribution
from bot.core.succession import Beta, BetaBinomial, success_rate
from bot.models.baseline import Baseline, Finding, Model, probability
from bot.models.quantity import Quantity
from bot.reading.events import Event
from bot.reading.measures import kinds_of_thing, smoothing
from bot.reading.naming import has_side, spelled, told
from bot.reading.outcomes import Outcome, asked_outcome
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.tallies import Tally, read_tally
from bot.reading.totals import without_stated_total
from bot.reading.trials import beyond_one_trial, count_event, implied_event, is_next_trial, trials_in
from bot.render.amounts import exact
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import Unit, unit_of
from grammar.nodes import Figure, InUnit, Unreadable, Word
from grammar.vocabulary import PERCENT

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
    formula="With s of n, the rate is Beta(s + α, n − s + α), so the next trial has (s + α)/(n + 2α) and "
    "the next few are beta-binomial. α is 1 unless you say `smoothing 0.5`.",
    assumes="That the trials are alike and independent, and that beforehand every rate seemed equally "
    "likely.",
    misleads="When the rate drifts, when trials come in runs, or when you knew beforehand that it is near "
    "0% or 100%.",
    record=RECORDS["succession"],
)


@dataclass
class Succession(Baseline):
    tally: Tally
    alpha: float
    #: The counted outcome and the other one, as the line names them.
    names: tuple[str, str]

    def __post_init__(self) -> None:
        self.command = self._command(counted=True)
        self.working = (
            f"The next trial has {self._sum(counted=True)}, the mean of a Beta distribution over the rate."
        )
        self.premise = f"With {self.names[0]} in {exact(self.tally.count)} of {exact(self.tally.trials)}"
        self.method = "by Laplace's rule" + f" with smoothing {self.alpha:g}" * (self.alpha != 1)

    def _seen(self, counted: bool) -> float:
        return self.tally.count if counted else self.tally.trials - self.tally.count

    def _command(self, counted: bool) -> str:
        return f"{self._seen(counted):.15g} of {self.tally.trials:.15g}" + f", smoothing {self.alpha:g}" * (
            self.alpha != 1
        )

    def _sum(self, counted: bool) -> str:
        return (
            f"({exact(self._seen(counted))}+{self.alpha:g})/({exact(self.tally.trials)}+{2 * self.alpha:g})"
        )

    def _weights(self, counted: bool) -> tuple[float, float]:
        rate = success_rate(self.tally.count, self.tally.trials, self.alpha)
        return (rate.a, rate.b) if counted else (rate.b, rate.a)

    def _quantity(self, distribution: Distribution, unit: Unit, subject: str, name: str) -> Quantity:
        return Quantity(
            distribution=distribution,
            unit=unit,
            command=self.command,
            working=self.working,
            premise=self.premise,
            subject=subject,
            method=self.method,
            name=name,
        )

    def _rate(self, counted: bool) -> Quantity:
        subject = "the underlying rate" + f" of {self.names[1]}" * (not counted)
        rate = self._quantity(Beta(*self._weights(counted)), unit_of(PERCENT), subject, "Underlying rate")
        return replace(rate, command=self._command(counted))

    def _count(self, sheet: Sheet, counted: bool, window: Figure) -> Quantity:
        trials = trials_in(sheet, window, self.tally, self.command)
        among = f"in the next {exact(trials)}"
        subject = f"the count of {self.names[not counted]} {among}"
        return self._quantity(
            BetaBinomial(trials, *self._weights(counted)), Unit(), subject, f"Count {among}"
        )

    def _asked_outcome(self, sheet: Sheet, question: Question) -> bool | None:
        asked = asked_outcome(sheet, question.clause, self.tally.outcome)
        if isinstance(asked, Word):
            cause = f"I can't tell whether {sheet.quoted(asked)} is the outcome you counted or its opposite."
            raise Unreadable(cause, asked.span, f"{self.command}, p(next)", f"{self.command}, p(not next)")
        return asked

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        named = self._asked_outcome(sheet, question)
        counted, is_chance = named is not False, question.kind in ("chance", "open")
        sheet.use(clause.words("NEXT", "TODAY", "ANOTHER", "ROW", "CONTINUES", "ALIVE"))
        sheet.use(
            word
            for word in clause.words("THROUGH", "PRIOR")
            if word.key == "base rate" or sheet.mentions(word)
        )
        sheet.use(figure for figure in clause.figures if is_next_trial(figure, self.tally))
        figures = [figure for figure in clause.figures if not is_next_trial(figure, self.tally)]
        # `no conviction in the next case` is of one trial.
        is_none = len(figures) == 1 and clause.has("NEXT") and sheet.typed(figures[0].value).lower() == "no"
        if is_none and is_chance and sheet.take(figures[0]):
            return self._next(counted == sheet.negation(clause))
        if figures and (clause.has("RATE") or figures[0].kind == "percent"):
            return self._rate(counted).answer(sheet, question)
        if figures:
            if is_chance:
                return self._several(sheet, question, figures, named)
            return self._count(sheet, counted, figures[-1]).answer(sheet, question)
        if is_chance and (word := beyond_one_trial(sheet, clause)):
            cause = f"A tally gives the chance of single trials, and {sheet.quoted(word)} may take several."
            raise self.cannot_answer(question, cause, "p(next)", "p(at least 1 of next 10)")
        if is_chance and (clause.has("NEXT") or not clause.has("RATE")):
            return self._next(counted != sheet.negation(clause))
        if question.kind == "summary" and not clause.has("RATE"):
            cause = "A tally gives the chance of the next trials, or a range for the rate."
            raise self.cannot_answer(question, cause, "p(next)", "how many of the next 10?", "90% CI")
        return self._rate(counted).answer(sheet, replace(question, kind="summary") if is_chance else question)

    def _next(self, counted: bool) -> Finding:
        weight, other = self._weights(counted)
        name = self.names[not counted]
        line = f"{self.premise}, the chance of {name} next time is {self._sum(counted)}, {self.method}."
        opposite = self.asking(f"p({'not ' * counted}next)")
        chart = self._rate(counted).curve()
        return probability(weight / (weight + other), other / (weight + other), line, chart, opposite)

    def _several(
        self, sheet: Sheet, question: Question, figures: list[Figure], named: bool | None
    ) -> Finding:
        clause, counted = question.clause, named is not False
        window = next((figure for figure in figures if figure.has("NEXT")), figures[-1])
        count = self._count(sheet, counted, window)
        trials = count.distribution.high
        event: Event | None
        if len(figures) == 1:
            event = implied_event(sheet, clause, window, trials, self.tally, named)
        elif window.has("NEXT", "OF", "OUT_OF", "IN", "SLASH", "WITHIN"):
            stated = next(figure for figure in figures if figure is not window)
            event = count_event(sheet, stated, most=trials, bare={0: "=", trials: "="})
            sheet.use(clause.words("ALL") if event.value == trials else ())
            event = event.negated(sheet.negation(clause))
        else:
            event = None
        if event is None:
            cause = f"I can't tell how many of {sheet.quoted(window)} you mean: all, none or at least one."
            readings = (f"exactly {trials:.15g}", "none", "at least 1")
            offers = (f"{self._command(counted)}, p({reading} of next {trials:.15g})" for reading in readings)
            raise Unreadable(cause, window.span, *offers)
        is_all, is_none = (
            event.side in "≥=" and event.value == trials,
            event.side in "≤=" and event.value == 0,
        )
        how_many = "all" if is_all else "none" if is_none else event.words(exact, counting=True)
        return count.chance_of(
            event, f"the chance of {self.names[not counted]} in {how_many} of the next {exact(trials)} is"
        )

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        counted = self._asked_outcome(sheet, asked) is not False
        if asked.kind == "summary" and asked.clause.figures:
            return self._count(sheet, counted, asked.clause.figures[-1]).percentile(sheet, claim, asked)
        return self._rate(counted).percentile(sheet, claim, asked)


def _names(sheet: Sheet, outcome: Outcome) -> tuple[str, str]:
    def quoted(words: list[Word]) -> str:
        sided = [word.key for word in words if word.side]
        return f"“{sided[-1] if sided else spelled(sheet, words[-2:])}”"

    if not outcome.words:
        return ("failure", "success") if outcome.negated else ("success", "failure")
    if outcome.other:
        return quoted(outcome.words), quoted(outcome.other)
    name = quoted(outcome.words)
    return (f"not {name}", name) if outcome.negated else (name, "the opposite")


def _check_no_later_trial(sheet: Sheet, tally: Tally) -> None:
    """`won 7 of 10, then lost again` is eleven trials."""
    for word in tally.outcome.setting:
        clause = sheet.clause_of(word)
        is_news = clause.has("NEXT", "TODAY", "PAST") or word.filler == "then"
        if word.side and is_news and not clause.figures and word.start > sheet.figures[-1].start:
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(clause)} is in your count already.", clause.span
            )


def _check_is_no_plain_share(sheet: Sheet, tally: Tally) -> None:
    """`what percent is 30 of 200` wants 15%, which no rule gives."""
    words = [
        word for word in sheet.anywhere("CHANCE", "RATE") if word.key.startswith(("what ", "percentage"))
    ]
    if words and not (tally.outcome.words or sheet.asks("NEXT", "WILL")) and len(sheet.questions) < 2:
        count, trials = f"{tally.count:.15g}", f"{tally.trials:.15g}"
        cause = "That could ask for the share so far, or for the chance next time."
        raise Unreadable(cause, words[0].span, f"100 * {count} / {trials}", f"{count} of {trials}")


def _has_result(sheet: Sheet, words: list[Word]) -> bool:
    return has_side(words) or any(word.is_past for word in words) or sheet.says("TOOK", "TRIAL")


def _is_arithmetic(sheet: Sheet, figures: list[Figure]) -> bool:
    """`7/10`, `1 in 40` and `40% of 15` are, until a question or a verb makes them a tally."""
    if len(figures) != 2 or sheet.beside(figures[0], 1) is not figures[1]:
        return False
    has_measure = any(
        not isinstance(part, Word | InUnit) for clause in sheet.questions for part in clause.parts
    )
    asks_of_trials = has_measure or sheet.asks("NEXT", "RATE", "CHANCE", "P_OPEN", "TODAY")
    if (figures[0].amount and not figures[0].amount.is_whole) or figures[0].kind == "percent":
        return not asks_of_trials
    is_told = _has_result(sheet, told(sheet)) or sheet.says("SMOOTHING") or sheet.layout.claim is not None
    return figures[1].has("SLASH", "IN") and not (asks_of_trials or is_told)


def _is_unmistakable(sheet: Sheet, figures: list[Figure], tally: Tally) -> bool:
    """With nothing asked, `episode 3 of 8` and `10/10 would recommend` are chat."""
    words = tally.outcome.words
    if sheet.class_beside(figures[-1], 1) == "LEFT":
        return False
    has_result = _has_result(sheet, words) or sheet.says("BE")
    if len(figures) == 2 and figures[1].has("SLASH", "IN"):
        return has_result or sheet.says("TRIAL", "SMOOTHING") or sheet.beside(figures[0], 1) is not figures[1]
    before = sheet.beside(figures[0], -1)
    is_numbering = (
        isinstance(before, Word)
        and before.type in ("NAME", "UPDATE", "TEST", "STEPS", "RANK")
        and not (before.side or before.is_past)
    )
    if is_numbering and len(figures) == 2 and sheet.class_beside(figures[1], 1) in ("", "PAUSE", "STOP"):
        return has_side(words)
    return has_result or tally.is_streak or not (is_numbering or figures[-1].has("FROM"))


def read(sheet: Sheet) -> Succession | None:
    if not sheet.figures or sheet.says("STAR", "RATED", "POOL", "PRIOR", "SENSITIVITY", "RATIO"):
        return None
    if any(
        sheet.class_beside(figure, 1) in ("OPTIONS", "SAMPLE") and not figure.marks
        for figure in sheet.figures
    ):
        return None
    alpha = smoothing(sheet)
    sheet.use(kinds_of_thing(sheet))
    figures = without_stated_total(sheet, sheet.untaken_figures())
    if not figures or _is_arithmetic(sheet, figures):
        return None
    tally = read_tally(sheet, figures)
    if tally is None or not (sheet.is_asked or _is_unmistakable(sheet, figures, tally)):
        return None
    _check_no_later_trial(sheet, tally)
    _check_is_no_plain_share(sheet, tally)
    return Succession(tally, alpha, _names(sheet, tally.outcome))


MODEL = Model(RULE, read, needs_facts=True)
