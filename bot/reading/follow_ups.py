"""Which edits a follow-up may mean, and in what order to try them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.meaning.chances import Price
from bot.meaning.classes import Person
from bot.meaning.evidence import History, Samples, Tally, Update, clauses
from bot.meaning.questions import Question
from bot.meaning.repeats import Repeats
from bot.meaning.request import Request
from bot.meaning.sums import Sum
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import side_of
from bot.reading.rewording import reworded
from bot.reading.rewriting import Edit, Rewriter
from bot.reading.subjects import mentions
from bot.reading.substitution import are_all_bare, lone_figure_put, substituted
from grammar.nodes import Node
from grammar.parsing import Message
from grammar.paths import Parse

_OPERATIONS = ("TIMES", "MULTIPLY", "PRODUCT", "SLASH", "DIVIDE", "PLUS", "ADD", "MINUS", "SUBTRACT")
_ASKING = ("QUERY", "CHANCE", "WHAT", "HOW_MANY", "HOW_LONG", "INTERVAL", "QUARTILE")

#: The first tier with an answer is what was meant. Several answers in it are a guess.
Tiers = Iterator[list[Edit]]


def _as_guesses(edits: Iterable[Edit]) -> list[Edit]:
    return [edit._replace(is_doubtful=True) for edit in edits]


@dataclass
class FollowUp(Rewriter):
    parse: Parse

    @classmethod
    def read(
        cls, text: str, earlier: Request, usual: Question, context: Draft, *, guessing: bool
    ) -> "FollowUp":
        """Behind the earlier command, `m` and a bare 2040 are read as they would be there."""
        before = f"{earlier}? "
        message = Message(before + text)
        parses = message.framed("edit" if guessing else "follow_up", len(before), guessing=guessing)
        parse = next(iter(parses), Parse(Node("", []), 0))
        draft = Draft(message.text, context.now, parse.tree, anchor=context.anchor, is_timed=context.is_timed)
        return cls(earlier, usual, draft, parse)

    @property
    def is_framed(self) -> bool:
        return self.draft.tree.has("goes_on", "revises")

    @property
    def may_stand_alone(self) -> bool:
        """`what if it's 8 of 10` keeps the earlier question, and `at most 3y` is a bound."""
        tree = self.draft.tree
        return not self.is_framed and (tree.has("rest") or (tree.has("at_most") and not tree.has("QUERY")))

    @property
    def _is_more_evidence(self) -> bool:
        return isinstance(self.earlier.evidence, Update) and mentions(self.draft.tree, "ADDS", "RETEST")

    def _may_add_evidence(self, node: Node) -> bool:
        """`plus 2 in the last 5 years` doesn't take the place of the rest."""
        tree, is_counted = self.draft.tree, isinstance(self.earlier.evidence, Tally | History | Samples)
        return is_counted and mentions(tree, "ADDS") and not (tree.has(*_ASKING) or mentions(node, *_ASKING))

    def _revised(self, words: str) -> Tiers:
        """New evidence takes the place of one clause, or else stands beside them, or else replaces all."""
        yield self._for_a_clause(words)
        yield self._added(words)
        rivals = [] if self.draft.tree.has("revises") else [self._new_question(words)._replace(is_rival=True)]
        for opening in dict.fromkeys((self._label, "")) if self.is_framed else ():
            yield [self._asking_again(opening + words, may_drop=False), *rivals]

    def _of_an_amount(self, node: Node) -> Tiers:
        words, is_revision = self._typed(node), self.draft.tree.has("revises")
        is_named = node.has("named_figure")
        asked = self._asking(node)
        is_plain = not (side_of(node) or node.has("upcoming", "in_time", "MORE", "SURE"))
        told = substituted(self.told, node, self.draft.text, is_named=is_named) if is_plain else []
        figures = [Edit(clauses(evidence, self.asked), is_doubtful=len(told) > 1) for evidence in told]
        if isinstance(self.earlier.evidence, Price):  # A price in any form takes the place of the last.
            yield [Edit(f"convert {words}, {self.asked}")]
        if is_named and isinstance(self.earlier.evidence, Repeats) and mentions(node, "TRY"):
            yield self._asking(Node("new_amount", [Node("upcoming", []), *node.figures]))
        if is_named and self._is_more_evidence:
            more = Edit(
                clauses(self.told, f"likelihood ratio {self._typed(Node('', node.figures))}", self.asked)
            )
            yield [more, *figures] if node.has("RATIO") else self._added(words) + figures
        if is_named and not is_revision:
            yield self._pooled_too(node)
        if is_named:
            yield figures + [self._new_question(words)._replace(is_rival=True)] * (not is_revision)
            yield from self._of_the_rest(node, is_bare=True)
            return
        if node.has("at_most"):
            yield from (
                self._revised(words)
                if is_revision
                else [self._added(words)] * self.draft.tree.has("BUT", "WITH")
            )
            asked += self._added(words)
        if node.has("as_it_is") and (is_revision or node.has("BEEN")):
            yield figures
        if is_revision:
            yield figures + asked
        doubtful = _as_guesses(figures)
        if node.has("by_now") and figures:
            yield doubtful + asked
        # After `magnitude 8 earthquake, p(1y)`, a bare 9 is more like the 8 than the 1y.
        yield (
            doubtful * (self.draft.is_timed and not self.draft.anchor and are_all_bare(self.told, node))
            + asked
        )
        yield [] if asked and not side_of(node) else [self._new_question(words), *doubtful * (not asked)]
        yield from self._revised(words) if is_revision else ()

    def _of_the_rest(self, node: Node, *, is_bare: bool = False) -> Tiers:
        words = self._typed(node)
        if self._is_more_evidence:
            yield [edit._replace(is_doubtful=not mentions(node, "LIKELIHOOD")) for edit in self._added(words)]
        yield self._pooled_too(node) * (not self.draft.tree.has("revises"))
        if isinstance(self.earlier.evidence, Sum) and mentions(Node("", node.tokens[:1]), *_OPERATIONS):
            yield [Edit(clauses(self.told, words, self.asked), self._works_on)]
        if not self.draft.tree.has("revises"):
            yield self._for_a_clause(words) * isinstance(self.earlier.evidence, Update) + self._added(words)
            yield [self._new_question(words)]
        if not is_bare:
            yield [Edit(words, lambda new: bool(new.questions))]
        yield from self._revised(words)
        yield [Edit(words)] if self.is_framed and not is_bare and not self.asked else []
        yield [self._new_question(words)]
        if self.is_framed:
            figures = lone_figure_put(self.told, words)
            edits = (Edit(clauses(told, self.asked)) for told in figures)
            yield _as_guesses([*edits, self._asking_again(words)])

    def as_a_question(self) -> list[Edit]:
        """`none in 6 months?` could stand alone, but is put as a question."""
        nodes = self.draft.tree.all("rest") if self.draft.tree.has("QUERY") else []
        return [self._new_question(self._typed(node)) for node in nodes]

    def tiers(self) -> Tiers:
        for node in self.draft.tree.nodes:
            try:
                yield from self._tiers(node)
            except Misfit:
                yield from self._of_the_rest(node)

    def _tiers(self, node: Node) -> Tiers:
        context = self.draft.tree.first("context")
        match node.name:
            case "new_amount" if context and isinstance(self.earlier.evidence, Person):
                yield [self._asking_again(self._typed(Node("", [context, node])))]
                yield _as_guesses(edit for tier in self._of_an_amount(node) for edit in tier)
            case "new_amount":
                yield from self._of_an_amount(node)
            case "new_list" if not self.is_framed:
                yield from self._of_the_rest(node)
            case "new_list" | "removal" | "other_sex" | "unit_meant":
                yield reworded(self, node)
                yield from self._of_the_rest(node)
            case "swap" | "addition":
                yield reworded(self, node)
            case "news" if node.has("supposed_news") and not self.draft.tree.has("revises"):
                yield from self._of_the_rest(node)
            case "news":
                yield self._with_news(node)
            case "other_side" | "every_time":
                yield self._asking(node)
            case "new_measure" | "new_unit" | "touching":
                yield self._asking(node)
                yield [self._new_question(self._typed(node))]
            case "rest" if self._may_add_evidence(node):
                yield self._with_trials(node)
                yield from map(_as_guesses, self._of_the_rest(node))
            case "rest":
                yield from self._of_the_rest(node)

    def guesses(self) -> list[Edit]:
        """What to guess at, by skipping words, where no edit is sure."""
        for node in self.draft.tree.all("rest", "new_amount"):
            words = self._typed(node)
            edits = [self._new_question(words), self._added(words)[-1]]
            return [self._asking_again(words), *edits] if self.draft.tree.has("revises") else edits
        return []
