"""A random walk without drift, for prices and indices."""

import math
from dataclasses import dataclass

from bot.core.walk import Walk
from bot.models.baseline import TINY, Baseline, Finding, Model, probability
from bot.models.quantity import Quantity
from bot.reading import dates
from bot.reading.direction import DIRECTION_WORDS, strangers
from bot.reading.events import side_of
from bot.reading.horizons import Horizon, horizon_in
from bot.reading.measures import require_positive, value_in
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.reading.volatility import Motion, read_motion
from bot.render.amounts import exact
from bot.render.numbers import percent
from bot.reply import Rule
from grammar.nodes import Clause, Date, Figure, Unreadable
from grammar.roles import COMPARISONS

RULE = Rule(
    name="walk",
    title="Random walk",
    purpose="Where a price or an index will be, or whether it will touch a level.",
    examples=(
        "now 110k, volatility 45% per year, p(>200k in 4mo)",
        "now $80, volatility 2% per day, p(hits $100 within 30 days)",
        "now 4.1%, volatility 0.2 points per month, 90% CI in 1y",
    ),
    formula="With d = ln(K/x) and s = σ√t, it ends above K with chance 1 − Φ(d/s) and touches K with "
    "2Φ(−|d|/s). Volatility in the quantity's own unit, or in points, makes d = K − x.",
    assumes="No drift, a steady volatility, and no jumps.",
    misleads="In the tails, where real prices jump more than a bell curve allows; and over years, where "
    "drift adds up.",
)


def _check_is_the_same_asset(sheet: Sheet, clause: Clause, command: str) -> None:
    """`gold is at 2600, chance silver is over 3000`"""
    for word in strangers(sheet, clause) if sheet.says("NAME") else ():
        is_subject = sheet.class_beside(word, -1) in ("CHANCE", "WILL") and not word.filler
        if (
            is_subject
            and word.key != "price"
            and sheet.class_beside(word, 1) in ("BE", "REACHES", "ENDS", "WILL")
        ):
            as_it = sheet.edited(word.span, "it")
            raise Unreadable(
                f"I can't tell whether {sheet.quoted(word)} is what your evidence is about.",
                word.span,
                as_it,
                command,
            )


def _means_touching(sheet: Sheet, clause: Clause, figure: Figure, horizon: Horizon) -> bool | None:
    """Whether the level counts at any time on the way, or only at the end; None if it could be either."""
    touches = clause.has("EVER", "NEVER", "REACHES") or (clause.has("FALLS", "RISES") and figure.has("TO"))
    if clause.has("ENDS"):
        return None if touches else False
    if touches:
        return True
    breaks = any(word.key.startswith("break") for word in clause.words("DEAD"))
    moves = breaks or figure.kind == "times" or clause.has("FALLS", "RISES", "ALIVE", "LIGHT", "CONTINUES")
    if moves or (sheet.beside(figure, -1) in strangers(sheet, clause)):
        return None
    if horizon.figure and sheet.typed(horizon.figure).lower().startswith("during"):
        return None
    is_period = horizon.figure is not None and horizon.figure.has(
        "WITHIN", "BEFORE", "NEXT", "FOR", "UNTIL", "THROUGH"
    )
    return None if is_period and not clause.has("P_OPEN", "DEAD") else False


@dataclass
class RandomWalk(Baseline):
    motion: Motion
    stated_horizon: Horizon | None

    def __post_init__(self) -> None:
        motion = self.motion
        self.start = exact(motion.start, motion.unit)
        self.command = f"now {self.start}, volatility {motion.words}"
        self.working = (
            f"With x = {self.start}, σ = {motion.words} and d = {'K − x' if motion.additive else 'ln(K/x)'}, "
            "it ends above K with chance 1 − Φ(d/σ√t), and touches K with 2Φ(−|d|/σ√t)."
        )

    def _horizon(self, sheet: Sheet, question: Question) -> Horizon:
        for clause in (question.clause, *sheet.questions):
            if horizon := horizon_in(sheet, clause, self.motion.period, "AFTER", is_window=False):
                return horizon
        if self.stated_horizon:
            return self.stated_horizon
        cause = "How far ahead? I need a length of time or a date."
        raise self.cannot_answer(question, cause, f"90% CI in {exact(1, self.motion.period)}")

    def _walk(self, horizon: Horizon) -> Walk:
        return Walk(
            self.motion.start, self.motion.volatility * math.sqrt(horizon.length), self.motion.additive
        )

    def _level(self, horizon: Horizon) -> Quantity:
        when = horizon.command.replace("by ", "on ")
        return Quantity(
            distribution=self._walk(horizon),
            unit=self.motion.unit,
            command=f"{self.command}, {horizon.command}",
            working=self.working,
            premise=f"From {self.start} with volatility {self.motion.words}",
            subject=f"the level {when}",
            method="by a random walk",
            name=f"Level {when}",
            anchor=self.motion.start,
        )

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        horizon = self._horizon(sheet, question)
        sheet.use(question.clause.words("MORE"))
        question = question.without(horizon.figure)
        if question.kind != "chance" or not question.clause.figures:
            if any(word.side for word in strangers(sheet, question.clause)):
                cause = "A walk gives the level at the end, rather than what is won or lost on the way."
                raise self.cannot_answer(question, cause, f"90% CI {horizon.command}")
            return self._level(horizon).answer(sheet, question)
        figure = question.clause.figures[0]
        _check_is_the_same_asset(sheet, question.clause, self.command)
        touching = _means_touching(sheet, question.clause, figure, horizon)
        if touching is None:
            side, value = "under" if (side_of(figure) or ">") in "<≤" else "over", sheet.typed(figure.value)
            readings = (f"p({verb} {value} {horizon.command})" for verb in ("hits", side))
            raise self.cannot_answer(
                question, "That could mean at any time on the way, or where it ends.", *readings
            )
        return (
            self._touches(sheet, question.clause, horizon)
            if touching
            else self._level(horizon).answer(sheet, question)
        )

    def _target(self, sheet: Sheet, clause: Clause) -> float:
        figure, start = sheet.take(clause.figures[0], *COMPARISONS, "TO"), self.motion.start
        is_change = clause.has("FALLS", "RISES") and (not figure.marks or " than" in sheet.typed(figure))
        if is_change or clause.has("CONTINUES"):
            raise Unreadable(
                f"I need the level that it reaches, which {sheet.quoted(clause)} doesn't give.", figure.span
            )
        is_multiple = figure.amount is not None and figure.kind == "times"
        target = (
            figure.amount.value * start
            if figure.amount and is_multiple
            else value_in(sheet, figure, self.motion.unit)
        )
        side = side_of(figure) or ("<" if clause.has("FALLS") else ">" if clause.has("RISES") else "=")
        if target == start or side in ("<≤" if target > start else ">≥"):
            raise Unreadable(f"At {self.start}, it is there already.", figure.span)
        return target if self.motion.additive else require_positive(sheet, figure, target, "A level")

    def _check_starts_now(self, sheet: Sheet, figure: Figure, date: Date) -> None:
        """`hits 200k in 2028` isn't by the start of 2028."""
        start, end = dates.period(sheet, date, future=True)
        if start.days > 0 and not date.edge and not figure.has("BY", "BEFORE", "UNTIL", "THROUGH"):
            offers = (sheet.edited(figure.span, f"by {edge.label}") for edge in (end, start))
            raise Unreadable(
                f"I can give a touch by some date, but not only {sheet.quoted(figure)}.", figure.span, *offers
            )

    def _touches(self, sheet: Sheet, clause: Clause, horizon: Horizon) -> Finding:
        sheet.use(clause.words(*DIRECTION_WORDS))
        if horizon.figure and (date := dates.as_date(horizon.figure.value)):
            self._check_starts_now(sheet, horizon.figure, date)
        target, level = self._target(sheet, clause), self._level(horizon)
        chance = max(self._walk(horizon).touches(target), TINY)
        chances, shown = (chance, max(1 - chance, TINY)), exact(target, self.motion.unit)
        words = f"it touches {shown} at some point"
        if sheet.negation(clause, "NOT", "NEVER"):
            chances, words = (chances[1], chances[0]), f"it never touches {shown}"
        line = level.line(f"{words} {horizon.words} with chance {percent(*chances)}")
        at_end = f"p({'over' if target > self.motion.start else 'under'} {shown} {horizon.command})"
        # The chart is of where it ends, so shading any of it would show another chance.
        return probability(
            *chances,
            line,
            level.curve(),
            self.asking(at_end, *(f"p(hits {shown} {other})" for other in horizon.others)),
        )

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        own = horizon_in(sheet, claim.clause, self.motion.period, is_window=False)
        return self._level(own or self._horizon(sheet, asked)).percentile(sheet, claim, asked)


def read(sheet: Sheet) -> RandomWalk | None:
    motion = read_motion(sheet) if sheet.says("VOLATILITY") else None
    if motion is None:
        return None
    rest = Clause([*sheet.untaken_figures()])
    return RandomWalk(motion, horizon_in(sheet, rest, motion.period, "AFTER", is_window=False))


MODEL = Model(RULE, read)
