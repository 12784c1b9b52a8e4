"""A level with its volatility, and a series with its steps."""

from itertools import pairwise

from bot.meaning.amounts import Amount, tidy
from bot.meaning.days import Day, Window
from bot.meaning.evidence import Series, Walk
from bot.meaning.questions import Compare, Level, Question, Touches, Variable
from bot.reading import dates
from bot.reading.amounts import AmountQuestions, amount_family
from bot.reading.assembly import Asker, Family
from bot.reading.draft import Draft, Misfit
from bot.reading.questions import compared, is_negated, limit_of, side_of
from bot.reading.subjects import Subject, has_class, label_of, words_in
from bot.reading.values import amount_of, listed_amounts, number, only, period_of
from bot.units import MONTH, PERCENT, YEAR, Unit, factor
from grammar.nodes import Node, Unreadable
from grammar.vocabulary import is_past

_END_OR_WAY = "could mean at any time on the way, or where it ends"


class WalkQuestions(AmountQuestions):
    def __init__(self, draft: Draft, subject: Subject, start: Amount) -> None:
        super().__init__(draft, subject, {start.unit.kind}, lambda node: Level(self._horizon(node)))
        self.start = start

    @property
    def askers(self) -> dict[str, Asker]:
        methods = (self.ends_at, self.touches, self.moves, self.changes, self.amount_measure)
        return {method.__name__: method for method in methods}

    def _horizon(self, node: Node) -> Amount | Day:
        """The question's own, or else the one that the message has."""
        when = only(node, "ahead", "span") or self.draft.tree.first("ahead", "span")
        if when is None:
            raise Unreadable("How far ahead? I need a length of time or a date, as in “90% CI in 1y”.")
        if not when.has("date"):
            return amount_of(self.draft, when["length"])
        token = when["date"].figures[0]
        is_during = node.name in ("touches", "moves") and when.name == "ahead" and when.tokens[0].type != "BY"
        if is_during and isinstance(window := dates.stretch(self.draft, token), Window):
            return self.draft.either(when, "could mean by its end or by its start", window.end, window.start)
        return dates.deadline(self.draft, token, when)

    def _at_end(self, node: Node, side: str) -> Compare:
        level = Node("", [part for part in node.nodes if part.name not in ("ahead", "span")])
        return compared(self.draft, level, Level(self._horizon(node)), side)

    def _touch(self, node: Node, level: Amount | Day | None) -> Touches:
        if not isinstance(level, Amount):
            raise Misfit
        size = level.value * ((factor(level.unit, self.start.unit) or 1) if level.unit else 1)
        side = side_of(Node("", [part for part in node.nodes if part.name != "span"]))
        is_down, is_up = node.has("falls") or side in ("<", "≤"), node.has("rises") or side in (">", "≥")
        if (is_down and size > self.start.value) or (is_up and size < self.start.value):
            raise self.draft.fault(node, f"has happened already, at {self.start}")
        return Touches(level, self._horizon(node), is_negated(node))

    def amount_measure(self, node: Node) -> list[Question]:
        if any(token.type == "HOW_BIG" for token in node.tokens) and any(
            token.type == "GETS" for token in node.tokens
        ):
            self.draft.doubt(node, "may ask for a peak, but I give the level at the end")
        return super().amount_measure(node)

    def ends_at(self, node: Node) -> list[Question]:
        event = self._at_end(node, "≥")
        is_closing = any(token.type == "CLOSES" for token in node.tokens)
        if (
            node.has("span")
            and not is_closing
            and len(node.tokens) > len(node["span"].tokens) + 2
            and not event.upper
        ):
            return [self.draft.either(node, _END_OR_WAY, self._touch(node, event.limit), event)]
        if node.has("above", "below", "at_least", "at_most", "between", "spanning", "outside"):
            return [event]
        is_low = isinstance(event.limit, Amount) and event.limit.value < self.start.value
        if node.has("pronoun") or is_low:
            return [
                self.draft.either(
                    node,
                    "could mean at least that or at most that",
                    *(event, event.negated())[:: -1 if is_low else 1],
                )
            ]
        return [self.draft.usually(event, event.negated())]

    def touches(self, node: Node) -> list[Question]:
        touch = self._touch(node, limit_of(self.draft, node["limit"], node))
        side = ">" if touch.level.value > self.start.value else "<"
        at_end = Compare(Level(touch.horizon), side, touch.level)
        return [self.draft.usually(touch, at_end.negated() if touch.is_opposite else at_end)]

    def moves(self, node: Node) -> list[Question]:
        event = self._at_end(node, "≥")
        return [self.draft.either(node, _END_OR_WAY, self._touch(node, event.limit), event)]

    def changes(self, node: Node) -> list[Question]:
        change = number(node["limit"]) if not node.has("multiple") else number(node["multiple"]) - 1
        change *= -1 if node.has("falls") else 1
        if self.start.unit == PERCENT:
            self.draft.doubt(node, "could be relative or in points")
        level, horizon = Amount(tidy(self.start.value * (1 + change)), self.start.unit), self._horizon(node)
        touch, at_end = (
            Touches(level, horizon, is_negated(node)),
            Compare(Level(horizon), "≥" if change > 0 else "≤", level),
        )
        if node.has("ever"):
            return [touch]
        options: list[Question] = [at_end.negated() if is_negated(node) else at_end, touch]
        return [self.draft.either(node, _END_OR_WAY, *options[:: -1 if node.has("span") else 1])]


def _volatility(draft: Draft, node: Node, start: Amount) -> Amount:
    swing = amount_of(draft, node["swing"])
    in_points = Amount(tidy(100 * swing.value))
    if swing.unit == PERCENT and node.has("points"):
        return in_points
    if swing.unit == start.unit == PERCENT and not node.has("relative"):
        options = (in_points, swing) if swing.value < start.value else (swing, in_points)
        return draft.either(node["swing"], "could be in points or relative to the level", *options)
    if not swing.unit and not node.has("points") and swing.value < 1 < start.value / 10:
        return draft.either(
            node["swing"], "could be a share of the level or in points", Amount(swing.value, PERCENT), swing
        )
    return swing


def walk(draft: Draft) -> Family:
    node, level = draft.tree["volatility"], only(draft.tree, "level_now")
    if level is None:
        raise Unreadable("From what level? I need where it is now, as in “now 110k”.")
    if any(has_class(word, "STARTED") or is_past(word.key) for word in words_in(level, "subject")):
        draft.doubt(level, "may not be where it is now", 200)
    start, period = amount_of(draft, level["amount"]), only(node, "period")
    # A volatility with no period is yearly, as markets quote it.
    evidence = Walk(
        start, _volatility(draft, node, start), period_of(draft, period) if period else Amount(1, YEAR)
    )
    if not words_in(level, "head") and not any(
        token.type in ("NOW", "LEVEL", "AT", "TODAY") for token in level.tokens
    ):
        draft.doubt(level, "may not be where it is now", 40)
    if words_in(level, "head"):
        Subject(draft, level).require(words_in(node, "head"))
    draft.anchor, subject = start, Subject(draft, level, node)
    asks = WalkQuestions(draft, subject, start)
    is_asked = any(part.name in asks.askers or part.name == "claimed" for part in draft.tree.nodes)
    usual = () if is_asked else asks.amount_measure(Node(""))
    variable = Level(asks._horizon(Node("")))
    return Family(
        evidence,
        subject,
        asks.askers,
        label_of(words_in(level, "head")),
        variable,
        usual=tuple(usual),
        claimed=lambda claim: asks.variable(claim) if claim.has("ahead") else None,
    )


def _step(draft: Draft, node: Node) -> Amount | None:
    """The time between values, where the message gives it."""
    labels = [label.tokens[0] for label in node.all("label_of_point")]
    if labels:
        marks = [label.value.value if label.type == "YEAR" else label.value for label in labels]
        gaps = {
            (later - earlier) % (12 if labels[0].type == "MONTH" else 10_000)
            for earlier, later in pairwise(marks)
        }
        if len(labels) != len(node.all("amount")) or len(gaps) != 1 or max(gaps) > 100:
            raise draft.fault(node, "needs its values evenly spaced, oldest first")
        return Amount(gaps.pop(), YEAR if labels[0].type == "YEAR" else MONTH)
    if period := node.first("period"):
        return period_of(draft, period)
    for spanned in node.all("spanned"):
        whole = amount_of(draft, Node("", spanned.figures))
        if whole.value != len(node.all("amount")):
            draft.doubt(spanned, "doesn't match the number of values")
        return Amount(1, whole.unit) if whole.unit else None
    return None


def _steps_ahead(draft: Draft, node: Node, series: Node, step: Amount | None) -> float:
    if node.name == "in_year":
        years = [label.tokens[0].value.value for label in series.all("label_of_point") if label.figures]
        if not years or not step:
            raise Misfit
        return float((node.figures[0].value.value - years[-1]) / step.value)
    ahead = amount_of(draft, node.first("length") or Node("", node.figures or node.tokens[-1:]))
    unit: Unit = ahead.unit
    if not unit:
        return ahead.value
    if step is None:
        if node.name != "next_period":
            draft.doubt(node, f"needs the time between values, which I took as {Amount(1, unit)}")
        return ahead.value
    return tidy(ahead.value * (factor(unit, step.unit) or 1) / step.value)


def series(draft: Draft) -> Family:
    node = draft.tree["trend"]
    values, step = listed_amounts(draft, node.all("amount")), _step(draft, node)
    unit = next((value.unit for value in values if value.unit), values[0].unit)
    family = amount_family(draft, Series(values), node, Amount(values[-1].value, values[-1].unit or unit))
    draft.is_timed = False

    def stated(clause: Node) -> Variable | None:
        ahead = only(clause, "steps", "next_period", "in_year")
        steps = _steps_ahead(draft, ahead, node, step) if ahead else None
        return None if steps is None else Variable() if steps == 1 else Level(Amount(steps))

    everywhere = [part for name in ("steps", "next_period", "in_year") for part in draft.tree.all(name)]
    family.variable = stated(Node("", everywhere[:1])) or Variable()
    asks = AmountQuestions(
        draft, family.subject, {unit.kind}, lambda clause: stated(clause) or family.variable
    )
    family.askers, family.claimed = asks.askers, stated
    family.usual = tuple(asks.amount_measure(Node(""))) if isinstance(family.variable, Level) else ()
    family.is_command = any(token.type == "TREND" for token in draft.tree.tokens)
    family.labels = label_of(words_in(node, "event"))
    if not family.is_command and len(values) < 3:
        raise Misfit
    is_steady = len({later.value > earlier.value for earlier, later in pairwise(values)}) == 1
    if not (family.is_command or is_steady or step):
        draft.doubt(node, "may be separate cases rather than a trend", 60)
    return family
