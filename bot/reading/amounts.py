"""Bounds, datapoints and ratios."""

from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Bound, EstimatedDate, Evidence, Ratio, Samples, Series
from bot.reading import dates
from bot.reading.amount_questions import AmountAsker
from bot.reading.clauses import check_how_many
from bot.reading.draft import Draft, Misfit
from bot.reading.family import ChanceAsker, Family
from bot.reading.life_questions import LifeAsker
from bot.reading.lifetimes import age_of
from bot.reading.subjects import Subject, any_has, label_of
from bot.reading.values import amount_of, listed_amounts
from bot.units import NO_UNIT, PERCENT
from grammar.nodes import Node
from grammar.vocabulary import is_plural

_LAST_LIKELY_YEAR, _SHORTEST_SERIES, _LARGEST_TEAM = 2100, 4, 11


def is_steady(values: tuple[Amount, ...]) -> bool:
    return len({later.value > earlier.value for earlier, later in pairwise(values)}) == 1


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


def _or_a_year(draft: Draft, node: Node, value: Amount | Day) -> Amount | Day:
    if not isinstance(value, Amount) or value.unit or not (token := node.figures[-1]).value.is_plain:
        return value
    if not draft.now.year < value.value <= _LAST_LIKELY_YEAR:
        return value
    readings: list[Amount | Day] = [dates.deadline(draft, token, node), value]
    if draft.tree.has("date", "dated", "CONTRACT", "AT_LATEST"):
        return readings[0]
    return draft.either(token, "could be a year or an amount", *readings)


def bounded(draft: Draft) -> Family:
    node = draft.tree["upper"]
    if node.has("head") and any(draft.text.startswith("Max ", word.start) for word in node.words("MAX")):
        raise Misfit  # `my dog Max is 12`
    limit = _or_a_year(draft, node, _amount_or_date(draft, node))
    return _family(draft, Bound(limit), node, limit)


def _estimate(draft: Draft, node: Node) -> Family:
    check_how_many(draft.tree, 1)
    if any_has(node.words("SAYS"), "LEVEL"):
        raise Misfit  # `price went to 42%`
    value = _or_a_year(draft, node, _amount_or_date(draft, node))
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
    if node.has("OF") and node.has("keyword") and any_has(node.words("noun"), "PEOPLE", "TRIAL"):
        draft.doubt(node, "may be a sample's size rather than a datapoint")
    if not node.has("keyword") and typed.value.is_plain and abs(typed.value.value - draft.now.year) < 100:
        draft.doubt(typed, "may be a year", 300)


def _middle(values: tuple[Amount, ...]) -> Amount:
    unit = next((value.unit for value in values if value.unit), values[0].unit)
    return Amount(median_low(value.value for value in values if value.unit in (unit, NO_UNIT)), unit)


def _samples(draft: Draft, node: Node) -> Family:
    values = listed_amounts(draft, node.all("amount"))
    check_how_many(draft.tree, len(values))
    if node.has("OF") and not values[1:] and any_has(node.words("noun"), "STAR"):
        raise Misfit  # `1 of 5 stars`
    if (
        any_has(node.words("noun"), "PLAUSIBLE")
        or any_has(node.words("verb"), "STARTED")
        or any_has(node.words("head"), "EXPECTS")
    ):
        raise Misfit
    if (
        draft.tree.nodes == [node]
        and node.has("ONLY")
        and not node.has("instance", "keyword", "DATUM", "MET")
    ):
        draft.doubt_that_it_asks()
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
    if (
        is_bare
        and draft.tree.without("label").nodes == [node]
        and all(each.unit == PERCENT for each in values)
    ):
        draft.doubt(node, "could be datapoints or chances", 160)
    is_of_periods = node.has("PAST") and node.has("WAS") and not draft.tree.has("keyword", "verb", "age")
    if (
        is_steady(values)
        and (is_of_periods or not is_of_cases)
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
    if told.has("BE", "OTHER") and not told.has(
        "keyword", "verb", "WAS", "ESTIMATE", "OWN", "several", "PAST"
    ):
        draft.doubt(told, "may be an age rather than how long another lasted")
    if (
        isinstance(age, Amount)
        and age.unit.kind == "count"
        and age.unit not in (value.unit for value in fresh.values)
    ):
        raise Misfit
    return Family(
        replace(fresh, age=age), LifeAsker(Subject(draft, told, node), node), family.labels, family.is_command
    )


def lazy(draft: Draft) -> Family:
    node, is_named = draft.tree["ratio"], draft.tree.has("RATIO", "CHANCE")
    first, second = listed_amounts(draft, node.all("amount"))
    if not is_named and all(
        token.value.is_plain and token.value.value <= _LARGEST_TEAM for token in node.figures
    ):
        draft.doubt(node, "may be a match rather than a ratio")
    return Family(Ratio(first, second), ChanceAsker(Subject(draft, node)), is_command=is_named)
