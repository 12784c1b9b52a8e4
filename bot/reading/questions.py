"""The parts that every family's questions share: comparisons and measures."""

from dataclasses import replace

from bot.meaning.amounts import LIKELY_YEARS, Amount, tidy
from bot.meaning.days import Day
from bot.meaning.questions import Compare, Interval, Mean, Measure, Quantile, Question, Variable
from bot.reading import dates
from bot.reading.draft import Draft, Misfit
from bot.reading.values import amount_of, beside, ends_of, number, unit_named
from bot.units import YEAR, Unit, count_of
from grammar.nodes import Date, Figure, Node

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
_USUAL_LEVEL = 0.9
_ASKS_FOR_A_CEILING = frozenset({"WHAT", "WHEN", "HOW_LONG", "HOW_BIG", "HOW_MUCH", "HOW_MANY", "BY"})
#: Beside an amount that is within this factor of it, 2100 may be a total rather than a year.
_AS_LIKELY_A_TOTAL = 20


def side_of(node: Node) -> str | None:
    sides = {side for name, side in _SIDES.items() if node.has(name)}
    if len(sides) > 1 and sides != {"between", "outside"}:
        raise Misfit
    return max(sides, default=None)


def is_negated(node: Node) -> bool:
    """Two negations are too many to be sure of."""
    if node.all("not")[1:]:
        raise Misfit
    return node.has("not")


def _year_or_amount(draft: Draft, node: Node, clause: Node, amount: Amount) -> Amount | Day:
    is_near = draft.anchor is not None and draft.anchor.value * _AS_LIKELY_A_TOTAL > amount.value
    if is_near and amount.value < draft.now.year:
        return amount
    day = dates.deadline(draft, node.figures[0], clause)
    return draft.either(node, "could be a year or an amount", day, amount) if is_near else day


def limit_of(draft: Draft, node: Node, clause: Node) -> Amount | Day:
    if multiple := node.first("multiple"):
        if draft.anchor is None:
            raise Misfit
        return draft.placed(Amount(tidy(number(multiple) * draft.anchor.value), draft.anchor.unit), node)
    if node.has("nth_period"):
        return draft.placed(Amount(number(Node("", node.figures)), unit_named(node.tokens[0].value)), node)
    if node.has("birthday"):
        return draft.placed(Amount(number(node), YEAR), node)
    figure = node.tokens[0].value
    if node.name == "date" or isinstance(figure, Date):
        return dates.deadline(draft, node.figures[0], clause)
    amount = amount_of(draft, node)
    if draft.is_timed and isinstance(figure, Figure) and figure.is_plain and figure.value in LIKELY_YEARS:
        return _year_or_amount(draft, node, clause, amount)
    return beside(draft, amount, node, draft.anchor)


def limits_of(draft: Draft, clause: Node, nodes: list[Node]) -> tuple[Amount | Day, Amount | Day | None]:
    limits = [limit_of(draft, node, clause) for node in nodes]
    if not 0 < len(limits) < 3 or len({type(limit) for limit in limits}) > 1:
        raise Misfit
    firsts = [node.tokens[0] for node in nodes]
    if (
        len(limits) == 2
        and isinstance(limits[0], Amount)
        and all(isinstance(token.value, Figure) for token in firsts)
    ):
        is_shared = (
            firsts[0].value.unit != firsts[1].value.unit or firsts[0].value.scale != firsts[1].value.scale
        )
        return ends_of(draft, *firsts) if is_shared else (limits[0], limits[1])
    return limits[0], limits[1] if limits[1:] else None


def compared(
    draft: Draft, clause: Node, of: Variable, usual_side: str, nodes: list[Node] | None = None
) -> Compare:
    """`usual_side` is what the construction means where no word gives a side."""
    limit, upper = limits_of(draft, clause, nodes or clause.all("limit") or clause.all("date"))
    if isinstance(limit, Day) and not draft.is_timed:
        raise draft.fault(clause, "has a date, but the evidence isn't a length of time")
    side = side_of(clause) or usual_side
    if (side in ("between", "outside")) != (upper is not None) or (side == "=" and isinstance(limit, Day)):
        raise Misfit
    event = Compare(of, side, limit, upper)
    return draft.placed(event.negated() if is_negated(clause) else event, clause)


def _level(node: Node, *, may_be_a_fraction: bool = True) -> float:
    value = number(node)
    is_whole = node.tokens[0].type == "PCT" or (may_be_a_fraction and value < 1)
    return value if is_whole else tidy(value / 100)


def _quantiles(node: Node) -> list[float]:
    first = node.tokens[0]
    if first.type in ("QUARTILE", "P_NUMBER"):
        return [first.value or tidy(float(first.key[1:]) / 100)]
    is_quantile = any(token.type == "QUANTILE" for token in node.tokens)
    return [_level(part, may_be_a_fraction=is_quantile) for part in node.all("rank") or node.all("level")]


def asked_unit(node: Node) -> Unit | None:
    if not (asked := node.first("in_unit")):
        return None
    unit, *per = (token for token in asked.tokens[1:] if token.type not in ("MORE", "ANOTHER"))
    over = [unit_named(each.value) if each.value else count_of(each.key) for each in per]
    return unit_named(unit.value) * over[0] ** -1 if over else unit_named(unit.value)


def measures(draft: Draft, clause: Node, of: Variable) -> list[Question]:
    """Each measure that the clause names; the summary if it names none."""
    summary = Measure(of, asked_unit(clause), clause.has("dated") and draft.is_timed)
    shared = summary.of, summary.unit, summary.is_dated
    found: list[Measure] = []
    for node in clause.nodes:
        if node.name == "interval":
            levels = [_level(level) for level in node.all("level")] or [_USUAL_LEVEL]
            found += [Interval(*shared, level=level) for level in levels]
        elif node.name == "quantile":
            levels = _quantiles(node)
            if node.has("sure") and any(
                token.type in ("LASTS", "SURVIVES", "ALIVE", "STAYS") for token in clause.tokens
            ):
                levels = draft.either(
                    clause, "could ask for a floor or a ceiling", [tidy(1 - levels[0])], levels
                )
            words = {token.type for token in clause.tokens}
            if node.has("sure") and (node.tokens[-1].key == "confidence" or "RANGE" in words):
                found.append(Interval(*shared, level=levels[0]))
                continue
            if node.has("sure") and not (words & _ASKS_FOR_A_CEILING or clause.has("dated")):
                draft.doubt(node, "may not be a question")
            found += [Quantile(*shared, level=level) for level in levels]
        elif node.name == "mean":
            found.append(Mean(*shared))
    return [draft.placed(measure, clause) for measure in found or [summary]]


def merged(vague: Measure, measure: Measure, plain: Variable) -> Measure:
    """`how much longer? 90% CI` is one question."""
    of = vague.of if measure.of == plain else measure.of
    return replace(
        measure, of=of, unit=measure.unit or vague.unit, is_dated=measure.is_dated or vague.is_dated
    )
