"""Chances by several deadlines, and one chance whose time is running out."""

from bot.meaning.amounts import Amount
from bot.meaning.chances import Deadline, Deadlines, Decay, Stretches
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Holds, Question
from bot.reading import dates
from bot.reading.chances import uncertain, uncertain_chance
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, chances_in, comes_after, content_words, name_in, outcome_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import as_asked, compared, is_negated, measures
from bot.reading.subjects import has_class, stems
from bot.reading.values import amount_of, measured, number, only
from bot.units import PERCENT
from grammar.nodes import Node

_CERTAIN = "which no steady hazard reaches"


def _due(draft: Draft, node: Node) -> Amount | Day:
    if node.has("date"):
        return dates.deadline(draft, node["date"].figures[0], node)
    return amount_of(draft, node.first("length", "period") or node)


def _points(draft: Draft, nodes: list[Node]) -> tuple[Deadline, ...]:
    points = []
    for node, chance in zip(nodes, chances_in(draft, nodes), strict=True):
        if chance or not nodes[1:]:
            uncertain(draft, node, chance, _CERTAIN)
        points.append(draft.placed(Deadline(chance, _due(draft, node)), node))
    return tuple(points)


class DeadlineAsker(CheckAsker):
    gives_a_chance = False

    def check(self, clause: Node) -> None:
        super().check(clause)
        if self.outcomes and clause.name == "due_question":
            self.subject.require(word for word in content_words(clause) if not has_class(word, "IMPLIES", "BELIEVES", "FILLS_IN"))

    def read_stretches(self, clause: Node) -> list[Question]:
        return [] if self.draft.tree.has("due_question") else [Stretches()]

    def read_due_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self.variable)

    def read_due_question(self, clause: Node) -> list[Question]:
        window = clause.first("due_window")
        if window and window.has("IN"):
            start, end = dates.period(self.draft, window.figures[0], future=True)
            event = Compare(self.variable, "≤", end)
            if start > self.draft.today:
                options = Compare(self.variable, "between", start, end), Compare(self.variable, "≤", start)
                event = self.draft.either(window, "could mean in that time alone, or by then", *options)
        elif window:
            event = compared(self.draft, window, self.variable, "between")
        else:
            event = Compare(self.variable, ">" if clause.has("due_after") else "≤", _due(self.draft, clause))
        return [as_asked(event, clause)]


def deadlines(draft: Draft) -> Family:
    nodes, quiet = draft.tree.all("due_chance"), only(draft.tree, "none_by")
    told, draft.is_timed = stems(content_words(nodes[0])), True
    for node in nodes[1:]:
        if (own := outcome_words(node) or content_words(node)) and told and not stems(own) & told:
            draft.insist(own[0], "may make that a chance of something else")
    evidence = Deadlines(_points(draft, nodes), _due(draft, quiet) if quiet else None)
    is_command = draft.tree.has("stretches") or not content_words(*nodes) or draft.tree.has("CHANCE", "QUERY")
    if not is_command and not draft.tree.has("due_question", "due_measure"):
        draft.doubt(None, ASKS_NOTHING, 40)
    labels = name_in(outcome_words(nodes[0])) if nodes[0].has("OF") else []
    return Family(evidence, DeadlineAsker(draft, *nodes), labels, is_command=True)


class DecayAsker(CheckAsker):
    def read_what_now(self, clause: Node) -> list[Question]:
        return [Holds(is_opposite=True)] * is_negated(clause)


def _whole_and_part(node: Node) -> tuple[Amount, Amount]:
    part, whole = map(measured, node.figures)
    unit = whole.unit or measured(node.words("SPAN")[0]).unit
    return Amount(whole.value, unit), Amount(part.value, unit)


def decayed(draft: Draft) -> Family:
    node, elapsed = draft.tree["due_chance"], draft.tree["elapsed"]
    (stated,) = _points(draft, [node]) if node.has("due", "period") else [None]
    if share := elapsed.first("part_of_time"):
        whole, part = _whole_and_part(share)
        if stated and stated.due != whole:
            raise Misfit
        stated = stated or Deadline(uncertain_chance(draft, node, _CERTAIN), whole)
    elif elapsed.has("length"):
        part = amount_of(draft, elapsed["length"])
    else:
        part = Amount(0.5 if elapsed.has("HALFWAY") else number(elapsed), PERCENT)
    is_past = draft.tree.has("what_now") or (draft.tree.has("nothing_yet") and elapsed.has("AFTER", "HAVE", "SO_FAR", "STILL", "WITHOUT", "WITH"))
    before = comes_after(draft.tree, elapsed)
    is_asked_of = before is not None and before.name == "what_now"
    if elapsed.has("loosely_elapsed") and (is_asked_of or not is_past):
        raise Misfit
    assert stated
    evidence = Decay(stated, part, elapsed.has("time_left"))
    if isinstance(stated.due, Day) and part.unit == PERCENT and node.has("date") and not node.has("BY", "before"):
        draft.doubt(elapsed, "may not agree with today's date")
    return Family(evidence, DecayAsker(draft, node), is_command=True)
