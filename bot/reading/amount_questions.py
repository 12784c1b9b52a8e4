"""Questions about any amount."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Question, Variable
from bot.reading.draft import Misfit
from bot.reading.family import Asker
from bot.reading.questions import by_then, compared, measures, side_of
from bot.reading.subjects import Subject, any_has, has_class, mentions
from bot.units import factor
from grammar.nodes import Node
from grammar.vocabulary import classes_of

_VERBS = ("measure", "pronoun", "about", "GETS", "BE", "WILL", "HAVE", "STAYS", "EXPECT")


class AmountAsker(Asker):
    def __init__(self, subject: Subject, typical: Amount | Day | None) -> None:
        """`typical` is an amount of the kind asked about, if the evidence has one."""
        super().__init__(subject)
        self.draft.anchor = typical if isinstance(typical, Amount) else None
        self.kind = typical.unit.kind if isinstance(typical, Amount) else "time" if typical else ""
        self.draft.is_timed = self.kind in ("time", "m")

    def of(self, clause: Node) -> Variable:
        return self.variable

    def check(self, clause: Node) -> None:
        """A price is no answer to `how long?`, and a delay none to what something takes."""
        super().check(clause)
        is_a_count_as_length = self.kind == "count" and clause.has("HOW_LONG") and clause.has("BE")
        if self.kind not in ("", "m") and not is_a_count_as_length:
            asking = ("measure", "about", "HOW_LONG", "VALUE", *["HOW_BIG"] * (not clause.has("INTERVAL")))
            for word in clause.words(*asking):
                if self.kind not in classes_of(word.key).get("MEASURES", {self.kind}):
                    self.subject.require([word])
        self.subject.require(clause.words("measure") if self.subject.evidence.has("other_verb") else [])
        self.subject.require(word for word in clause.words("W") if has_class(word, "LOSES", "FALLS"))
        self.subject.require([] if self.draft.is_timed else clause.words("dated", "done"))

    def is_low(self, limit: Amount | Day) -> bool:
        anchor = self.draft.anchor
        if anchor is None or isinstance(limit, Day):
            return False
        return limit.value * ((limit.unit and factor(limit.unit, anchor.unit)) or 1) < anchor.value

    def one_side(self, clause: Node, event: Compare, *, is_open: bool) -> list[Question]:
        """A bare amount is a least one, but as a target it may be one to stay under."""
        if not is_open:
            return [self.draft.usually(event, event.negated())]
        sides = (event, event.negated())[:: -1 if self.is_low(event.limit) else 1]
        return [self.draft.either(clause["limit"], "could mean at least that or at most that", *sides)]

    def read_compares(self, clause: Node) -> list[Question]:
        event = compared(self.draft, clause, self.of(clause), "≥")
        is_past_the_bound = (
            event.side in ">≥" and not self.is_low(event.limit) and event.limit != self.draft.anchor
        )
        if (
            is_past_the_bound
            and self.subject.evidence.has("upper")
            and self.subject.evidence.has("BE", "head")
        ):
            self.draft.doubt(clause, "is past what I took for the most that it can be")
        is_relative = clause.has("BETTER", "WORSE") or (
            clause.has("FASTER", "SLOWER") and not self.draft.is_timed
        )
        if is_relative:
            sides = (event, event.negated())[:: 1 if clause.has("BETTER", "WORSE") else -1]
            return [self.draft.either(clause, "could mean above that or below it", *sides)]
        if mentions(clause, "OR_BETTER") and not self.draft.tree.has("dice"):
            sides = (replace(event, side="≤"), event)[:: 1 if self.is_low(event.limit) else -1]
            return [self.draft.either(clause, "could mean above that or below it", *sides)]
        if clause.has("PASSES") and self.is_low(event.limit) and any_has(clause.words("PASSES"), "BESTS"):
            return self.one_side(clause, event, is_open=True)
        if side_of(clause):
            return [event]
        if event.limit == Amount(0):  # `chance of none` is no chance of at least 0.
            raise Misfit
        is_a_target = clause.has("reaches", "multiple", "BEATS")
        return self.one_side(
            clause, event, is_open=self.is_low(event.limit) if is_a_target else clause.has(*_VERBS)
        )

    def read_goes_on(self, clause: Node) -> list[Question]:
        if not self.draft.is_timed:
            raise Misfit
        return [compared(self.draft, clause, self.of(clause), ">")]

    def read_comes(self, clause: Node) -> list[Question]:
        if not self.draft.is_timed:
            raise Misfit
        return [by_then(self.draft, clause, self.of(clause))]

    def read_amount_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self.of(clause))
