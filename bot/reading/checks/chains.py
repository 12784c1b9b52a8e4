"""Independent events, stages, and the branches of a condition."""

from itertools import pairwise

from bot.meaning.chances import Among, Branches, Independent, Stages
from bot.meaning.evidence import Evidence
from bot.meaning.questions import Holds, Question
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, chances_in, content_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.pools import BARE_LIST
from bot.reading.questions import is_negated
from bot.reading.subjects import has_class, stems
from bot.reading.tallies import agreement, are_failures, sided
from bot.reading.values import check_how_many
from grammar.nodes import Node


class JointAsker(CheckAsker):
    def read_so_many_happen(self, clause: Node) -> list[Question]:
        """A `not` after the count turns the events round, and one before it the question."""
        size, parts = len(self.draft.tree.all("listed_chance")), [node.name for node in clause.nodes if node.name != "how_many"]
        is_turned = parts[-1] == "not"
        if is_turned and parts.count("not") > 1:
            raise Misfit
        if is_turned and clause.has("every_one"):
            self.draft.insist(clause, "could mean none of them or not all of them")
        for other in self.draft.tree.all("any_chance_of_it"):
            if self.is_opposite(other):
                raise Misfit
        of = Among(size, self.is_opposite(clause) != is_turned)
        return [self.so_many(clause.without("not") if is_turned else clause, of, size)]


def joint(draft: Draft) -> Family:
    tree, entries = draft.tree, draft.tree.all("listed_chance")
    check_how_many(tree, len(entries))
    if not tree.has("so_many_happen", "INDEPENDENT"):
        draft.doubt(None, BARE_LIST, 0 if tree.has("any_chance_of_it") or (tree.has("AND") and not tree.has("COMMA")) else 25)
    are_said = [any(has_class(word, "SAYS", "SOURCE") for word in entry.tokens) for entry in entries]
    # After a plain list, one more chance with a speaker is a claim.
    if tree.has("EXCLUSIVE") or (are_said[2:] and are_said[-1] and not any(are_said[:-1]) and entries[-1].has("I", "WE")):
        raise Misfit
    if all(entry.has("DATE", "YEAR") and not content_words(entry) for entry in entries[1:]):
        draft.insist(entries[-1], "may be a later deadline for the same event")
    is_command = not tree.has("context") and not content_words(tree)
    if not (is_command or tree.has("CHANCE", "MY_CHANCES", "P", "QUERY", "WHAT", "INDEPENDENT")):
        draft.doubt(None, ASKS_NOTHING, 40)
    return Family(Independent(chances_in(draft, entries)), JointAsker(draft, *entries), is_command=True)


def _stems(*nodes: Node) -> set[str]:
    return stems(content_words(*nodes))


def _outcome(clause: Node) -> Node:
    return clause.without("condition", "otherwise")


class EndAsker(CheckAsker):
    """Asks for the chance of what the last clauses are about, in their words or in others."""

    def __init__(self, draft: Draft, earlier: list[Node], last: list[Node]) -> None:
        super().__init__(draft, *earlier, *last)
        self.earlier, self.last = [*map(_outcome, earlier)], [*map(_outcome, last)]

    def read_overall(self, clause: Node) -> list[Question]:
        asked, own = content_words(clause), content_words(*self.last)
        if asked and stems(asked) <= _stems(*self.earlier) and not stems(asked) <= stems(own) and not clause.has("ALL", "JOINT"):
            self.draft.insist(clause, "may be about an earlier step", 150)
        votes = {agreement(word, other) for word in sided(asked) for other in sided(own)} - {None}
        is_opposite = votes == {False}
        if len(votes) != 1 and sided(asked) and are_failures(asked) != are_failures(own):
            is_opposite = self.draft.either(clause, "could be that outcome or its opposite", True, False)
        if any(node.has("NOT", "NO") for node in self.last) and (asked or clause.has("not")):
            self.draft.insist(clause, "could be that outcome or its opposite")
        return [Holds(is_opposite=True)] * (is_opposite != is_negated(clause))


def _follows(stage: Node, earlier: Node) -> bool:
    """Whether its condition, if it names one, is the stage before."""
    condition = _stems(*stage.all("condition"))
    return not condition or bool(condition & _stems(_outcome(earlier)))


def staged(draft: Draft) -> Family:
    stages = draft.tree.all("stage")
    check_how_many(draft.tree, len(stages))
    chances = chances_in(draft, stages)
    evidence: Evidence = Stages(chances)
    if all(stage.has("condition") for stage in stages[1:3]) and stages[2:]:
        if not all(_follows(later, earlier) for earlier, later in pairwise(stages[1:])) or (
            _stems(*stages[2].all("condition")) and not _stems(_outcome(stages[2]))
        ):
            draft.insist(stages[2], "may be another case rather than a later stage", 40)
    elif any(word.key in ("fail", "fails") or are_failures([word]) for word in content_words(*stages[1].all("condition"))):
        if not _follows(stages[1], stages[0]):
            draft.insist(stages[1], "may not depend on the stage before it")
    is_told = any(content_words(stage) or stage.has("CHANCE", "THEY", "I", "WE") for stage in stages[1:])
    if not draft.tree.has("overall", "CHANCE") and content_words(*stages) and not is_told:
        draft.doubt(None, "may be a series of values rather than stages", 60)
    return Family(evidence, EndAsker(draft, stages[:-1], stages[-1:]), is_command=True)


def branched(draft: Draft) -> Family:
    first, if_so, if_not = nodes = draft.tree.all("first_branch", "if_so", "if_not")
    chance, one, other = chances_in(draft, nodes)
    evidence = Branches(chance, one, other)
    told, case = content_words(first), content_words(*if_so.all("condition"))
    votes = {agreement(word, own) for word in sided(case) for own in sided(told)} - {None}
    rival = content_words(*if_not.all("other_case"))
    is_other = votes == {False} or (bool(stems(rival) & stems(told) - stems(case)) and not votes)
    if is_other or (told and not _follows(if_so, first) and not votes):
        options = (evidence, Branches(chance, other, one))[:: -1 if is_other else 1]
        evidence = draft.either(if_so, "could be the case with the first chance, or the other", *options)
    outcomes = [content_words(_outcome(node)) for node in (if_so, if_not)]
    if any(agreement(word, own) is False for word in outcomes[0] for own in outcomes[1]):
        raise Misfit
    return Family(evidence, EndAsker(draft, [first], [if_so, if_not]), is_command=True)
