"""Growth that has happened: two values some time apart, or a multiple."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.growth import Grew
from bot.reading.checks.growth_questions import day_of, years_between
from bot.reading.draft import Draft, Misfit
from bot.reading.subjects import mentions
from bot.reading.values import amount_of, beside, listed_amounts, measured
from bot.units import PERCENT
from grammar.nodes import Node
from grammar.vocabulary import classes_of

CHANGES = ("GROWS", "SHRINKS", "GROWTH", "EARNS")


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
    before = Node("", node.before(node["point"]))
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


def grew(draft: Draft, node: Node) -> Grew:
    tree = draft.tree
    if node.name == "multiplied" and tree.has("later") and not tree.has("rate_per"):
        raise Misfit
    if not (tree.has("rate_per", "times_over", "DOUBLING_TIME", "HALF_LIFE") or mentions(node, *CHANGES)):
        draft.doubt(node, "may not be compound growth", 140)
    if node.name == "multiplied":
        return Grew(Amount(1), Amount(_multiple(node)), _length(draft, node))
    if [point.tokens[0].value.kind for point in node.all("amount")] == ["", "percent"] and not node.has("TO"):
        raise Misfit  # `it was 400, growing 6%`
    first, last = listed_amounts(draft, [point["amount"] for point in node.all("point")])
    if not last.unit:
        last = beside(draft, last, node.all("amount")[-1], first)
    return Grew(_start(draft, node, first, last), last, _length(draft, node))
