"""The parts that every family's questions share: comparisons and measures."""

from bot.meaning.amounts import LIKELY_YEARS, Amount, tidy
from bot.meaning.days import Day
from bot.meaning.questions import Chance, Compare, Interval, Mean, Measure, Quantile, Question, Variable
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.values import amount_of, beside, ends_of, measured, number, unit_named
from bot.units import YEAR, Unit, count_of
from grammar.nodes import Date, Figure, Node
from grammar.vocabulary import classes_of

USUAL_LEVEL = 0.9
EXACT_OR_LEAST = "could mean exactly that many or at least that many"
_ALONE_OR_BY_THEN = "could mean in that time alone, or by its end"
_LEAST_BARE_LEVEL = 10
_SIDES = {
    "above": ">",
    "at_least": "≥",
    "below": "<",
    "at_most": "≤",
    "exactly": "=",
    "before": "<",
    "after": ">",
}
_SIDES |= {"between": "between", "spanning": "between", "outside": "outside"}
#: Beside an amount that is within this factor of it, 2100 may be a total rather than a year.
_AS_LIKELY_A_TOTAL = 20


def side_of(clause: Node) -> str | None:
    sides = {side for name, side in _SIDES.items() if clause.has(name)}
    if len(sides) > 1:
        raise Misfit
    return sides.pop() if sides else None


def is_negated(clause: Node) -> bool:
    """Two negations are too many to be sure of."""
    if clause.all("not")[1:]:
        raise Misfit
    return clause.has("not")


def as_asked(event: Chance, clause: Node) -> Chance:
    return event.negated() if is_negated(clause) else event


def _year_or_amount(draft: Draft, node: Node, clause: Node, amount: Amount) -> Amount | Day:
    is_near = draft.anchor is not None and draft.anchor.value * _AS_LIKELY_A_TOTAL > amount.value
    if is_near and amount.value < draft.now.year and not clause.has("IN"):
        return amount
    readings: list[Amount | Day] = [dates.asked_deadline(draft, node.figures[0], clause), amount]
    return draft.either(node, "could be a year or an amount", *readings) if is_near else readings[0]


def limit_of(draft: Draft, node: Node, clause: Node) -> Amount | Day:
    figure = node.tokens[0].value
    if node.has("multiple"):
        if draft.anchor is None:
            raise Misfit
        multiple = Figure(number(node) * draft.anchor.value)
        return draft.placed(
            Amount(measured(node.tokens[0], multiple).value, draft.anchor.unit.without("count")), node
        )
    if node.has("nth_period", "birthday"):
        return draft.placed(
            Amount(number(node), unit_named(figure) if node.has("nth_period") else YEAR), node
        )
    if node.name == "date" or isinstance(figure, Date):
        return dates.asked_deadline(draft, node.figures[0], clause)
    amount = amount_of(draft, node)
    is_a_far_year = amount.value > LIKELY_YEARS[-1] and clause.has("BY", "before", "UNTIL", "IN")
    if (
        draft.is_timed
        and getattr(figure, "is_plain", False)
        and (amount.value in LIKELY_YEARS or is_a_far_year)
    ):
        return _year_or_amount(draft, node, clause, amount)
    return beside(draft, amount, node, draft.anchor)


def _limits(draft: Draft, clause: Node) -> list[Amount | Day]:
    nodes = clause.all("limit") or clause.all("date")
    limits = [limit_of(draft, node, clause) for node in nodes]
    ends = [node.tokens[0] for node in nodes if isinstance(node.tokens[0].value, Figure)]
    if len({type(limit) for limit in limits}) != 1 or (isinstance(limits[0], Day) and not draft.is_timed):
        raise Misfit
    is_marked_once = len({(end.value.unit, end.value.scale) for end in ends}) == 2
    return [*ends_of(draft, *ends)] if is_marked_once and isinstance(limits[0], Amount) else limits


def compared(draft: Draft, clause: Node, of: Variable, usual_side: str) -> Compare:
    """`usual_side` is what the construction means where no word gives a side."""
    event = Compare(of, side_of(clause) or usual_side, *_limits(draft, clause))
    if event.side == "=" and isinstance(event.limit, Day):
        raise Misfit
    return draft.placed(event.negated() if is_negated(clause) else event, clause)


def by_then(draft: Draft, clause: Node, of: Variable) -> Chance:
    """That it comes within some time. `in 2030` may mean that year alone."""
    if window := dates.later_period(draft, clause):
        options = Compare(of, "between", window.start, window.end), Compare(of, "≤", window.end)
        return as_asked(
            draft.either(clause["in_period"], _ALONE_OR_BY_THEN, *options),
            clause,
        )
    return compared(draft, clause, of, "≤")


def or_in_that_period(draft: Draft, clause: Node, of: Variable, by_its_end: Chance) -> Chance:
    """`in year 3` may mean that year alone."""
    for lead, span, nth in zip(clause.tokens, clause.tokens[1:], clause.tokens[2:], strict=False):
        unit = classes_of(span.key).get("SPAN")
        if lead.type in ("IN", "ON") and unit and isinstance(nth.value, Figure) and nth.value.is_plain:
            ends = (Amount(nth.value.value - back, unit_named(unit)) for back in (1, 0))
            alone = Compare(of, "between", *ends)
            return draft.either(clause, _ALONE_OR_BY_THEN, alone, by_its_end)
    return by_its_end


def _level(node: Node, *, may_be_a_fraction: bool = True) -> float:
    value = number(node)
    if node.name == "level" and not node.has("PCT") and 1 <= value < _LEAST_BARE_LEVEL:
        raise Misfit  # `three ranges`
    return value if node.has("PCT") or (may_be_a_fraction and value < 1) else tidy(value / 100)


def _quantiles(draft: Draft, node: Node, clause: Node) -> list[float]:
    if node.has("QUARTILE", "P_NUMBER"):
        return [node.tokens[0].value or tidy(float(node.tokens[0].key[1:]) / 100)]
    levels = [_level(part, may_be_a_fraction=node.has("QUANTILE")) for part in node.all("rank", "level")]
    is_sure_to = any(word.start >= node.span[1] for word in clause.words("TO"))
    is_a_floor = clause.has("LASTS", "alive", "STAYS") or (
        is_sure_to and not clause.has("done", "ENDS", "OVER", "dead", "mended")
    )
    if node.has("SURE") and is_a_floor:
        return draft.either(clause, "could ask for a floor or a ceiling", [tidy(1 - levels[0])], levels)
    if node.has("SURE") and not clause.has(
        "WHAT", "dated", "WHEN", "HOW_LONG", "HOW_BIG", "HOW_MUCH", "HOW_MANY"
    ):
        draft.doubt(node, "may not be a question")
    return levels


def asked_unit(clause: Node) -> Unit | None:
    if not clause.has("in_unit"):
        return None
    unit = measured(clause["in_unit"].words("UNIT", "MONEY", "SPAN")[0]).unit
    for per in clause["in_unit"].words("PERIOD", "PER_NOUN"):
        unit *= (unit_named(per.value) or count_of(per.key)) ** -1
    return unit


def measures(draft: Draft, clause: Node, of: Variable) -> list[Question]:
    """Each measure that the clause names; the summary if it names none."""
    if clause.has("of_a_measure"):
        raise draft.fault(
            clause["of_a_measure"], "is a range for an average, and I give one for a single value"
        )
    shared = of, asked_unit(clause), clause.has("dated") and draft.is_timed
    found: list[Measure] = []
    for node in clause.nodes:
        if node.name == "interval":
            levels = [*map(_level, node.all("level"))] or [0.5 if node.has("QUARTILES") else USUAL_LEVEL]
            found += [Interval(*shared, level=level) for level in levels]
        elif node.name == "quantile":
            found += [Quantile(*shared, level=level) for level in _quantiles(draft, node, clause)]
        elif node.name == "mean":
            found.append(Mean(*shared))
    return [draft.placed(measure, clause) for measure in found or [Measure(*shared)]]
