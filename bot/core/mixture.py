"""Several people's distributions pooled with equal weights."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from statistics import fmean

from bot.core.distribution import Distribution
from bot.core.numerics import root_between


class Mixture(Distribution):
    def __init__(self, parts: Sequence[Distribution]) -> None:
        self.parts = tuple(parts)
        self.low = min(part.low for part in parts)
        self.high = max(part.high for part in parts)
        self.discrete = all(part.discrete for part in parts)
        self.resolution = fmean(part.resolution for part in parts)

    def below(self, x: float) -> float:
        return fmean([part.below(x) for part in self.parts])

    def above(self, x: float) -> float:
        return fmean([part.above(x) for part in self.parts])

    def mass(self, x: float) -> float:
        return fmean([part.mass(x) for part in self.parts])

    def mean(self) -> float:
        return fmean([part.mean() for part in self.parts])

    def quantile(self, p: float) -> float:
        own = [part.quantile(p) for part in self.parts]
        medians = [part.quantile(0.5) for part in self.parts]

        def excess(x: float) -> float:
            # Summing each part's nearer tail finds the median even in a wide gap between parts.
            tails, passed = 0.0, 0
            for part, median in zip(self.parts, medians, strict=True):
                if x < median:
                    tails += part.below(x) + part.mass(x)
                else:
                    tails -= part.above(x)
                    passed += 1
            return passed - p * len(self.parts) + tails

        # The answer lies among the parts' own quantiles.
        marks = sorted(set(own))
        index = bisect_left(marks, True, key=lambda mark: excess(mark) >= 0)
        if index in (0, len(marks)):
            return marks[min(index, len(marks) - 1)]
        low, high = marks[index - 1], min(marks[index], 1e300)
        # asinh is a log scale that can cross zero.
        unit = max(min(abs(end) for end in (low, high) if end), (high - low) * 1e-300)
        start, end = math.asinh(low / unit), math.asinh(high / unit)

        def unfolded(position: float) -> float:
            return low if position <= start else high if position >= end else unit * math.sinh(position)

        root = unfolded(root_between(lambda position: excess(unfolded(position)), start, end, 1e-13))
        return self._atom_near(root)

    def _atom_near(self, x: float) -> float:
        """A search only gets close to a jump."""
        for atom in {round(x, 0), *(end for part in self.parts for end in (part.low, part.high))}:
            if math.isclose(x, atom, rel_tol=1e-11, abs_tol=0 if atom else 1e-11) and self.mass(atom):
                return atom
        return x
