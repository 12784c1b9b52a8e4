"""The next draw from a population of which a few positive values are known."""

import math
from collections.abc import Sequence

from bot.core.distribution import Distribution
from bot.core.errors import Cause, Impossible
from bot.core.numerics import exp, log, log_integral, log_normal_above, root_near


def next_draw(values: Sequence[float]) -> Distribution:
    """Several values must not all be equal."""
    return OneDatapoint(values[0]) if len(values) == 1 else SeveralDatapoints(values)


def lazy_ratio(a: float, b: float) -> float:
    return min(a, b) / max(a, b)


class OneDatapoint(Distribution):
    low = 0.0

    def __init__(self, value: float) -> None:
        self.value = value

    def below(self, x: float) -> float:
        return max(x, 0) / (2 * self.value) if x <= self.value else 1 - self.above(x)

    def above(self, x: float) -> float:
        return self.value / (2 * x) if x > self.value else 1 - self.below(x)

    def quantile(self, p: float) -> float:
        return 2 * p * self.value if p <= 0.5 else self.value / (2 * (1 - p))

    def mean(self) -> float:
        return math.inf


class SeveralDatapoints(Distribution):
    """A lognormal whose variance v has the weight v^(−(n−1)/2) · exp(−v − SS/2v)."""

    low = 0.0

    def __init__(self, values: Sequence[float]) -> None:
        count = len(values)
        logs = [math.log(value / values[0]) for value in values]
        centre = math.fsum(logs) / count
        self._median = values[0] * math.exp(centre)
        self._squares = math.fsum((each - centre) ** 2 for each in logs)
        if not self._squares:
            raise Impossible(Cause.DIVISION_BY_ZERO)
        self._power = (3 - count) / 2  # Of v, in the weight per unit of ln v.
        self._widening = 1 + 1 / count
        self._log_total = self._log_weight()
        self._distances: dict[float, float] = {}

    def _log_weight(self, distance: float | None = None, decay: float = 1.0) -> float:
        """ln ∫ weight over ln v, times the chance given v of a draw over `distance` from the middle."""
        power, half_squares = self._power, self._squares / 2
        reach = (distance or 0.0) / math.sqrt(self._widening)

        def log_height(log_variance: float) -> float:
            variance = math.exp(log_variance)
            weight = power * log_variance - decay * variance - half_squares / variance
            return weight if distance is None else weight + log_normal_above(reach / math.sqrt(variance))

        # A far draw acts like one more squared deviation, which moves and narrows the hump.
        pull = half_squares + reach**2 / 2
        root = math.sqrt(power**2 + 4 * decay * pull)
        peak = (power + root) / (2 * decay) if power >= 0 else 2 * pull / (root - power)
        return log_integral(log_height, math.log(peak), 1 / math.sqrt(8 + 1.6 * root))

    def _log_beyond(self, distance: float) -> float:
        """ln P(ln(Y/median) > distance), which by symmetry serves both tails."""
        if distance < 0:
            return math.log1p(-math.exp(self._log_beyond(-distance)))
        return -math.inf if distance == math.inf else self._log_weight(distance) - self._log_total

    def log_above(self, x: float) -> float:
        return self._log_beyond(log(x / self._median))

    def above(self, x: float) -> float:
        return math.exp(self.log_above(x))

    def below(self, x: float) -> float:
        return math.exp(self._log_beyond(-log(x / self._median)))

    def quantile(self, p: float) -> float:
        if p == 0.5:
            return self._median
        # The two ends of an interval are one distance from the median, so it is found once.
        tail = float(f"{min(p, 1 - p):.14g}")
        if tail not in self._distances:
            log_tail, step = math.log(tail), 2 * math.sqrt(self._squares / (3 - 2 * self._power))
            self._distances[tail] = root_near(lambda far: log_tail - self._log_beyond(far), step, step)
        return self._median * exp(self._distances[tail] * (1 if p > 0.5 else -1))

    def mean(self) -> float:
        # Given v the mean is median · exp(v · widening/2), which only slows the weight's decay.
        return self._median * exp(self._log_weight(decay=1 - self._widening / 2) - self._log_total)
