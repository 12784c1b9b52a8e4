"""Questions about events over time: whether, how many and when."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day, Window
from bot.meaning.questions import Compare, Events, Horizon, Quantile, Question, Variable, Wait
from bot.reading import dates
from bot.reading.draft import Misfit
from bot.reading.family import Asker
from bot.reading.questions import (
    EXACT_OR_LEAST,
    as_asked,
    compared,
    limit_of,
    measures,
    or_in_that_period,
    side_of,
)
from bot.reading.subjects import Subject, any_has, has_class
from bot.reading.values import amount_of, number
from bot.units import UNITS, YEAR, factor, unit_of
from grammar.nodes import Node, Token
from grammar.vocabulary import is_past


class EventAsker(Asker):
    variable = Wait()

    def __init__(self, subject: Subject, quiet: Amount | Day | None = None) -> None:
        """`quiet` is how long there has been none."""
        super().__init__(subject)
        self.quiet = quiet

    def check(self, clause: Node) -> None:
        """Lasting is the absence of an event only where the event is an ending, or has no name."""
        super().check(clause)
        if clause.has("period") and clause.has("ENDS"):
            raise Misfit  # `by year end` isn't `by year`.
        subject, again = self.subject, clause.words("again", "unnamed")
        if subject.evidence.has("event") and not any_has(subject.words, "DEAD"):
            subject.require(clause.words("fails_too", "outlives"))
        subject.require(clause.words("unnamed")[not subject.words :])
        subject.require(word for word in clause.words("horizon") if has_class(word, "SECOND"))
        # `I get attacked` is rarer than an attack.
        subject.require(clause.words("I") if any(is_past(word.key) for word in again) else [])

    def window_start(self, date: Token, horizon: Node) -> Day:
        return dates.deadline(self.draft, date, horizon)

    def _dated(self, horizon: Node) -> Horizon:
        first, *second = (date.figures[0] for date in horizon.all("date"))
        if second:
            return Window(self.window_start(first, horizon), dates.deadline(self.draft, second[0], horizon))
        if not horizon.has("in_period") or horizon.tokens[0].type == "YEAR":
            return dates.asked_deadline(self.draft, first, horizon)
        grain, offset = dates.typed_date(first).relative or ("", 0)
        # At a steady rate, next month is as good as a month from now.
        return (
            Amount(1, unit_of(UNITS[grain]))
            if offset == 1 and grain in UNITS
            else dates.stretch(self.draft, first)
        )

    def _events(self, clause: Node) -> Events:
        horizon = clause.first("horizon") or clause
        if horizon.has("date"):
            return Events(self._dated(horizon))
        return Events(
            limit_of(self.draft, Node("limit", horizon.figures or horizon.words("SPAN", "PERIOD")), horizon)
        )

    def counted(self, clause: Node, limit: float | None = None) -> Events:
        """The events that a count is of. `limit` is the count that is asked about, if one is."""
        if clause.has("TOTAL", "ENDS_WITH") and clause.has("BY", "before", "ENDS_WITH"):
            self.draft.doubt(clause, "may include the count so far, which needs the date that it began")
        return self._events(clause)

    def read_gets_to(self, clause: Node) -> list[Question]:
        raise Misfit

    read_period_measure = read_gets_to

    def read_when_so_many(self, clause: Node) -> list[Question]:
        raise self.draft.fault(clause, "asks when a count is reached, but I give its chance by a date")

    def read_some(self, clause: Node) -> list[Question]:
        if clause.has("HAVE_ONE") and not clause.has(
            "IN", "WITHIN", "OVER", "BY", "before", "TIME", "DATE", "SPAN"
        ):
            self.draft.doubt(clause, "may be about getting there without one")
        horizon = clause.first("horizon")
        before = clause.before(horizon)[-1:] if horizon else []
        if any_has(before, "REACHES", "TO") and not clause.has("IN", "WITHIN", "OVER", "FOR", "date"):
            raise Misfit  # `we get to 500 days` is about getting there without one.
        if (
            horizon
            and horizon.tokens[0].type in ("N", "TIME")
            and horizon.span[1]
            < max((word.start for word in clause.words("again", "unnamed", "OF")), default=0)
        ):
            self.draft.doubt(clause, "may describe the event rather than a time ahead", 200)
        if clause.has("HAVE_ONE") and clause.has("THROUGH") and not clause.has("again", "ONE", "ANOTHER"):
            raise Misfit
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
        return [as_asked(or_in_that_period(self.draft, clause, Wait(), event), clause)]

    read_rescaled = read_some

    def read_annualised(self, clause: Node) -> list[Question]:
        return [Compare(Events(Amount(1, YEAR)), "≥", Amount(1))]

    def _beyond_the_quiet(self, events: Events) -> Events:
        """After 400 days with none, getting to 500 takes 100 more."""
        total, quiet = events.horizon, self.quiet
        if not (isinstance(total, Amount) and isinstance(quiet, Amount)):
            return events
        more = tidy(total.value * (factor(total.unit or quiet.unit, quiet.unit) or 0) - quiet.value)
        return Events(Amount(more, quiet.unit)) if more > 0 else events

    def read_none(self, clause: Node) -> list[Question]:
        if clause.has("outlives") and clause.has("WITHIN"):
            raise Misfit  # `what's that make it within 2`
        window = dates.later_period(self.draft, clause) if clause.has("outlives") else None
        events = Events(window.start) if window else self._events(clause)
        events = self._beyond_the_quiet(events) if clause.has("reaches_date") else events
        return [as_asked(Compare(events, "=", Amount(0)), clause)]

    def read_so_many_events(self, clause: Node) -> list[Question]:
        counted = clause.without("horizon")
        if counted.has("any") or (not side_of(counted) and number(counted["limit"]) == 1):
            return self.read_some(clause)
        limits = [amount_of(self.draft, limit) for limit in counted.all("limit")]
        event = Compare(self.counted(clause, limits[-1].value), side_of(counted) or "=", *limits)
        if not side_of(counted) and limits[0].value:
            event = self.draft.either(
                counted["limit"], EXACT_OR_LEAST, Compare(event.of, "≥", limits[0]), event
            )
        return [as_asked(event, clause)]

    def read_wait(self, clause: Node) -> list[Question]:
        side = ">" if clause.has("AFTER") else "≤" if clause.has("BY") else "≥"
        return [compared(self.draft, clause, Wait(), side)]

    def read_wait_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, Wait())

    def read_when_likely(self, clause: Node) -> list[Question]:
        return [self.draft.placed(Quantile(Wait(), level=number(clause["level"])), clause)]

    def read_count_measure(self, clause: Node) -> list[Question]:
        return measures(self.draft, clause, self.counted(clause))

    def claimed(self, clause: Node) -> Variable | None:
        return self.counted(clause) if clause.has("horizon") else None
