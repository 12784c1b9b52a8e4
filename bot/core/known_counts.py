"""Counts whose chances or rates are known."""

import math
from collections.abc import Sequence

from bot.core.beta_function import beta_below, log_density
from bot.core.count import Count
from bot.core.errors import Cause, Impossible
from bot.core.numerics import exp

# Past this, a Poisson mass loses its digits to cancellation.
_LARGEST_MEAN = 1e10


class Binomial(Count):
    """For a chance strictly between 0 and 1, given as odds so that it keeps its digits next to 1."""

    def __init__(self, trials: float, odds: float) -> None:
        self.high, self._odds = float(trials), odds

    def _exactly(self, count: int) -> float:
        density = log_density(count + 1.0, self.high - count + 1, self._odds)
        return exp(density + math.log1p(self._odds) + math.log1p(1 / self._odds)) / (self.high + 1)

    def _reaches(self, count: int) -> float:
        return beta_below(float(count), self.high - count + 1, self._odds)

    def _fewer(self, count: int) -> float:
        return beta_below(self.high - count + 1, float(count), 1 / self._odds)

    def mean(self) -> float:
        return self.high * self._odds / (1 + self._odds)


class Geometric(Count):
    """The number of tries up to and including the first success."""

    low = 1.0

    def __init__(self, chance: float) -> None:
        self._chance, self._log_miss = chance, math.log1p(-chance)

    def _exactly(self, count: int) -> float:
        return self._chance * self._reaches(count) if count else 0.0

    def _reaches(self, count: int) -> float:
        return math.exp((count - 1) * self._log_miss)

    def _fewer(self, count: int) -> float:
        return 0.0 - math.expm1((count - 1) * self._log_miss)

    def mean(self) -> float:
        return 1 / self._chance


class Poisson(Count):
    def __init__(self, mean: float) -> None:
        if mean > _LARGEST_MEAN:
            raise Impossible(Cause.TOO_LARGE)
        self._mean = mean

    def _exactly(self, count: int) -> float:
        return math.exp(count * math.log(self._mean) - self._mean - math.lgamma(count + 1))

    def _reaches(self, count: int) -> float:
        from scipy.special import gammainc

        return float(gammainc(float(count), self._mean))

    def _fewer(self, count: int) -> float:
        from scipy.special import gammaincc

        return float(gammaincc(float(count), self._mean))

    def mean(self) -> float:
        return self._mean


class Happenings(Count):
    """How many of some independent events happen, each with a chance of its own."""

    def __init__(self, chances: Sequence[float]) -> None:
        masses = [1.0]
        for chance in chances:
            pairs = zip([*masses, 0.0], [0.0, *masses], strict=True)
            masses = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
        self._masses, self._mean = masses, math.fsum(chances)
        self.low, self.high = float(chances.count(1)), float(len(chances) - chances.count(0))

    def _exactly(self, count: int) -> float:
        return self._masses[count]

    def _reaches(self, count: int) -> float:
        return math.fsum(self._masses[count:])

    def _fewer(self, count: int) -> float:
        return math.fsum(self._masses[:count])

    def mean(self) -> float:
        return self._mean


class Dice(Count):
    """The total of some fair dice, with faces numbered from 0."""

    def __init__(self, dice: int, faces: int) -> None:
        self._dice, self._faces, self._top = dice, faces, dice * (faces - 1)
        self.high = float(self._top)

    def _ways_under(self, total: int) -> int:
        """By inclusion and exclusion of the dice that would pass their top face."""
        dice, faces = self._dice, self._faces
        terms = (
            math.comb(dice, over) * math.comb(total - 1 - over * faces + dice, dice) * (-1 if over % 2 else 1)
            for over in range((total - 1) // faces + 1)
        )
        return sum(terms)

    def _share(self, ways: int) -> float:
        return float(ways / self._faces**self._dice)

    def _exactly(self, count: int) -> float:
        return self._share(self._ways_under(count + 1) - self._ways_under(count))

    def _fewer(self, count: int) -> float:
        return self._share(self._ways_under(count))

    def _reaches(self, count: int) -> float:
        return self._fewer(self._top - count + 1)

    def mean(self) -> float:
        return self.high / 2
