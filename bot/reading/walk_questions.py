"""Questions about where a level goes."""

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day, Window
from bot.meaning.questions import Chance, Compare, Level, Measure, Question, Touches, Variable
from bot.reading import dates
from bot.reading.amount_questions import AmountAsker
from bot.reading.clauses import only, shared_horizon
from bot.reading.draft import Misfit
from bot.reading.questions import as_asked, compared, is_negated, limit_of, side_of
from bot.reading.subjects import Subject, any_has
from bot.reading.values import amount_of, number
from bot.units import NO_UNIT, PERCENT
from grammar.nodes import Node, Unreadable

_END_OR_WAY = "could mean at any time on the way, or where it ends"


class WalkAsker(AmountAsker):
    def __init__(self, subject: Subject, start: Amount) -> None:
        super().__init__(subject, start)
        self.start, self.draft.is_timed = start, False
        self.variable = Level(self._horizon(Node("", [])))

    def _horizon(self, clause: Node) -> Amount | Day:
        """The clause's own, or else the one that the message has."""
        when = only(clause, "ahead", "span") or shared_horizon(self.draft, clause, "ahead", "span")
        if when is None and self.draft.tree.has("sequel"):
            raise Misfit  # A lone `in 5 months?` is the horizon, and follows no question.
        if when is None:
            raise Unreadable("How far ahead? I need a length of time or a date, as in “90% CI in 1y”.")
        if not when.has("date"):
            return amount_of(self.draft, when)
        is_during = (
            clause.name in ("touches", "moves", "changes") and when.name == "ahead" and not when.has("BY")
        )
        if is_during and isinstance(window := dates.stretch(self.draft, when.figures[0]), Window):
            return self.draft.either(when, "could mean by its end or by its start", window.end, window.start)
        return (dates.asked_deadline if clause.tokens else dates.deadline)(self.draft, when.figures[0], when)

    def of(self, clause: Node) -> Variable:
        return Level(self._horizon(clause))

    def claimed(self, clause: Node) -> Variable | None:
        return self.of(clause) if clause.has("ahead") else None

    def usual(self) -> list[Question]:
        return [Measure(self.of(Node("", [when]))) for when in self.draft.tree.all("ahead", "span")]

    def read_amount_measure(self, clause: Node) -> list[Question]:
        if clause.has("HOW_BIG") and clause.has("GETS"):
            self.draft.doubt(clause, "may ask for a peak, but I give the level at the end")
        return super().read_amount_measure(clause)

    def _touch(self, clause: Node) -> Touches:
        level, side = limit_of(self.draft, clause["limit"], clause), side_of(clause.without("span"))
        if not isinstance(level, Amount) or (
            clause.has("falls", "rises") and not (side or clause.has("TO", "REACHES"))
        ):
            raise Misfit
        is_wrong_way = (
            clause.has("rises") or side in (">", "≥")
            if self.is_low(level)
            else clause.has("falls") or side in ("<", "≤")
        )
        if is_wrong_way:
            raise self.draft.fault(clause, f"has happened already, at {self.start}")
        return Touches(level, self._horizon(clause), is_negated(clause))

    def _at_end(self, clause: Node) -> Compare:
        return compared(self.draft, clause.without("ahead", "span"), self.of(clause), "≥")

    def read_ends_at(self, clause: Node) -> list[Question]:
        event, level = self._at_end(clause), clause.without("ahead", "span")
        if clause.has("STAYS", "EVER", "BETTER", "WORSE"):
            raise Misfit
        is_a_period = clause.has("span") or any_has(clause.words("ahead")[:1], "DURING", "RELATIVE")
        if (is_a_period or level.has("PASSES")) and not clause.has("CLOSES") and not event.upper:
            return self.read_moves(clause)
        return (
            [event]
            if side_of(level)
            else self.one_side(clause, event, is_open=clause.has("pronoun") or self.is_low(event.limit))
        )

    def read_touches(self, clause: Node) -> list[Question]:
        touch = self._touch(clause)
        at_end = Compare(Level(touch.horizon), "<" if self.is_low(touch.level) else ">", touch.level)
        return [self.draft.usually(touch, as_asked(at_end, clause))]

    def read_stays(self, clause: Node) -> list[Question]:
        level = limit_of(self.draft, clause["limit"], clause)
        if not isinstance(level, Amount) or self.is_low(level) != (
            side_of(clause.without("span")) in (">", "≥")
        ):
            raise Misfit
        return [Touches(level, self._horizon(clause), not is_negated(clause))]

    def read_moves(self, clause: Node) -> list[Question]:
        return [self.draft.either(clause, _END_OR_WAY, self._touch(clause), self._at_end(clause))]

    def read_changes(self, clause: Node) -> list[Question]:
        level, horizon = Amount(tidy(self._moved(clause)), self.start.unit), self._horizon(clause)
        touch, at_end = (
            Touches(level, horizon),
            Compare(Level(horizon), "≤" if self.is_low(level) else "≥", level),
        )
        is_a_state = clause.has("HIGHER", "LOWER") or any_has(clause.words("falls", "rises"), "PARTICLE")
        event: Chance
        if clause.has("EVER", "NEVER", "WITHOUT"):
            event = touch
        elif clause.has("CLOSES", "ENDS_WITH") or (is_a_state and not clause.has("span")):
            event = self.draft.usually(at_end, touch)
        else:
            is_a_period = clause.has("span") or (clause.has("date") and not clause.has("ON", "AT"))
            event = self.draft.either(clause, _END_OR_WAY, *(touch, at_end)[:: 1 if is_a_period else -1])
        return [as_asked(event, clause)]

    def _moved(self, clause: Node) -> float:
        """The level after the move."""
        start = self.start
        if clause.has("multiple"):
            return start.value * number(clause["multiple"])
        move, sign = amount_of(self.draft, clause["limit"]), -1 if clause.has("falls") else 1
        if move.unit not in (PERCENT, NO_UNIT, start.unit) or move.value <= 0:
            raise Misfit
        if clause.has("above") and not clause.has("BY") and (move.unit != PERCENT or start.unit == PERCENT):
            raise Misfit  # `rises above 120` names a level.
        if (
            clause.has("CLOSES")
            and clause.has("RISES")
            and move.unit != PERCENT
            and not clause.has("BY", "points")
        ):
            raise Misfit  # So does `ends up 120`.
        if start.unit == PERCENT and (clause.has("points") or not move.unit):
            return start.value + sign * move.value / (1 if move.unit else 100)
        by_points, by_share = start.value + sign * move.value, start.value * (1 + sign * move.value)
        if start.unit == PERCENT:
            return self.draft.either(
                clause, "could be in points or relative to the level", by_points, by_share
            )
        return by_share if move.unit == PERCENT else by_points
