"""Chances by several deadlines: whether they fit together, and what they imply for other dates."""

from dataclasses import replace
from itertools import pairwise

from bot import limits
from bot.core.deadlines import Stepped
from bot.meaning.amounts import Amount
from bot.meaning.chances import Deadline, Deadlines, Stretches, written_due
from bot.meaning.questions import Compare, Question, Shares, Variable
from bot.meaning.request import Unanswerable
from bot.models.baseline import Finding, Model, Setting
from bot.models.quantity import Quantities, Quantity
from bot.models.values import check_at_most, time_until
from bot.render.amounts import chance_as_typed
from bot.render.lines import first_few, listed
from bot.render.numbers import number, percent
from bot.reply import Bars, Result, Rule
from bot.units import YEAR

RULE = Rule(
    name="deadlines",
    need="check",
    title="A series of deadlines",
    purpose="Checks chances by several dates against each other, and fills in other dates.",
    examples=(
        "10% within 1y, 25% within 2y, 40% within 5y, coherent?",
        "10% within 1y, 40% within 3y, p(2y)",
    ),
    formula="Each stretch has the difference of the chances at its ends. The hazard is constant between two "
    "deadlines, and the last hazard goes on afterwards.",
    assumes="That all the chances are of the same event, and that it can come at any moment.",
    misleads="When it can only come on set dates, and past the last deadline, since it may never come.",
)


def _shown(point: Deadline) -> str:
    return f"{chance_as_typed(point.chance)} {written_due(point.due)}"


class Timeline(Quantities):
    usual = Stretches()

    def __init__(self, deadlines: Deadlines, setting: Setting) -> None:
        check_at_most(len(deadlines.points), limits.OUTCOMES, "deadlines")
        first = deadlines.points[0].due
        self.now, self.unit = setting.now, first.unit if isinstance(first, Amount) else YEAR
        self.points = sorted(deadlines.points, key=self._time)
        for earlier, later in pairwise(self.points):
            self._check(earlier, later)
        self.times, self.quiet = [*map(self._time, self.points)], deadlines.quiet
        self.quiet_time = time_until(self.quiet, self.now, self.unit) if self.quiet else 0.0
        self.wait = Stepped(self.times, [point.chance for point in self.points], self.quiet_time)
        self.subject = f"“{setting.labels[0]}”" if setting.labels else "it"
        self.given = f", and none {written_due(self.quiet)}" if self.quiet else ""
        exposures = pairwise((time, self.wait.log_above(time)) for time in [0.0, *self.times])
        hazards = [number((early - late) / (end - start)) for (start, early), (end, late) in exposures]
        self.working = f"In {self.unit}, the stretches have hazards of {listed(hazards, 12)}."

    def _time(self, point: Deadline) -> float:
        return time_until(point.due, self.now, self.unit)

    def _check(self, earlier: Deadline, later: Deadline) -> None:
        if self._time(earlier) == self._time(later):
            raise Unanswerable(f"{_shown(earlier)} and {_shown(later)} have the same deadline.", later)
        if later.chance < earlier.chance:
            cause = f"Those aren't coherent: {_shown(later)} is lower than {_shown(earlier)}"
            raise Unanswerable(f"{cause}, but a later deadline can't be less likely.", later)

    def quantity(self, of: Variable) -> Quantity:
        return Quantity(
            distribution=self.wait,
            unit=self.unit,
            now=self.now,
            premise=f"With {listed([*map(_shown, self.points)], 3)}{self.given}",
            subject="the wait",
            method="at a constant hazard in each stretch",
            name="Wait",
            is_dated=not isinstance(self.points[0].due, Amount),
        )

    def _stretches(self) -> Finding:
        reached = [0.0, *map(self.wait.below, self.times), 1.0]
        shares = tuple(round(later - earlier, 14) for earlier, later in pairwise(reached))
        first, *rest = (written_due(point.due) for point in self.points)
        names = (first, *(f"then {due}" for due in rest), "later or never")
        headline = first_few([f"{percent(share)} {name}" for name, share in zip(names, shares, strict=True)])
        line = (
            f"Coherent, since no later deadline is less likely. These are the chances that {self.subject} "
            f"comes in each stretch{self.given.replace('and', 'given')}."
        )
        return Finding(Result("shares", shares, None, headline, line), Bars("shares", names, shares))

    def _chance(self, event: Compare) -> Finding:
        wait = self.quantity(event.of)
        region = wait.region(event)
        if region.value > self.times[-1]:
            wait = replace(wait, method="if the last stretch's hazard goes on")
        is_within = event.side == "≤" and isinstance(event.limit, Amount)
        when = written_due(event.limit) if is_within else event.comparison
        when = f"after a wait of {when}" if isinstance(event.limit, Amount) and not is_within else when
        never = ", or never," * region.is_upward
        return wait.chance_of(region, f"{self.subject} comes {when}{never} with chance")

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Shares):
            return self._stretches()
        if isinstance(question, Compare):
            return self._chance(question)
        if self.points[-1].chance == self.points[-2].chance:
            cause = "The last two chances are the same, so it may never come. Ask for its chance by a date."
            raise Unanswerable(cause, question, None)
        return super().answer(question)


MODEL = Model(RULE, {Deadlines: Timeline})
