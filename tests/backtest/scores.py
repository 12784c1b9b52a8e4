"""How well a distribution foretold what happened."""

import math
from statistics import fmean

LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
_NARROW = 1e-4
_LEAST = 1e-300


def inside(distribution, truth):
    """Whether the central 90% holds it. A count that straddles an end counts in part."""
    low, high = distribution.below(truth), distribution.at_most(truth)
    if high - low < 1e-12:
        return float(0.05 <= low <= 0.95)
    return max(min(high, 0.95) - max(low, 0.05), 0) / (high - low)


def surprise(chance):
    return -math.log(max(chance, _LEAST))


def log_loss(distribution, truth, unit=1):
    """Of the density of ln(truth), measured in `unit`."""
    return surprise(distribution.between(truth, truth * math.exp(_NARROW * unit)) / _NARROW)


def pinball(quantiles, truth):
    """In logs, for the quantiles at LEVELS."""
    misses = (math.log(truth / quantile) for quantile in quantiles)
    return fmean(max(level * miss, (level - 1) * miss) for level, miss in zip(LEVELS, misses, strict=True))


def table(sets, formats, title="Set"):
    """A row for each set's figures, and one for their means."""
    means = [fmean(column) for column in zip(*sets.values(), strict=True)]
    return [
        {title: name}
        | {key: format(figure, form) for (key, form), figure in zip(formats.items(), figures, strict=True)}
        for name, figures in (sets | {"Mean": means}).items()
    ]


def means(rows):
    """Of each column, over the rows that have a figure in it."""
    return [fmean(figure for figure in column if figure is not None) for column in zip(*rows, strict=True)]
