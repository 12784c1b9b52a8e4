"""Compounding: a rate, a doubling time, or two values some time apart."""

from dataclasses import replace

from bot.meaning.amounts import Amount, tidy
from bot.meaning.growth import Grew, Growth
from bot.reading.checks.growth_questions import A_YEAR, GrowthAsker, day_of, years_between
from bot.reading.checks.words import opening_name
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.subjects import mentions, open_words
from bot.reading.values import amount_of, listed_amounts, measured
from bot.units import PERCENT, factor
from grammar.nodes import Node
from grammar.vocabulary import classes_of

_CHANGES = ("GROWS", "SHRINKS", "GROWTH", "EARNS")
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


def _known_pace(draft: Draft, node: Node, starting: Node | None) -> Growth:
    if starting and mentions(starting, "TIMES"):  # `3 times in 10y` counts events.
        raise Misfit
    start = amount_of(draft, starting["amount"]) if starting else None
    if starting and starting.has("IN") and start and start.unit.is_time:
        raise Misfit
    is_a_goal = mentions(draft.tree, "NEEDS") and not draft.tree.has("time_to")
    if starting and (starting.has("period") or mentions(draft.tree, "OWES") or is_a_goal):
        draft.insist(starting, "may not be a single starting amount")
    growth = (_paced if node.name == "pace" else _doubling)(draft, node, start)
    compounded = only(draft.tree, "compounded")
    return _compounded(draft, growth, compounded) if compounded else growth


def _length(draft: Draft, node: Node) -> Amount:
    if node.has("length"):
        return amount_of(draft, node["length"])
    first, *rest = node.all("start", "date")
    if first.has("AGO") and not rest:
        return amount_of(draft, first)
    if node.has("AGO"):
        raise Misfit
    return years_between(day_of(draft, first), day_of(draft, rest[0]) if rest else draft.today)


def _multiple(node: Node) -> float:
    if node.has("DOUBLED"):
        return float(classes_of(node.words("DOUBLED")[0].key)["MULTIPLE"])
    change = measured(node.words("N", "PCT")[0]).value
    return tidy(1 + (-change if node.has("shrinks") else change)) if node.has("PCT") else change


def _start(draft: Draft, node: Node, first: Amount, last: Amount) -> Amount:
    """In `fell 20 to 80`, the first figure is the change."""
    before = Node("", [word for word in node.tokens if word.end <= node["point"].span[0]])
    is_fall, lead = mentions(before, "SHRINKS"), Node("", before.tokens[-1:])
    if not (node.has("TO") and (lead.has("BY") or mentions(lead, "GROWS", "SHRINKS"))):
        return first
    change = -first.value if is_fall else first.value
    if first.unit == PERCENT != last.unit and change > -1:
        return Amount(tidy(last.value / (1 + change)), last.unit)
    start = Amount(tidy(last.value - change), last.unit)
    if first.unit != last.unit or start.value <= 0:
        return first
    if lead.has("BY") or (is_fall and first.value < last.value):
        return start
    if is_fall or mentions(lead, "SPANS"):
        return first
    options = (start, first) if first.value < start.value / 2 else (first, start)
    return draft.either(node["point"], "could be where it began or how much it rose", *options)


def _grew(draft: Draft, node: Node) -> Grew:
    tree = draft.tree
    if node.name == "multiplied" and tree.has("later") and not tree.has("rate_per"):
        raise Misfit
    if not (tree.has("rate_per", "times_over", "DOUBLING_TIME", "HALF_LIFE") or mentions(node, *_CHANGES)):
        draft.doubt(node, "may not be compound growth", 140)
    if node.name == "multiplied":
        return Grew(Amount(1), Amount(_multiple(node)), _length(draft, node))
    if [point.tokens[0].value.kind for point in node.all("amount")] == ["", "percent"] and not node.has("TO"):
        raise Misfit  # `it was 400, growing 6%`
    first, last = listed_amounts(draft, [point["amount"] for point in node.all("point")])
    return Grew(_start(draft, node, first, last), last, _length(draft, node))


def growth(draft: Draft) -> Family:
    tree, starting = draft.tree, only(draft.tree, "starting")
    (node,) = tree.all("pace", "doubling", "grew", "multiplied")
    evidence = (
        _grew(draft, node) if node.name in ("grew", "multiplied") else _known_pace(draft, node, starting)
    )
    if draft.tree.has("HOW_MANY", "HOW_MUCH", "HOW_BIG") and mentions(tree, "GAIN"):
        draft.insist(
            tree.words("HOW_MANY", "HOW_MUCH", "HOW_BIG")[0], "may ask for the change rather than the amount"
        )
    elif (
        starting and tree.has("later") and mentions(starting, "A_CHANGE") and tree.has("HOW_MUCH", "HOW_BIG")
    ):
        draft.insist(starting, "may ask for the change rather than the amount")
    if lone_m := [
        word for word in tree.words("TIME") if word.key.isdigit() and draft.text[word.end - 1] == "m"
    ]:
        draft.insist(lone_m[0], "could be months or millions")
    opening = Node("", (starting or node).tokens[:1])
    has_a_subject = open_words(opening.tokens) and not mentions(opening, *_CHANGES)
    if (has_a_subject or tree.has("context", "I", "WE", "THEY", "BE", "WAS", "HAVE")) and not tree.has(
        *_ASKS
    ):
        draft.doubt_that_it_asks(60)
    asker = GrowthAsker(draft, evidence, [node, *tree.all("starting")])
    return Family(draft.placed(evidence, node), asker, opening_name(draft, opening), is_command=True)
