"""Questions about a tally, and which of its two outcomes they mean."""

from bot.meaning.amounts import Amount
from bot.meaning.questions import Compare, Count, Next, Question, Rate, Variable
from bot.reading.draft import Misfit
from bot.reading.family import Asker
from bot.reading.questions import EXACT_OR_LEAST, compared, is_negated, measures, side_of
from bot.reading.sides import agreement, are_failures, is_a_result, side, sided
from bot.reading.subjects import Subject, any_has, has_class, label_of, open_words, stems
from bot.reading.tallies import Trials
from bot.reading.values import amount_of, number
from bot.units import factor
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

#: At a lower rate, two in one trial are too rare to matter.
_SELDOM = 0.25


class TrialAsker(Asker):
    variable, gives_a_chance = Rate(), True

    def __init__(self, subject: Subject, told: Trials) -> None:
        super().__init__(subject)
        self.told = told
        is_named = subject.evidence.has("outcome", "label")
        self.labels = [*label_of(sided(told.counted) or told.counted * is_named)]
        self._name_the_opposite(sided(told.other) or told.other)

    def _name_the_opposite(self, words: list[Token]) -> None:
        self.labels += label_of(words) if len(self.labels) == 1 else ()

    def check(self, clause: Node) -> None:
        """`the next election` is no next game, unless the trials have no name."""
        super().check(clause)
        self.subject.check_person(clause)
        for word in clause.words("trial_noun"):
            is_a_verb = is_a_result(word) and not clause.has("window")
            is_new = any_has(clause.words("JUST_NEXT"), "NEW")
            if (self.told.tried or self.told.unit or is_a_verb or is_new) and not has_class(word, "TRIAL"):
                self.subject.require([word])
        if clause.has("next_span") and amount_of(self.draft, clause["next_span"]).unit != self.told.unit:
            self.subject.require(clause.words("next_span"))
        are_scores = any(
            has_class(w, "MANY_EACH") and is_plural(w.key) for w in self.subject.evidence.words("outcome")
        )
        is_frequent = self.told.count > _SELDOM * self.told.trials and self.subject.evidence.has("IN")
        if are_scores and (clause.has("window") or is_frequent) and not self.subject.evidence.has("OF"):
            self.draft.doubt(self.subject.evidence, "may have several in one trial", 30)
        if clause.has("nth") and number(clause["nth"]) != self.told.trials + 1:
            self.draft.doubt(clause["nth"], "isn't the next one")

    def _vote(self, word: Token) -> bool | None:
        """Whether the word is of the opposite outcome; None if it is of neither."""
        for words, is_opposite in ((self.told.counted, False), (self.told.other, True)):
            found = {agreement(word, own) for own in words} - {None}
            if len(found) == 1:
                return is_opposite == found.pop()
        is_unnamed = not (self.told.counted or self.told.other)
        return are_failures([word]) if is_unnamed and (own := side(word)) and own.is_valued else None

    def _is_turned_round(self, words: list[Token]) -> bool:
        """After `we beat Leeds`, `Leeds wins` is not the outcome counted."""
        told, asked = sided(self.told.counted), sided(words)
        if not (told and asked):
            return False
        objects = [word for word in self.told.counted if word.start > told[0].start and not side(word)]
        objects += open_words(self.subject.evidence.words("object"))
        return bool(
            stems(word for word in words if word.start < asked[0].start)
            & (stems(objects) - stems(self.told.tried))
        )

    def _rivals_in(self, clause: Node) -> list[Token]:
        """After `lost to him`, `he wins` is the outcome counted."""
        evidence = self.subject.evidence
        is_a_contest = any((own := side(word)) and own.pair == "win" for word in self.told.counted)
        has_a_rival = evidence.has("VERSUS", "AGAINST") or (is_a_contest and evidence.has("TO", "THEY"))
        doers = Node("", evidence.all("subject"))
        is_of_them = doers.has("THEY") or (doers.has("head") and not evidence.has("COLON"))
        named = [w for w in clause.tokens if has_class(w, "RIVAL") and not self.subject.mentions(w)]
        return named + clause.words("THEY") * (has_a_rival and not is_of_them)

    def _is_opposite(self, clause: Node) -> bool:
        outcomes = stems(self.told.counted + self.told.other) - stems(self.told.tried)
        words = clause.words("result", "unsaid") + [
            word
            for word in clause.words("trial_noun")
            if stems([word]) <= outcomes or (side(word) and not self.subject.mentions(word))
        ]
        votes = {word: vote for word in words if (vote := self._vote(word)) is not None}
        found = {votes[word] for word in sided([*votes]) or votes}
        # Where the outcome has a side, a question that only repeats the trials has not named it.
        unclear = [word for word in words if word not in votes and not self.subject.mentions(word)]
        unclear = unclear or (
            words
            if len(found) > 1 or self._is_turned_round(words) or (sided(self.told.counted) and not votes)
            else []
        )
        if are_failures(self.told.counted) or not sided(self.told.counted):
            unclear = unclear or [
                word
                for word in clause.words("HAPPENS", "GETS", "TAKES_TIME")
                if has_class(word, "ARRIVES", "TAKES_TIME")
                and not self.subject.mentions(word)
                and self.told.counted
            ]
        rivals = self._rivals_in(clause) if votes else []
        if unclear := unclear or rivals:
            likelier = (
                found.pop() != bool(rivals)
                if found
                else bool(sided(unclear)) and are_failures(unclear) != are_failures(self.told.counted)
            )
            return self.draft.either(
                unclear[0], "could be the outcome you counted or its opposite", likelier, not likelier
            )
        self._name_the_opposite(sided([word for word in votes if votes[word]]))
        return (found.pop() if found else self.told.is_negated) != clause.has("opposite")

    def usual(self) -> list[Question]:
        return [Next(is_opposite=True)] if self.told.is_negated else []

    def read_any_chance(self, clause: Node) -> list[Question]:
        if clause.has("MY_CHANCES") and are_failures(self.told.counted):
            return [
                self.draft.either(
                    clause, "could be of the outcome you counted or its opposite", Next(True), Next()
                )
            ]
        return []

    def read_next_trial(self, clause: Node) -> list[Question]:
        if clause.has("NEVER"):
            raise self.draft.fault(
                clause, "asks about every trial to come. Say how many, as in “none in the next 20”"
            )
        event = Next(self._is_opposite(clause) != is_negated(clause))
        return [self.draft.usually(event, event.negated())]

    def _count(self, clause: Node) -> Count:
        window = amount_of(self.draft, clause["window"])
        scale = factor(window.unit, self.told.unit) if window.unit else 1
        if scale != 1:
            self.draft.doubt(clause["window"], "isn't a number of trials", 100 if scale else 300)
        return Count(window.value * (scale or 1), self._is_opposite(clause))

    def read_so_many(self, clause: Node) -> list[Question]:
        if clause.has("any"):
            return self.read_some_next(clause)
        count = self._count(clause)
        if not clause.has("upcoming") and count.trials > self.told.trials:
            self.draft.doubt(clause["window"], "may include the trials so far")
        event = compared(self.draft, clause, count, "=")
        if side_of(clause) or event.limit in (Amount(0), Amount(count.trials)):
            return [event]
        options = (event, compared(self.draft, clause, count, "≥"))[
            :: -1 if clause["limit"].tokens[0].key == "one" else 1
        ]
        return [self.draft.either(clause["limit"], EXACT_OR_LEAST, *options)]

    def read_all_next(self, clause: Node) -> list[Question]:
        count, run = self._count(clause), self.told.count
        every, none = (Compare(count, "=", Amount(limit)) for limit in (count.trials, 0))
        if any(word.start > clause["window"].span[0] for word in clause.words("NEXT")):
            self.draft.doubt(clause, "may be so many in the next one")
        problem = "could mean all of them, none of them or at least one"
        if clause.has("all"):
            return [every.negated() if is_negated(clause) else every]
        if is_negated(clause):
            return [self.draft.either(clause, problem, none, every.negated())]
        if are_failures(self.told.counted) and not clause.has("result") and run < self.told.trials:
            return [self.draft.either(clause["window"], problem, none, every, none.negated())]
        if not clause.has("upcoming") and count.trials > run == self.told.trials and not count.is_opposite:
            more = Compare(Count(count.trials - run), "=", Amount(count.trials - run))
            return [
                self.draft.either(
                    clause["window"], "could include the run so far or come after it", more, every
                )
            ]
        return [every]

    def read_some_next(self, clause: Node) -> list[Question]:
        count = self._count(clause)
        some, every = Compare(count, "≥", Amount(1)), Compare(count, "=", Amount(count.trials))
        if clause.has("a", "any", "not"):
            return [some.negated() if is_negated(clause) else some]
        return [self.draft.either(clause, "could mean at least once or every time", some, every)]

    def read_rate_event(self, clause: Node) -> list[Question]:
        event = compared(self.draft, clause, Rate(self._is_opposite(clause)), "≥")
        return [event if side_of(clause) else self.draft.usually(event, event.negated())]

    def read_trial_measure(self, clause: Node) -> list[Question]:
        if clause.has("not"):
            raise Misfit
        return measures(
            self.draft,
            clause,
            self._count(clause) if clause.has("window") else Rate(self._is_opposite(clause)),
        )

    def claimed(self, clause: Node) -> Variable | None:
        if clause.has("window"):
            return self._count(clause)
        return Rate(clause.has("opposite")) if clause.has("opposite", "RATE") else None
