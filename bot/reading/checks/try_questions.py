"""Questions about a known chance that is tried again and again."""

import math
from itertools import pairwise

from bot.meaning.amounts import LIKELY_YEARS, Amount
from bot.meaning.questions import Compare, Mean, Question
from bot.meaning.repeats import BestOf, Tries, TriesFor, TriesNeeded
from bot.reading.checks.asker import COUNTS, EITHER_OUTCOME, CheckAsker
from bot.reading.checks.words import content_words, runs_on_from, states_in, valence
from bot.reading.clauses import only
from bot.reading.draft import Misfit
from bot.reading.questions import as_asked, is_negated, measures, side_of
from bot.reading.sides import are_failures, sided
from bot.reading.subjects import any_has, mentions, stems
from bot.reading.values import amount_of, measured, number
from bot.units import factor
from grammar.nodes import Node

#: `in 20 tries` asks for at least one, but `on 20 tries` may ask for all.
_SOMETIME = ("IN", "WITHIN", "AFTER", "OVER", "BY", "EVER", "not")


def people_in(node: Node) -> set[str]:
    """`you` may be anyone."""
    return {
        "we" if word.type != "THEY" else "they"
        for word in node.words("I", "WE", "THEY")
        if word.key[0] not in "yum"
    }


class TryAsker(CheckAsker):
    variable = TriesNeeded()

    @property
    def _told_tries(self) -> Node | None:
        return only(self.draft.tree, "tries_told")

    def check(self, clause: Node) -> None:
        super().check(clause)
        told = self._told_tries
        if told and not told.has("GIVEN") and runs_on_from(self.draft.tree, told) is clause:
            raise Misfit
        if told and (told.has("SO_FAR") or (clause.has("NEXT") and not told.has("NEXT"))):
            self.draft.insist(told, "may be past tries, which change nothing")

    def _periods(self, length: Amount) -> float:
        period = self.subject.evidence.first("period")
        each = amount_of(self.draft, period) if period else None
        scale = factor(length.unit, each.unit) if each else None
        if not (each and scale and each.value > 0) or length.value * scale / each.value % 1:
            raise Misfit
        return length.value * scale / each.value

    def _tries(self, clause: Node) -> float:
        """The clause's own number of tries, or else the message's."""
        nodes = Node("", [clause, *self.draft.tree.all("tries_told")]).all("tries")
        amounts = {amount_of(self.draft, node) for node in nodes}
        if len(amounts) != 1:
            raise Misfit
        tries = amounts.pop()
        if (
            tries.value in LIKELY_YEARS
            and nodes[0].tokens[-1].type == "N"
            and nodes[0].tokens[-1].value.is_plain
        ):
            self.draft.doubt(nodes[0], "may be a year")
        return self._periods(tries) if tries.unit.is_time else tries.value

    def usual(self) -> list[Question]:
        return [Compare(Tries(self._tries(Node("", []))), "≥", Amount(1))] if self._told_tries else []

    def _whole_runs(self, clause: Node, of: Tries) -> list[Compare]:
        """`alive after 50` and `up after 100` tell how they all went. The likeliest meaning is first."""
        none, every = (Compare(of, "=", Amount(count)) for count in (0, of.trials))
        some, half = Compare(of, "≥", Amount(1)), of.trials / 2
        if mentions(clause, "UNEVENTFUL") and self.is_hopeful and not clause.has("hits", "every_one"):
            return [every, none]
        states = [word for word in states_in(clause) if not self.subject.mentions(word)]
        meanings = {
            "AHEAD_OVERALL": [Compare(of, ">", Amount(half // 1))],
            "BEHIND_OVERALL": [Compare(of, "<", Amount(math.ceil(half)))],
            "TIED_OVERALL": [Compare(of, "=", Amount(half // 1))],
            "UNSCATHED": [every, none] if self.is_hopeful or mentions(clause, "WINS") else [none, every],
            "EMPTY_HANDED": [none],
            "UNEVENTFUL": [none],
        }
        found = next((events for name, events in meanings.items() if any_has(states, name)), [])
        is_safe = valence(self.subject.evidence.tokens) < 0 < valence(content_words(clause))
        found = found or [none] * (clause.has("STILL") or is_safe)
        return [*found, some] if found and not clause.has(*COUNTS) else []

    def read_try_chance(self, clause: Node) -> list[Question]:
        if self.draft.tree.has("best_of") and not clause.has("tries", *COUNTS):
            return []
        is_only_a_request = not (clause.has("tries", *COUNTS, "not") or content_words(clause))
        if is_only_a_request and Node("", self.draft.tree.all("try_chance")).has(*COUNTS):
            return []  # `none in 18, how likely was that?`
        tries, counted = self._tries(clause), clause.without("tries")
        if clause.has("comes_through"):
            if valence(self.subject.evidence.tokens) >= 0:
                raise Misfit
            return [as_asked(Compare(Tries(tries), "=", Amount(0)), clause)]
        if states := self._whole_runs(counted, Tries(tries)):
            options = (as_asked(event, clause) for event in states)
            return [self.draft.either(clause, "doesn't say how many of the tries it asks about", *options)]
        event = self.so_many(counted, Tries(tries, self.is_opposite(clause)), tries)
        if clause.has("tries") and not clause.has(*COUNTS, *_SOMETIME):
            every = Compare(event.of, "=", Amount(tries))
            event = self.draft.either(clause, "could mean at least once or every time", event, every)
        return [event]

    def read_takes_tries(self, clause: Node) -> list[Question]:
        if self._told_tries or self.is_opposite(clause):
            raise Misfit
        return [as_asked(Compare(TriesNeeded(), side_of(clause) or "=", Amount(number(clause))), clause)]

    def _is_lost(self, asked: Node) -> bool:
        own, others = people_in(self.subject.evidence), people_in(asked)
        own = own or people_in(Node("", self.draft.tree.all("series_score"))) & {"we"}
        if (own and others and (own.isdisjoint(others) or others == {"they"} < own)) or mentions(
            asked, "RIVAL", "SEEDED", "OTHER"
        ):
            return self.draft.either(asked, EITHER_OUTCOME, True, False)
        words = content_words(asked)
        return are_failures(words) if sided(words) and not sided(self.told) else self.is_opposite(asked)

    def read_best_of(self, clause: Node) -> list[Question]:
        tree, named = self.draft.tree, clause.words("NAMED_SERIES")
        games = float(named[0].key[2:]) if named else abs(number(clause))  # best-of-7
        games = 2 * games - 1 if clause.has("RACE_TO") else games
        asked = Node("", [clause, *tree.all("try_chance")])
        return [self.draft.placed(BestOf(games, self._is_lost(asked) != is_negated(asked)), clause)]

    def read_tries_needed(self, clause: Node) -> list[Question]:
        level = only(Node("", [clause, *self.draft.tree.all("wanted_level")]), "sure_level")
        if self._told_tries and not (level or clause.has("UNTIL", "BEFORE")):
            return self.read_try_measure(clause)
        is_for_one = all(measured(word).value == 1 for word in clause.words("REPEATS"))
        if self._told_tries or self.is_opposite(clause) or not is_for_one:
            raise Misfit
        if level:
            return [
                self.draft.placed(
                    TriesFor(level=0.5 if level.has("EVENS", "COIN_FLIP") else number(level)), level
                )
            ]
        if clause.has("CHANCE", "SURE", "LIKELY"):
            self.draft.insist(clause, "doesn't say how sure you want to be")
        return measures(self.draft, clause, TriesNeeded())

    def read_try_measure(self, clause: Node) -> list[Question]:
        if mentions(clause, "NEEDS"):
            raise Misfit  # `how many do I need for 2?` names no tries.
        counted = [word for lead, word in pairwise(clause.tokens) if lead.type == "HOW_MANY"]
        are_tries = any_has(counted, "TRY") or stems(counted) & stems(self.subject.evidence.words("try_word"))
        if are_tries and clause.has("FOR"):
            cause = "asks how many tries several successes take, but I count only to the first"
            raise self.draft.fault(clause, cause)
        of = Tries(self._tries(clause), self.is_opposite(clause))
        is_expected = mentions(clause, "EXPECTS") and not clause.has("interval", "quantile")
        return [Mean(of)] if is_expected else measures(self.draft, clause, of)
