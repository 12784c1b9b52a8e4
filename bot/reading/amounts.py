"""Bounds, datapoints and ratios, and questions about any amount."""

from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Bound, EstimatedDate, Evidence, Ratio, Samples, Series
from bot.meaning.questions import Compare, Question, Variable
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker, Family
from bot.reading.lifetimes import LifeAsker, age_of
from bot.reading.questions import by_then, compared, measures, side_of
from bot.reading.subjects import Subject, has_class, label_of
from bot.reading.values import amount_of, check_how_many, listed_amounts
from bot.units import NO_UNIT, PERCENT, factor
from grammar.nodes import Node
from grammar.vocabulary import classes_of, is_plural

_VERBS = ("measure", "pronoun", "about", "GETS", "BE", "WILL", "HAVE", "STAYS", "EXPECT")
_LAST_LIKELY_YEAR, _SHORTEST_SERIES, _LARGEST_TEAM = 2100, 4, 11


def is_steady(values: tuple[Amount, ...]) -> bool:
    return len({later.value > earlier.value for earlier, later in pairwise(values)}) == 1


class AmountAsker(Asker):
    def __init__(self, subject: Subject, typical: Amount | Day | None) -> None:
        """`typical` is an amount of the kind asked about, if the evidence has one."""
        super().__init__(subject)
        self.draft.anchor = typical if isinstance(typical, Amount) else None
        self.kind = typical.unit.kind if isinstance(typical, Amount) else "time" if typical else ""
        self.draft.is_timed = self.kind in ("time", "m")

    def of(self, clause: Node) -> Variable:
        return self.variable

    def check(self, clause: Node) -> None:
        """A price is no answer to `how long?`, and a delay none to what something takes."""
        super().check(clause)
        for word in (
            clause.words("measure", "about", "HOW_BIG", "HOW_LONG", "VALUE")
            if self.kind not in ("", "m")
            else ()
        ):
            if self.kind not in classes_of(word.key).get("MEASURES", {self.kind}):
                self.subject.require([word])
        self.subject.require(clause.words("measure") if self.subject.evidence.has("other_verb") else [])
        self.subject.require([] if self.draft.is_timed else clause.words("dated", "done"))

    def is_low(self, limit: Amount | Day) -> bool:
        anchor = self.draft.anchor
        if anchor is None or isinstance(limit, Day):
            return False
        return limit.value * ((limit.unit and factor(limit.unit, anchor.unit)) or 1) < anchor.value

    def one_side(self, clause: Node, event: Compare, *, is_open: bool) -> list[Question]:
        """A bare amount is a least one, but as a target it may be one to stay under."""
        if not is_open:
            return [self.draft.usually(event, event.negated())]
        sides = (event, event.negated())[:: -1 if self.is_low(event.limit) else 1]
        return [self.draft.either(clause["limit"], "could mean at least that or at most that", *sides)]

    def read_compares(self, clause: Node) -> list[Question]:
        event = compared(self.draft, clause, self.of(clause), "≥")
        is_relative = clause.has("BETTER", "WORSE") or (
            clause.has("FASTER", "SLOWER") and not self.draft.is_timed
        )
        if is_relative:
            sides = (event, event.negated())[:: 1 if clause.has("BETTER", "WORSE") else -1]
            return [self.draft.either(clause, "could mean above that or below it", *sides)]
        if (
            clause.has("PASSES")
            and self.is_low(event.limit)
            and any(has_class(word, "BESTS") for word in clause.words("PASSES"))
        ):
            return self.one_side(clause, event, is_open=True)
        if side_of(clause):
            return [event]
        if event.limit == Amount(0):  # `chance of none` is no chance of at least 0.
            raise Misfit
        is_a_target = clause.has("reaches", "multiple", "BEATS")
        return self.one_side(
            clause, event, is_open=self.is_low(event.limit) if is_a_target else clause.has(*_VERBS)
        )

    def read_goes_on(self, clause: Node) -> list[Question]:
        if not self.draft.is_timed:
            raise Misfit
        return [compared(self.draft, clause, self.of(clause), ">")]

    def read_comes(self, clause: Node) -> list[Question]:
        if not self.draft.is_timed:
            raise Misfit
        return [by_then(self.draft, clause, self.of(clause))]

    def read_amount_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self.of(clause))


def _family(draft: Draft, evidence: Evidence, node: Node, typical: Amount | Day) -> Family:
    asker = AmountAsker(Subject(draft, node), typical)
    is_command = node.has("keyword") and not node.has("pronoun")
    return Family(draft.placed(evidence, node), asker, [*label_of(node.words("head"))], is_command)


def _amount_or_date(draft: Draft, node: Node) -> Amount | Day:
    return (
        dates.deadline(draft, node["date"].figures[0], node)
        if node.has("date")
        else amount_of(draft, node["amount"])
    )


def bounded(draft: Draft) -> Family:
    limit = _amount_or_date(draft, draft.tree["upper"])
    return _family(draft, Bound(limit), draft.tree["upper"], limit)


def _estimate(draft: Draft, node: Node) -> Family:
    check_how_many(draft.tree, 1)
    value, token = _amount_or_date(draft, node), node.figures[-1]
    if (
        isinstance(value, Amount)
        and not value.unit
        and token.value.is_plain
        and draft.now.year < value.value <= _LAST_LIKELY_YEAR
    ):
        readings: list[Amount | Day] = [dates.deadline(draft, token, node), value]
        value = (
            readings[0]
            if draft.tree.has("date", "dated")
            else draft.either(token, "could be a year or an amount", *readings)
        )
    if (
        not node.has("ESTIMATE")
        and isinstance(value, Amount)
        and value.unit.kind == "percent"
        and draft.tree.has("assertion", "belief")
    ):
        draft.doubt(node, "may be a chance rather than an estimate")
    evidence = EstimatedDate(value) if isinstance(value, Day) else Samples((value,), is_estimate=True)
    return _family(draft, evidence, node, value)


def _check_lone(draft: Draft, node: Node) -> None:
    typed = node.figures[-1]
    if typed.value.form == "grouped" and any(is_plural(word.key) for word in node.words("keyword")):
        raise draft.fault(
            typed, "could be one number or several", draft.text[slice(*typed.span)].replace(",", ", ")
        )
    if (
        node.has("OF")
        and node.has("keyword")
        and any(has_class(word, "PEOPLE", "TRIAL") for word in node.words("noun"))
    ):
        draft.doubt(node, "may be a sample's size rather than a datapoint")
    if not node.has("keyword") and typed.value.is_plain and abs(typed.value.value - draft.now.year) < 100:
        draft.doubt(typed, "may be a year", 300)


def _middle(values: tuple[Amount, ...]) -> Amount:
    unit = next((value.unit for value in values if value.unit), values[0].unit)
    return Amount(median_low(value.value for value in values if value.unit in (unit, NO_UNIT)), unit)


def _samples(draft: Draft, node: Node) -> Family:
    values = listed_amounts(draft, node.all("amount"))
    check_how_many(draft.tree, len(values))
    if draft.tree.nodes == [node] and node.nodes == node.all("several"):
        draft.doubt(node, "is a list, but doesn't say of what")
    if node.has("lone") and not draft.tree.has("next", "the_next"):
        draft.doubt(node, "may not be a datapoint", 75)
    if not values[1:]:
        _check_lone(draft, node)
    elif draft.tree.has("multiple"):
        raise Misfit
    readings: list[Evidence] = [Samples(values), Series(values)]
    is_bare, is_of_cases = (
        node.has("several") and not node.has("verb"),
        node.has("keyword", "how_many", "DATUM") or draft.tree.has("age"),
    )
    if is_bare and draft.tree.nodes == [node] and all(each.unit == PERCENT for each in values):
        draft.doubt(node, "could be datapoints or chances", 160)
    if (
        is_steady(values)
        and not is_of_cases
        and len(values) >= _SHORTEST_SERIES - (is_bare and not node.has("subject"))
    ):
        readings[0] = draft.either(
            node,
            "could be a trend or separate cases",
            *readings[:: -1 if is_bare and len(values) >= _SHORTEST_SERIES else 1],
        )
    # How long one took says nothing of when the next will come.
    draft.strangers += draft.tree.words("dated") if draft.tree.has("next", "the_next") else []
    return _family(draft, readings[0], node, _middle(values))


def datapoints(draft: Draft) -> Family:
    return (
        _samples(draft, draft.tree["samples"])
        if draft.tree.has("samples")
        else _estimate(draft, draft.tree["estimate"])
    )


def aged_datapoints(draft: Draft) -> Family:
    if not draft.tree.has("age"):
        raise Misfit
    family, node = datapoints(draft), draft.tree["age"]
    fresh, told, age = family.evidence, family.asker.subject.evidence, age_of(draft, node)
    is_cut_off_a_list = (
        told.has("several") and isinstance(age, Amount) and not (age.unit or node.has("subject"))
    )
    if not isinstance(fresh, Samples) or told.has("SAYS") or is_cut_off_a_list or node.has("terse_age"):
        raise Misfit
    if (
        isinstance(age, Amount)
        and age.unit.kind == "count"
        and age.unit not in (value.unit for value in fresh.values)
    ):
        raise Misfit
    return Family(
        replace(fresh, age=age), LifeAsker(Subject(draft, told, node), node), family.labels, family.is_command
    )


class ChanceAsker(Asker):
    gives_a_chance = True


def lazy(draft: Draft) -> Family:
    node, is_named = draft.tree["ratio"], draft.tree.has("RATIO", "CHANCE")
    first, second = listed_amounts(draft, node.all("amount"))
    if not is_named and all(
        token.value.is_plain and token.value.value <= _LARGEST_TEAM for token in node.figures
    ):
        draft.doubt(node, "may be a match rather than a ratio")
    return Family(Ratio(first, second), ChanceAsker(Subject(draft, node)), is_command=is_named)
