"""Questions about a person's life, where a bare number is often an age."""

from dataclasses import replace

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Left, Question, Total
from bot.reading.life_questions import LifeAsker
from bot.reading.personhood import not_of_life_and_death
from bot.reading.questions import as_asked, compared, measures
from bot.reading.subjects import any_has, has_class, open_words
from bot.reading.values import amount_of
from bot.units import SECOND, YEAR, factor
from grammar.nodes import Node


class PersonAsker(LifeAsker):
    knows_ages = True

    def check(self, clause: Node) -> None:
        """The life table speaks of death alone, and of this person's."""
        draft, age = self.draft, self.age
        named = open_words(clause.words("about"))
        self.subject.require(word for word in named if age.has("I", "head") or not has_class(word, "PERSON"))
        draft.strangers += not_of_life_and_death(clause) + clause.words("TAKES_TIME", "THAT_WAY")
        if clause.name != "life_measure" or clause.has("STAYS"):
            draft.strangers += clause.words("again")
        if age.has("head", "THEY") and not (age.has("I") or clause.has("EXPECT", "ASKING", "HAVE_LEFT")):
            draft.strangers += clause.words("I", "WE")
        if age.has("I"):
            draft.strangers += [word for word in clause.words("THEY") if has_class(word, "HE_OR_SHE")]
        if not clause.has("THEY", "I", "about") and not draft.tree.has("aged_in_question"):
            draft.strangers += [
                word
                for word in draft.tree.words("IT")
                if has_class(word, "NEUTER") and word.start <= clause.span[0]
            ]
        if any_has(clause.tokens, "RESIDES"):
            draft.strangers += [word for word in clause.tokens if has_class(word, "WHEREABOUTS")]
        is_of_death = clause.has("alive", "dead", "REACHES", "LIFE", "LIFE_EXPECTANCY", "birthday")
        if not is_of_death and (clause.has("STAYS") or _may_hold_office(age)):
            draft.doubt(clause, "may be about something other than staying alive", 5)

    def read_life_measure(self, clause: Node) -> list[Question]:
        """`how long has he got` is from now, wherever the age stands in it."""
        whole = self.draft.tree.first("aged_in_question") or clause
        has_got = whole.has("HOW_LONG", "HOW_MANY", "HOW_MUCH") and any_has(whole.tokens, "LEFT", "HAS_GOT")
        return (
            measures(self.draft, clause, Left())
            if has_got and not whole.has("TOTAL")
            else super().read_life_measure(clause)
        )

    def read_lasts_total(self, clause: Node) -> list[Question]:
        """`lives 10 years` is from now if that age has passed, and `makes it to 90` never is."""
        event, anchor = compared(self.draft, clause, Total(), "≥"), self.draft.anchor
        if isinstance(event.limit, Day):
            return [replace(event, of=Left())]
        is_an_age = clause.has("REACHES", "TO", "UNTIL", "AGE", "total", "OLD")
        is_a_length = clause.has("alive", "LASTS", "HAVE") and not is_an_age
        if not (is_a_length and event.limit.unit):
            return [event]
        ahead = replace(event, of=Left())
        if anchor and in_years(event.limit) <= anchor.value:
            return [ahead]
        return [self.draft.either(clause, "could count from now or from birth", ahead, event)]

    def read_ends_more(self, clause: Node) -> list[Question]:
        """`dies by 80` is by that age."""
        (event,) = super().read_ends_more(clause)
        anchor = self.draft.anchor
        if not (isinstance(event, Compare) and isinstance(event.limit, Amount)):
            return [event]
        if event.limit.unit == SECOND:  # in his 70s
            decade = Compare(Total(), "between", Amount(event.limit.value), Amount(event.limit.value + 10))
            return [as_asked(decade, clause)]
        if clause.has("IN", "WITHIN", "NEXT"):
            return [event]
        is_an_age = not clause.has("ANOTHER", "MORE", "MORE_AMOUNT", "FROM_NOW", "LEFT")
        return [
            replace(event, of=Total())
            if is_an_age and anchor and in_years(event.limit) > anchor.value
            else event
        ]

    def read_ends_sometime(self, clause: Node) -> list[Question]:
        """`dies between 80 and 90` is at those ages."""
        limits, anchor = [amount_of(self.draft, limit) for limit in clause.all("limit")], self.draft.anchor
        if anchor and not clause.has("IN") and not limits[-1].unit and limits[0].value >= anchor.value:
            return [compared(self.draft, clause, Total(), ">")]
        return super().read_ends_sometime(clause)


def holds_office(age: Node) -> bool:
    return any_has(age.words("head"), "OFFICE_HOLDER")


def _may_hold_office(age: Node) -> bool:
    """A name may be a president's, or a ship's."""
    return holds_office(age) or not all(has_class(word, "PERSON") for word in age.words("head"))


def in_years(age: Amount) -> float:
    scale = factor(age.unit, YEAR) if age.unit else 1
    return tidy(age.value * scale) if scale else float("inf")
