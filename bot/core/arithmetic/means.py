"""The mean of a sampled term: by formula where its parts allow, as points miss what a heavy tail holds."""

import math

import numpy as np

from bot.core.arithmetic.points import Array
from bot.core.arithmetic.program import Program
from bot.core.arithmetic.terms import Leaf, Product, Sum, Term

# A tail is heavy if this share of the spread comes from this many of the farthest points.
_HEAVY_TAIL = 0.05
_FARTHEST = 16


def mean_by_formula(program: Program) -> float | None:
    """None where there is no formula."""
    means: dict[Term, float | None] = {}
    leaves: dict[Term, frozenset[Term]] = {}
    for term in program.terms:
        own = [term] if isinstance(term, Leaf) else []
        leaves[term] = frozenset(own).union(*(leaves[operand] for operand in term.operands))
        parts: list[float | None] = [None]
        if shape := term.closed_form():
            parts = [shape.mean()]
        elif isinstance(term, Sum):
            parts = [term.constant]
            for part, weight in term.weights.items():
                parts.append(None if (mean := means[part]) is None else mean * weight)
        elif isinstance(term, Product) and sum(len(leaves[f]) for f in term.operands) == len(leaves[term]):
            # The factors are independent.
            parts = []
            for factor, power in term.powers.items():
                raised = Product({factor: power}).closed_form()
                parts.append(raised.mean() if raised else means[factor] if power == 1 else None)
        known = [part for part in parts if part is not None]
        combine = math.prod if isinstance(term, Product) else sum
        means[term] = combine(known) if len(known) == len(parts) else None
    mean = means[program.root]
    return mean if mean is None or math.isfinite(mean) else math.inf


def mean_of_points(ordered: Array) -> float:
    """Infinite where a few points hold so much that the tail beyond them may hold more."""
    if not np.abs(ordered[[0, -1]]).max() < 1e300:
        return math.inf
    distances = np.sort(np.abs(ordered - ordered[len(ordered) // 2]))
    if distances[-_FARTHEST:].sum() > _HEAVY_TAIL * distances.sum():
        return math.inf
    return float(ordered.mean())
