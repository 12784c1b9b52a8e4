"""The built-in classes of events and of trials."""

from bot.meaning.amounts import tidy
from bot.meaning.classes import Earthquake, Launch, PollLead, Recession
from bot.meaning.evidence import Evidence
from bot.meaning.questions import Next, Question
from bot.reading.classes import ONLY_THE_US
from bot.reading.draft import Draft, Misfit
from bot.reading.event_questions import EventAsker
from bot.reading.family import Family
from bot.reading.questions import is_negated, side_of
from bot.reading.subjects import Subject, has_class, open_words
from bot.reading.tallies import Trials
from bot.reading.trial_questions import TrialAsker
from bot.reading.values import number
from grammar.nodes import Node, Token


def _check_unqualified(draft: Draft) -> None:
    """`California, magnitude 8 earthquake` is no question about the whole world."""
    if draft.tree.has("label"):
        raise Misfit
    if context := draft.tree.first("context"):
        draft.doubt(context, "may narrow it down, but the base rate is for the whole class", 30)


class KnownEventAsker(EventAsker):
    def check(self, clause: Node) -> None:
        self.subject.require(clause.words("again", "unnamed", "fails_too", "outlives"))
        # One somewhere on Earth is no earthquake for us.
        if self.draft.tree.has("earthquake") and not clause.has("EXPECT"):
            self.draft.strangers += clause.words("I", "nearby")

    def read_so_many_events(self, clause: Node) -> list[Question]:
        return super().read_so_many_events(clause.without("earthquake"))


def class_events(draft: Draft) -> Family:
    (node,) = draft.tree.all("earthquake", "recession")
    _check_unqualified(draft)
    if side_of(node) in ("<", "≤"):
        raise Misfit
    if node.name == "recession" and not node.has("UNITED_STATES"):
        draft.doubt(node, ONLY_THE_US, 20)
    if (
        node.name == "earthquake"
        and not node.has("MAGNITUDE", "LETTER_M")
        and "." not in node["magnitude"].tokens[0].key
    ):
        raise Misfit  # `8 earthquakes` is a count.
    evidence: Evidence = Earthquake(number(node["magnitude"])) if node.has("magnitude") else Recession()
    draft.is_timed = True
    return Family(draft.placed(evidence, node), KnownEventAsker(Subject(draft, node)))


class KnownTrialAsker(TrialAsker):
    def __init__(self, subject: Subject, node: Node) -> None:
        self.is_a_race = node.name == "poll_lead"
        won, tried = (
            Token("W", None, key, 0, 0, 0)
            for key in (("wins", "races") if self.is_a_race else ("succeeds", "launches"))
        )
        super().__init__(subject, Trials(0, 0, [won], tried=[tried]))

    def check(self, clause: Node) -> None:
        super().check(clause)
        # A rocket that lands, or doesn't explode, is another matter.
        results = [
            word for word in clause.words("result") if not has_class(word, "COMES_OFF", "FALLS_THROUGH")
        ]
        self.subject.require(open_words(results))

    def read_trial_measure(self, clause: Node) -> list[Question]:
        if clause.has("vague") and clause.has("result"):
            raise Misfit  # `the base rate that it works` is a chance.
        return super().read_trial_measure(clause)

    def read_result_of_it(self, clause: Node) -> list[Question]:
        (result,) = clause.words("COMES_OFF", "FALLS_THROUGH")
        if has_class(result, "OF_A_RACE") != self.is_a_race:
            self.draft.strangers.append(result)
        event = Next(clause.has("FALLS_THROUGH") != is_negated(clause))
        return [self.draft.usually(event, event.negated())]


def class_trials(draft: Draft) -> Family:
    (node,) = draft.tree.all("poll_lead", "launch")
    _check_unqualified(draft)
    evidence: Evidence = Launch(node.has("FIRST", "MAIDEN") or not node.has("LAUNCH", "FLIGHT"))
    if node.name == "poll_lead":
        evidence = PollLead(tidy(number(node["lead"]) * (100 if node.has("PCT") else 1)))
    elif not node.has("ORBITAL", "FIRST", "MAIDEN") and len(draft.tree.nodes) == 1:
        draft.doubt_that_it_asks(part=node)
    return Family(draft.placed(evidence, node), KnownTrialAsker(Subject(draft, node), node))
