"""One price in another form, and lists of rival outcomes."""

import math
from collections import Counter

from bot.meaning.chances import AddsUp, Book, InForm, Normalised, Price
from bot.meaning.questions import Holds, Question
from bot.reading.chances import uncertain_chance
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, chances_in
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.pools import BARE_LIST
from bot.reading.subjects import has_class, label_of, open_words
from bot.reading.values import check_how_many, number, only
from grammar.nodes import Node, Token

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
_CONVERTS = ("TO", "IN", "INTO", "AS_ODDS", "AS_LOG_ODDS", "AS_ONE_IN", "IMPLIES", "HOW_MUCH", "PERCENTAGE")
_CONVERTS += tuple(_FORMS)
#: Totals that look like those of rival outcomes.
_NEARLY_WHOLE = (0.85, 1.25)


class PriceAsker(CheckAsker):
    def usual(self) -> list[Question]:
        """`+150, what are the odds?` asks for the chance."""
        tree = self.draft.tree
        words = [node.tokens[0] for node in tree.all("wanted")]
        forms = [_FORMS[word.type] for word in words if word.type in _FORMS]
        if words and not forms and (tree["odds"].has("PCT", "bare", "IN", "CENTS") and not tree.has("format")):
            forms = ["odds"]
        is_opposite = tree.has("other_side_price", "not")
        asked: list[Question] = [InForm(is_opposite, form) for form in forms[:1]]
        return asked or [Holds(is_opposite)] * is_opposite


def _check_conversion(draft: Draft, odds: Node) -> None:
    """`30% chance`, `3/8 as a decimal` and `I'm +150 today` are no odds to convert."""
    tree, is_terse = draft.tree, not open_words(draft.tree.tokens)
    is_plain = odds.has("PCT", "bare", "fraction") and not odds.has("format")
    is_of_odds = any(has_class(word, "ODDS", "BOOKIE", "PAYS") or " odds" in word.key for word in tree.tokens)
    is_command = any(has_class(word, "CONVERT") for word in tree.tokens)
    if is_plain and not (tree.has("wanted") or is_of_odds or is_command or (is_terse and odds.has("fraction"))):
        raise Misfit
    if is_plain and not is_of_odds and (tree.has("DECIMAL", "FRACTIONAL") or odds.has("SLASH")):
        draft.doubt(odds, "may be a plain number rather than odds", 30)
    forms = Node("", tree.all("in_form"))
    is_asked = tree.has("WHAT", "ASKING") or forms.has(*_CONVERTS) or (forms.nodes and tree.has("QUERY"))
    is_chat = tree.has("context") or (not is_terse and odds.has("quote", "PCT", "bare", "IN", "OUT_OF"))
    if is_chat and not (is_asked or is_command):
        draft.doubt(None, ASKS_NOTHING, 60)


def priced(draft: Draft) -> Family:
    node = draft.tree["offered"]
    _check_conversion(draft, node["odds"])
    chance = uncertain_chance(draft, node, "which has no odds")
    return Family(Price(chance), PriceAsker(draft, node), is_command=True)


class BookAsker(CheckAsker):
    def usual(self) -> list[Question]:
        options: list[Question] = [AddsUp(), Normalised()]
        tree = self.draft.tree
        verbs = ("RESCALE", *["REMOVE"] * tree.has("VIG", "MARGIN"))
        is_fair = tree.has("fairly") or any(has_class(word, *verbs) for word in tree.words("W"))
        is_fair |= tree.has("quote", "format") and not tree.has("of_a_book")
        return [self.draft.usually(*options[:: -1 if is_fair else 1])]


def _name(word: Token) -> str:
    return word.key if word.type in ("LETTER", "YES_OR_NO") else "".join(label_of([word]))


def _names(entries: list[Node]) -> tuple[str, ...]:
    """Each entry's own word that is nearest to its chance."""
    words = [[*open_words(entry.tokens), *entry.words("LETTER", "YES_OR_NO")] for entry in entries]
    uses = Counter(key for own in words for key in {word.key for word in own})
    names = []
    for entry, own in zip(entries, words, strict=True):
        fit = [word for word in own if uses[word.key] == 1 and _name(word) and not has_class(word, "SAYS", "PRICED", "SOURCE")]
        start, end = entry["odds"].span
        names += [min(fit, key=lambda word: max(start - word.end, word.start - end)).key] if fit else []
    return tuple(names) if len(names) == len(entries) else ()


def book(draft: Draft) -> Family:
    tree, entries = draft.tree, draft.tree.all("listed_chance")
    check_how_many(tree, 1, len(entries))
    chances = chances_in(draft, entries, is_scale_free=tree.has("of_a_book"))
    total = math.fsum(chances)
    if (stated := only(tree, "whole_book")) and not any(math.isclose(number(stated), each) for each in (1, 100, total)):
        raise Misfit
    if not tree.has("of_a_book"):
        draft.doubt(None, BARE_LIST, -5 if _NEARLY_WHOLE[0] <= total <= _NEARLY_WHOLE[1] else 30)
    return Family(draft.placed(Book(chances, _names(entries)), Node("", entries)), BookAsker(draft, *entries), is_command=True)
