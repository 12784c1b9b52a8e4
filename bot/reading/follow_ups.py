"""The whole messages that a follow-up may stand for: edits of the earlier Request's command."""

import re
from collections.abc import Callable, Iterator
from dataclasses import MISSING, dataclass, fields, replace
from typing import NamedTuple

from bot.meaning.chances import Price
from bot.meaning.edits import still_in_total
from bot.meaning.evidence import PooledChances, Ratio, Samples, Series, Update, clauses
from bot.meaning.questions import Question
from bot.meaning.repeats import Repeats
from bot.meaning.request import Request
from bot.reading.checks.words import mentions
from bot.reading.draft import Draft, Misfit
from bot.reading.question_edits import edited
from bot.reading.questions import side_of
from bot.reading.substitution import are_all_bare, lone_figure_put, substituted, swapped_figures
from grammar.nodes import Node
from grammar.parsing import Message
from grammar.paths import Parse

_MOST_CLAUSES = 8
_LISTS: dict[type, str] = {Ratio: "ratio", Samples: "samples", Series: "trend", PooledChances: "pool"}


class Edit(NamedTuple):
    text: str
    #: Whether its reading is the kind of change that was meant.
    fits: Callable[[Request], bool] = bool
    #: Whether it puts the others in its tier in doubt, even if it is only a guess itself.
    is_rival: bool = False
    #: Whether it is only a guess, even with no rival.
    is_doubtful: bool = False
    #: An impossible new question fails here too, but its repair would keep the old one.
    is_blamed_last: bool = False


#: The first tier with an answer is what was meant. Several answers in it are a guess.
Tiers = Iterator[list[Edit]]


@dataclass
class FollowUp:
    earlier: Request
    #: What the earlier answer was to, if its message asked nothing.
    usual: Question
    draft: Draft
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
    def _told(self) -> str:
        return str(replace(self.earlier, questions=(), claim=None))

    @property
    def _asked(self) -> str:
        return clauses(*self.earlier.questions, self.earlier.claim)

    def _typed(self, node: Node) -> str:
        """With any filler after it, which may end a phrase such as `from now`."""
        start, end = node.span
        later = (token.start for token in self.draft.tree.tokens if token.start >= end)
        return self.draft.text[start : next(later, None)].rstrip("?.! ")

    def _asking(self, node: Node) -> list[Edit]:
        """The last question that takes the change stands for them all."""
        for question in reversed(self.earlier.questions or (self.usual,)):
            edits = edited(self.draft, node, question)
            if options := [still_in_total(self.earlier.evidence, question, new) for new in edits]:
                return [Edit(str(replace(self.earlier, questions=(new,), claim=None))) for new in options]
        return []

    def _new_question(self, words: str) -> Edit:
        """After `what if`, an amount is no question unless it is put as one."""
        tree, evidence = self.draft.tree, self.earlier.evidence
        is_put = tree.has("goes_on", "QUERY") or not tree.has("rest", "named_figure")
        mark = "?" * (is_put and (tree.has("upcoming", "in_time", "goes_on") or not tree.has("revises")))
        return Edit(
            f"{self._told}? {words}{mark}", lambda new: new.evidence == evidence and bool(new.questions)
        )

    def _asking_again(self, evidence: str, *, may_drop: bool = True) -> Edit:
        """Prose that asks nothing is never sure, so even the usual question is put."""
        questions = self.earlier.questions or (self.usual,)
        text = f"{evidence}? {clauses(*questions, self.earlier.claim)}"

        def fits(new: Request) -> bool:
            is_asked_again = (new.questions, new.claim) == (questions, self.earlier.claim)
            return is_asked_again and (may_drop or not self._drops_a_part(new))

        return Edit(text, fits)

    def _added(self, words: str) -> list[Edit]:
        """A claim, or one more clause of evidence."""
        unclaimed = replace(self.earlier, claim=None)

        def fits(new: Request) -> bool:
            return new.questions == self.earlier.questions and new not in (self.earlier, unclaimed)

        claimed = Edit(
            f"{unclaimed}? {words}", lambda new: fits(new) and bool(new.claim), is_blamed_last=True
        )
        return [Edit(f"{self.earlier}? {words}", fits, is_blamed_last=True), claimed]

    def _drops_a_part(self, new: Request) -> bool:
        """`what if it grew 6%` doesn't mean to lose the starting amount."""
        return type(new.evidence) is type(self.earlier.evidence) and not self._keeps_the_rest(new)

    def _keeps_the_rest(self, new: Request) -> bool:
        old = self.earlier.evidence
        return type(new.evidence) is type(old) and all(
            getattr(new.evidence, field.name) != field.default or getattr(old, field.name) == field.default
            for field in fields(old)
            if field.default is not MISSING
        )

    @property
    def _label(self) -> str:
        return self._told.removesuffix(str(replace(self.earlier, questions=(), claim=None, labels=())))

    def _for_a_clause(self, words: str) -> list[Edit]:
        """In the place of any one clause of the evidence."""
        parts = re.split(", | and ", self._told.removeprefix(self._label))
        kept = [parts[:at] + parts[at + 1 :] for at in range(len(parts))]
        return [
            Edit(f"{self._label}{clauses(*rest, self._asked)}? {words}", self._keeps_the_rest)
            for rest in (kept if 1 < len(parts) <= _MOST_CLAUSES else [])
        ]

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
        told = substituted(self._told, node, self.draft.text, is_named=is_named) if is_plain else []
        figures = [Edit(clauses(evidence, self._asked), is_doubtful=len(told) > 1) for evidence in told]
        if isinstance(self.earlier.evidence, Price):  # A price in any form takes the place of the last.
            yield [Edit(f"convert {words}, {self._asked}")]
        if is_named and isinstance(self.earlier.evidence, Repeats) and mentions(node, "TRY"):
            yield self._asking(Node("new_amount", [Node("upcoming", []), *node.figures]))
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
        if node.has("as_it_is") and is_revision:
            yield figures
        if is_revision:
            yield figures + asked
        doubtful = [edit._replace(is_doubtful=True) for edit in figures]
        # After `magnitude 8 earthquake, p(1y)`, a bare 9 is more like the 8 than the 1y.
        yield (
            doubtful * (self.draft.is_timed and not self.draft.anchor and are_all_bare(self._told, node))
            + asked
        )
        yield [] if asked and not side_of(node) else [self._new_question(words), *doubtful * (not asked)]
        yield from self._revised(words) if is_revision else ()

    def _of_the_rest(self, node: Node, *, is_bare: bool = False) -> Tiers:
        words = self._typed(node)
        if not self.draft.tree.has("revises"):
            yield self._for_a_clause(words) * isinstance(self.earlier.evidence, Update) + self._added(words)
            yield [self._new_question(words)]
        if not is_bare:
            yield [Edit(words, lambda new: bool(new.questions))]
        yield from self._revised(words)
        yield [Edit(words)] if self.is_framed and not is_bare and not self._asked else []
        yield [self._new_question(words)]
        if self.is_framed:
            figures = lone_figure_put(self._told, words)
            doubtful = (Edit(clauses(told, self._asked), is_doubtful=True) for told in figures)
            yield [*doubtful, self._asking_again(words)]

    def _with_list(self, listed: Node) -> list[Edit]:
        keyword = _LISTS.get(type(self.earlier.evidence)) if self.is_framed else None
        return [Edit(f"{keyword} {self._typed(listed)}? {self._asked}")] if keyword else []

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
        match node.name:
            case "new_amount":
                yield from self._of_an_amount(node)
            case "new_list":
                yield self._with_list(node["new_values"])
                yield from self._of_the_rest(node)
            case "swap":
                yield [*map(Edit, swapped_figures(str(self.earlier), node, self.draft.text))]
            case "addition":
                kind = type(self.earlier.evidence)
                text = clauses(self._told, self._typed(node["new_figure"]), self._asked)
                yield [
                    Edit(
                        text, lambda new: type(new.evidence) is kind and new.evidence != self.earlier.evidence
                    )
                ]
            case "other_side" | "every_time":
                yield self._asking(node)
            case "new_measure" | "new_unit":
                yield self._asking(node)
                yield [self._new_question(self._typed(node))]
            case "rest":
                yield from self._of_the_rest(node)

    def guesses(self) -> list[Edit]:
        """What to guess at, by skipping words, where no edit is sure."""
        for node in self.draft.tree.all("rest", "new_amount"):
            words = self._typed(node)
            edits = [self._new_question(words), self._added(words)[-1]]
            return [self._asking_again(words), *edits] if self.draft.tree.has("revises") else edits
        return []
