"""Ages, their limits, and questions about how long something lasts."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Age, Limit
from bot.meaning.questions import Compare, Left, Question, Total, Variable
from bot.reading import dates
from bot.reading.assembly import Asker, Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import compared, is_negated, measures, side_of
from bot.reading.subjects import Subject, has_class, label_of, stems, words_in
from bot.reading.values import amount_of, number, only, unit_named
from grammar.nodes import Node
from grammar.vocabulary import UnitKey, classes_of

_LIMITS = ("term", "bound", "more_bound", "deadline", "term_ahead")


def age_of(draft: Draft, node: Node) -> Amount | Day:
    if start := node.first("start"):
        age = dates.start_of(draft, start)
    elif ordinal := node.first("ordinal_age"):
        span = next(token for token in ordinal.tokens if isinstance(token.value, UnitKey))
        age = Amount(
            number(Node("", [token for token in ordinal.tokens if token is not span])), unit_named(span.value)
        )
    else:
        age = amount_of(draft, node["amount"])
    draft.anchor = age if isinstance(age, Amount) else None
    draft.is_timed = isinstance(age, Day) or age.unit.is_time
    return age


def _limit(draft: Draft, node: Node) -> Limit:
    if node.name == "deadline":
        return Limit(
            dates.deadline(draft, node["date"].figures[0], node, has_second_reading=False), is_term=True
        )
    is_term, from_now = node.name.startswith("term"), node.name in ("more_bound", "term_ahead")
    if node.name == "bound" and any(
        token.type in ("ALLOWS", "ALIVE", "STAYS", "GETS") for token in node.tokens[:-1]
    ):
        is_term = draft.either(node, "could cut it off, or only rule out more", True, False)
    elif not (from_now or draft.tree.has("into_term")):
        is_term = draft.usually(is_term, not is_term)
    return draft.placed(Limit(amount_of(draft, node["amount"]), is_term, from_now), node)


class LifeQuestions:
    def __init__(self, draft: Draft, subject: Subject, age: Node, limit: Limit | None = None) -> None:
        self.draft, self.subject, self.limit = draft, subject, limit
        self.states = [token for state in age.all("state") for token in state.tokens]
        self.heads = words_in(
            Node("", age.all("subject") + draft.tree.all("label")), "head", "label"
        ) or words_in(age, "head")
        self.age = age

    @property
    def askers(self) -> dict[str, Asker]:
        events = (
            self.lasts_total,
            self.lasts_more,
            self.ends_total,
            self.ends_more,
            self.completes,
            self.ends_early,
        )
        return {method.__name__: self._checked(method) for method in (*events, self.life_measure)}

    def _checked(self, ask: Asker) -> Asker:
        def checked(node: Node) -> list[Question]:
            self._check_topic(node)
            return ask(node)

        return checked

    def _check_topic(self, node: Node) -> None:
        """`dies` is the end of being alive or open, but not of being in opposition."""
        own = [word for word in self.states if word.type in ("W", "DOWN", "PARTICLE", "HAD")]
        is_phrase = "ALIVE" in classes_of(" ".join(word.key for word in self.states))
        is_up, is_down = (
            is_phrase or all(has_class(word, "ALIVE") for word in own),
            all(has_class(word, "DOWN") for word in own),
        )
        is_told_alive = any(token.type in ("ALIVE", "RAN", "STARTED") for token in self.age.tokens)
        fits = {
            "alive": is_up,
            "dead": is_up and not any(word.type == "DOWN" for word in own),
            "mended": is_down,
        }
        fits["recovered"] = fits["same_state"] = is_down and bool(own)
        fits["mended"] &= bool(own) or not is_told_alive or bool(self.heads)
        for name, is_fit in fits.items():
            words = [token for part in node.all(name) for token in part.tokens]
            self.subject.require(word for word in words if not is_fit)
        turns = [
            word for word in self.states if word.type in ("WITHOUT", "NO") or has_class(word, "PARTICLE")
        ]
        if (again := words_in(node, "again")) and not stems(turns) <= stems(node.tokens):
            # `out of work` isn't `working`.
            self.draft.strangers += again
        named = words_in(node, "head")
        if (
            self.heads
            and named
            and not stems(named) & stems([*self.heads, *own, *words_in(self.age, "noun")])
        ):
            self.draft.strangers += named
        if self.age.has("pronoun") and not self.heads and named and self.age["pronoun"].tokens[0].type == "I":
            self.subject.require(named)
        if node.name != "life_measure":
            self.subject.check_person(node)

    def _dated(self, event: Compare) -> Compare:
        return replace(event, of=Left()) if isinstance(event.limit, Day) else event

    def lasts_total(self, node: Node) -> list[Question]:
        event = compared(self.draft, node, Total(), "≥")
        if isinstance(event.limit, Day) or node.has("total", "multiple") or event.upper:
            return [self._dated(event)]
        return [self.draft.placed(self.draft.usually(event, replace(event, of=Left())), node["limit"])]

    def lasts_more(self, node: Node) -> list[Question]:
        return [compared(self.draft, node, Left(), "≥")]

    def ends_total(self, node: Node) -> list[Question]:
        return [self._dated(compared(self.draft, node, Total(), "≤"))]

    def ends_more(self, node: Node) -> list[Question]:
        if node.has("dead") and stems(node["dead"].tokens) & stems(self.states):
            raise Misfit
        if (period := node.first("in_period")) and isinstance(
            window := dates.stretch(self.draft, period.figures[0]), Window
        ):
            options = Compare(Left(), "between", window.start, window.end), Compare(Left(), "≤", window.end)
            event = self.draft.either(period, "could mean in that time alone, or by its end", *options)
            return [event.negated() if is_negated(node) else event]
        event = compared(self.draft, node, Left(), "≤")
        if (
            isinstance(event.limit, Day)
            and not node.has("date")
            and any(token.type == "IN" for token in node.tokens)
        ):
            raise Misfit
        if node.has("vaguely_after"):
            later = event.negated()
            event = self.draft.either(
                node, "could mean later than that, or by then", later, event, replace(later, of=Total())
            )
        elif (
            side_of(node) in ("between", "outside")
            and isinstance(event.limit, Amount)
            and node.tokens[-1].type not in ("FROM_NOW", "MORE")
        ):
            event = self.draft.either(
                node, "could count from now or from the start", event, replace(event, of=Total())
            )
        return [event]

    def _to_the_term(self, node: Node, side: str) -> list[Question]:
        if self.limit is None or not self.limit.is_term:
            raise Misfit
        is_ahead = self.limit.from_now or isinstance(self.limit.value, Day)
        event = Compare(Left() if is_ahead else Total(), side, self.limit.value)
        return [event.negated() if is_negated(node) else event]

    def completes(self, node: Node) -> list[Question]:
        return self._to_the_term(node, "≥")

    def ends_early(self, node: Node) -> list[Question]:
        return self._to_the_term(node, "<")

    def life_measure(self, node: Node) -> list[Question]:
        if node.has("left") and node.has("whole", "total"):
            raise self.draft.fault(node, "asks for both a total and more")
        return measures(self.draft, node, Left() if node.has("left") else Total())

    def claimed(self, node: Node) -> Variable | None:
        is_ahead = node.has("left", "date") or any(
            token.type in ("MORE_AMOUNT", "DATE") for token in node.tokens
        )
        return Left() if is_ahead else Total() if node.has("whole") else None


def lifetime(draft: Draft) -> Family:
    node, limit_node = draft.tree["age"], only(draft.tree, *_LIMITS)
    age = age_of(draft, node)
    limit = _limit(draft, limit_node) if limit_node else None
    if limit and isinstance(age, Amount) and not age.unit and isinstance(limit.value, Amount):
        age = Amount(age.value, limit.value.unit)
    subject = Subject(draft, node, *[limit_node] if limit_node else [])
    if limit_node and words_in(node, "head"):
        Subject(draft, node).require(words_in(limit_node, "head"))
    asks = LifeQuestions(draft, subject, node, limit)
    return Family(Age(age, limit), subject, asks.askers, label_of(asks.heads[:1]), Total(), asks.claimed)
