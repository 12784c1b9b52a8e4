"""Turns typed arithmetic into the core's expressions."""

from dataclasses import replace
from functools import reduce

from bot import limits
from bot.core import arithmetic as core
from bot.reading import doubtful_sums
from bot.reading.measures import measure, shared_ends
from bot.reading.ranges import shaped
from bot.reading.sheet import Sheet
from bot.reading.terms import Term, apply
from bot.units import NO_UNIT, Unit, unit_of
from grammar.nodes import Amount, Call, Chain, Expression, Labelled, Node, Span, Spread, Unreadable, Word
from grammar.vocabulary import PERCENT


def _is_share(term: Term) -> bool:
    """Whether `of` can follow: `30% of`, `0.3 of` and `2/3 of`, but not `7 of`."""
    if isinstance(term.value, core.Draw) and not term.is_percent:
        return term.value.distribution.quantile(0.9) < 1
    return term.is_percent or not isinstance(term.value, float) or term.value < 1


def _unit_of_range(low: Term, high: Term) -> Unit:
    """In `$3 to $6 per day`, whatever the first end lacks comes from the second."""
    kinds = {name.kind for name, _ in low.unit.powers}
    lacking = ((name, power) for name, power in high.unit.powers if name.kind not in kinds)
    return low.unit * Unit.product((n, p) for n, p in lacking if p < 0 or not low.unit or n.kind == "count")


class Arithmetic:
    """One message's names and ranges."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.names: dict[str, Term] = {}
        self.used_names: set[str] = set()
        #: Where each range was typed.
        self.draws: dict[core.Draw, Span] = {}

    def _fault(self, node: Node, problem: str) -> Unreadable:
        return Unreadable(f"{self.sheet.quoted(node)} {problem}.", node.span)

    def term(self, node: Expression) -> Term:
        match node:
            case Amount():
                value, unit = measure(node)
                return Term(float(value), unit.without("percent", "share"), unit.kind == "percent")
            case Word():
                if node.key not in self.names:
                    raise self._fault(node, "is used before it is given a value")
                self.used_names.add(node.key)
                return self.names[node.key]
            case Labelled():
                return self.term(node.operand).labelled(node.labels)
            case Spread():
                return self._spread(node)
            case Call():
                return self._call(node)
        if node.operators[0].type == "POWER":
            terms = [self.term(operand) for operand in node.operands]
            return reduce(lambda exponent, base: self._power(node, base, exponent), reversed(terms))
        return self._chain(node)

    def _constant(self, node: Node, expression: core.Expression) -> float:
        value = expression if isinstance(expression, float) else core.evaluate(expression).value
        if not isinstance(value, float):
            raise self._fault(node, "has a range where it needs one number")
        return value

    def _alike(self, node: Node, term: Term, unit: Unit) -> core.Expression:
        if term.unit.only("m") != unit.only("m"):
            raise doubtful_sums.ambiguous_m(self.sheet)
        value = term.value_in(unit)
        if value is None:
            hint = "; I don't convert between currencies" * (term.unit.kind == unit.kind == "money")
            raise self._fault(node, f"is in {term.unit}, which doesn't go with {unit}{hint}")
        return value

    def _chain(self, node: Chain) -> Term:
        doubtful_sums.check_chain(self.sheet, node)
        result = self.term(node.operands[0])
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            right = self.term(operand)
            if result.measured or right.measured:
                doubtful_sums.check_suffixes(self.sheet, node)
            if operator.type in ("PLUS", "MINUS", "DASH"):
                if not result.is_percent:
                    doubtful_sums.check_added_share(
                        self.sheet, operand, lacks_unit=bool(result.unit) > bool(right.unit)
                    )
                result = self._sum(operand, result, "+" if operator.type == "PLUS" else "-", right)
            elif operator.type == "OF" and not _is_share(result):
                raise self._fault(operator, "multiplies only after a percentage or a fraction")
            else:
                result = result.times(right, divide=operator.type in ("SLASH", "PER", "IN"))
        return result

    def _sum(self, node: Node, left: Term, operator: str, right: Term) -> Term:
        if right.is_percent and not left.is_percent:
            return Term(apply("*", left.value, apply(operator, 1.0, right.value)), left.unit)
        value = apply(operator, left.value, self._alike(node, right, left.unit))
        return Term(value, left.unit or right.unit, left.is_percent and right.is_percent)

    def _power(self, node: Node, base: Term, exponent: Term) -> Term:
        # The years of `1.05^10 years` are only a label.
        if exponent.measured.without("time"):
            raise self._fault(node, f"has an exponent in {exponent.unit}")
        unit = base.measured ** self._constant(node, exponent.value) if base.measured else NO_UNIT
        return Term(apply("^", base.value, exponent.value), unit, base.is_percent and not exponent.is_percent)

    def _call(self, node: Call) -> Term:
        function, terms = node.function, [self.term(argument) for argument in node.arguments]
        takes_several = function in ("min", "max") or function.isupper()
        if takes_several != (len(terms) > 1):
            raise self._fault(node, f"takes {'two or more values' if takes_several else 'one value'}")
        if takes_several:
            unit = next((term.unit for term in terms if term.unit), NO_UNIT)
            values = [self._alike(*pair, unit) for pair in zip(node.arguments, terms, strict=True)]
            return Term(apply(function, *values), unit, all(term.is_percent for term in terms))
        (term,) = terms
        if function in ("group", "neg"):
            return term if function == "group" else replace(term, value=apply("neg", term.value))
        if term.measured and function != "sqrt":
            raise self._fault(node, f"needs a plain number, not one in {term.measured}")
        return Term(apply(function, term.value), term.measured**0.5)

    def _ends(self, node: Spread, low: Term, high: Term, unit: Unit) -> tuple[float, float]:
        first, second = self._constant(node, low.value), self._constant(node, high.value)
        typed_low, typed_high = doubtful_sums.edge(node.low, 0), doubtful_sums.edge(node.high, 0)
        if typed_low and typed_high and not node.around:
            ends = shared_ends(replace(typed_low, value=first, rest=None), replace(typed_high, value=second))
            first, second = ends[0].value, ends[1].value
        second = self._constant(node, self._alike(node.high, Term(second, high.unit or unit), unit))
        if not node.around:
            return first, second
        # `100 ± 10%` is relative, and `50% ± 5` is in points.
        margin = (
            second
            if low.is_percent == high.is_percent
            else second / 100
            if low.is_percent
            else abs(first) * second
        )
        if not first - margin < first + margin:
            raise self._fault(node, "needs a margin above zero")
        return first - margin, first + margin

    def _spread(self, node: Spread) -> Term:
        doubtful_sums.check_spread(self.sheet, node)
        low, high = self.term(node.low), self.term(node.high)
        unit = _unit_of_range(low, high)
        is_percent = low.is_percent or (high.is_percent and not node.around)
        shown = unit_of(PERCENT) if is_percent else unit.without("count")
        shape = node.shape or ("normal" if node.around else None)
        draw = core.Draw(shaped(self.sheet, node.span, *self._ends(node, low, high, unit), shown, shape))
        self.draws[draw] = node.span
        if len(self.draws) > limits.RANGES:
            raise Unreadable(f"I take up to {limits.RANGES} ranges in one message.", node.span)
        return Term(draw, unit, is_percent and not unit.without("count"))
