"""Small numerical tools that saturate instead of raising, and keep their digits in the tails."""

import math
from collections.abc import Callable
from statistics import NormalDist

#: Numbers this close, relative to their size, differ only by the rounding of a unit conversion.
ROUNDING = 1e-14
#: The logarithm of about the largest float.
LOG_LIMIT = 709.0

normal_quantile = NormalDist().inv_cdf
#: Deviations from the middle to either end of a 90% interval.
Z90 = normal_quantile(0.95)


def same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=ROUNDING)


def exp(x: float) -> float:
    return math.inf if x > LOG_LIMIT else math.exp(x)


def log(x: float) -> float:
    return math.log(x) if x > 0 else -math.inf


def logit(x: float) -> float:
    return math.inf if x >= 1 else log(max(x, 0) / (1 - x))


def expit(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def normal_above(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


def log_normal_above(z: float) -> float:
    if z < -1:
        return math.log1p(-normal_above(-z))
    if z < 37:
        return math.log(normal_above(z))
    from scipy.special import log_ndtr

    return float(log_ndtr(-z))


def root_between(rising: Callable[[float], float], low: float, high: float, tolerance: float) -> float:
    """Where a rising function crosses zero, given that it does so between `low` and `high`."""
    from scipy.optimize import brentq

    return float(brentq(rising, low, high, xtol=max(tolerance, 1e-300), maxiter=200, disp=False))


def root_near(rising: Callable[[float], float], start: float, step: float) -> float:
    """Where a rising function of a logarithm crosses zero; infinite if that is past any float."""
    tolerance = min(step, 1.0) * 1e-13
    direction = 1 if rising(start) < 0 else -1
    while direction * start < LOG_LIMIT:
        end = max(-LOG_LIMIT, min(LOG_LIMIT, start + direction * step))
        if direction * rising(end) >= 0:
            return root_between(rising, min(start, end), max(start, end), tolerance)
        start, step = end, 3 * step
    return direction * math.inf


def log_integral(log_height: Callable[[float], float], peak: float, step: float) -> float:
    """ln ∫ exp(log_height) for one smooth hump near `peak`.

    The trapezoid rule converges exponentially on such a hump, and walking outwards finds its edges.
    """
    heights = [top := log_height(peak)]
    for stride in (step, -step):
        position = 1
        while (height := log_height(peak + position * stride)) > top - 32:
            heights.append(height)
            top = max(top, height)
            position += 1
    if top == -math.inf:
        return top
    return top + math.log(step * sum([math.exp(height - top) for height in heights]))
