"""Laplace's rule: the rate behind a run of trials, and the count in the trials to come."""

import math

from bot.core.beta_function import beta_below, beta_under_beta, log_density, precision
from bot.core.count import Count
from bot.core.distribution import Distribution
from bot.core.errors import Cause, Impossible
from bot.core.numerics import exp, expit, root_near

_FEW_TRIALS = 32


class Beta(Distribution):
    low, high = 0.0, 1.0

    def __init__(self, a: float, b: float) -> None:
        self.a, self.b = a, b

    def below(self, x: float) -> float:
        return beta_below(self.a, self.b, x / (1 - x)) if 0 < x < 1 else float(x >= 1)

    def above(self, x: float) -> float:
        return beta_below(self.b, self.a, (1 - x) / x) if 0 < x < 1 else float(x <= 0)

    def quantile(self, p: float) -> float:
        a, b = self.a, self.b

        def excess(log_odds: float) -> float:
            if p <= 0.5:
                return beta_below(a, b, exp(log_odds)) - p
            return 1 - p - beta_below(b, a, exp(-log_odds))

        return expit(root_near(excess, math.log(a / b), max(1e-13, precision(a, b) ** -0.5)))

    def mean(self) -> float:
        return self.a / (self.a + self.b)


def success_rate(successes: float, trials: float, smoothing: float = 1.0) -> Beta:
    return Beta(successes + smoothing, trials - successes + smoothing)


class BetaBinomial(Count):
    """Successes in `trials` more trials, at a rate of Beta(a, b)."""

    def __init__(self, trials: float, a: float, b: float) -> None:
        self.trials, self.a, self.b = int(trials), a, b
        self.high = float(trials)

    def _exactly(self, count: int) -> float:
        a, b, trials, rest = self.a, self.b, self.trials, self.trials - count
        if trials <= _FEW_TRIALS:
            shapes = [a + seen for seen in range(count)] + [b + seen for seen in range(rest)]
            run = math.prod(shape / (a + b + seen) for seen, shape in enumerate(shapes))
            return math.comb(trials, count) * run
        if min(precision(a, b), precision(count + 1, rest + 1)) > 1e18:
            raise Impossible(Cause.TOO_LARGE)
        # Bayes' rule at any one rate: the chance is likelihood × prior / posterior.
        odds = (count + a) / (rest + b)
        likelihood = log_density(count + 1, rest + 1, odds) - math.log(trials + 1)
        likelihood += math.log1p(odds) + math.log1p(1 / odds)
        return exp(likelihood + log_density(a, b, odds) - log_density(count + a, rest + b, odds))

    # There are at least k successes when the k-th smallest of n uniform draws falls under the rate.
    def _reaches(self, count: int) -> float:
        if self.trials - count < _FEW_TRIALS:
            return math.fsum(map(self._exactly, range(count, self.trials + 1)))
        return beta_under_beta(float(count), float(self.trials - count + 1), self.a, self.b)

    def _fewer(self, count: int) -> float:
        if count <= _FEW_TRIALS:
            return math.fsum(map(self._exactly, range(count)))
        return beta_under_beta(self.a, self.b, float(count), float(self.trials - count + 1))

    def mean(self) -> float:
        return self.trials * self.a / (self.a + self.b)
