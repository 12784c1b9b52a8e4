"""A random walk without drift, for prices and indices."""

import math
from dataclasses import dataclass

from bot.core.walk import Walk
from bot.models.baseline import TINY, Baseline, Finding, Model, probability
from bot.models.quantity import Quantity
from bot.reading.direction import DIRECTION_WORDS, strangers
from bot.reading.events import COMPARISONS, side_of
from bot.reading.horizons import Horizon, horizon_in, is_time
from bot.reading.measures import measure, require_positive, value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number, percent
from bot.reply import Rule
from bot.units import Unit, unit_of
from grammar.nodes import Clause, Figure, Unreadable, class_of

RULE = Rule(
    name="walk",
    title="Random walk",
    purpose="Where a price or an index will be, or whether it will touch a level.",
    examples=(
        "now 110k, volatility 45% per year, p(>200k in 4mo)",
        "now $80, volatility 2% per day, p(hits $100 within 30 days)",
        "now 4.1%, volatility 0.2 points per month, 90% CI in 1y",
    ),
    formula="With d = ln(K/x) and s = σ√t, it ends above K with chance 1 − Φ(d/s) and touches K with 2Φ(−|d|/s). "
    "Volatility in the quantity's own unit, or in points, makes d = K − x.",
    assumes="No drift, a steady volatility, and no jumps.",
    misleads="In the tails, where real prices jump more than a bell curve allows; and over years, where drift adds up.",
)


@dataclass
class RandomWalk(Baseline):
    start: float
    unit: Unit
    volatility: float
    period: Unit
    additive: bool
    #: The volatility as the reply says it.
    volatility_words: str
    stated_horizon: Horizon | None

    def __post_init__(self) -> None:
        self.command = f"now {exact(self.start, self.unit)}, volatility {self.volatility_words}"
        step = "K − x" if self.additive else "ln(K/x)"
        self.working = (
            f"With x = {exact(self.start, self.unit)}, σ = {self.volatility_words} and d = {step}, it ends above K "
            "with chance 1 − Φ(d/σ√t), and touches K with 2Φ(−|d|/σ√t)."
        )

    def _horizon(self, sheet: Sheet, question: Question) -> Horizon:
        for clause in (question.clause, *sheet.questions):
            if horizon := horizon_in(sheet, clause, self.period, "AFTER", is_window=False):
                return horizon
        if self.stated_horizon:
            return self.stated_horizon
        ahead = exact(1, self.period)
        raise self.cannot_answer(sheet, question, "How far ahead? I need a length of time or a date.", f"90% CI in {ahead}")

    def _at(self, horizon: Horizon) -> Quantity:
        when = horizon.words.replace("in the next", "in").replace("by ", "on ")
        return Quantity(
            distribution=Walk(self.start, self.volatility * math.sqrt(horizon.length), self.additive),
            unit=self.unit,
            command=self.command,
            working=self.working,
            premise=f"From {exact(self.start, self.unit)} with volatility {self.volatility_words}",
            subject=f"the level {when}",
            method="by a random walk",
            name=f"Level {when}",
            anchor=self.start,
        )

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        horizon = self._horizon(sheet, question)
        clause, level = question.clause, self._at(horizon)
        sheet.use(clause.words("MORE", "AHEAD"))
        rest = Clause([part for part in clause.parts if part is not horizon.figure], True, clause.span)
        if question.kind != "chance" or (not rest.figures and not clause.has("CHANCE", "P_OPEN")):
            return level.answer(sheet, Question("summary" if question.kind == "chance" else question.kind, rest, question.level, question.in_unit))
        if not rest.figures:
            return level.answer(sheet, Question("chance", rest))
        figure = rest.figures[0]
        is_period = horizon.figure is not None and horizon.figure.has("WITHIN", "BEFORE", "NEXT", "FOR", "UNTIL", "THROUGH")
        is_end = clause.has("ENDS", "BE", "DEAD") and not clause.has("EVER") and (clause.has("ENDS", "DEAD") or class_of(sheet.beside(figure, -1)) == "BE")
        is_touch = any(word.key not in ("see", "sees", "turn", "turns") for word in clause.words("REACHES")) or clause.has("EVER")
        moves = clause.has("FALLS", "RISES", "ALIVE", "LIGHT", "CONTINUES") or strangers(sheet, rest) or any(word.key.startswith("break") for word in clause.words("DEAD"))
        if is_touch and not clause.has("ENDS") or (clause.has("FALLS", "RISES") and figure.has("TO")):
            return self._touches(sheet, rest, figure, horizon, level)
        if is_touch or (moves and not clause.has("ENDS")) or (is_period and not is_end and not clause.has("P_OPEN")):
            side = "under" if (side_of(figure) or ">") in "<≤" else "over"
            value, when = sheet.typed(figure.value), horizon.words.replace("in the next", "in")
            cause = "That could mean at any time on the way, or where it ends."
            raise self.cannot_answer(sheet, question, cause, f"p(hits {value} {when})", f"p({side} {value} {when})")
        return level.answer(sheet, Question("chance", rest))

    def _touches(self, sheet: Sheet, clause: Clause, figure: Figure, horizon: Horizon, level: Quantity) -> Finding:
        sheet.take(figure, *COMPARISONS, "TO")
        sheet.use(clause.words(*DIRECTION_WORDS))
        target = figure.amount.value * self.start if figure.amount and figure.kind == "times" else value_in(sheet, figure, self.unit)
        side, typed = side_of(figure) or ("<" if clause.has("FALLS") else ">" if clause.has("RISES") else None), sheet.typed(figure)
        if (clause.has("FALLS", "RISES") and not figure.has("TO") and (not figure.marks or " than" in typed)) or clause.has("CONTINUES"):
            raise Unreadable(f"I need the level itself, rather than a change, in {sheet.quoted(clause)}.", figure.span)
        if target == self.start or (side in (">", "≥") and target < self.start) or (side in ("<", "≤") and target > self.start):
            raise Unreadable(f"At {exact(self.start, self.unit)}, it is there already.", figure.span)
        if not self.additive:
            require_positive(sheet, figure, target, "A level")
        assert isinstance(level.distribution, Walk)
        chance = max(level.distribution.touches(target), TINY)
        negated = sheet.negation(clause, "NOT", "NEVER")
        chance, complement = (1 - chance, chance) if negated else (chance, max(1 - chance, TINY))
        shown, when = exact(target, self.unit), horizon.words.replace("in the next", "in")
        line = level.line(f"it {'never ' * negated}touches {shown} at {'any' if negated else 'some'} time {horizon.words} with chance {percent(chance, complement)}")
        beyond = (target, math.inf) if target > self.start else (-math.inf, target)
        at_end = f"{self.command}, p({'over' if target > self.start else 'under'} {shown} {when})"
        return probability(chance, complement, line, level.curve(beyond), (at_end, *horizon.follow_ups))

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        own = horizon_in(sheet, claim.clause, self.period, is_window=False)
        return self._at(own or self._horizon(sheet, asked)).percentile(sheet, claim, asked)


def _volatility_figure(sheet: Sheet, amounts: list[Figure]) -> Figure | None:
    label = sheet.words("VOLATILITY")[0]
    position = sheet.layout.positions

    def distance(figure: Figure) -> tuple[bool, bool, int]:
        is_rate = "PER_UNIT" in (class_of(sheet.beside(figure, 1)), class_of(sheet.beside(figure, 2)))
        return sheet.clause_of(figure) is not sheet.clause_of(label), not (is_rate or figure.kind == "percent"), abs(position[figure] - position[label] - 1)

    return min(amounts, key=distance, default=None)


def read(sheet: Sheet) -> RandomWalk | None:
    if not sheet.says("VOLATILITY"):
        return None
    sheet.use(sheet.words("VOLATILITY"))
    amounts = [figure for figure in sheet.figures if figure.amount and not is_time(figure)]
    spread = _volatility_figure(sheet, amounts)
    if spread is None or spread.amount is None:
        return None
    sheet.take(spread, "WITH")
    starts = [figure for figure in amounts if figure is not spread]
    if not starts or starts[0].amount is None:
        raise Unreadable("Starting from what? I need the level now.", spread.span, f"now 100, {sheet.text}")
    start, unit = measure(starts[0].amount)
    sheet.take(starts[0], "FROM", "FOR", "ON")
    following = sheet.beside(spread, 1 + (class_of(sheet.beside(spread, 1)) in ("POINTS", "VOLATILITY")))
    if periods := [word for word in sheet.words("PER_UNIT") if word.value.kind == "time"]:
        sheet.use(periods[:1])
        name = periods[0].value
    elif isinstance(following, Figure) and following.kind == "time" and following.amount and following.amount.form == "implied" and not following.marks:
        name = sheet.take(following).amount.unit  # type: ignore[union-attr]
    else:
        offers = (sheet.edited(spread.value.span, f"{sheet.typed(spread.value)} per {each}") for each in ("year", "day"))
        raise Unreadable(f"A volatility of {sheet.quoted(spread.value)} per what?", spread.span, *offers)
    in_points = class_of(sheet.beside(spread, 1)) == "POINTS"
    additive = spread.kind != "percent" or in_points
    if spread.kind == "" and not in_points and (spread.amount.value < 1 or unit.kind == "percent"):
        readings = f"{100 * spread.amount.value:.6g}%", f"{sheet.typed(spread.value)} points"
        raise Unreadable(f"A volatility of {sheet.quoted(spread.value)} could be a share of the level, or points.", spread.span, *(sheet.edited(spread.value.span, reading) for reading in readings))
    if spread.kind in ("", "percent"):
        volatility = measure(spread.amount)[0] / (100 if in_points and spread.kind == "" and unit.kind == "percent" else 1)
    else:
        volatility = value_in(sheet, spread, unit)
    require_positive(sheet, spread, volatility, "Volatility")
    if not additive:
        require_positive(sheet, starts[0], start, "A level that moves by percentages")
    size = f"{number(100 * volatility, 6)}%" if not additive else f"{number(volatility * (100 if unit.kind == 'percent' else 1), 6)} points" if unit.kind in ("", "percent") else exact(volatility, unit)
    times = [clause for clause in sheet.statements if any(is_time(f) and f not in sheet.taken for f in clause.figures)]
    ahead = Clause([f for f in times[0].figures if f not in sheet.taken]) if times else None
    horizon = horizon_in(sheet, ahead, unit_of(name), "AFTER", is_window=False) if ahead else None
    return RandomWalk(start, unit, volatility, unit_of(name), additive, f"{size} per {name.singular}", horizon)


MODEL = Model(RULE, read)
