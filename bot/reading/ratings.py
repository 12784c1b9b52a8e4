"""Ratings, each with its number of reviews."""

import math

from bot.meaning.amounts import tidy
from bot.meaning.evidence import Item, Ratings
from bot.meaning.questions import Question
from bot.reading.clauses import check_how_many, only, smoothing_of
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker, Family
from bot.reading.subjects import Subject, typed
from bot.reading.values import number
from grammar.nodes import Node

_USUAL_SCALE = 5


class RankingAsker(Asker):
    def read_ranking(self, clause: Node) -> list[Question]:
        return []


def _scale(draft: Draft) -> float:
    scales = {number(node) for node in draft.tree.all("top")}
    if len(scales) > 1:
        raise draft.fault(draft.tree.all("top")[-1], "is another scale than the rest are on")
    return scales.pop() if scales else _USUAL_SCALE


def _item(draft: Draft, node: Node, *, is_named: bool) -> Item:
    words = [
        word for word in node.words("item_name") if word.type in ("W", "LETTER", "NUMERAL", "MAYBE_NUMERAL")
    ]
    name = typed(draft, words) if is_named else ""
    if node.name == "unrated":
        return Item(name, None, 0)
    if not node.has("reviews"):
        raise draft.fault(node, "doesn't say from how many reviews")
    reviews = 1 if node["reviews"].has("ONLY") else number(node["reviews"])
    if node.has("ZERO"):
        raise Misfit
    return Item(name, number(node["score"]) if reviews else None, reviews)


def _histogram(draft: Draft, node: Node, scale: float) -> Item:
    bars = node.all("stars_first", "stars_last")
    votes = {number(bar["score"]): 1 if bar["count"].has("ONLY") else number(bar["count"]) for bar in bars}
    if len(votes) < len(bars) or any(stars % 1 for stars in votes):
        raise Misfit
    if not bars[1:] and node.has("OF") and not node.has("REVIEWS"):
        raise Misfit  # `4 of 5 stars` is a score.
    for bar in bars:
        if not 1 <= number(bar["score"]) <= scale:
            raise draft.fault(bar, f"is off a scale of 1 to {scale:g}")
    reviews, stars = sum(votes.values()), math.fsum(stars * count for stars, count in votes.items())
    return Item("", tidy(stars / reviews) if reviews else None, reviews)


def ratings(draft: Draft) -> Family:
    tree, scale, typical = draft.tree, _scale(draft), only(draft.tree, "typical")
    nodes = [node for node in tree.nodes if node.name in ("item", "unrated", "histogram")]
    items = [
        _histogram(draft, node, scale)
        if node.name == "histogram"
        else _item(draft, node, is_named=len(nodes) > 1)
        for node in nodes
    ]
    check_how_many(tree, len(items))
    are_rivals = tree.has("VERSUS") and all(item.mean and item.mean <= scale for item in items)
    if not are_rivals and not tree.has("STAR", "REVIEWS", "RATED", "SLASH", "OUT_OF", "RANK", "scale"):
        draft.doubt(nodes[0], "may not be a rating")
    evidence = Ratings(tuple(items), scale, number(typical) if typical else None, smoothing_of(draft))
    subject = Subject(draft, *nodes)
    return Family(
        draft.placed(evidence, subject.evidence),
        RankingAsker(subject),
        is_command=not tree.has("context", "I", "WE"),
    )
