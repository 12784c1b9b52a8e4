"""Chances of one event by several deadlines."""

from bot.meaning.amounts import Amount
from bot.meaning.chances import Deadline, Deadlines, Stretches
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Question
from bot.reading import dates
from bot.reading.chances import complement, uncertain
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.lists import chances_in
from bot.reading.checks.words import content_words, labels_from
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import compared, is_negated, measures, or_in_that_period
from bot.reading.subjects import has_class, mentions, stems
from bot.reading.values import amount_of, measured
from grammar.nodes import Node

LASTING = ("LASTS", "SURVIVES", "STAYS", "STILL")


def length_in(draft: Draft, node: Node) -> Amount:
    """A bare number has the unit that the message last gave."""
    length = amount_of(draft, node)
    if length.unit:
        return length
    units = [word for word in draft.tree.words("TIME", "SPAN") if word.start <= node.span[0]]
    if not units:
        raise Misfit
    return Amount(length.value, measured(max(units, key=lambda word: word.start)).unit)


def due_in(draft: Draft, node: Node) -> Amount | Day:
    if node.has("date"):
        return dates.deadline(draft, node["date"].figures[0], node)
    return length_in(draft, node.first("length", "period") or node)


def is_of_lasting(draft: Draft, node: Node) -> bool:
    """`80% it survives a year` is a 20% chance of an event."""
    is_said = mentions(Node("", [word for word in node.tokens if word.type != "PAST"]), *LASTING)
    return is_said and draft.either(node, "may be the chance that nothing happens", True, False)


def chances_by(draft: Draft, nodes: list[Node], *, is_lasting: bool) -> list[float]:
    """In a series, an early deadline may have no chance at all."""
    chances = []
    for node, stated in zip(nodes, chances_in(draft, nodes), strict=True):
        chances.append(complement(stated) if is_lasting else stated)
        if chances[-1] or not nodes[1:]:
            uncertain(draft, node, stated, "which no steady hazard reaches")
    return chances


class DeadlineAsker(CheckAsker):
    gives_a_chance = False
    is_lasting = False

    def check(self, clause: Node) -> None:
        super().check(clause)
        if self.outcomes and clause.name == "due_question":
            words = content_words(clause)
            self.subject.require(
                word for word in words if not has_class(word, "IMPLIES", "BELIEVES", "FILLS_IN")
            )

    def read_stretches(self, clause: Node) -> list[Question]:
        return [] if self.draft.tree.has("due_question") else [Stretches()]

    def read_due_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self.variable)

    def _in_window(self, window: Node) -> Compare:
        if not window.has("IN"):
            return compared(self.draft, window, self.variable, "between")
        start, end = dates.period(self.draft, window.figures[0], future=True)
        if start <= self.draft.today:
            return Compare(self.variable, "≤", end)
        options = Compare(self.variable, "between", start, end), Compare(self.variable, "≤", start)
        return self.draft.either(window, "could mean in that time alone, or by then", *options)

    def read_due_question(self, clause: Node) -> list[Question]:
        if clause.has("not") and not clause.has("CHANCE", "P", "WILL", "QUERY"):
            raise Misfit
        if window := clause.first("due_window"):
            event = self._in_window(window)
        else:
            event = Compare(
                self.variable, ">" if clause.has("due_after") else "≤", due_in(self.draft, clause)
            )
        is_turned = (self.is_lasting or is_of_lasting(self.draft, clause)) and event.side == "≤"
        asked = or_in_that_period(self.draft, clause, self.variable, event)
        return [asked.negated() if is_turned != is_negated(clause) else asked]


def _check_one_event(draft: Draft, nodes: list[Node]) -> None:
    told = stems(content_words(nodes[0]))
    for node in nodes[1:]:
        if (own := content_words(node)) and told and not stems(own) & told:
            draft.insist(own[0], "may make that a chance of something else")
        if node.has("IN") and node.has("date") and not node.has("BY", "before", "THROUGH", "UNTIL"):
            draft.insist(node, "could be the chance in that time alone, or by then")
    if any(node["due"].tokens[0].key == "a" for node in nodes):
        raise Misfit  # `5% a year` is a hazard.
    is_a_share = nodes[0].has("OF") or mentions(Node("", nodes), "PROGRESS")
    if (is_a_share or mentions(draft.tree, "GROWS", "EARNS")) and not draft.tree.has(
        "CHANCE", "P", "stretches"
    ):
        draft.doubt(nodes[0], "may be a share or a change rather than a chance")


def deadlines(draft: Draft) -> Family:
    tree, nodes, quiet = draft.tree, draft.tree.all("due_chance"), only(draft.tree, "none_by")
    _check_one_event(draft, nodes)
    if tree.has("WAS", "HAD") and not tree.has("stretches", "due_question", "due_measure", "CHANCE", "QUERY"):
        draft.doubt_that_it_asks()
    asker, draft.is_timed = DeadlineAsker(draft, *nodes), True
    asker.is_lasting = is_of_lasting(draft, Node("", [*tree.all("context"), *nodes]))
    chances = chances_by(draft, nodes, is_lasting=asker.is_lasting)
    points = (
        draft.placed(Deadline(chance, due_in(draft, node)), node)
        for chance, node in zip(chances, nodes, strict=True)
    )
    evidence = Deadlines(tuple(points), due_in(draft, quiet) if quiet else None)
    labels = labels_from(draft, content_words(nodes[0]) * nodes[0].has("OF") * (not asker.is_lasting))
    return Family(evidence, asker, labels, is_command=True)
