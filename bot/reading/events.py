"""Events over time, counted or given as a chance per period, and the questions about them."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Evidence, Hazard, History
from bot.meaning.questions import Compare, Events, Horizon, Question, Variable, Wait
from bot.reading import dates
from bot.reading.assembly import Asker, Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import compared, is_negated, limit_of, measures, side_of
from bot.reading.subjects import Subject, has_class, label_of, words_in
from bot.reading.values import amount_of, number, only, period_of, uncertain_chance
from bot.units import DAY, UNITS, unit_of
from grammar.nodes import Node
from grammar.vocabulary import is_past, is_plural

_EVIDENCE = ("history", "quiet", "since_last", "from_first", "hazard")


def _window(draft: Draft, node: Node) -> Amount | Day:
    if start := node.first("start"):
        return dates.start_of(draft, start)
    if period := node.first("this_period"):
        start_day, end = dates.period(draft, period.figures[0], future=False)
        return start_day if end > draft.today else Amount(end.number - start_day.number, DAY)
    return amount_of(draft, node["length"])


def _history(draft: Draft, node: Node) -> Evidence:
    counted, window = node.first("count", "occasions"), _window(draft, node)
    count = number(counted) if counted else 0
    if node.name == "from_first" and count < 1:
        raise Misfit
    is_opened = node.name in ("since_last", "from_first") or (node.has("since") and counted is None)
    is_opened |= (
        node.has("since") and counted is not None and counted.tokens[0].key in ("no", "none", "nothing")
    )
    history = History(count - (node.name == "from_first"), window, is_opened)
    is_bare = (
        counted
        and counted.name == "count"
        and not node.has("event", "subject")
        and not draft.tree.has("context", "label")
    )
    if is_bare and count == 1 and isinstance(window, Amount) and window.value > count:
        hazard = Hazard(tidy(count / window.value), Amount(1, window.unit))
        return draft.either(node, "could be a count of events or a chance per period", hazard, history)
    if (
        counted
        and counted.name == "occasions"
        and any(has_class(word, "GROWTH", "RISES") for word in node.tokens)
    ):
        draft.doubt(node, "may be growth rather than a count of events", 30)
    return history


def _hazard(draft: Draft, node: Node) -> Hazard:
    if node.has("bare") and (number(node["odds"]) >= 1 or not node.has("risk")):
        raise Misfit
    chance = uncertain_chance(draft, node["odds"], "whatever the period")
    periods = [*node.all("period"), *node.all("length"), *node.all("date")]
    if len(periods) != 1:
        raise Misfit
    period: Amount | Day
    if periods[0].name != "date":
        period = period_of(draft, periods[0])
    elif node.has("in_period") and isinstance(window := dates.stretch(draft, periods[0].figures[0]), Window):
        alone = Amount(window.end.number - window.start.number, DAY)
        period = draft.either(periods[0], "could mean in that time alone, or by its end", alone, window.end)
    else:
        period = dates.deadline(draft, periods[0].figures[0], node, has_second_reading=False)
    if node.has("not"):
        raise Misfit
    if node.has("lasting") or (
        chance > 0.5 and any(has_class(word, "ALIVE") for word in words_in(node, "event"))
    ):
        chance = draft.either(node, "may be the chance that nothing happens", tidy(1 - chance), chance)
    elif chance > 0.5 and node.has("period") and node.has("event"):
        chance = draft.either(node, "may be the chance that nothing happens", chance, tidy(1 - chance))
    return Hazard(chance, period)


class EventQuestions:
    def __init__(self, draft: Draft, subject: Subject) -> None:
        self.draft, self.subject = draft, subject
        self.events = words_in(subject.evidence, "event")
        #: Whether what happens is an ending, so that lasting means that it didn't.
        self.is_an_ending = any(has_class(word, "DEAD") for word in subject.words) or not self.events

    @property
    def askers(self) -> dict[str, Asker]:
        methods = (
            self.some,
            self.so_many_events,
            self.none,
            self.wait,
            self.wait_after,
            self.wait_measure,
            self.count_measure,
        )
        return {method.__name__: self._checked(method) for method in methods} | {"rescaled": self.some}

    def _checked(self, ask: Asker) -> Asker:
        def checked(node: Node) -> list[Question]:
            endings = [
                token
                for name in ("fails_too", "outlives")
                for part in node.all(name)
                for token in part.tokens
            ]
            self.subject.require(word for word in endings if not self.is_an_ending)
            self.subject.require(
                words_in(node, "unnamed") if self.subject.words else words_in(node, "unnamed")[1:]
            )
            self.subject.require(
                part.tokens[0]
                for part in node.all("pronoun")
                if part.tokens[0].type == "I" and any(is_past(word.key) for word in words_in(node, "again"))
            )
            return ask(node)

        return checked

    def _horizon(self, node: Node) -> Horizon:
        horizon = node.first("horizon") or node
        days = [date.figures[0] for date in horizon.all("date")]
        if len(days) == 2:
            first, second = (
                dates.deadline(self.draft, day, horizon, has_second_reading=False) for day in days
            )
            return Window(first, second)
        if (
            days
            and horizon.has("in_period")
            and (period := dates.typed_date(days[0]).relative)
            and period[1] == 1
        ):
            # At a steady rate, next month is as good as a month from now.
            return Amount(1, unit_of(UNITS[period[0]]))
        if days:
            is_period = horizon.has("in_period") and horizon.tokens[0].type != "YEAR"
            return (
                dates.stretch(self.draft, days[0])
                if is_period
                else dates.deadline(self.draft, days[0], horizon)
            )
        if horizon.has("period"):
            return period_of(self.draft, horizon["period"])
        return limit_of(self.draft, horizon.first("length") or Node("limit", horizon.figures), horizon)

    def _whether(self, node: Node, *, happens: bool) -> list[Question]:
        if node.has("horizon") and node["horizon"].tokens[0].type == "YEAR" and node.has("pronoun"):
            self.draft.doubt(node, "may be about getting there without one")
        side, limit = ("≥", 1) if happens != is_negated(node) else ("=", 0)
        return [Compare(Events(self._horizon(node)), side, Amount(limit))]

    def some(self, node: Node) -> list[Question]:
        return self._whether(node, happens=True)

    def none(self, node: Node) -> list[Question]:
        return self._whether(node, happens=False)

    def so_many_events(self, node: Node) -> list[Question]:
        counted = Node("", [part for part in node.nodes if part.name != "horizon"])
        if counted.has("any") or (not side_of(counted) and number(counted["limit"]) == 1):
            return self.some(node)
        events, limits = (
            Events(self._horizon(node)),
            [amount_of(self.draft, part) for part in counted.all("limit")],
        )
        event = Compare(events, side_of(counted) or "=", *limits)
        if not side_of(counted) and limits[0].value:
            at_least = Compare(events, "≥", limits[0])
            event = self.draft.either(
                counted["limit"], "could mean exactly that many or at least that many", at_least, event
            )
        return [event.negated() if is_negated(node) else event]

    def wait(self, node: Node) -> list[Question]:
        return [compared(self.draft, node, Wait(), "≥")]

    def wait_after(self, node: Node) -> list[Question]:
        return [compared(self.draft, node, Wait(), ">")]

    def wait_measure(self, node: Node) -> list[Question]:
        return measures(self.draft, node, Wait())

    def count_measure(self, node: Node) -> list[Question]:
        return measures(self.draft, node, Events(self._horizon(node)))

    def claimed(self, node: Node) -> Variable | None:
        return Events(self._horizon(node)) if node.has("horizon") else None


def events(draft: Draft) -> Family:
    node = only(draft.tree, *_EVIDENCE)
    assert node
    evidence = draft.placed(_hazard(draft, node) if node.name == "hazard" else _history(draft, node), node)
    draft.is_timed = True
    subject = Subject(draft, node)
    asks = EventQuestions(draft, subject)
    is_told = (
        all(is_plural(word.key) or is_past(word.key) for word in asks.events[:1]) or node.name == "hazard"
    )
    if not is_told and len(draft.tree.nodes) == 1:
        draft.doubt(node, "may not be a count of events", 40)
    label = label_of([word for word in asks.events if is_plural(word.key)][:1] or asks.events)
    return Family(evidence, subject, asks.askers, label, Wait(), asks.claimed)
