"""Turns typed arithmetic into the core's expressions, keeping track of units."""

from dataclasses import dataclass, field
from functools import reduce

from bot import limits
from bot.core import arithmetic as core
from bot.reading.measures import measure, shared_ends
from bot.reading.ranges import shaped
from bot.reading.sheet import Sheet
from bot.units import Unit, count_of, factor, unit_of
from grammar.letter_m import ask_about_m
from grammar.nodes import Amount, Call, Chain, Expression, Labelled, Node, Span, Spread, Unreadable, Word
from grammar.vocabulary import PERCENT, UnitName

_PERCENT = unit_of(PERCENT)
_DERIVED_KINDS = ("area", "volume", "energy")


@dataclass(frozen=True)
class Term:
    value: core.Expression
    unit: Unit = field(default_factory=Unit)
    is_percent: bool = False

    @property
    def shown_unit(self) -> Unit:
        return _PERCENT if self.is_percent and not self.unit else self.unit


def _apply(operator: str, *operands: core.Expression) -> core.Expression:
    return core.Operation(operator, operands)


def _scaled(value: core.Expression, scale: float) -> core.Expression:
    return value if scale == 1 else value * scale if isinstance(value, float) else _apply("*", value, scale)


def _label_unit(labels: list[Word]) -> Unit:
    """`piano tuners` counts tuners, and `cups of coffee` cups."""
    nouns = [label for label in labels if label.type == "NOUN"]
    head = next((at for at, noun in enumerate(nouns) if noun.key in ("of", "for")), len(nouns))
    plurals = [noun for noun in nouns[:head] if noun.is_plural or noun.key == "people"]
    unit = _count_unit(plurals[0].key) if plurals else Unit()
    for label in labels:
        if label.type != "NOUN":
            own = unit_of(label.value) if isinstance(label.value, UnitName) else _count_unit(label.value)
            unit *= own if label.type == "UNIT" else own**-1
    return unit


def _count_unit(noun: str) -> Unit:
    singular = (
        "person" if noun == "people" else noun[:-3] + "y" if noun.endswith("ies") else noun.removesuffix("s")
    )
    return count_of(singular)


class Arithmetic:
    """One message's names and ranges."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.names: dict[str, Term] = {}
        self.used_names: set[str] = set()
        #: Where each range was typed.
        self.draws: dict[core.Draw, Span] = {}

    def _fault(self, node: Node, cause: str, *replacements: str) -> Unreadable:
        return Unreadable(cause, node.span, *(self.sheet.edited(node.span, text) for text in replacements))

    def term(self, node: Expression) -> Term:
        match node:
            case Amount():
                value, unit = measure(node)
                return Term(float(value), unit.without("percent", "share"), unit == _PERCENT)
            case Word():
                if node.key not in self.names:
                    raise self._fault(node, f"{self.sheet.quoted(node)} is used before it is given a value.")
                self.used_names.add(node.key)
                return self.names[node.key]
            case Labelled():
                inner, unit = self.term(node.operand), _label_unit(node.labels)
                is_measured = inner.unit.without("count") or inner.is_percent
                return Term(
                    inner.value,
                    inner.unit
                    * (
                        Unit.product(p for p in unit.powers if p[1] < 0 or p[0].kind != "count")
                        if is_measured
                        else unit
                    ),
                    inner.is_percent and not unit.without("count"),
                )
            case Spread():
                return self._spread(node)
            case Call():
                return self._call(node)
        if node.operators[0].type == "POWER":
            terms = [self.term(operand) for operand in node.operands]
            return reduce(lambda exponent, base: self._power(node, base, exponent), reversed(terms))
        return self._chain(node)

    def _constant(self, node: Node, term: Term) -> float:
        value = term.value if isinstance(term.value, float) else core.evaluate(term.value).value
        if not isinstance(value, float):
            raise self._fault(
                node, f"In {self.sheet.quoted(node)}, that part must be one number, not a range."
            )
        return value

    def _chain(self, node: Chain) -> Term:
        self._check_wording(node)
        result = self.term(node.operands[0])
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            right = self.term(operand)
            if operator.type in ("PLUS", "MINUS", "DASH"):
                result = self._sum(operand, result, "+" if operator.type == "PLUS" else "-", right)
                continue
            if (
                operator.type == "OF"
                and not result.is_percent
                and not (isinstance(result.value, core.Operation) or self._is_below_one(result))
            ):
                raise self._fault(operator, "“of” multiplies only after a percentage or a fraction.", "*")
            result = self._product(result, "/" if operator.type in ("SLASH", "PER", "IN") else "*", right)
        return result

    @staticmethod
    def _is_below_one(term: Term) -> bool:
        return (
            term.value < 1
            if isinstance(term.value, float)
            else isinstance(term.value, core.Draw) and term.value.distribution.quantile(0.9) < 1
        )

    def _check_wording(self, node: Chain) -> None:
        for left, operator, right in zip(node.operands, node.operators, node.operands[1:], strict=False):
            span = Node(left.start, right.end)
            if operator.type == "DASH":
                last, first = _edge(left, -1), _edge(right, 0)
                if isinstance(last, Amount) and isinstance(first, Amount) and last.value < first.value:
                    cause = f"“{self.sheet.text[last.start : first.end]}” could be a range or a subtraction."
                    hyphens = [word.span for word in node.operators if word.type == "DASH"]
                    raise Unreadable(
                        cause,
                        operator.span,
                        *(_respelled(self.sheet.text, hyphens, sign) for sign in (" to ", " - ")),
                    )
            is_tight = operator.type == "SLASH" and left.end == operator.start and operator.end == right.start
            if (
                is_tight
                and isinstance(right, Spread)
                and isinstance(left, Amount)
                and self.sheet.text[right.end : right.end + 1] == "/"
            ):
                raise self._fault(
                    span, "Fractions at the ends of a range need brackets, as in (1/4) to (1/2)."
                )

    def alike(self, node: Node, term: Term, unit: Unit) -> core.Expression:
        """`term` in `unit`. A bare number takes that unit."""
        if not term.unit or not unit:
            return term.value
        counted = [own.only("count") for own in (term.unit, unit)]
        scale = factor(term.unit.without("count"), unit.without("count"))
        if scale is None or (
            all(own.name for own in counted) and counted[0] != counted[1] and not unit.without("count")
        ):
            hint = " I don't convert between currencies." if term.unit.kind == unit.kind == "money" else ""
            raise self._fault(
                node, f"{self.sheet.quoted(node)} is in {term.unit}, which doesn't go with {unit}.{hint}"
            )
        return _scaled(term.value, scale)

    def _check_m(self, *terms: Term) -> None:
        """A lone `m` can stay only while every reading of it gives the same number."""
        letters = [term.unit.only("m") for term in terms]
        if any(letters) and len(set(letters)) > 1:
            raise self.ambiguous_m()

    def ambiguous_m(self) -> Unreadable:
        text = self.sheet.text
        spans = [
            (at, at + 1)
            for at in range(1, len(text))
            if text[at] == "m" and text[:at].rstrip()[-1:].isdigit() and not text[at + 1 : at + 2].isalpha()
        ]
        return ask_about_m(text, spans or [(0, 0)], ["million", "meter"])

    def _sum(self, node: Node, left: Term, operator: str, right: Term) -> Term:
        if right.is_percent and not left.is_percent:
            return Term(_apply("*", left.value, _apply(operator, 1.0, right.value)), left.unit)
        self._check_m(left, right)
        value = _apply(operator, left.value, self.alike(node, right, left.unit))
        return Term(value, left.unit or right.unit, left.is_percent and right.is_percent)

    def _product(self, left: Term, operator: str, right: Term) -> Term:
        # Units of one kind become the left one's, so that they cancel.
        names = {name.kind: name for name, _ in left.unit.powers if name.kind not in ("count", "money")}
        matched = Unit.product((names.get(name.kind, name), power) for name, power in right.unit.powers)
        value = _apply(operator, left.value, _scaled(right.value, factor(right.unit, matched) or 1))
        unit = left.unit * matched ** (1 if operator == "*" else -1)
        measured = unit.without("count", "money", "m")
        if (
            len(measured.powers) > 1
            and measured.only(*_DERIVED_KINDS)
            and (scale := factor(measured, Unit()))
        ):
            value, unit = _scaled(value, scale), unit.only("count", "money", "m")
        return Term(value, unit, left.is_percent and right.is_percent and operator == "*")

    def _power(self, node: Node, base: Term, exponent: Term) -> Term:
        # `1.05^10 years` counts years in its exponent, which is only a label there.
        unit = base.unit.without("count")
        if exponent.unit.without("count", "time"):
            raise self._fault(node, f"An exponent can't be in {exponent.unit}.")
        return Term(
            _apply("^", base.value, exponent.value),
            unit ** self._constant(node, exponent) if unit else unit,
            base.is_percent and not exponent.is_percent,
        )

    def _call(self, node: Call) -> Term:
        first, *others = (self.term(argument) for argument in node.arguments)
        if not others and (node.function.isupper() or node.function in ("min", "max")):
            raise self._fault(node, f"{self.sheet.quoted(node)} needs two or more values.")
        if node.function in ("min", "max"):
            unit = next((term.unit for term in (first, *others) if term.unit), Unit())
            self._check_m(first, *others)
            values = [
                self.alike(argument, term, unit)
                for argument, term in zip(node.arguments, (first, *others), strict=True)
            ]
            return Term(
                _apply(node.function, *values), unit, all(term.is_percent for term in (first, *others))
            )
        if others:
            raise self._fault(node, f"{node.function} takes one value.")
        if node.function == "group":
            return first
        unit = first.unit.without("count")
        if node.function not in ("neg", "sqrt") and unit:
            raise self._fault(node, f"{node.function} needs a plain number, not one in {unit}.")
        is_sign = node.function == "neg"
        return Term(
            _apply(node.function, first.value),
            first.unit if is_sign else unit**0.5,
            first.is_percent and is_sign,
        )

    def _check_is_a_range(self, node: Spread) -> None:
        """`sqrt 4 to 9` has two readings, and `5 according to 38` none."""
        low = node.low
        if (
            isinstance(low, Call)
            and low.function not in ("neg", "group")
            and self.sheet.text[low.end - 1] != ")"
        ):
            inside = self.sheet.text[low.arguments[0].start : node.end]
            cause = f"{self.sheet.quoted(node)} needs brackets, to show what {low.function} covers."
            raise self._fault(node, cause, f"{low.function}({inside})")
        nouns = [label for label in low.labels if label.type == "NOUN"] if isinstance(low, Labelled) else []
        if nouns and self.sheet.typed(nouns[-1]) not in self.sheet.typed(node.high):
            raise self._fault(
                nouns[-1], f"I can't tell what {self.sheet.quoted(nouns[-1])} does inside a range.", ""
            )

    def _spread(self, node: Spread) -> Term:
        self._check_is_a_range(node)
        low, high = self.term(node.low), self.term(node.high)
        first, second = self._constant(node, low), self._constant(node, high)
        bare_low, bare_high = _edge(node.low, 0), _edge(node.high, 0)
        is_percent = low.is_percent or (high.is_percent and not node.around)
        if (
            not node.around
            and isinstance(bare_low, Amount)
            and isinstance(bare_high, Amount)
            and bare_low.value
            and bare_high.value
        ):
            shared_low, shared_high = shared_ends(bare_low, bare_high)
            first, second = (
                first * shared_low.value / bare_low.value,
                second * shared_high.value / bare_high.value,
            )
        elif node.around and low.is_percent and not high.is_percent:
            second /= 100
        # `$3 to $6 per day`: whatever the first end lacks comes from the second.
        kinds = {name.kind for name, _ in low.unit.powers}
        extra = Unit.product(
            p
            for p in high.unit.powers
            if p[0].kind not in kinds and (p[1] < 0 or not low.unit or p[0].kind == "count")
        )
        unit = low.unit * extra
        self._check_m(Term(0.0, unit), Term(0.0, high.unit or unit))
        second = self._constant(node, Term(self.alike(node.high, Term(second, high.unit), unit)))
        if node.around:
            margin = abs(first) * second if high.is_percent and not low.is_percent else second
            if margin <= 0 or first - margin == first + margin:
                raise self._fault(node, f"The margin in {self.sheet.quoted(node)} must be above zero.")
            first, second = first - margin, first + margin
        shown = _PERCENT if is_percent else unit.without("count")
        shape = node.shape or ("normal" if node.around else None)
        draw = core.Draw(shaped(self.sheet, node.span, first, second, shown, shape))
        self.draws[draw] = node.span
        if len(self.draws) > limits.RANGES:
            raise self._fault(node, f"I take up to {limits.RANGES} ranges in one message.")
        return Term(draw, unit, is_percent and not unit.without("count"))


def _edge(node: Expression, end: int) -> Expression:
    """The amount at one end of `node`, under any labels, signs and tighter operators."""
    while isinstance(node, Labelled | Chain | Call):
        if isinstance(node, Call):
            if node.function != "neg":
                break
            node = node.arguments[0]
        elif isinstance(node, Chain) and node.operators[0].type in ("POWER", "IN"):
            break
        else:
            node = node.operand if isinstance(node, Labelled) else node.operands[end]
    return node


def _respelled(text: str, spans: list[Span], replacement: str) -> str:
    for start, end in reversed(spans):
        text = text[:start] + replacement + text[end:]
    return text
