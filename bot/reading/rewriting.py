"""The whole messages that a follow-up may stand for: edits of the earlier Request's command."""

import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

from bot.meaning.edits import still_in_total
from bot.meaning.evidence import PooledChances, Tally, clauses
from bot.meaning.questions import Question
from bot.meaning.request import Request
from bot.meaning.sums import Sum
from bot.reading.draft import Draft
from bot.reading.question_edits import edited
from bot.reading.sides import agreement
from bot.reading.subjects import mentions
from bot.reading.values import measured, number
from grammar.nodes import Figure, Node
from grammar.parsing import Message

_MOST_CLAUSES = 8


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


@dataclass
class Rewriter:
    earlier: Request
    #: What the earlier answer was to, if its message asked nothing.
    usual: Question
    draft: Draft

    @cached_property
    def told(self) -> str:
        return str(replace(self.earlier, questions=(), claim=None))

    @cached_property
    def asked(self) -> str:
        return clauses(*self.earlier.questions, self.earlier.claim)

    def _typed(self, node: Node) -> str:
        """With any filler after it, which may end a phrase such as `from now`."""
        later = (token.start for token in self.draft.tree.after(node))
        return self.draft.text[node.span[0] : next(later, None)].rstrip("?.! ")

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
            f"{self.told}? {words}{mark}", lambda new: new.evidence == evidence and bool(new.questions)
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
            is_one_change = new.evidence == self.earlier.evidence or new.claim == self.earlier.claim
            is_changed = is_one_change and new not in (self.earlier, unclaimed)
            return is_changed and new.questions == self.earlier.questions

        claimed = Edit(
            f"{unclaimed}? {words}", lambda new: fits(new) and bool(new.claim), is_blamed_last=True
        )
        return [Edit(f"{self.earlier}? {words}", fits, is_blamed_last=True), claimed]

    def _pooled_too(self, node: Node) -> list[Edit]:
        """After a pool, `Bob says 50%` may be one more forecast or a claim."""
        if not isinstance(self.earlier.evidence, PooledChances):
            return []
        words = self._typed(node)
        message = Message(words)
        is_theirs = message.unknown_words or mentions(node, "MARKET")
        if not (is_theirs and len(message.figures) == 1):
            return []
        longer = clauses(self.told, words[slice(*message.figures[0].span)], self.asked)
        return [Edit(longer, is_doubtful=True), *self._added(words)]

    def _tallied_on(self, tally: Tally, count: float, trials: float) -> str:
        longer = replace(tally, count=tally.count + count, trials=tally.trials + trials)
        return str(replace(self.earlier, evidence=longer))

    def _with_news(self, news: Node) -> list[Edit]:
        """More trials, of the outcome that was counted or its opposite."""
        tally, counted = self.earlier.evidence, (*self.earlier.labels, "success")[0]
        votes = {agreement(word, replace(word, key=counted)) for word in news.tokens} - {None}
        if not isinstance(tally, Tally) or len(votes) != 1:
            return []
        more = number(news) if news.figures else 1
        return [Edit(self._tallied_on(tally, more * bool(votes.pop()), more))]

    def _with_trials(self, node: Node) -> list[Edit]:
        """`then 2 of 5`"""
        tally = self.earlier.evidence
        if not (isinstance(tally, Tally) and mentions(node, "OF", "OUT_OF")):
            return []
        figures = Message(self._typed(node)).figures
        counts = [measured(figure).value for figure in figures if isinstance(figure.value, Figure)]
        return [Edit(self._tallied_on(tally, *counts), is_doubtful=True)] if len(counts) == 2 else []

    def _works_on(self, new: Request) -> bool:
        """Whether it is the earlier sum with one more step."""
        return isinstance(new.evidence, Sum) and new.evidence != self.earlier.evidence

    def _drops_a_part(self, new: Request) -> bool:
        """`what if it grew 6%` doesn't mean to lose the starting amount."""
        return type(new.evidence) is type(self.earlier.evidence) and not self._keeps_the_rest(new)

    def _keeps_the_rest(self, new: Request) -> bool:
        old = self.earlier.evidence
        if (
            isinstance(old, Sum)
            and isinstance(new.evidence, Sum)
            and type(old.result) is not type(new.evidence.result)
        ):
            return False
        return type(new.evidence) is type(old) and all(
            getattr(new.evidence, field.name) != field.default or getattr(old, field.name) == field.default
            for field in fields(old)
            if field.default is not MISSING
        )

    @property
    def _label(self) -> str:
        return self.told.removesuffix(str(replace(self.earlier, questions=(), claim=None, labels=())))

    def _for_a_clause(self, words: str) -> list[Edit]:
        """In the place of any one clause of the evidence."""
        parts = re.split(", | and ", self.told.removeprefix(self._label))
        kept = [parts[:at] + parts[at + 1 :] for at in range(len(parts))]
        return [
            Edit(f"{self._label}{clauses(*rest, self.asked)}? {words}", self._keeps_the_rest)
            for rest in (kept if 1 < len(parts) <= _MOST_CLAUSES else [])
        ]
