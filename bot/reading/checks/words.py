"""What the free words of a check tell: whether they name an outcome, and which."""

from itertools import pairwise

from bot.reading.draft import Draft
from bot.reading.sides import agreement, are_failures, side, sided
from bot.reading.subjects import any_has, has_class, label_of, open_words
from grammar.nodes import Node, Token

#: Words that any outcome, or any try, may be called by.
_GENERIC = ("HAPPENS", "GETS", "TRY", "TRUE", "VALUE", "ASKING", "SAYS", "MET", "INDEPENDENT", "GENERIC")
#: Words that tell of the sum rather than of its subject.
_CHANGES_IT = ("GROWS", "SHRINKS", "GROWTH", "EARNS", "TOOK", "TAKES", "EXPECT", "STARTS", "LEVEL")
_STATES_IT = (
    "PRICED",
    "BELIEVES",
    "SOURCE",
    "SHAPE",
    "DIE",
    "BETA",
    "ROLLS",
    "FAIR",
    "UNIT",
    "DATUM",
    "STARTED",
)
_NO_NAMES = (*_GENERIC, *_CHANGES_IT, *_STATES_IT)


def content_words(*nodes: Node) -> list[Token]:
    """The open words that could name an outcome, and the letters of `p(A)`."""
    tried = [word for node in nodes for word in node.words("try_word")]
    words = open_words(token for node in nodes for token in node.tokens)
    words += [word for node in nodes if node.has("P") for word in node.words("LETTER")]
    return [word for word in words if side(word) or not (word in tried or has_class(word, *_GENERIC))]


def outcome_words(clause: Node) -> list[Token]:
    """Those after its chance: the `rain` of `30% chance of rain`."""
    start = clause["odds"].span[0] if clause.has("odds") else clause.span[1]
    return [word for word in content_words(clause) if word.start > start]


def predicates(node: Node) -> list[Token]:
    """The `down` of `both are down`."""
    return [
        word
        for before, word in pairwise(node.tokens)
        if before.type in ("BE", "STILL") and word.type in ("W", "OUTCOME_PHRASE", "PARTICLE")
    ]


def states_in(clause: Node) -> list[Token]:
    """Its words, without the `up` of `blows up` or the `winning` of `chance of winning in 5`."""
    nouns = {before for before, word in pairwise(clause.tokens) if word.type == "W"}
    return [
        word
        for before, word in pairwise(clause.tokens)
        if (
            before not in open_words([before])
            if has_class(word, "PARTICLE")
            else word in nouns or not has_class(word, "PROGRESSIVE")
        )
    ]


def agreements(words: list[Token], others: list[Token]) -> set[bool]:
    """True where two words are of one outcome, and False where they are of its opposites."""
    found = (agreement(word, other) for word in sided(words) for other in sided(others))
    return {each for each in found if each is not None}


def valence(words: list[Token]) -> int:
    """-1 if they tell of something going wrong, 1 if of its going right, and otherwise 0."""
    if are_failures(words) or any_has(open_words(words), "DEAD") or any_has(words, "RISKY"):
        return -1
    return any(((own := side(word)) and own.is_valued) or has_class(word, "SURVIVES") for word in words)


def labels_from(draft: Draft, words: list[Token]) -> list[str]:
    """The first plain name or outcome, unless the message has a label of its own."""
    fit = [word for word in words if word.type == "W" and (side(word) or not has_class(word, *_NO_NAMES))]
    return [] if draft.tree.has("label") else [*label_of(fit[:1])]


def opening_name(draft: Draft, node: Node) -> list[str]:
    """The `revenue` of `revenue is $2M`."""
    return labels_from(draft, [word for word in open_words(node.tokens[:1]) if not side(word)])


def runs_on_from(tree: Node, clause: Node) -> Node | None:
    """The clause that runs into this one, with no punctuation between them."""
    before = tree.children[tree.children.index(clause) - 1] if clause in tree.children[1:] else None
    return before if isinstance(before, Node) and before.tokens[-1].type != "QUERY" else None
