"""Stages that each depend on the one before, and the two branches of a condition."""

from itertools import pairwise

from bot.meaning.chances import Branches, Stages
from bot.meaning.questions import Holds, Question
from bot.reading.checks.asker import EITHER_OUTCOME, CheckAsker
from bot.reading.checks.lists import chances_in
from bot.reading.checks.words import agreements, content_words, labels_from, outcome_words, valence
from bot.reading.clauses import check_how_many
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import is_negated
from bot.reading.sides import are_failures, sided
from bot.reading.subjects import any_has, has_class, mentions, open_words, stems
from grammar.nodes import Node


def _stems(*nodes: Node) -> set[str]:
    """Of the words that tell one step from another, as even `runs` may."""
    whole = Node("", list(nodes))
    return stems(
        [*content_words(*nodes), *(word for word in whole.words("W", "ASKING") if has_class(word, "TRY"))]
    )


def _outcome(clause: Node) -> Node:
    return clause.without("condition", "otherwise")


class EndAsker(CheckAsker):
    """Asks for the chance of what the last clauses are about, in their words or in others."""

    def __init__(self, draft: Draft, earlier: list[Node], last: list[Node]) -> None:
        super().__init__(draft, *earlier, *last)
        self.earlier, self.last = [*map(_outcome, earlier)], [*map(_outcome, last)]

    def read_overall(self, clause: Node) -> list[Question]:
        if mentions(clause, "BELIEF"):
            raise Misfit  # `what should I believe now?` asks for an update.
        named = _stems(clause)
        if named <= _stems(*self.earlier) and named - _stems(*self.last) and not clause.has("ALL", "JOINT"):
            self.draft.insist(clause, "may be about an earlier step", 150)
        asked, own = content_words(clause), content_words(*self.last)
        votes = agreements(asked, own)
        is_opposite = votes == {False}
        if len(votes) != 1 and sided(asked) and are_failures(asked) != are_failures(own):
            is_opposite = self.draft.either(clause, EITHER_OUTCOME, True, False)
        if is_opposite and not self.last[1:]:
            self.draft.insist(clause, "may need the earlier stages too")
        gives_up = any_has(own, "GIVES_UP") and stems(asked).isdisjoint(stems(own))
        if (gives_up or any(node.has("NOT", "NO") for node in self.last)) and (
            asked or clause.has("not", "STAYS")
        ):
            self.draft.insist(clause, EITHER_OUTCOME)
        return [Holds(is_opposite != is_negated(clause))]


def _follows(stage: Node, earlier: Node) -> bool:
    """Whether its condition, if it names one, is the stage before."""
    condition = _stems(*stage.all("condition"))
    return not condition or bool(condition & _stems(_outcome(earlier)))


def _check_order(draft: Draft, stages: list[Node]) -> None:
    for earlier, later in pairwise(stages):
        condition = content_words(*later.all("condition"))
        is_a_second_case = (
            earlier.has("condition")
            and condition
            and not (_follows(later, earlier) and _stems(_outcome(later)))
        )
        if is_a_second_case:
            draft.insist(later, "may be another case rather than a later stage", 80)
        elif False in agreements(condition, content_words(_outcome(earlier))) or (
            valence(content_words(_outcome(earlier))) < 0 < valence(content_words(_outcome(later)))
        ):
            draft.insist(later, "may not depend on the stage before it")


def staged(draft: Draft) -> Family:
    tree, stages = draft.tree, draft.tree.all("stage")
    check_how_many(tree, len(stages))
    if any(mentions(stage, "EVIDENCE") and stage.has("odds_pair", "one_sided") for stage in stages):
        raise Misfit  # `then evidence that is 3:1` is an update.
    _check_order(draft, stages)
    if all(are_failures(content_words(stage)) for stage in stages) and not tree.has("ALL", "JOINT"):
        draft.doubt(None, "may be about failing at any stage rather than at every one")
    if any(node.tokens[1].type in ("BE", "WILL") for node in tree.all("condition") if node.tokens[1:]):
        raise Misfit  # `when is it 90%` is a question.
    if len({stage.has("bare") for stage in stages}) > 1:
        draft.doubt(None, "mixes percentages with plain numbers")
    are_events = any(
        open_words(stage.tokens) or stage.has("condition", "THEY", "I", "WE") for stage in stages[1:]
    )
    is_a_history = stages[0].has("WAS", "HAD") or open_words(stages[0].tokens)
    if is_a_history and not (
        are_events or tree.has("CHANCE", "MY_CHANCES", "P", "TOTAL", "JOINT", "how_many")
    ):
        draft.doubt(None, "may be a series of values rather than stages", 160)
    return Family(
        Stages(chances_in(draft, stages)), EndAsker(draft, stages[:-1], stages[-1:]), is_command=True
    )


def _is_of_the_other_case(draft: Draft, first: Node, if_so: Node, if_not: Node) -> bool:
    """After `30% rain`, the case that is named first may be `if dry`."""
    told, case = content_words(first), content_words(*if_so.all("condition"))
    votes, rival = agreements(case, told), content_words(*if_not.all("other_case"))
    is_other = votes == {False} or (not votes and bool(stems(rival) & stems(told) - stems(case)))
    if is_other or (told and not votes and not _follows(if_so, first)):
        return draft.either(
            if_so, "could be the case with the first chance, or the other", is_other, not is_other
        )
    return False


def branched(draft: Draft) -> Family:
    first, if_so, if_not = nodes = draft.tree.all("first_branch", "if_so", "if_not")
    if False in agreements(content_words(_outcome(if_so)), content_words(_outcome(if_not))):
        raise Misfit
    check_how_many(draft.tree, 1, 2)
    if all(node.has("P") for node in nodes) and not draft.tree.has("overall"):
        draft.doubt(None, "could ask for the chance of the second, or of the first given the second")
    chance, *cases = chances_in(draft, nodes)
    evidence = Branches(chance, *cases[:: -1 if _is_of_the_other_case(draft, *nodes) else 1])
    labels = labels_from(draft, outcome_words(first)[::-1])
    return Family(evidence, EndAsker(draft, [first], [if_so, if_not]), labels, is_command=True)
