"""Compounding: a rate or a doubling time, and what it is applied to."""

from dataclasses import replace
from itertools import takewhile

from bot.meaning.amounts import Amount, tidy
from bot.meaning.growth import Growth
from bot.reading.checks.growth_questions import A_YEAR, GrowthAsker
from bot.reading.checks.past_growth import CHANGES, grew
from bot.reading.checks.words import opening_name
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.subjects import has_class, mentions, open_words
from bot.reading.values import amount_of, measured
from bot.units import PERCENT, factor
from grammar.nodes import Node

_NO_LUMP_SUM = "may not be a single starting amount"
_CHANGE_OR_AMOUNT = "may ask for the change rather than the amount"
_ASKS = (
    "rate_per",
    "time_to",
    "QUERY",
    "WHAT",
    "WHERE",
    "HOW_BIG",
    "HOW_MUCH",
    "HOW_MANY",
    "ASKING",
    "VALUE",
)


def _check_bare_rate(draft: Draft, node: Node, start: Amount | None) -> None:
    """`5% a year` is a hazard, unless it is applied to something or doubles it."""
    tree = draft.tree
    is_applied = start and (start.unit.kind == "money" or node.has("AT")) and not tree.has("CHANCE")
    is_said_to_grow = mentions(Node("", tree.words("W")), "GROWS", "RISES_ITSELF")
    if not (is_applied or is_said_to_grow or tree.has("times_over", "DOUBLING_TIME", "compounded")):
        draft.doubt(node, "may not be a rate of growth", 300 if tree.has("CHANCE") else 110)


def _paced(draft: Draft, node: Node, start: Amount | None) -> Growth:
    period, rate = only(node, "period"), measured(node.words("PCT")[0]).value
    if mentions(node, "SHRINKS") and (rate < 0 or not node.has("shrinks")):
        raise Misfit
    if mentions(node, "APR") and period and amount_of(draft, period) != A_YEAR:
        raise Misfit
    if mentions(node, "APR") and draft.tree.has("rate_per") and not draft.tree.has("compounded"):
        draft.insist(node, "is usually divided by 12 for a month. Say how often it is compounded")
    if not period and not mentions(node, "EARNS", "CAGR"):
        draft.doubt(node, "doesn't say in how long")
    if rate > 0 and not node.has("GROWS", "EARNS", "shrinks", "CAGR", "PLUS", "GROWTH_RATE"):
        _check_bare_rate(draft, node, start)
    if rate > 0 and mentions(draft.tree, "INFLATION") and mentions(draft.tree, "BUYS"):
        rate = draft.either(
            node, "could raise a price or shrink what money buys", tidy(1 / (1 + rate) - 1), rate
        )
    if start and start.unit == PERCENT:
        draft.insist(node, "could be in points or relative")
    return Growth(
        -rate if node.has("shrinks") else rate, amount_of(draft, period) if period else A_YEAR, start
    )


def _doubling(draft: Draft, node: Node, start: Amount | None) -> Growth:
    named = (measured(word).value for word in node.words("MULTIPLE", "N"))
    times = next(named, 0.5 if node.has("HALF_LIFE") else 2)
    return Growth(times - 1, amount_of(draft, node.first("period") or node["length"]), start)


def _compounded(draft: Draft, growth: Growth, node: Node) -> Growth:
    """6% a year, compounded monthly, is 0.5% a month."""
    period = amount_of(draft, node["period"])
    scale = factor(period.unit, growth.period.unit)
    if not scale or growth.period.value <= 0:
        raise Misfit
    return replace(growth, rate=tidy(growth.rate * period.value * scale / growth.period.value), period=period)


def _has_lost_its_period(tree: Node, starting: Node) -> bool:
    """In `$500 a month growing 5% a year`, the month is the amount's."""
    clause = takewhile(lambda word: word.type not in ("COMMA", "STOP", "QUERY"), tree.after(starting))
    are_periods = [
        word.type in ("PERIOD", "PER") or has_class(word, "A")
        for word in clause
        if word.type in ("PERIOD", "PER", "PCT", "MULTIPLE") or has_class(word, "A")
    ]
    return are_periods[:3] == [True, False, True]


def _check_flow(draft: Draft, pace: Node, starting: Node, start: Amount) -> None:
    """Rent of `$500 a month` can grow, but savings of that much are paid in again and again."""
    is_paid_in = mentions(draft.tree, "EARNS", "SAVES") or not pace.has("GROWS", "shrinks", "MULTIPLE")
    if is_paid_in and start.unit.kind == "money":
        raise draft.fault(starting, "comes again and again, and I compound only one starting amount")
    if is_paid_in or start.unit == PERCENT:
        draft.insist(starting, _NO_LUMP_SUM)


def _known_pace(draft: Draft, node: Node, starting: Node | None) -> Growth:
    # `3 times in 10y` counts events.
    if starting and (mentions(starting, "TIMES") or _has_lost_its_period(draft.tree, starting)):
        raise Misfit
    start = amount_of(draft, starting["amount"]) if starting else None
    if starting and starting.has("IN") and start and start.unit.is_time:
        raise Misfit
    is_a_goal = mentions(draft.tree, "NEEDS") and not draft.tree.has("time_to")
    if starting and (mentions(draft.tree, "OWES") or is_a_goal):
        draft.insist(starting, _NO_LUMP_SUM)
    elif starting and start and starting.has("period"):
        _check_flow(draft, node, starting, start)
    growth = (_paced if node.name == "pace" else _doubling)(draft, node, start)
    compounded = only(draft.tree, "compounded")
    return _compounded(draft, growth, compounded) if compounded else growth


def growth(draft: Draft) -> Family:
    tree, starting = draft.tree, only(draft.tree, "starting")
    (node,) = tree.all("pace", "doubling", "grew", "multiplied")
    evidence = (
        grew(draft, node) if node.name in ("grew", "multiplied") else _known_pace(draft, node, starting)
    )
    if draft.tree.has("HOW_MANY", "HOW_MUCH", "HOW_BIG") and mentions(tree, "GAIN"):
        draft.insist(tree.words("HOW_MANY", "HOW_MUCH", "HOW_BIG")[0], _CHANGE_OR_AMOUNT)
    elif (
        starting and tree.has("later") and mentions(starting, "A_CHANGE") and tree.has("HOW_MUCH", "HOW_BIG")
    ):
        draft.insist(starting, _CHANGE_OR_AMOUNT)
    if lone_m := [
        word for word in tree.words("TIME") if word.key.isdigit() and draft.text[word.end - 1] == "m"
    ]:
        draft.insist(lone_m[0], "could be months or millions")
    opening = Node("", (starting or node).tokens[:1])
    has_a_subject = open_words(opening.tokens) and not mentions(opening, *CHANGES)
    if (has_a_subject or tree.has("context", "I", "WE", "THEY", "BE", "WAS", "HAVE")) and not tree.has(
        *_ASKS
    ):
        draft.doubt_that_it_asks(60)
    asker = GrowthAsker(draft, evidence, [node, *tree.all("starting")])
    return Family(draft.placed(evidence, node), asker, opening_name(draft, opening), is_command=True)
