"""Bounds, datapoints and ratios, and questions about any amount."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from bot.meaning.amounts import Amount
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Bound, EstimatedDate, Evidence, Ratio, Samples, Series
from bot.meaning.questions import Compare, Question, Total, Variable
from bot.reading import dates
from bot.reading.assembly import Asker, Family
from bot.reading.draft import Draft, Misfit
from bot.reading.lifetimes import LifeQuestions, age_of
from bot.reading.questions import compared, is_negated, measures, side_of
from bot.reading.subjects import Subject, label_of, words_in
from bot.reading.values import amount_of, listed_amounts, number, only
from bot.units import factor
from grammar.nodes import Node
from grammar.vocabulary import classes_of, is_plural

_SHORTEST_SERIES = 4
_VERBS = ("GETS", "BE", "WILL", "HAVE", "STAYS", "EXPECT")


class AmountQuestions:
    """`kinds` are those of the evidence's units, and `variable` gives what a clause asks about."""

    def __init__(
        self,
        draft: Draft,
        subject: Subject,
        kinds: set[str],
        variable: Callable[[Node], Variable] = lambda _: Variable(),
    ) -> None:
        self.draft, self.subject, self.kinds, self.variable = draft, subject, kinds, variable

    @property
    def askers(self) -> dict[str, Asker]:
        return {
            "compares": self.compares,
            "goes_on": self.goes_on,
            "comes": self.comes,
            "amount_measure": self.amount_measure,
        }

    def _check_kind(self, node: Node) -> None:
        """A price is no answer to `how long?`"""
        for token in node.tokens if self.kinds - {"", "m"} else ():
            is_measure = token.type in ("MEASURES", "HOW_BIG", "HOW_LONG", "W", "VALUE")
            if is_measure and (kinds := classes_of(token.key).get("MEASURES")) and not kinds & self.kinds:
                self.subject.require([token])
        if any(word.type == "VERBED" for word in words_in(self.subject.evidence, "verb")):
            # After `was delayed 40 min`, `takes` is another measure.
            self.subject.require(token for part in node.all("measure") for token in part.tokens)
        if not self.draft.is_timed:
            self.subject.require(
                token for name in ("dated", "done") for part in node.all(name) for token in part.tokens
            )

    def _is_below_anchor(self, event: Compare) -> bool:
        anchor, limit = self.draft.anchor, event.limit
        if anchor is None or not isinstance(limit, Amount):
            return False
        return limit.value * (factor(limit.unit, anchor.unit) or 1 if limit.unit else 1) < anchor.value

    def compares(self, node: Node) -> list[Question]:
        self._check_kind(node)
        event = compared(self.draft, node, self.variable(node), "≥")
        is_beaten = any(token.key.startswith("beat") for token in node.tokens) and self._is_below_anchor(
            event
        )
        if side_of(node) and not is_beaten:
            return [event]
        # With a verb, a bare amount is a target, which may be to stay under it.
        has_verb = node.has("measure", "pronoun", "about") or any(
            token.type in _VERBS for token in node.tokens
        )
        has_verb &= not node.has("reaches")
        is_low = self._is_below_anchor(event)
        if has_verb or (is_low and node.has("reaches", "multiple", "above")):
            sides = (event.negated(), event) if is_low else (event, event.negated())
            return [self.draft.either(node["limit"], "could mean at least that or at most that", *sides)]
        return [self.draft.usually(event, event.negated())]

    def goes_on(self, node: Node) -> list[Question]:
        if not self.draft.is_timed:
            raise Misfit
        return [compared(self.draft, node, self.variable(node), ">")]

    def comes(self, node: Node) -> list[Question]:
        self._check_kind(node)
        if not self.draft.is_timed:
            raise Misfit
        if (period := node.first("in_period")) and isinstance(
            window := dates.stretch(self.draft, period.figures[0]), Window
        ):
            options = (
                Compare(Variable(), "between", window.start, window.end),
                Compare(Variable(), "≤", window.end),
            )
            event = self.draft.either(period, "could mean in that time alone, or by its end", *options)
            return [event.negated() if is_negated(node) else event]
        return [compared(self.draft, node, self.variable(node), "≤")]

    def amount_measure(self, node: Node) -> list[Question]:
        self._check_kind(node)
        return measures(self.draft, node, self.variable(node))


def amount_family(draft: Draft, evidence: Evidence, node: Node, first: Amount | Day) -> Family:
    draft.anchor = first if isinstance(first, Amount) else None
    draft.is_timed = isinstance(first, Day) or first.unit.is_time
    subject = Subject(draft, node)
    asks = AmountQuestions(draft, subject, {first.unit.kind if isinstance(first, Amount) else "time"})
    return Family(draft.placed(evidence, node), subject, asks.askers, label_of(words_in(node, "head")))


def _amount_or_date(draft: Draft, node: Node) -> Amount | Day:
    if date := node.first("date"):
        return dates.deadline(draft, date.figures[0], node, has_second_reading=False)
    return amount_of(draft, node["amount"])


def bounded(draft: Draft) -> Family:
    node = draft.tree["upper"]
    limit = _amount_or_date(draft, node)
    return amount_family(draft, Bound(limit), node, limit)


def _estimate(draft: Draft, node: Node) -> tuple[Evidence, Amount | Day]:
    value, token = _amount_or_date(draft, node), node.figures[-1]
    if (
        isinstance(value, Amount)
        and not value.unit
        and token.value.is_plain
        and draft.now.year < value.value <= 2100
    ):
        day = dates.deadline(draft, token, node, has_second_reading=False)
        is_dated = draft.tree.has("date", "dated")
        value = day if is_dated else draft.either(token, "could be a year or an amount", day, value)
    return EstimatedDate(value) if isinstance(value, Day) else Samples((value,), is_estimate=True), value


def _samples(draft: Draft, node: Node) -> tuple[Evidence, Amount | Day]:
    values = listed_amounts(draft, node.all("amount"))
    keyword = [token for part in node.all("keyword") for token in part.tokens]
    for count in draft.tree.all("how_many"):
        if number(count) != len(values):
            raise Misfit
    typed = node.figures[-1]
    if not values[1:] and typed.value.form == "grouped" and any(is_plural(word.key) for word in keyword):
        raise draft.fault(
            typed, "could be one number or several", draft.text[slice(*typed.span)].replace(",", ", ")
        )
    if (
        not node.has("keyword")
        and any(token.value.is_plain and 1900 <= token.value.value <= 2100 for token in node.figures[-1:])
        and not values[1:]
    ):
        draft.doubt(node.figures[-1], "may be a year", 300)
    first = next((value for value in values if value.unit), values[0])
    steps = {later.value > earlier.value for earlier, later in pairwise(values)}
    is_plain_list = node.has("several") and not node.has("verb")
    is_of_cases = (
        node.has("keyword", "how_many")
        or draft.tree.has("age")
        or any(token.type == "DATUM" for token in node.tokens)
    )
    if len(steps) == 1 and not is_of_cases and len(values) >= _SHORTEST_SERIES - is_plain_list:
        options: list[Evidence] = [Series(values), Samples(values)]
        return draft.either(
            node, "could be a trend or separate cases", *options[:: 1 if is_plain_list else -1]
        ), first
    return Samples(values), first


def datapoints(draft: Draft) -> Family:
    node = only(draft.tree, "samples", "estimate")
    assert node
    evidence, first = (_samples if node.name == "samples" else _estimate)(draft, node)
    family = amount_family(draft, evidence, node, first)
    if isinstance(evidence, Samples) and evidence.values[1:] and draft.tree.has("multiple"):
        raise Misfit
    if node.name == "samples":
        draft.strangers += [
            t for part in draft.tree.all("dated") for t in part.tokens if draft.tree.has("next", "the_next")
        ]
    family.is_command = node.has("keyword") and not node.has("pronoun")
    return family


def aged_datapoints(draft: Draft) -> Family:
    family, node = datapoints(draft), draft.tree["age"]
    if not isinstance(family.evidence, Samples) or any(
        token.type == "SAYS" for token in family.subject.evidence.tokens
    ):
        raise Misfit
    subject = Subject(draft, *family.subject.evidence.nodes, node)
    unit = draft.anchor.unit if draft.anchor else None
    evidence = replace(family.evidence, age=(age := age_of(draft, node)))
    if unit is not None and isinstance(age, Amount) and age.unit.kind == "count" and unit != age.unit:
        raise Misfit
    asks = LifeQuestions(draft, subject, node)
    return Family(evidence, subject, asks.askers, family.labels, Total(), asks.claimed)


def lazy(draft: Draft) -> Family:
    node = draft.tree["ratio"]
    first, second = listed_amounts(draft, node.all("amount"))
    has_keyword = any(token.type in ("RATIO", "CHANCE") for token in draft.tree.tokens)
    is_a_match = all(token.value.is_plain for token in node.figures) and max(first.value, second.value) <= 11
    if not has_keyword and is_a_match:
        draft.doubt(node, "may be a match rather than a ratio")
    return Family(Ratio(first, second), Subject(draft, node), {}, gives_a_chance=True, is_command=has_keyword)
