"""A distribution's outline along an axis, taken from its chances alone."""

import math

import numpy as np

from bot.core.distribution import Distribution
from bot.core.numerics import same
from bot.render.chart.axis import Axis

_BINS = 240
_SAMPLED_BINS = 100
_SMOOTHING = np.array([1, 4, 6, 4, 1]) / 16
_SMALLEST_ATOM = 0.002


def atoms_of(distribution: Distribution) -> dict[float, float]:
    """Values that hold a visible chance of their own, such as the end of a term."""
    if distribution.discrete:
        return {}
    candidates = {distribution.low, distribution.high, *(distribution.quantile(p / 10) for p in range(1, 10))}
    atoms: dict[float, float] = {}
    for x in sorted(filter(math.isfinite, candidates)):
        is_new = not any(same(x, known) for known in atoms)
        if is_new and (mass := distribution.mass(x)) >= _SMALLEST_ATOM:
            atoms[x] = mass
    return atoms


def _edges(distribution: Distribution, axis: Axis) -> list[float]:
    start, end = max(0.0, axis.position(distribution.low)), min(1.0, axis.position(distribution.high))
    bins = _SAMPLED_BINS if distribution.resolution else _BINS
    edges = [axis.value(start + (end - start) * step / bins) for step in range(bins + 1)]
    # Each bin of a count holds whole numbers only, or its outline would be a comb.
    return sorted({math.floor(edge) + 0.5 if distribution.discrete else edge for edge in edges})


def density(
    distribution: Distribution, axis: Axis, atoms: dict[float, float]
) -> tuple[list[float], list[float]]:
    """Positions and the chance per unit of position there, so that equal areas are equal chances."""
    edges = {axis.position(edge): edge for edge in _edges(distribution, axis)}
    if len(edges) < 2:
        return [], []
    passed = [
        distribution.at_most(edge) - sum(mass for x, mass in atoms.items() if x < edge or same(x, edge))
        for edge in edges.values()
    ]
    positions = np.array(list(edges))
    heights = (np.diff(passed) / np.diff(positions)).clip(0)
    if distribution.resolution:
        heights = np.convolve(np.pad(heights, len(_SMOOTHING) // 2, "edge"), _SMOOTHING, "valid")
    middles = (positions[1:] + positions[:-1]) / 2
    return [positions[0], *middles, positions[-1]], [heights[0], *heights, heights[-1]]
