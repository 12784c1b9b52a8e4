"""A known chance, tried again and again."""

from bot.meaning.amounts import tidy
from bot.meaning.repeats import Repeats
from bot.reading.chances import uncertain_chance
from bot.reading.checks.shapes import check_fair, faces_of
from bot.reading.checks.try_questions import TryAsker, people_in
from bot.reading.checks.words import content_words, labels_from, outcome_words
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.sides import sided
from bot.reading.subjects import label_of, mentions
from bot.reading.values import measured, number
from grammar.nodes import Node
from grammar.vocabulary import is_plural

_QUESTIONS = ("try_chance", "takes_tries", "best_of", "tries_needed", "try_measure")
_DICE = ("DIE", "NAMED_DIE")
_OF_EACH_TRY = ("PER", "EACH", "ALWAYS", "COIN", "P", *_DICE)
_ASKS = (
    "CHANCE",
    "MY_CHANCES",
    "P",
    "QUERY",
    "HOW_MANY",
    "HOW_OFTEN",
    "HOW_UNUSUAL",
    "best_of",
    "sure_level",
)


def _trial(node: Node) -> str:
    """The user's word for one try."""
    words = [word for word in node.words("try_word") if not is_plural(word.key)]
    return next(iter(label_of(words)), "flip" if node.has("COIN") else "roll" if node.has(*_DICE) else "try")


def _chance(draft: Draft, node: Node) -> float:
    """A coin's or a die's, where none is stated."""
    face = draft.tree.first("face")
    if bool(face) == node.has("odds", "COIN") or (face and not 1 <= number(face) <= faces_of(node)):
        raise Misfit
    if node.has("odds"):
        return uncertain_chance(draft, node, "however often it is tried")
    check_fair(draft, node)
    return tidy(1 / faces_of(node)) if face else 0.5


def _score(draft: Draft, node: Node | None) -> tuple[float, float]:
    """Games won and lost. `down 2-1` has won one."""
    won, lost = [measured(token).value for token in node.figures] if node else (0, 0)
    if node and node.has("LEADS", "TRAILS"):
        won, lost = sorted((won, lost), reverse=node.has("LEADS"))
    elif node and won != lost and not node.has("FROM"):
        raise Misfit
    if node and won != lost and people_in(node) == {"they"} and "we" in people_in(draft.tree):
        return draft.either(node, "may be the other side's score", (lost, won), (won, lost))
    return won, lost


def _check_clauses(tree: Node, node: Node) -> None:
    # `0.5 typos per page` is an average.
    is_counted = node.has("bare") and any(is_plural(word.key) for word in outcome_words(node)[:1])
    if is_counted and not node.has("CHANCE", "P"):
        raise Misfit
    if tree.has("tries_told" if tree.has("best_of") else "series_score"):
        raise Misfit
    # `2% per year` is a hazard, and `0 of 20 so far` a tally.
    if mentions(Node("", node.words("try_word")), "UNIT") or Node("", tree.all("try_chance")).has("SO_FAR"):
        raise Misfit
    if node.has("SURE") and tree.has("tries_needed") and not node.has("PER", "EACH", "ALWAYS"):
        raise Misfit  # `95% sure of one` is what is wanted.
    if tree.has("wanted_level") and not tree.has("tries_needed"):
        raise Misfit


def _labels(draft: Draft, node: Node) -> list[str]:
    """`heads`, or the word after `chance of`."""
    words = [word for word in content_words(node) if word not in node.words("try_word")]
    named = [word for word in outcome_words(node) if word in words and node.has("CHANCE") and node.has("OF")]
    return labels_from(draft, named or sided(words)[::-1])


def _check_asked(draft: Draft, node: Node) -> None:
    """A bare percentage is a chance of one try only if the rest of the message treats it so."""
    tree, is_each = draft.tree, node.has(*_OF_EACH_TRY) or (node.has("try_word") and not node.has("OF"))
    is_a_chance = is_each or node.has("AT", "CHANCE", "RATE")
    if tree.has("tries_needed") and not (is_a_chance or tree.has("sure_level")):
        raise Misfit  # The 90% of `how many tries for 90%?`
    if not tree.has(*_QUESTIONS):
        if tree.has("tries_told") or not is_each:
            draft.doubt(None, "doesn't say how many of the tries it asks about", 20 if is_each else 250)
    elif not (is_each or tree.has(*_ASKS)):
        draft.doubt_that_it_asks(150)


def repeats(draft: Draft) -> Family:
    tree, node = draft.tree, draft.tree["each_try"]
    _check_clauses(tree, node)
    _check_asked(draft, node)
    if any(
        told.has("ESTIMATE") or (mentions(told, "SAYS") and not told.has("try_word"))
        for told in tree.all("tries_told")
    ):
        raise Misfit
    asker = TryAsker(draft, node)
    if not node.has("odds"):  # Either side of a coin has the same chance.
        asker.told = sided(content_words(*tree.all(*_QUESTIONS)))[:1]
    evidence = Repeats(_chance(draft, node), _trial(node), _score(draft, only(tree, "series_score")))
    return Family(evidence, asker, _labels(draft, node), is_command=True)
