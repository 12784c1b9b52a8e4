"""A chance by a deadline, some of whose time has passed."""

from bot.meaning.amounts import Amount
from bot.meaning.chances import Deadline, Decay
from bot.meaning.days import Day
from bot.meaning.questions import Chance, Compare, Events, Holds, Question
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.deadlines import chances_by, due_in, is_of_lasting, length_in
from bot.reading.checks.words import runs_on_from
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import is_negated
from bot.reading.subjects import mentions
from bot.reading.values import measured, number
from bot.units import NO_UNIT, PERCENT
from grammar.nodes import Node


class DecayAsker(CheckAsker):
    is_lasting = False

    def usual(self) -> list[Question]:
        return [Holds(is_opposite=True)] * self.is_lasting

    def read_what_now(self, clause: Node) -> list[Question]:
        event: Chance = Holds()
        if sooner := clause.first("sooner"):
            event = Compare(Events(due_in(self.draft, sooner)), "≥", Amount(1))
        return [event.negated() if is_negated(clause) != self.is_lasting else event]


def _check_past(draft: Draft, elapsed: Node) -> None:
    """`none in 5y?` and `chance it comes after 3 months` are questions."""
    tree, before = draft.tree, runs_on_from(draft.tree, elapsed)
    is_told = tree.has("nothing_yet") and elapsed.has("AFTER", "HAVE", "SO_FAR", "STILL", "WITHOUT", "WITH")
    if (before and before.name == "what_now" and before.tokens[-1].type != "NOW") or not (
        is_told or tree.has("what_now")
    ):
        raise Misfit


def _whole_and_part(draft: Draft, node: Node, elapsed: Node) -> tuple[Amount | Day, Amount]:
    due = due_in(draft, node) if node.has("due", "period") else None
    if share := elapsed.first("part_of_time"):
        part, whole = map(measured, share.figures)
        unit = whole.unit or part.unit or measured(share.words("SPAN")[0]).unit
        if part.unit not in (unit, NO_UNIT):
            raise Misfit
        if due not in (None, Amount(whole.value, unit)):
            raise Misfit
        return Amount(whole.value, unit), Amount(part.value, unit)
    assert due
    if elapsed.has("length"):
        return due, length_in(draft, elapsed["length"])
    return due, Amount(0.5 if elapsed.has("HALFWAY") else number(elapsed), PERCENT)


def decayed(draft: Draft) -> Family:
    node, elapsed = draft.tree["due_chance"], draft.tree["elapsed"]
    if elapsed.has("loosely_elapsed"):
        _check_past(draft, elapsed)
    if elapsed.has("INTO_IT") and elapsed.has("PCT") and mentions(elapsed, "NEXT", "JUST_NEXT"):
        raise Misfit  # `20% in the next week` is another deadline.
    if elapsed.has("ANOTHER"):
        draft.insist(elapsed, "may come on top of time that had gone before")
    asker = DecayAsker(draft, node)
    asker.is_lasting = is_of_lasting(draft, node)
    (chance,) = chances_by(draft, [node], is_lasting=asker.is_lasting)
    due, part = _whole_and_part(draft, node, elapsed)
    if isinstance(due, Day) and not node.has("BY", "before"):
        draft.insist(elapsed, "may not agree with today's date")
    stated = draft.placed(Deadline(chance, due), node)
    return Family(Decay(stated, part, elapsed.has("time_left")), asker, is_command=True)
