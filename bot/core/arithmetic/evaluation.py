"""From an expression to its value."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.arithmetic.algebra import Algebra
from bot.core.arithmetic.expression import Draw, Expression
from bot.core.arithmetic.terms import Sum, Term
from bot.core.distribution import Distribution

_DOUBT_POINTS = 2**13


@dataclass(frozen=True)
class Outcome:
    #: A number when nothing is uncertain, or the uncertainty cancels.
    value: float | Distribution
    #: False where the distribution was sampled.
    exact: bool = True
    #: Of two or more draws, the one behind most of the variance (on a log scale, for a positive result).
    driver: Draw | None = None
    driver_share: float = 0.0


def evaluate(expression: Expression) -> Outcome:
    """Raises `Impossible` for a domain error or a magnitude past the limits."""
    algebra = Algebra()
    value = algebra.reduce(expression)
    root = value if isinstance(value, Term) else Sum(float(value), {})
    shape = root.closed_form() if isinstance(value, Term) else float(value)
    if shape is not None and not algebra.doubts:
        return _outcome(shape, True, _exact_influences(root))

    # numpy and scipy take most of a second to load, and only sampling needs them.
    from bot.core.arithmetic.program import Program
    from bot.core.arithmetic.sampled import Sampled, influences

    if shape is not None:
        # What cancelled must still have made sense: 0 × ln(x) needs a positive x.
        Program(algebra.doubts[-1].term, algebra.doubts).sample(_DOUBT_POINTS, checking=True)
        return _outcome(shape, True, _exact_influences(root))
    program = Program(root, algebra.doubts)
    sampled = Sampled(program)
    effects = influences(program) if len(program.leaves) > 1 else {}
    return _outcome(sampled, False, {leaf.draw: effect for leaf, effect in effects.items()})


def _exact_influences(root: Term) -> dict[Draw, float]:
    for term in (root, *root.operands):
        if form := term.normal or term.log_normal:
            deviation = form.deviation
            return {draw: (load / deviation) ** 2 for draw, load in form.loads.items()}
    return {}


def _outcome(value: float | Distribution, exact: bool, effects: Mapping[Draw, float]) -> Outcome:
    total = sum(effects.values())
    if len(effects) < 2 or not total > 0:
        return Outcome(value, exact)
    driver = max(effects, key=effects.__getitem__)
    return Outcome(value, exact, driver, effects[driver] / total)
