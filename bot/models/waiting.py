"""The questions that events over time take, whether their rate was counted or stated."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.distribution import Distribution
from bot.models.baseline import Finding
from bot.models.quantity import Quantity
from bot.reading.direction import DIRECTION_WORDS
from bot.reading.events import COMPARISONS, Event, side_of
from bot.reading.horizons import Horizon, horizon_in, horizon_of, is_time
from bot.reading.measures import whole_count
from bot.reading.outcomes import names_label, telling
from bot.reading.questions import Question
from bot.reading.sheet import Sheet
from bot.render.amounts import exact
from bot.render.numbers import number
from bot.units import Unit
from grammar.nodes import Clause, Figure, Unreadable, Word


def _is_bad(word: Word) -> bool:
    return word.type == "DEAD" or bool(word.side and word.side.valued and not word.side.first)


@dataclass(kw_only=True)
class Waiting(Quantity):
    """`distribution` is the wait for the next event."""

    #: The expected number of events in one unit of time.
    pace: float
    #: The number of events in a given time, where the model has one.
    count_in: Callable[[float], Distribution] | None = None

    def answer(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        sheet.use(clause.words("NEXT", "ANOTHER"))
        if question.kind == "chance":
            return self.chance(sheet, question)
        if horizon := horizon_in(sheet, clause, self.unit):
            sheet.use(clause.words("MORE"))
            return self._count(sheet, question, horizon).answer(sheet, question)
        if clause.has("HOW_MANY"):
            raise self.cannot_answer(sheet, question, "How many in what time?", f"how many in {exact(1, self.unit)}?")
        sheet.use(clause.words("MORE", "LEFT"))
        return super().answer(sheet, question)

    def _count(self, sheet: Sheet, question: Question, horizon: Horizon) -> Quantity:
        if self.count_in is None:
            cause = "A stated chance gives the chance of at least one, but not of a count."
            raise self.cannot_answer(sheet, question, cause, f"p({exact(horizon.length, self.unit)})")
        return Quantity(
            distribution=self.count_in(horizon.length),
            unit=Unit(),
            command=self.command,
            working=self.working,
            premise=self.premise,
            subject=f"the count {horizon.words}",
            method=self.method,
            name=f"Count {horizon.words}",
        )

    def _is_about_none(self, sheet: Sheet, clause: Clause, horizon: Horizon, is_counted: bool) -> bool | None:
        """Whether the wording is of getting by without the event; None if that hangs on a word we don't know."""
        told = [word for statement in sheet.statements for word in telling(statement.parts)]
        words = telling(clause.parts)
        new = [word for word in words if not names_label(word, told)]
        is_lasting = any(word.type in ("CONTINUES", "ALIVE") and not sheet.mentions(word) for word in clause.words(*DIRECTION_WORDS))
        if any(word.side and any(own.side and own.side.pair == word.side.pair and own.side != word.side for own in told) for word in new):
            return None
        if is_counted:
            return False
        is_bad = any(map(_is_bad, told))
        is_durative = horizon.figure is not None and horizon.figure.has("FOR", "UNTIL", "THROUGH", "MORE") and not horizon.figure.has("IN", "WITHIN")
        if is_lasting and not any(word.key in ("go", "goes", "going") for word in clause.words("ALIVE")) or (is_lasting and is_durative):
            return True if (is_bad or not told) and clause.has("CONTINUES") and not clause.has("ENDS", "DEAD") else None
        if is_durative and words:
            return None
        unknown = [word for word in new if not (_is_bad(word) and (is_bad or not any(own.side for own in told)))]
        if not unknown or len(words) > len(unknown) or clause.has("HAPPENS", "NEXT", "ANOTHER"):
            return False
        return False if not told and not any(word.side and word.side.first for word in unknown) else None

    def chance(self, sheet: Sheet, question: Question) -> Finding:
        clause = question.clause
        times = [figure for figure in clause.figures if is_time(figure)] or [f for f in clause.figures[-1:] if not clause.has("PER_UNIT", "TODAY")]
        is_wait = clause.has("TAKES") or any(word.key == "gap" for word in clause.words("NAME"))
        if times and len(clause.figures) == 1 and (times[0].kind == "range" or times[0].has("ABOVE", "AT_LEAST", "AFTER") or (is_wait and times[0].has("OVER"))):
            if not clause.has("WITHOUT") and (is_wait or clause.has("NEXT", "P_OPEN") or times[0].kind == "range"):
                sheet.use(clause.words("UNTIL", "BEFORE"))
                return super().chance(sheet, question)
        counts = [figure for figure in clause.figures if figure not in times[:1]]
        negated = sheet.negation(clause, "NOT", "NEVER", "WITHOUT")
        is_none = negated or any(figure.amount and figure.amount.value == 0 for figure in counts)
        marks = ("AT_LEAST", "ABOVE") * is_none
        horizon = horizon_of(sheet, times[0], self.unit, *marks) if times else horizon_in(sheet, clause, self.unit)
        if horizon is None:
            cause = "The chance in what time? I need a length of time or a date."
            raise self.cannot_answer(sheet, question, cause, f"p({exact(1, self.unit)})", "when next?")
        about_none = self._is_about_none(sheet, clause, horizon, is_counted=bool(counts) or negated)
        if about_none is None:
            length = exact(horizon.length, self.unit) if not horizon.words.startswith("by") else horizon.words
            cause = f"I can't tell whether {sheet.quoted(clause)} is about it happening or not happening."
            raise self.cannot_answer(sheet, question, cause, f"p({length})", f"p(none {'in ' * (not length.startswith('by'))}{length})")
        if negated and not counts and clause.has("CONTINUES") and not clause.has("WITHOUT") and not any(map(sheet.mentions, clause.words("CONTINUES"))):
            about_none = self._is_about_none(sheet, clause, horizon, is_counted=False)
            if about_none is None:
                raise self.cannot_answer(sheet, question, f"I can't tell which way {sheet.quoted(clause)} points.")
        sheet.use(clause.words(*DIRECTION_WORDS))
        event = self._count_event(sheet, counts[0]) if counts else Event("≥", 1)
        return self._chance_of_count(sheet, question, event.negated(negated != about_none), horizon)

    def _count_event(self, sheet: Sheet, count: Figure) -> Event:
        sheet.take(count, *COMPARISONS, "MORE", "WITH", "FOR")
        if count.kind not in ("", "times"):
            raise Unreadable(f"{sheet.quoted(count)} isn't a number of events.", count.span)
        value = whole_count(sheet, count)
        side = side_of(count)
        is_only = sheet.text[: count.start].lower().rstrip().endswith(("only", "just"))
        if side is None and (value > 1 or is_only or count.has(*COMPARISONS)):
            offers = (sheet.edited(count.span, f"{words} {value:.15g}") for words in ("at least", "exactly"))
            raise Unreadable(f"{sheet.quoted(count)} could be at least that many, or exactly.", count.span, *offers)
        return Event(side or ("≥" if value else "="), value)

    def _chance_of_count(self, sheet: Sheet, question: Question, event: Event, horizon: Horizon) -> Finding:
        expected = f"({number(self.pace * horizon.length, 2)} expected)"
        is_any = (event.side, event.value) in (("≥", 1), (">", 0), ("≠", 0))
        is_none = (event.side, event.value) in (("<", 1), ("≤", 0), ("=", 0))
        if is_any or is_none:
            words = f"there is {'at least one' if is_any else 'none'} {horizon.words} {expected}"
            return self.chance_of(Event("≤" if is_any else ">", horizon.length), words, horizon.follow_ups)
        words = f"the count {horizon.words} {expected} is {event.words(lambda value: exact(value, Unit()), counting=True)}"
        return self._count(sheet, question, horizon).chance_of(event, words, horizon.follow_ups)

    def percentile(self, sheet: Sheet, claim: Question, asked: Question) -> Finding:
        figure = claim.clause.figures[0]
        if not is_time(figure):
            horizon = horizon_in(sheet, claim.clause, self.unit) or horizon_in(sheet, asked.clause, self.unit)
            if horizon is None:
                raise Unreadable(f"{sheet.quoted(figure)} in what time?", figure.span)
            if figure.kind == "times" and figure.amount:
                sheet.take(figure)
                return self._count(sheet, claim, horizon).placed(figure.amount.value, sheet.typed(figure.value))
            return self._count(sheet, claim, horizon).percentile(sheet, claim, asked)
        return super().percentile(sheet, claim, asked)
