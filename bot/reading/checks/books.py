"""The chances of rival outcomes."""

import math

from bot.meaning.chances import AddsUp, Book, Normalised
from bot.meaning.questions import Question
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.lists import chances_in, names_in
from bot.reading.clauses import check_how_many
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.pools import BARE_LIST
from bot.reading.subjects import mentions
from bot.reading.values import number
from grammar.nodes import Node

#: Totals that look like those of rival outcomes.
_LEAST_WHOLE, _MOST_WHOLE = 0.85, 1.25


class BookAsker(CheckAsker):
    def usual(self) -> list[Question]:
        """The verb may stand apart from the rest, as in `scale 10%, 30% to sum to 1`."""
        tree = self.draft.tree
        verbs = ("RESCALE", *["REMOVE"] * tree.has("VIG", "MARGIN"))
        are_only_odds = tree.has("quote", "format") and not tree.has("of_a_book")
        is_wished = tree.has("whole_book") and not tree.has("QUERY") and mentions(tree, "WANTS")
        is_fair = (
            is_wished or tree.has("fairly") or mentions(Node("", tree.words("W")), *verbs) or are_only_odds
        )
        options: list[Question] = [AddsUp(), Normalised()]
        return [self.draft.usually(*options[:: -1 if is_fair else 1])]


def book(draft: Draft) -> Family:
    tree, entries = draft.tree, draft.tree.all("listed_chance")
    check_how_many(tree, 1, len(entries))
    chances = chances_in(draft, entries, may_be_bare=tree.has("of_a_book"))
    total = math.fsum(chances)
    for stated in tree.all("whole_book"):
        is_a_pronoun = stated.tokens[0].key == "one"
        if is_a_pronoun or not any(
            math.isclose(number(stated), each) for each in (1, 100, max(total, _LEAST_WHOLE))
        ):
            raise Misfit
    asked = Node("", tree.all("of_a_book"))
    # `the chance that they all hold` is no bookmaker's hold.
    if (
        asked.has("CHANCE")
        and asked.has("ALL", "ANY")
        and not asked.has("EXCLUSIVE", "fairly", "ADDS_UP", "VIG")
    ):
        raise Misfit
    if asked.has("CHECK") and Node("", entries).has("OUT_OF"):
        raise Misfit  # A tally, and a claim to check against it.
    if not asked.nodes:
        draft.doubt(None, BARE_LIST, -5 if _LEAST_WHOLE <= total <= _MOST_WHOLE else 30)
    evidence = draft.placed(Book(chances, names_in(entries)), Node("", entries))
    return Family(evidence, BookAsker(draft, *entries), is_command=True)
