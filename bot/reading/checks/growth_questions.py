"""Questions about compounding: the amount, the time or the rate."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.growth import Compounded, Grew, Growth, RatePer, TimeTo
from bot.meaning.questions import Level, Question
from bot.reading import dates
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.words import runs_on_from
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import asked_unit
from bot.reading.subjects import mentions
from bot.reading.values import amount_of, beside, measured, number
from bot.units import NO_UNIT, PERCENT, YEAR
from grammar.nodes import Node

A_YEAR = Amount(1, YEAR)
_LEADS_NO_QUESTION = ("PERIOD", "PER", "FOR", "IN")
_SINCE_WHEN = "could be counted from then or from now"


def years_between(first: Day, last: Day) -> Amount:
    """In whole months where it is that near, so that 2019 to 2024 is five."""
    months = 12 * last.since(first, YEAR)
    return Amount(tidy((round(months) if abs(months - round(months)) < 0.1 else months) / 12), YEAR)


def day_of(draft: Draft, node: Node) -> Day:
    return dates.period(draft, node.figures[0], future=False)[0]


class GrowthAsker(CheckAsker):
    gives_a_chance = False

    def __init__(self, draft: Draft, evidence: Growth | Grew, nodes: list[Node]) -> None:
        super().__init__(draft, *nodes)
        self.evidence = evidence
        self.start = evidence.start if isinstance(evidence, Growth) else evidence.last
        #: When the amount was, if that wasn't now.
        self.since = Node("", [*draft.tree.all("starting"), *draft.tree.all("point")[1:]]).first("start")

    def _ahead(self, clause: Node) -> Amount | Day:
        is_in_all = isinstance(self.evidence, Grew) and clause.has("TOTAL")
        if is_in_all or (self.since and (clause.has("length") or self.since.has("AGO"))):
            self.draft.insist(clause, _SINCE_WHEN)
        if clause.has("length"):
            return amount_of(self.draft, clause["length"])
        day = dates.asked_deadline(self.draft, clause["date"].figures[0], clause)
        return (
            years_between(day_of(self.draft, self.since), day)
            if self.since and not self.since.has("AGO")
            else day
        )

    def read_later(self, clause: Node) -> list[Question]:
        """`how much?` may stand apart from its `in 10y`."""
        tree = self.draft.tree
        if self.start and (mentions(clause, "A_CHANGE") or (clause.has("TOTAL") and clause.has("OVER"))):
            self.draft.insist(clause, "may ask for a change or a sum, rather than what it comes to")
        before = runs_on_from(tree, clause)
        if before and before.name == "starting" and clause.tokens[0].type in ("TIME", "SPAN"):
            raise Misfit
        if clause.has("length", "date"):
            return [Compounded(Level(self._ahead(clause)))]
        if not (tree.has("time_to", "rate_per") or Node("", tree.all("later")).has("length", "date")):
            raise Misfit
        return []

    @property
    def _direction(self) -> int:
        known = self.evidence
        is_falling = known.rate < 0 if isinstance(known, Growth) else known.last.value < known.first.value
        return -1 if is_falling else 1

    def _target(self, clause: Node, node: Node) -> Amount | float:
        target = beside(self.draft, amount_of(self.draft, node), node, self.start)
        is_a_change = clause.has("BY") or (
            mentions(clause, "GROWS", "SHRINKS", "A_CHANGE") and not clause.has("to_level")
        )
        if target.unit == PERCENT and not (self.start and self.start.unit == PERCENT):
            return tidy(1 + self._direction * target.value) if is_a_change else target.value
        lead = Node("", clause.before(node)[-1:])
        if not (
            clause.has("BY") or mentions(clause, "A_CHANGE") or mentions(lead, "GROWS", "SHRINKS", "ANOTHER")
        ):
            return target
        options = [target]
        if self.start and target.unit in (self.start.unit, NO_UNIT):
            options.insert(
                0, Amount(tidy(self.start.value + self._direction * target.value), self.start.unit)
            )
        return self.draft.either(node, "may be a change rather than a level", *options)

    def read_time_to(self, clause: Node) -> list[Question]:
        target: Amount | float = 0.5 if clause.has("HALF_LIFE") else 2
        if node := clause.first("target", "times_over"):
            target = self._target(clause, node) if node.name == "target" else number(node)
        if self.since:
            self.draft.insist(clause, _SINCE_WHEN)
        unit = asked_unit(clause) or next((measured(word).unit for word in clause.words("SPAN")), None)
        is_dated = clause.has("dated") or any(
            " " in word.key and word.key != "how soon" for word in clause.words("WHEN")
        )
        return [self.draft.placed(TimeTo(target=target, unit=unit, is_dated=is_dated), clause)]

    def read_rate_per(self, clause: Node) -> list[Question]:
        period, before = only(clause, "period"), runs_on_from(self.draft.tree, clause)
        per = amount_of(self.draft, period) if period else A_YEAR if clause.has("CAGR") else None
        if isinstance(self.evidence, Grew):
            return [RatePer(period=per)] if per else []
        # `$100 a month` and `for a decade` ask for no rate.
        if (
            per is None
            or per == self.evidence.period
            or (before and (before.name == "starting" or clause.tokens[0].type in _LEADS_NO_QUESTION))
        ):
            raise Misfit
        return [RatePer(period=per)]
