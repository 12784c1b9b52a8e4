"""A series, and how many steps ahead a question looks."""

from itertools import pairwise

from bot.meaning.amounts import Amount, tidy
from bot.meaning.evidence import Series
from bot.meaning.questions import Compare, Level, Question, Variable
from bot.reading.amounts import AmountAsker, is_steady
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.subjects import Subject, label_of
from bot.reading.values import amount_of, listed_amounts, number, only
from bot.units import MONTH, YEAR, factor
from grammar.nodes import Node

_AHEAD = ("steps", "next_period", "in_year")


def _step(draft: Draft, node: Node) -> Amount | None:
    """The time between values, where the message gives it."""
    if labels := node.all("label_of_point"):
        is_monthly = labels[0].has("MONTH")
        gaps = {
            (number(later) - number(earlier)) % (12 if is_monthly else 10_000)
            for earlier, later in pairwise(labels)
        }
        if len(labels) != len(node.all("amount")) or len(gaps) != 1 or max(gaps) > 100:
            raise draft.fault(node, "needs its values evenly spaced, oldest first")
        return Amount(gaps.pop(), MONTH if is_monthly else YEAR)
    if spanned := node.first("spanned"):
        whole = amount_of(draft, spanned)
        if whole.value != len(node.all("amount")):
            draft.doubt(spanned, "doesn't match the number of values")
        return Amount(1, whole.unit) if whole.unit else None
    return amount_of(draft, node["period"]) if node.has("period") else None


class TrendAsker(AmountAsker):
    def __init__(self, subject: Subject, last: Amount, step: Amount | None) -> None:
        super().__init__(subject, last)
        self.step, self.draft.is_timed = step, False
        self.variable = self.claimed(Node("", self.draft.tree.all(*_AHEAD)[:1])) or Variable()

    def _steps(self, node: Node) -> float:
        last = max(
            (number(label) for label in self.subject.evidence.all("label_of_point") if label.has("YEAR")),
            default=0,
        )
        if node.name == "in_year":
            if not (last and self.step):
                raise Misfit
            return (number(node) - last) / self.step.value
        ahead = amount_of(self.draft, node)
        if last and self.step and ahead.unit == YEAR and (node.name == "next_period" or node.has("FROM_NOW")):
            counts = dict.fromkeys((ahead.value, self.draft.now.year + ahead.value - last))
            years = (
                self.draft.either(node, "could count from the last value or from now", *counts)
                if len(counts) > 1
                else ahead.value
            )
            return years / self.step.value
        if ahead.unit and self.step:
            return tidy(ahead.value * (factor(ahead.unit, self.step.unit) or 1) / self.step.value)
        if ahead.unit and node.name != "next_period":
            self.draft.doubt(node, f"needs the time between values, which I took as {Amount(1, ahead.unit)}")
        return ahead.value

    def read_compares(self, clause: Node) -> list[Question]:
        """A falling series passes a level on its way down."""
        (event,) = super().read_compares(clause)
        if clause.has("PASSES") and isinstance(event, Compare) and self.is_low(event.limit):
            return self.one_side(clause, event, is_open=True)
        return [event]

    def claimed(self, clause: Node) -> Variable | None:
        ahead = only(clause, *_AHEAD)
        steps = self._steps(ahead) if ahead else None
        return None if steps is None else Variable() if steps == 1 else Level(Amount(steps))

    def of(self, clause: Node) -> Variable:
        return self.claimed(clause) or self.variable

    def usual(self) -> list[Question]:
        return self.read_amount_measure(Node("", [])) if isinstance(self.variable, Level) else []


def series(draft: Draft) -> Family:
    node, is_command = draft.tree["trend"], draft.tree.has("TREND")
    values, step = listed_amounts(draft, node.all("amount")), _step(draft, node)
    if not is_command and not values[2:]:
        raise Misfit
    if not (is_command or is_steady(values) or step):
        draft.doubt(node, "may be separate cases rather than a trend", 60)
    last = Amount(
        values[-1].value, next((value.unit for value in reversed(values) if value.unit), values[0].unit)
    )
    asker = TrendAsker(Subject(draft, node), last, step)
    return Family(draft.placed(Series(values), node), asker, [*label_of(node.words("event"))], is_command)
