"""Distributions that are stated outright: a mean and deviation, a median and range, beta, and dice."""

import math
from collections.abc import Callable

from bot.meaning.amounts import Amount, tidy
from bot.meaning.evidence import Ends, Evidence
from bot.meaning.questions import Compare, Quantile, Question
from bot.meaning.shapes import BetaShape, Moments, Roll, Skewed, WholeNumber
from bot.meaning.sums import Spread, Sum
from bot.reading.amount_questions import AmountAsker
from bot.reading.chances import complement
from bot.reading.checks.words import content_words, opening_name
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import USUAL_LEVEL, compared, side_of
from bot.reading.subjects import Subject, has_class, mentions
from bot.reading.values import amount_of, beside, ends_of, measured, number, spread_beside
from bot.units import PERCENT
from grammar.nodes import Node
from grammar.vocabulary import classes_of

_USUAL_FACES = 6
#: The evidence, and an amount of the kind that it is about.
Stated = tuple[Evidence, Amount]


def level_of(node: Node) -> float:
    return number(node) if node.has("PCT") else tidy(number(node) / 100)


def _moments(draft: Draft, node: Node) -> Stated:
    mean, deviation = (amount_of(draft, node[name]["amount"]) for name in ("mean_is", "deviation"))
    for word in draft.tree.tokens:
        if classes_of(word.key).get("SHAPE", "normal") != "normal":
            raise draft.fault(
                word, "takes a range, as in “a to b”. With a mean and deviation I assume a normal"
            )
    if not node.has("VARIANCE"):
        deviation = spread_beside(draft, deviation, node["deviation"], mean)
    is_squared = node.has("VARIANCE") or (
        node.has("normal_n")
        and draft.either(node["deviation"], "could be a standard deviation or a variance", False, True)
    )
    if is_squared and deviation.value > 0:
        deviation = Amount(tidy(math.sqrt(deviation.value)), deviation.unit)
    if mean.unit == PERCENT and not deviation.unit and deviation.value >= 1:
        deviation = Amount(tidy(deviation.value / 100), PERCENT)
    elif deviation.unit == PERCENT != mean.unit:
        draft.insist(node["deviation"], "may be a share of the mean")
        deviation = Amount(tidy(deviation.value * abs(mean.value)), mean.unit)
    return Moments(mean, deviation), mean


def _rank(node: Node) -> float:
    word = node.tokens[0]
    if node.has("level"):
        return complement(level_of(node["level"])) if node.has("above") else level_of(node["level"])
    if node.has("rank"):
        return level_of(node["rank"])
    return word.value or tidy(float(word.key[1:]) / 100)


def _level_between(draft: Draft, node: Node, low: float, high: float) -> float:
    if not math.isclose(low + high, 1):
        raise draft.fault(node, "aren't the two ends of a central range, as p10 and p90 are")
    return round(high - low, 12)


def _level(draft: Draft, node: Node) -> float:
    if node.has("end_rank"):
        return _level_between(draft, node, *map(_rank, node.all("end_rank")))
    return level_of(node["level"]) if node.has("level") else 0.5 if node.has("QUARTILES") else USUAL_LEVEL


def _skewed(draft: Draft, node: Node) -> Stated:
    if node["median_is"].tokens[0].value not in (0.5, None):
        raise Misfit
    low, high = ends_of(draft, *node["ends"].figures)
    median = beside(draft, amount_of(draft, node["median_is"]["amount"]), node["median_is"]["amount"], high)
    return Skewed(median, Ends(low, high), _level(draft, node)), high


def _sure_range(draft: Draft, node: Node) -> Stated:
    low, high = ends_of(draft, *node["ends"].figures)
    return Sum(Spread(low, high), level=_level(draft, node)), high


def _hard_bounds(draft: Draft, node: Node) -> Stated:
    low, high = ends_of(draft, *node["least"].figures, *node["most"].figures)
    return Sum(Spread(low, high, "uniform")), high


def _quantiles(draft: Draft, node: Node) -> Stated:
    """Two that are as far from either end make a range."""
    points = {_rank(each): amount_of(draft, each["amount"]) for each in node.all("quantile_is")}
    median, ranks = points.pop(0.5, None), sorted(points)
    if len(ranks) != 2 or len(node.all("quantile_is")) != 2 + bool(median):
        raise Misfit
    (low, high), level = (points[rank] for rank in ranks), _level_between(draft, node, *ranks)
    return Skewed(median, Ends(low, high), level) if median else Sum(Spread(low, high), level=level), high


def _beta(_: Draft, node: Node) -> Stated:
    return BetaShape(*(measured(token).value for token in node.figures)), Amount(0.5, PERCENT)


def faces_of(die: Node) -> float:
    named = die.words("NAMED_DIE")
    return float(named[0].key[1:]) if named else number(die["faces"]) if die.has("faces") else _USUAL_FACES


def check_fair(draft: Draft, node: Node) -> None:
    if mentions(node, "UNFAIR"):
        draft.insist(node, "may not be fair")


def _dice(draft: Draft, node: Node) -> Stated:
    # `people die` is no die.
    if others := [
        word for word in content_words(node) if not has_class(word, "ROLLS", "FAIR", "PLAIN_DIE", "ADD")
    ]:
        draft.doubt(
            others[0], "may mean that this is no fair die", 100 if node.has("faces", "NAMED_DIE") else 200
        )
    dice, bonus = node.first("so_many_dice"), node.first("bonus")
    plus = number(bonus) * (1 if bonus.has("PLUS") else -1) if bonus else 0
    return Roll(faces_of(node), number(dice) if dice else 1, plus), Amount(faces_of(node))


def _whole_number(draft: Draft, node: Node) -> Stated:
    low, high = ends_of(draft, *node["ends"].figures)
    if low.unit or high.unit:
        raise Misfit
    return WholeNumber(low.value, high.value), high


_SHAPES: dict[str, Callable[[Draft, Node], Stated]] = {
    "moments": _moments,
    "skewed": _skewed,
    "sure_range": _sure_range,
    "three_quantiles": _quantiles,
    "hard_bounds": _hard_bounds,
    "beta": _beta,
    "dice": _dice,
    "whole_number": _whole_number,
}


class ShapeAsker(AmountAsker):
    def read_compares(self, clause: Node) -> list[Question]:
        if side_of(clause) or not self.draft.tree.has("dice", "whole_number"):
            return super().read_compares(clause)
        options = (compared(self.draft, clause, self.variable, side) for side in "=≥")
        return [self.draft.either(clause["limit"], "could mean exactly that or at least that", *options)]

    def read_cutoff(self, clause: Node) -> list[Question]:
        share = number(clause["level"])
        return [Quantile(level=complement(share) if clause.has("TOP") else share)]

    def read_rolled(self, clause: Node) -> list[Question]:
        if not self.draft.tree.has("dice", "whole_number"):
            raise Misfit
        event: Compare = compared(self.draft, clause, self.variable, "=")
        is_of_one = self.draft.tree.has("so_many_dice") and number(self.draft.tree["so_many_dice"]) > 1
        if is_of_one and number(clause["limit"]) <= _USUAL_FACES and not clause.has("TOTAL", "ADDS_UP"):
            self.draft.insist(clause, "could be the total or one die")
        return [event]


def stated(draft: Draft) -> Family:
    node = draft.tree.first(*_SHAPES) or Node("moments", draft.tree.all("mean_is", "deviation"))
    evidence, typical = _SHAPES[node.name](draft, node)
    labels = opening_name(draft, node)
    is_command = not node.has("I", "WE", "THEY", "WAS")
    return Family(draft.placed(evidence, node), ShapeAsker(Subject(draft, node), typical), labels, is_command)
