"""The beta distribution's density and tails, for shapes of any size.

A point is given as odds, so that it keeps its digits next to 1 as well as next to 0.
"""

import math

from bot.core.errors import Cause, Impossible
from bot.core.numerics import exp, log, log_integral, normal_above, same

# Past these, a limiting form is right to about nine digits and scipy's series slow down.
_NEARLY_NORMAL = 1e5
_NEARLY_GAMMA = 1e20


def precision(a: float, b: float) -> float:
    """The curvature of the log density of the log odds at its peak: about 1/variance."""
    return a * b / (a + b)


def _stirling_error(x: float) -> float:
    if x < 30:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - math.log(math.tau) / 2
    inverse_square = 1 / (x * x)
    return (1 / 12 - (1 / 360 - inverse_square / 1260) * inverse_square) / x


def _shortfall(change: float, ratio: float) -> float:
    """change − ln(ratio), where ratio = 1 + change."""
    if abs(change) < 1e-3:
        return change * change * (1 / 2 - change * (1 / 3 - change * (1 / 4 - change / 5)))
    return change - log(ratio)


def _drop(a: float, b: float, odds: float) -> float:
    """How far the log density at `odds` lies under its peak."""
    if same(odds, a / b) and precision(a, b) > 1e18:
        # The peak is narrower than the rounding of `odds`.
        return 0.0
    gap = (odds * b - a) / (1 + odds)
    share = (a + b) / (1 + odds)
    return a * _shortfall(gap / a, share * odds / a) + b * _shortfall(-gap / b, share / b)


def _log_peak(a: float, b: float) -> float:
    errors = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    return math.log(precision(a, b) / math.tau) / 2 + errors


def log_density(a: float, b: float, odds: float) -> float:
    """ln(pᵃ(1−p)ᵇ/B(a, b)): the density per unit of log odds, free of the cancellation in lgamma."""
    return _log_peak(a, b) - _drop(a, b, odds)


def beta_below(a: float, b: float, odds: float) -> float:
    """P(Beta(a, b) < odds/(1 + odds)). The other tail is `beta_below(b, a, 1/odds)`."""
    if not 0 < odds < math.inf:
        return float(odds > 0)
    if min(a, b) > _NEARLY_NORMAL:
        return _saddlepoint_below(a, b, odds)
    from scipy import special

    if b > _NEARLY_GAMMA:
        return float(special.gammainc(a, b * math.log1p(odds)))
    if a > _NEARLY_GAMMA:
        return float(special.gammaincc(b, a * math.log1p(1 / odds)))
    if odds <= 1:
        return float(special.betainc(a, b, odds / (1 + odds)))
    return float(special.betaincc(b, a, 1 / (1 + odds)))


def _saddlepoint_below(a: float, b: float, odds: float) -> float:
    """Barndorff-Nielsen's r*, whose relative error stays small in the tails."""
    if not 1e-200 < odds < 1e200:
        return float(odds > 1)
    spread = math.sqrt(precision(a, b))
    score = (odds * b - a) / (1 + odds) / spread
    root = math.copysign(math.sqrt(2 * _drop(a, b, odds)), score)
    if abs(root) > 40:
        return float(root > 0)
    skew = math.log(score / root) / root if abs(root) > 1e-3 else (b - a) / (a + b) / (3 * spread)
    return normal_above(-root - skew)


def beta_under_beta(a: float, b: float, c: float, d: float) -> float:
    """P(Beta(a, b) < Beta(c, d)) for independent draws, one of which has no shape under 1."""
    if a * d < c * b and (opposite := _overlap(c, d, a, b)) < 0.999:
        return 1 - opposite
    return min(1.0, _overlap(a, b, c, d))


def _overlap(a: float, b: float, c: float, d: float) -> float:
    """The same as an integral: the narrower one's density times the other's tail."""
    if precision(a, b) > precision(c, d):
        a, b, c, d = d, c, b, a
    if precision(c, d) > 1e18:
        # Floats can't resolve the narrower one, so it has to be as good as a point.
        if precision(a, b) > 1e-9 * precision(c, d):
            raise Impossible(Cause.TOO_LARGE)
        return beta_below(a, b, c / d)
    centre = (a + c) / (b + d)

    def log_height(offset: float) -> float:
        odds = centre * exp(offset)
        return log(beta_below(a, b, odds)) - _drop(c, d, odds)

    step = 1 / math.sqrt(8 + 1.6 * precision(a + c, b + d))
    return exp(_log_peak(c, d) + log_integral(log_height, 0.0, step))
