"""Counts of several outcomes, and ratings."""

import math
from string import ascii_uppercase

from bot.meaning.amounts import tidy
from bot.meaning.evidence import Counts, Item, Ratings
from bot.meaning.questions import OneOf, Question
from bot.reading.assembly import Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import is_negated
from bot.reading.subjects import Subject, has_class, stems, words_in
from bot.reading.values import number, only, smoothing_of
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

_USUAL_SCALE = 5
_NAME_TYPES = (
    "W",
    "LETTER",
    "YES_OR_NO",
    "OTHER",
    "PARTICLE",
    "LEFT",
    "STAYS",
    "SIDED_PHRASE",
    "NUMERAL",
    "MAYBE_NUMERAL",
)


def _name(draft: Draft, node: Node | None) -> str:
    words = [token for token in node.tokens if token.type in _NAME_TYPES] if node else []
    return " ".join(draft.text[slice(*word.span)] for word in words)


def _matching(words: list[Token], entries: list[Node]) -> list[int]:
    """The outcomes that have all these words; failing that, those whose words are all among them."""
    asked, names = (
        stems(words),
        [stems(token for name in entry.all("name") for token in name.tokens) for entry in entries],
    )
    exact = [index for index, name in enumerate(names) if name == asked]
    return exact or [index for index, name in enumerate(names) if asked <= name or name <= asked]


def outcomes(draft: Draft) -> Family:
    tree = draft.tree
    entries, options = tree.all("name_first") or tree.all("count_first"), only(tree, "options")
    names = tuple(
        _name(draft, entry.first("name")) or ascii_uppercase[index % 26]
        for index, entry in enumerate(entries)
    )
    counts = tuple(number(entry.first("count", "occasions") or entry) for entry in entries)
    if len({name.lower() for name in names}) < len(names):
        raise Misfit
    evidence = Counts(
        names,
        counts,
        number(Node("", options.figures or options.tokens)) if options else len(names),
        smoothing_of(draft),
    )
    subject = Subject(
        draft, *(node for name in ("counts", "few_counts", "options") for node in tree.all(name))
    )

    def named(node: Node) -> str:
        words = [token for token in node.tokens if token.type in _NAME_TYPES]
        found = _matching(words, entries)
        if len(found) == 1:
            subject.require(word for word in words if not has_class(word, "PICKED", "TRIAL"))
            return names[found[0]]
        is_verb = is_plural(words[0].key) or (
            words[0].type == "W" and has_class(words[0], "POSSIBLE", "PICKED", "SIDED")
        )
        if not options or len(words) > 1 or is_verb:
            draft.doubt(node, "isn't one of the outcomes that you counted", 200)
        return _name(draft, node)

    def one_of(node: Node) -> list[Question]:
        if any(
            has_class(word, "SIDED") and word.key.startswith("win")
            for word in node.tokens
            if word.type == "PICKED"
        ):
            if not node.has("upcoming") and not any(
                token.type in ("NEXT", "JUST_NEXT") for token in node.tokens
            ):
                draft.doubt(node, "may be about more than the next one")
        subject.require(word for word in words_in(node, "trial_noun") if is_plural(word.key))
        return [OneOf(tuple(dict.fromkeys(map(named, node.all("asked_name")))), is_negated(node))]

    is_list = (
        tree.has("counts") and not tree.has("counted") and not tree.has("one_of", "each_share", "smoothing")
    )
    if is_list and not all(
        has_class(word, "SIDED")
        for entry in entries
        for name in entry.all("name")
        for word in name.tokens[-1:]
    ):
        draft.doubt(tree["counts"], "may be a list rather than counts of outcomes", 40)
    if (
        options
        and not entries
        and not tree.has("one_of", "each_share")
        and not any(t.type == "OPTIONS" for t in options.tokens)
    ):
        raise Misfit
    askers = {"one_of": one_of, "each_share": lambda _: []}
    return Family(draft.placed(evidence, subject.evidence), subject, askers, is_command=tree.has("counted"))


def _scale(draft: Draft) -> float:
    scales = {number(node) for node in draft.tree.all("top")}
    if len(scales) > 1:
        raise draft.fault(draft.tree.all("top")[-1], "is another scale than the rest are on")
    return scales.pop() if scales else _USUAL_SCALE


def _item(draft: Draft, node: Node, *, is_named: bool) -> Item:
    name = _name(draft, node.first("item_name")) if is_named else ""
    if node.name == "unrated":
        return Item(name, None, 0)
    if not node.has("reviews"):
        raise draft.fault(node, "doesn't say from how many reviews")
    reviews = number(node["reviews"]) if node["reviews"].has("count") or node["reviews"].figures else 1
    return Item(name, number(node["score"]) if reviews else None, reviews)


def _histogram(draft: Draft, node: Node, scale: float) -> Item:
    bars = node.all("stars_first") or node.all("stars_last")
    votes = {number(bar["score"]): number(bar["count"]) for bar in bars}
    if len(votes) < len(bars) or any(stars % 1 for stars in votes):
        raise Misfit
    for bar in bars:
        if not 1 <= number(bar["score"]) <= scale:
            raise draft.fault(bar, f"is off a scale of 1 to {scale:g}")
    reviews = sum(votes.values())
    return Item(
        "",
        tidy(math.fsum(stars * count for stars, count in votes.items()) / reviews) if reviews else None,
        reviews,
    )


def ratings(draft: Draft) -> Family:
    tree, scale = draft.tree, _scale(draft)
    nodes = [node for node in tree.nodes if node.name in ("item", "unrated", "histogram")]
    if tree.has("histogram"):
        items = [_histogram(draft, nodes[0], scale)]
    else:
        items = [_item(draft, node, is_named=len(nodes) > 1) for node in nodes]
    if not any(token.type in ("STAR", "REVIEWS", "RATED", "SLASH", "OUT_OF") for token in tree.tokens):
        draft.doubt(nodes[0], "may not be a rating")
    if any(number(count) != len(items) for count in tree.all("how_many")):
        raise Misfit
    typical = only(tree, "typical")
    evidence = Ratings(
        tuple(items), scale, number(typical["score"]) if typical else None, smoothing_of(draft)
    )
    subject = Subject(draft, *nodes)
    is_command = not tree.has("context") and not any(token.type in ("I", "WE") for token in tree.tokens)
    return Family(
        draft.placed(evidence, subject.evidence), subject, {"ranking": lambda _: []}, is_command=is_command
    )
