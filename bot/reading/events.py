"""Events over time, counted or given as a chance per period, and the questions about them."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Evidence, Hazard, History
from bot.meaning.questions import Compare, Events, Horizon, Question, Variable, Wait
from bot.reading import dates
from bot.reading.chances import complement, uncertain_chance
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Asker, Family
from bot.reading.questions import as_asked, compared, limit_of, measures, side_of
from bot.reading.subjects import Subject, has_class, label_of
from bot.reading.values import amount_of, number, only
from bot.units import DAY, UNITS, YEAR, unit_of
from grammar.nodes import Node
from grammar.vocabulary import is_past, is_plural


def _window(draft: Draft, node: Node) -> Amount | Day:
    if node.has("past_window"):
        first, last = (dates.period(draft, day, future=False)[0] for day in node["past_window"].figures)
        return Amount(tidy(round(last.since(first, YEAR), 2)), YEAR)
    if node.has("start"):
        return dates.start_of(draft, node["start"])
    if node.has("this_period"):
        start, end = dates.period(draft, node["this_period"].figures[0], future=False)
        return start if end > draft.today else Amount(end.number - start.number, DAY)
    return amount_of(draft, node["length"])


def _history(draft: Draft, node: Node) -> Evidence:
    counted, window = node.first("count", "occasions"), _window(draft, node)
    count = (number(counted) if counted else 0) - (node.name == "from_first")
    is_since_the_last = node.has("since") and not count and not node.has("N")
    history = History(count, window, is_since_the_last or node.name in ("since_last", "from_first"))
    if node.has("occasions") and any(has_class(word, "GROWTH", "RISES") for word in node.tokens):
        draft.doubt(node, "may be growth rather than a count of events", 30)
    is_bare = not (node.has("event", "subject", "occasions") or draft.tree.has("context", "label"))
    if is_bare and count == 1 and isinstance(window, Amount) and window.value > 1:
        readings: list[Evidence] = [Hazard(tidy(1 / window.value), Amount(1, window.unit)), history]
        return draft.either(node, "could be a count of events or a chance per period", *readings)
    return history


def _period(draft: Draft, node: Node) -> Amount | Day:
    if window := dates.later_period(draft, node):
        readings: list[Amount | Day] = [Amount(window.end.number - window.start.number, DAY), window.end]
        return draft.either(node["in_period"], "could mean in that time alone, or by its end", *readings)
    period = only(node, "period", "length", "date")
    assert period
    return (
        dates.deadline(draft, period.figures[0], node) if period.name == "date" else amount_of(draft, period)
    )


def _hazard(draft: Draft, node: Node) -> Hazard:
    if node.has("bare") and (number(node["odds"]) >= 1 or not node.has("risk")):
        raise Misfit
    chance = uncertain_chance(draft, node, "whatever the period")
    is_lasting = node.has("lasting") or (
        chance > 0.5 and any(has_class(word, "ALIVE", "LASTS") for word in node.words("event"))
    )
    if is_lasting or (chance > 0.5 and node.has("period") and node.has("event")):
        options = (chance, complement(chance))[:: -1 if is_lasting else 1]
        chance = draft.either(node, "may be the chance that nothing happens", *options)
    return Hazard(chance, _period(draft, node))


class EventAsker(Asker):
    variable = Wait()

    def check(self, clause: Node) -> None:
        """Lasting is the absence of an event only where the event is an ending, or has no name."""
        super().check(clause)
        subject, again = self.subject, clause.words("again")
        if subject.evidence.has("event") and not any(has_class(word, "DEAD") for word in subject.words):
            subject.require(clause.words("fails_too", "outlives"))
        subject.require(clause.words("unnamed")[not subject.words :])
        # `I get attacked` is rarer than an attack.
        subject.require(clause.words("I") if any(is_past(word.key) for word in again) else [])

    def _dated(self, horizon: Node) -> Horizon:
        first, *second = (date.figures[0] for date in horizon.all("date"))
        if second:
            return Window(
                dates.deadline(self.draft, first, horizon), dates.deadline(self.draft, second[0], horizon)
            )
        if not horizon.has("in_period") or horizon.tokens[0].type == "YEAR":
            return dates.asked_deadline(self.draft, first, horizon)
        grain, offset = dates.typed_date(first).relative or ("", 0)
        # At a steady rate, next month is as good as a month from now.
        return Amount(1, unit_of(UNITS[grain])) if offset == 1 else dates.stretch(self.draft, first)

    def _events(self, clause: Node) -> Events:
        horizon = clause.first("horizon") or clause
        if horizon.has("date"):
            return Events(self._dated(horizon))
        return Events(
            limit_of(self.draft, Node("limit", horizon.figures or horizon.words("SPAN", "PERIOD")), horizon)
        )

    def read_some(self, clause: Node) -> list[Question]:
        if clause.has("HAVE_ONE") and not clause.has(
            "IN", "WITHIN", "OVER", "BY", "before", "TIME", "DATE", "SPAN"
        ):
            self.draft.doubt(clause, "may be about getting there without one")
        event = Compare(self._events(clause), "≥", Amount(1))
        is_linked = clause.has("IN", "WITHIN", "OVER", "BY", "before", "date")
        if clause.has("ANOTHER", "MORE", "MORE_AMOUNT") and not is_linked:
            event = self.draft.either(
                clause, "could mean that long without one, or with one", event.negated(), event
            )
        elif clause.has("BE", "HAVE", "NEXT", "fails_too") and (
            window := dates.later_period(self.draft, clause)
        ):
            by_then = Compare(Events(window.start), "≥", Amount(1))
            event = self.draft.either(clause, "could mean by then, or in that time alone", by_then, event)
        return [as_asked(event, clause)]

    read_rescaled = read_some

    def read_none(self, clause: Node) -> list[Question]:
        window = dates.later_period(self.draft, clause) if clause.has("outlives") else None
        events = Events(window.start) if window else self._events(clause)
        return [as_asked(Compare(events, "=", Amount(0)), clause)]

    def read_so_many_events(self, clause: Node) -> list[Question]:
        counted = clause.without("horizon")
        if counted.has("any") or (not side_of(counted) and number(counted["limit"]) == 1):
            return self.read_some(clause)
        limits = [amount_of(self.draft, limit) for limit in counted.all("limit")]
        event = Compare(self._events(clause), side_of(counted) or "=", *limits)
        if not side_of(counted) and limits[0].value:
            problem = "could mean exactly that many or at least that many"
            event = self.draft.either(counted["limit"], problem, Compare(event.of, "≥", limits[0]), event)
        return [as_asked(event, clause)]

    def read_wait(self, clause: Node) -> list[Question]:
        return [compared(self.draft, clause, Wait(), ">" if clause.has("AFTER") else "≥")]

    def read_wait_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, Wait())

    def read_count_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self._events(clause))

    def claimed(self, clause: Node) -> Variable | None:
        return self._events(clause) if clause.has("horizon") else None


def events(draft: Draft) -> Family:
    (node,) = draft.tree.all("history", "quiet", "since_last", "from_first", "hazard")
    evidence = draft.placed(_hazard(draft, node) if node.name == "hazard" else _history(draft, node), node)
    draft.is_timed, words = True, node.words("event")
    plurals = [word for word in words if is_plural(word.key)]
    # With nothing asked, `take 2 tablets in 24 hours` is chat.
    if (
        node.name != "hazard"
        and draft.tree.nodes == [node]
        and words
        and words[0] not in plurals
        and not is_past(words[0].key)
    ):
        draft.doubt(node, "may not be a count of events", 40)
    return Family(evidence, EventAsker(Subject(draft, node)), [*label_of(plurals[:1] or words)])
