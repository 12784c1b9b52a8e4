"""One price, in another form."""

from bot.meaning.chances import InForm, Price
from bot.meaning.questions import Holds, Question
from bot.reading.chances import uncertain_chance
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.words import content_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.sides import are_failures
from bot.reading.subjects import mentions, open_words
from bot.reading.values import measured
from grammar.nodes import Node

_FORMS = {
    "DECIMAL": "decimal odds",
    "FRACTIONAL": "fractional odds",
    "AMERICAN": "moneyline",
    "MONEYLINE": "moneyline",
    "LOG_ODDS": "log odds",
    "AS_LOG_ODDS": "log odds",
    "AS_ONE_IN": "1 in n",
    "AS_ODDS": "odds",
}
_OF_BETTING = ("ODDS", "BOOKIE", "PAYS", "PRICED")
_CONVERTS = ("TO", "IN", "INTO", "IMPLIES", "HOW_MUCH", "HOW_OFTEN", "PERCENTAGE", *_FORMS)


class PriceAsker(CheckAsker):
    def usual(self) -> list[Question]:
        """`20%, what are the odds?` asks for odds, and `+150, what are the odds?` for the chance."""
        tree, odds = self.draft.tree, self.draft.tree["odds"]
        forms = [_FORMS[word.type] for word in tree.words("wanted") if word.type in _FORMS]
        if tree.has("wanted") and odds.has("PCT", "bare", "IN", "CENTS") and not odds.has("format"):
            forms.append("odds")
        is_opposite = tree.has("other_side_price")
        asked = Node("", tree.all("in_form"))
        if asked.has("CHANCE") and are_failures(asked.tokens) and not are_failures(tree["offered"].tokens):
            is_opposite = self.draft.either(
                asked, "could be what has those odds, or its opposite", True, False
            )
        return [InForm(is_opposite, forms[0])] if forms else [Holds(is_opposite)] * is_opposite


def _is_rising(odds: Node) -> bool:
    first, second = (measured(token).value for token in odds.figures)
    return first <= second


def _check_plain(draft: Draft, odds: Node) -> None:
    """`30% chance` and `3/8 as a decimal` are no odds to convert."""
    tree = draft.tree
    if mentions(tree, *_OF_BETTING) or any(" odds" in word.key for word in tree.tokens):
        return
    is_a_lone_fraction = odds.has("fraction") and not open_words(tree.tokens)
    if odds.has("SLASH") and tree.has("CHANCE") and not _is_rising(odds):
        return
    if not (tree.has("wanted") or mentions(tree, "CONVERT") or is_a_lone_fraction):
        raise Misfit
    if tree.has("DECIMAL", "FRACTIONAL") or odds.has("SLASH"):
        draft.doubt(odds, "may be a plain number rather than odds", 30)


def _is_asked(tree: Node) -> bool:
    """Among other words, `+300` may be anything unless a chance or a form is asked for."""
    forms = Node("", tree.all("in_form"))
    is_put = (
        tree.has("WHAT", "ASKING", "QUERY") or forms.has(*_CONVERTS) or not tree.has("I", "WE", "BE", "PCT")
    )
    if forms.has("wanted", "CHANCE", "PERCENTAGE", "HOW_OFTEN") or mentions(tree, *_OF_BETTING):
        return is_put and (bool(forms.nodes) or tree.has("WHAT"))
    is_alone = not content_words(tree.without("in_form"))
    return mentions(tree, "CONVERT") or (is_alone and bool(forms.nodes))


def _check_figures(draft: Draft, odds: Node) -> None:
    """`1-6` is a range, and `won 3-1` a score."""
    if odds.has("DASH") and not odds.has("one_sided", "ON"):
        if _is_rising(odds):
            raise Misfit
        if draft.tree.has("WAS") or mentions(draft.tree, "LEVEL_AT", "LEADS", "TRAILS"):
            draft.doubt(odds, "may be a score")
    is_a_date = (
        odds.has("SLASH") and _is_rising(odds) and draft.tree["offered"].has("ON") and not odds.has("ON")
    )
    if is_a_date or draft.text[slice(*odds.span)] == "20/20":
        draft.doubt(odds, "may not be odds")
    if odds.has("PCT", "bare", "fraction") and not odds.has("format"):
        _check_plain(draft, odds)


def priced(draft: Draft) -> Family:
    tree, node = draft.tree, draft.tree["offered"]
    if tree.has("belief") and mentions(tree, "SIZING"):
        raise Misfit
    _check_figures(draft, node["odds"])
    # `I'm +150 today` is chat.
    is_named = node.has("format", "ODDS", "BOOKIE") and not node.has("PCT", "IN", "OUT_OF")
    is_chat = tree.has("context") or (open_words(tree.tokens) and not is_named)
    if is_chat and not _is_asked(tree):
        draft.doubt_that_it_asks(60)
    chance = uncertain_chance(draft, node, "which has no odds")
    return Family(Price(chance), PriceAsker(draft, node), is_command=True)
