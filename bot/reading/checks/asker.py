"""What the checks' questions share: which outcome they are of, and how many of it."""

from bot.meaning.amounts import Amount
from bot.meaning.questions import Compare, Variable
from bot.reading.checks.words import (
    agreements,
    content_words,
    outcome_words,
    predicates,
    runs_on_from,
    valence,
)
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker
from bot.reading.questions import EXACT_OR_LEAST, is_negated, side_of
from bot.reading.subjects import Subject, has_class, mentions, stems
from bot.reading.values import number
from grammar.nodes import Node, Token

EITHER_OUTCOME = "could be what has that chance, or its opposite"
#: The nodes that say how many are asked about.
COUNTS = ("hits", "plain_hits", "every_one", "in_a_row", "some_one", "none_at_all", "never_once")


class CheckAsker(Asker):
    gives_a_chance = True

    def __init__(self, draft: Draft, *evidence: Node) -> None:
        super().__init__(Subject(draft, *evidence, *draft.tree.all("heading", "tries_told")))
        self.told = content_words(self.subject.evidence)
        self.outcomes = [word for node in evidence for word in outcome_words(node)]

    def check(self, clause: Node) -> None:
        """With no punctuation between them, two questions are one that has been cut in two."""
        before = runs_on_from(self.draft.tree, clause)
        if before and self.reader(before) and not clause.has("P"):
            raise Misfit

    @property
    def is_hopeful(self) -> bool:
        """With no word to go by, small chances are risks and large ones are hopes."""
        return any(
            number(odds) > 0.5 for odds in self.subject.evidence.all("odds") if odds.has("PCT", "bare")
        )

    def _other_states(self, clause: Node) -> list[Token]:
        """After `each is down`, `both are up`."""
        own = [word for word in predicates(self.subject.evidence) if not has_class(word, "TRUE", "VALUE")]
        asked = [word for word in predicates(clause) if not self.subject.mentions(word)]
        return asked if own and stems(own).isdisjoint(stems(clause.tokens)) else []

    def is_opposite(self, clause: Node) -> bool:
        """Whether the question is of the opposite of what the evidence gives a chance of."""
        words = content_words(clause)
        if len(votes := agreements(words, self.told)) == 1:
            return (not votes.pop()) != clause.has("opposite")
        new = [word for word in words if not self.subject.mentions(word)]
        told, asked = valence(self.subject.evidence.tokens), -1 if mentions(clause, "FLOPS") else valence(new)
        if told and asked and not votes:
            return told != asked and self.draft.either(clause, EITHER_OUTCOME, True, False)
        is_strange = self.outcomes and new == words and not all(has_class(word, "SUCCEEDS") for word in new)
        if states := self._other_states(clause):
            return self.draft.either(states[0], EITHER_OUTCOME, True, False)
        if votes or asked < 0 or is_strange:
            likelier = asked < 0 and (bool(self.outcomes) or self.is_hopeful or mentions(clause, "FLOPS"))
            return self.draft.either(words[0] if words else clause, EITHER_OUTCOME, likelier, not likelier)
        return clause.has("opposite")

    def so_many(self, clause: Node, of: Variable, every: float | None = None) -> Compare:
        """The clause's count: at least one, where it names none."""
        counted = clause.first("hits", "plain_hits", "as_many")
        if clause.has("every_one", "in_a_row") and every is not None:
            event = Compare(of, "=", Amount(every))
        elif clause.has("none_at_all", "never_once"):
            event = Compare(of, "=", Amount(0))
        else:
            event = self._counted(counted, of, every) if counted else Compare(of, "≥", Amount(1))
        return self.draft.placed(event.negated() if is_negated(clause) else event, clause)

    def _counted(self, node: Node, of: Variable, every: float | None) -> Compare:
        limits, side = [Amount(number(limit)) for limit in node.all("limit")], side_of(node)
        count = limits[0].value
        if side in (">", "<") and count % 1 == 0.5:  # A bookmaker's line: over 2.5 goals.
            return Compare(of, "≥" if side == ">" else "≤", Amount(count // 1 + (side == ">")))
        if side or count in (0, every):
            return Compare(of, side or "=", *limits)
        if every is not None and count > every:
            raise Misfit
        options = (
            Compare(of, side, limits[0]) for side in ("≥=" if count == 1 or node.name == "as_many" else "=≥")
        )
        return self.draft.either(node, EXACT_OR_LEAST, *options)
