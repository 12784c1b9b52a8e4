"""A known chance, tried again and again."""

from bot.meaning.amounts import LIKELY_YEARS, Amount, tidy
from bot.meaning.questions import Compare, Mean, Question
from bot.meaning.repeats import BestOf, Repeats, Tries, TriesFor, TriesNeeded
from bot.reading.chances import uncertain_chance
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, comes_after, content_words, name_in, outcome_words
from bot.reading.checks.shapes import USUAL_FACES
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import is_negated, measures
from bot.reading.subjects import label_of
from bot.reading.tallies import are_failures, sided
from bot.reading.values import amount_of, measured, number, only
from bot.units import factor
from grammar.nodes import Node
from grammar.vocabulary import is_plural

_QUESTIONS = ("try_chance", "best_of", "tries_needed", "try_measure")


class RepeatAsker(CheckAsker):
    variable = TriesNeeded()

    def _tries(self, clause: Node) -> float:
        """The clause's own number of tries, or else the message's."""
        told = only(self.draft.tree, "tries_told")
        node = clause.first("tries") or (told and told["tries"])
        if not node:
            raise Misfit
        tries, period = amount_of(self.draft, node), self.subject.evidence.first("period")
        if told and clause.has("tries") and amount_of(self.draft, told["tries"]) != tries:
            raise Misfit
        if not tries.unit.is_time:
            if tries.value in LIKELY_YEARS and node.tokens[-1].type == "N":
                self.draft.doubt(node, "may be a year")
            return tries.value
        each = amount_of(self.draft, period) if period else None
        scale = factor(tries.unit, each.unit) if each else None
        if not (each and scale) or tries.value * scale / each.value % 1:
            raise Misfit
        return tries.value * scale / each.value

    def check(self, clause: Node) -> None:
        super().check(clause)
        told = self.draft.tree.first("tries_told")
        if told and not told.has("GIVEN") and comes_after(self.draft.tree, told) is clause and clause.tokens[-1].type != "QUERY":
            raise Misfit

    def usual(self) -> list[Question]:
        if not self.draft.tree.has("tries_told"):
            raise Misfit
        return [Compare(Tries(self._tries(Node("", []))), "≥", Amount(1))]

    def read_try_chance(self, clause: Node) -> list[Question]:
        is_counted = clause.has("tries", "hits", "plain_hits", "every_one", "some_one", "none_at_all")
        if self.draft.tree.has("best_of") and not is_counted:
            return []
        tries, counted = self._tries(clause), clause.without("tries")
        event = self.so_many(counted, Tries(tries, self.is_opposite(counted)), tries)
        if not is_counted or not counted.has("hits", "plain_hits", "every_one", "in_a_row", "some_one", "none_at_all", "never_once"):
            if not (clause.has("IN", "WITHIN", "AFTER", "OVER", "BY", "EVER", "not") or not clause.has("tries")):
                every = Compare(event.of, "=", Amount(tries))
                return [self.draft.either(clause, "could mean at least once or every time", event, every)]
        return [event]

    def read_best_of(self, clause: Node) -> list[Question]:
        named, score = clause.words("NAMED_SERIES"), only(self.draft.tree, "series_score")
        games = float(named[0].key[2:]) if named else number(clause)
        won, lost = (measured(token).value for token in score.figures) if score else (0, 0)
        if score and score.has("LEADS", "TRAILS"):
            won, lost = sorted((won, lost), reverse=score.has("LEADS"))
        elif score and won != lost and not score.has("FROM"):
            raise Misfit
        asked = Node("", [clause, *self.draft.tree.all("try_chance")])
        words = content_words(asked)
        is_lost = are_failures(words) if not sided(self.told) and sided(words) else self.is_opposite(asked)
        is_opposite = is_lost != is_negated(asked)
        series = BestOf(2 * games - 1 if clause.has("RACE_TO") else games, won, lost, is_opposite)
        return [self.draft.placed(series, clause)]

    def read_tries_needed(self, clause: Node) -> list[Question]:
        if self.draft.tree.has("tries_told") and not clause.has("sure_level", "UNTIL", "BEFORE"):
            return self.read_try_measure(clause)
        if self.draft.tree.has("tries_told") or self.is_opposite(clause) or any(measured(word).value != 1 for word in clause.words("REPEATS")):
            raise Misfit
        if level := clause.first("sure_level") or only(self.draft.tree, "sure_level"):
            return [self.draft.placed(TriesFor(level=0.5 if level.has("EVENS") else number(level)), level)]
        return measures(self.draft, clause, TriesNeeded())

    def read_try_measure(self, clause: Node) -> list[Question]:
        of = Tries(self._tries(clause), self.is_opposite(clause.without("tries")))
        is_expected = any(word.key.startswith("expect") for word in clause.tokens)
        asked = measures(self.draft, clause, of)
        return [Mean(of)] if is_expected and not clause.has("interval", "quantile") else asked


def _trial(node: Node) -> str:
    """The user's word for one try."""
    words = [word for word in node.words("try_word") if not is_plural(word.key)]
    return next(iter(label_of(words)), "flip" if node.has("COIN") else "roll" if node.has("DIE", "NAMED_DIE") else "try")


def _chance(draft: Draft, node: Node) -> float:
    """A coin's or a die's, where none is stated."""
    if node.has("odds", "COIN"):
        if draft.tree.has("face"):
            raise Misfit
        return uncertain_chance(draft, node, "however often it is tried") if node.has("odds") else 0.5
    faces = float(node.words("NAMED_DIE")[0].key[1:]) if node.has("NAMED_DIE") else USUAL_FACES
    if not draft.tree.has("face") or not 1 <= number(draft.tree["face"]) <= faces:
        raise Misfit
    return tidy(1 / faces)


def repeats(draft: Draft) -> Family:
    tree, node = draft.tree, draft.tree["each_try"]
    if tree.has("tries_told" if tree.has("best_of") else "series_score"):
        raise Misfit
    # `0.5 typos per page` is an average.
    is_counted = node.has("bare") and not node.has("CHANCE", "P") and any(is_plural(word.key) for word in outcome_words(node)[:1])
    if is_counted or (tree.has("wanted_level") and not tree.has("tries_needed")):
        raise Misfit
    is_each = node.has("PER", "EACH", "ALWAYS", "COIN", "P", "DIE", "NAMED_DIE") or (node.has("try_word") and not node.has("OF"))
    if not tree.has(*_QUESTIONS):
        draft.doubt(None, "doesn't say how many of the tries it asks about", 20 if is_each else 150)
    elif not (is_each or tree.has("CHANCE", "MY_CHANCES", "P", "QUERY", "HOW_MANY", "best_of")):
        draft.doubt(None, ASKS_NOTHING, 150)
    chance = _chance(draft, node)
    asker = RepeatAsker(draft, node)
    if node.has("COIN") and not node.has("odds"):
        asker.told = content_words(*tree.all(*_QUESTIONS))
    labels = [*label_of(sided(content_words(node))[:1])] or name_in(outcome_words(node) * node.has("CHANCE"))
    return Family(Repeats(chance, _trial(node)), asker, labels, is_command=True)
