"""A level with its volatility."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.evidence import Walk
from bot.reading.clauses import only
from bot.reading.draft import Draft
from bot.reading.family import Family
from bot.reading.subjects import Subject, has_class, label_of
from bot.reading.values import amount_of
from bot.reading.walk_questions import WalkAsker
from bot.units import PERCENT, YEAR
from grammar.nodes import Node, Unreadable
from grammar.vocabulary import is_past


def _volatility(draft: Draft, node: Node, start: Amount, *, has_a_period: bool) -> Amount:
    swing = amount_of(draft, node)
    in_points = Amount(tidy(100 * swing.value))
    if swing.unit == PERCENT and node.has("points"):
        return in_points
    if swing.unit == start.unit == PERCENT and not node.has("relative"):
        return draft.either(
            node,
            "could be in points or relative to the level",
            *(in_points, swing)[:: 1 if swing.value < start.value else -1],
        )
    if not (swing.unit or node.has("points") or has_a_period) and swing.value >= 1:
        return draft.either(
            node, "could be a percentage or in points", Amount(tidy(swing.value / 100), PERCENT), swing
        )
    if not swing.unit and not node.has("points") and swing.value < 1 < start.value / 10:
        return draft.either(
            node, "could be a share of the level or in points", Amount(swing.value, PERCENT), swing
        )
    return swing


def _walk(draft: Draft, node: Node, start: Amount) -> Walk:
    """With no period the volatility is yearly, as markets quote it."""
    period = only(node, "period")
    return Walk(
        start,
        _volatility(draft, node["swing"], start, has_a_period=bool(period)),
        amount_of(draft, period) if period else Amount(1, YEAR),
    )


def _from_any_level(draft: Draft, node: Node) -> Family:
    """Moves in percent are alike from every level, so it is an index of 100."""
    is_relative = all(amount_of(draft, part).unit == PERCENT for part in draft.tree.all("swing", "limit"))
    if not (is_relative and draft.tree.has("changes")) or draft.tree.has("amount_measure", "points"):
        raise Unreadable("From what level? I need where it is now, as in “now 110k”.")
    start = Amount(100)
    return Family(
        _walk(draft, node, start), WalkAsker(Subject(draft, node), start), [*label_of(node.words("head"))]
    )


def walk(draft: Draft) -> Family:
    node, level = draft.tree["volatility"], draft.tree.first("level_now")
    if level is None:
        return _from_any_level(draft, node)
    is_past_level = any(has_class(word, "STARTED") or is_past(word.key) for word in level.words("subject"))
    if is_past_level or not level.has("head", "NOW", "LEVEL", "AT", "TODAY", "THIS_ONE"):
        draft.doubt(level, "may not be where it is now", 200 if is_past_level else 40)
    if level.has("head"):
        Subject(draft, level).require(node.words("head"))
    start = amount_of(draft, level["amount"])
    asker = WalkAsker(Subject(draft, level, node), start)
    return Family(_walk(draft, node, start), asker, [*label_of(level.words("head"))])
