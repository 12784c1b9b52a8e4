"""The wait for something whose chance is known by a few deadlines."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.core.distribution import Distribution


class _Stretch(NamedTuple):
    start: float
    end: float
    hazard: float


class Stepped(Distribution):
    """The hazard is constant between deadlines, and the last one goes on. Nothing comes before `quiet`."""

    def __init__(self, times: Sequence[float], chances: Sequence[float], quiet: float = 0.0) -> None:
        points = zip([0.0, *times], [0.0, *(-math.log1p(-chance) for chance in chances)], strict=True)
        stretches = [
            _Stretch(start, end if end < times[-1] else math.inf, (later - earlier) / (end - start))
            for (start, earlier), (end, later) in pairwise(points)
        ]
        self._stretches = [
            each._replace(start=max(each.start, quiet)) for each in stretches if each.end > quiet
        ]
        self.low = next((each.start for each in self._stretches if each.hazard), math.inf)

    def log_above(self, x: float) -> float:
        begun = (each for each in self._stretches if each.hazard and each.start < x)
        return -math.fsum(each.hazard * (min(x, each.end) - each.start) for each in begun)

    def above(self, x: float) -> float:
        return math.exp(self.log_above(x))

    def below(self, x: float) -> float:
        return 0.0 - math.expm1(self.log_above(x))

    def quantile(self, p: float) -> float:
        for start, end, hazard in self._stretches:
            if hazard and self.below(end) >= p:
                return start + (self.log_above(start) - math.log1p(-p)) / hazard
        return math.inf

    def mean(self) -> float:
        return self._stretches[0].start + math.fsum(
            self.between(start, end) / hazard if hazard else self.above(start) * (end - start)
            for start, end, hazard in self._stretches
        )
