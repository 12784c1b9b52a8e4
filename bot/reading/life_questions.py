"""Questions about how long something lasts."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Limit
from bot.meaning.questions import Compare, Left, Question, Total, Variable
from bot.reading.draft import Misfit
from bot.reading.family import Asker
from bot.reading.personhood import OLDEST
from bot.reading.questions import as_asked, by_then, compared, measures
from bot.reading.subjects import Subject, any_has, has_class, mentions, open_words, stems
from grammar.nodes import Node
from grammar.vocabulary import classes_of, is_past

_FAR_OFF = 20
_LACKING = ("WITHOUT", "NO", "NOT")


class LifeAsker(Asker):
    variable = Total()
    #: Whether a bare number is taken for a person's age.
    knows_ages = False

    def __init__(self, subject: Subject, age: Node, limit: Limit | None = None) -> None:
        super().__init__(subject)
        self.age, self.limit = age, limit
        self.heads = open_words(self.draft.tree.words("label") + age.words("head"))
        #: The words of the evidence's own state, such as `in opposition`.
        self.state = [
            word
            for word in age.words("state")
            if word.type in ("W", "DOWN", "PARTICLE", "HAD", "VERBED", *_LACKING)
        ]

    def _fitting_topics(self) -> set[str]:
        """`dies` ends being alive or open, and `is fixed` being down. Neither ends being in opposition."""
        if not self.state:
            return {
                "alive",
                "dead",
                *["mended"] * bool(self.heads or not self.age.has("ALIVE", "RAN", "STARTED")),
            }
        is_phrase = "ALIVE" in classes_of(" ".join(word.key for word in self.age.words("state")))
        if is_phrase or all(has_class(word, "ALIVE") for word in self.state):
            return {"alive", "dead"}
        return (
            {"mended", "recovered", "same_state"}
            if all(has_class(word, "DOWN") for word in self.state)
            else set()
        )

    def check(self, clause: Node) -> None:
        super().check(clause)
        self.subject.require(
            clause.words(*{"alive", "dead", "mended", "recovered", "same_state"} - self._fitting_topics())
        )
        turns = [word for word in self.state if word.type in _LACKING or has_class(word, "PARTICLE")]
        if not stems(turns) <= stems(clause.tokens):
            self.draft.strangers += clause.words("again", "alive")  # `out of work` isn't `working`.
        if self.age.has("OLD", "AGE"):  # A career began later than a life.
            topics = clause.words("alive", "dead", "recovered")
            self.subject.require(word for word in topics if has_class(word, "CAREER"))
        if (
            self.age.has("HAD") and self.age.has("head") and clause.has("alive", "dead", "recovered")
        ):  # The owner isn't what is had.
            self.draft.strangers += clause.words("pronoun") if not clause.has("IT", "about") else []
        if any_has(self.age.tokens, "CAREER"):  # A death may end it, but so may much else.
            self.subject.require(word for word in clause.words("dead") if has_class(word, "DIES"))
        own = [*self.heads, *self.state, *self.age.words("noun")]
        if (self.heads or self.age.has("I")) and not stems(clause.words("head")) & stems(own):
            self.draft.strangers += clause.words("head")  # `Putin's war` isn't Putin.
        if clause.name != "life_measure":
            self.subject.check_person(clause)

    def _doubt_a_point(self, clause: Node, *leads: str) -> None:
        """`done by 3` may be a time of day, and `still here at 60` somebody's age."""
        limits = [word for word in clause.words("limit") if word.type == "AMOUNT"]
        is_bare = any(word.value.is_plain and word.value.value < OLDEST for word in limits)
        if is_bare and clause.has(*leads) and self.draft.is_timed and not self.knows_ages:
            self.draft.doubt(clause, "may be a time of day or an age, rather than a length of time")

    def _doubt_a_size(self, clause: Node, event: Compare) -> None:
        """`hits 200k` and `doubles` may be of its price."""
        age, limit = self.draft.anchor, event.limit
        if not (age and self.draft.is_timed and isinstance(limit, Amount)) or clause.has("total", "AGE"):
            return
        is_far_off = clause.has("REACHES") and not limit.unit and limit.value > _FAR_OFF * age.value
        if is_far_off or mentions(clause, "DOUBLES"):
            self.draft.doubt(clause, "may be about its size or price rather than how long it lasts")

    def read_lasts_total(self, clause: Node) -> list[Question]:
        self._doubt_a_point(clause, *["AT"] * clause.has("STILL"))
        event = compared(self.draft, clause, Total(), "≥")
        self._doubt_a_size(clause, event)
        ahead = replace(event, of=Left())
        if isinstance(event.limit, Day):
            return [ahead]
        if clause.has("FOR") and not clause.has("total") and any_has(clause.tokens, "CARRIES_ON"):
            return [self.draft.either(clause, "could count from now or from the start", ahead, event)]
        is_plainly_total = event.upper or clause.has("total", "multiple")
        return [
            event
            if is_plainly_total
            else self.draft.placed(self.draft.usually(event, ahead), clause["limit"])
        ]

    def read_lasts_more(self, clause: Node) -> list[Question]:
        return [compared(self.draft, clause, Left(), "≥")]

    def read_ends_total(self, clause: Node) -> list[Question]:
        event = compared(self.draft, clause, Total(), "≤")
        return [replace(event, of=Left()) if isinstance(event.limit, Day) else event]

    def read_ends_more(self, clause: Node) -> list[Question]:
        # After `closed for a week`, `closed` is no ending. And `in 2030` is no length of time.
        is_a_year = clause.has("IN") and any(
            token.value.is_plain and token.value.value >= self.draft.now.year
            for token in clause.words("AMOUNT")
        )
        endings = clause.words("dead", "ENDS", "recovered")
        is_the_state = any(stems([ending]) <= stems(self.age.tokens) for ending in endings)
        if is_the_state or clause.has("nth_period") or (is_a_year and self.draft.is_timed):
            raise Misfit
        self._doubt_a_point(clause, "BY")
        return [by_then(self.draft, clause, Left())]

    def read_ends_sometime(self, clause: Node) -> list[Question]:
        event = compared(self.draft, clause, Left(), ">")
        others = [event.negated()] * clause.has("AFTER") + [replace(event, of=Total())]
        return [self.draft.either(clause, "could count from now or from the start", event, *others)]

    def _to_the_term(self, clause: Node, side: str) -> list[Question]:
        if self.limit is None or not self.limit.is_term:
            raise Misfit
        is_ahead = self.limit.from_now or isinstance(self.limit.value, Day)
        return [as_asked(Compare(Left() if is_ahead else Total(), side, self.limit.value), clause)]

    def read_completes(self, clause: Node) -> list[Question]:
        return self._to_the_term(clause, "≥")

    def read_ends_early(self, clause: Node) -> list[Question]:
        return self._to_the_term(clause, "<")

    def read_life_measure(self, clause: Node) -> list[Question]:
        is_of_the_past = clause.has("BEEN") or any(
            is_past(word.key) for word in clause.words("again", "ENDS")
        )
        is_age_now = "how old" in (word.key for word in clause.tokens) and not clause.has("WILL", "dated")
        if (is_of_the_past and clause.has("HAVE") and not clause.has("WILL", "left")) or is_age_now:
            raise self.draft.fault(clause, "asks for its age so far, but I estimate how long it will last")
        if clause.has("left") and clause.has("TOTAL"):
            raise self.draft.fault(clause, "asks for both a total and more")
        whole = self.draft.tree.first("aged_in_question") or clause
        is_under_way = mentions(whole, "CARRIES_ON") or whole.has("CONDITIONAL", "AFTER")
        goes_on = clause.has("HOW_LONG") and is_under_way and not clause.has("whole")
        return measures(self.draft, clause, Left() if clause.has("left") or goes_on else Total())

    def claimed(self, clause: Node) -> Variable | None:
        return (
            Left() if clause.has("left", "date", "MORE_AMOUNT") else Total() if clause.has("whole") else None
        )
