import math

import mpmath
import pytest
import squigglepy
from scipy import stats

from bot.core.errors import Cause, Impossible
from bot.core.events import EventCount, Hazard, Pace, Wait
from bot.core.smoothing import ranking_score, shares
from bot.core.succession import Beta, BetaBinomial, success_rate
from tests.core.close import close


def test_laplaces_rule():
    assert success_rate(7, 10).mean() == close(8 / 12)
    assert success_rate(0, 40, smoothing=0.5).mean() == close(0.5 / 41)
    assert success_rate(7, 10).interval(0.9) == close(stats.beta(8, 4).interval(0.9))
    assert BetaBinomial(1, 1e100, 1).mass(0) == close(1e-100)


@pytest.mark.parametrize(("a", "b"), [(0.5, 41), (8, 4), (2e5, 7e5), (3e9, 2e5), (3, 1e30)])
@pytest.mark.parametrize("tail", [1e-40, 0.01, 0.4999])
def test_beta_tails(a, b, tail):
    reference = stats.beta(a, b) if b < 1e20 else stats.gamma(a, scale=1 / b)
    low, high = reference.ppf(tail), reference.isf(tail)
    assert Beta(a, b).below(low) == close(reference.cdf(low), 1e-6)
    assert Beta(a, b).above(high) == close(reference.sf(high), 1e-6)


@pytest.mark.parametrize(("a", "b"), [(8, 4), (1, 41), (1e-9, 3), (0.5, 0.5), (900, 2), (1e30, 3e30)])
@pytest.mark.parametrize("trials", [10, 200])
def test_beta_binomial_against_exact_sums(trials, a, b):
    with mpmath.workdps(60):
        masses = [
            mpmath.binomial(trials, k)
            * mpmath.rf(a, k)
            * mpmath.rf(b, trials - k)
            / mpmath.rf(mpmath.fadd(a, b), trials)
            for k in range(trials + 1)
        ]
    count = BetaBinomial(trials, a, b)
    for k in (0, 1, trials // 4, trials // 2, trials * 3 // 4, trials):
        assert count.mass(k) == close(float(masses[k]))
        assert count.at_least(k) == close(float(sum(masses[k:])), 1e-8)
        assert count.at_most(k + 0.5) == close(float(sum(masses[: k + 1])), 1e-8)
    assert count.between(2, 4) == close(float(sum(masses[2:5])))


def test_huge_counts():
    assert BetaBinomial(9e8, 8, 4).at_least(4e8) == close(stats.beta(8, 4).sf(4 / 9), 1e-7)
    # A flat prior makes every count as likely as any other.
    assert BetaBinomial(9e8, 1, 1).at_least(4e8) == close((5e8 + 1) / (9e8 + 1))
    assert BetaBinomial(9e8, 1, 1).mass(4e8) == close(1 / (9e8 + 1))
    assert BetaBinomial(9e8, 1, 1).quantile(0.25) == 2.25e8
    assert BetaBinomial(3e60, 1e60, 1).at_least(3e60) == close(0.25)
    spread = math.sqrt(9e8 / 4 * (1 + 9e8 / 2e9))
    assert BetaBinomial(9e8, 1e9, 1e9).above(4.5e8 + 1e5) == close(stats.norm.sf(100000.5 / spread), 1e-5)


def test_counts_too_sharp_for_floats_are_refused():
    with pytest.raises(Impossible) as raised:
        BetaBinomial(2e40, 1e40, 1e40).at_least(1e40)
    assert raised.value.cause is Cause.TOO_LARGE


def test_a_tied_median_is_the_lower_count():
    assert BetaBinomial(9, 1, 1).quantile(0.5) == 4


@pytest.mark.parametrize(("events", "window", "horizon"), [(0, 80, 1), (3, 40, 5), (12, 2, 30)])
def test_the_rate_rule_against_squigglepy(events, window, horizon):
    expected = squigglepy.laplace(events, time_passed=window, time_remaining=horizon, time_fixed=True)
    assert Wait(Pace.steady(events, window)).below(horizon) == close(expected)
    assert EventCount(Pace.steady(events, window), horizon).at_least(1) == close(expected)


@pytest.mark.parametrize("k", [0, 1, 7, 300])
def test_event_counts_are_negative_binomial(k):
    count, reference = EventCount(Pace.steady(3, 40), 25), stats.nbinom(4, 40 / 65)
    assert count.mass(k) == close(reference.pmf(k))
    assert count.above(k) == close(reference.sf(k))
    assert count.at_most(k) == close(reference.cdf(k))
    assert count.interval(0.9) == reference.interval(0.9)
    assert count.mean() == close(reference.mean())


def test_waits():
    assert Wait(Pace(4, 40)).below(1e-30) == close(1e-31)
    assert Wait(Pace(4, 40)).mean() == close(stats.lomax(4, scale=40).mean())
    assert Wait(Pace(1, 40)).mean() == math.inf
    assert Hazard(0.3, 5).below(2) == close(1 - 0.7**0.4)
    assert Hazard(1e-40, 1).below(3) == close(3e-40)
    assert Hazard(0.5, 2).mean() == close(2 / math.log(2))


def test_smoothing():
    assert shares([3, 0, 1]) == close([4 / 7, 1 / 7, 2 / 7])
    assert shares([3, 0], smoothing=0.5) == close([3.5 / 4, 0.5 / 4])
    assert ranking_score(4.66, 3) == close((4.66 * 3 + 15) / 8)
    assert ranking_score(9, 2, scale=10, smoothing=0.5, typical=7) == close((18 + 35) / 7)
    assert ranking_score(0, 0) == 3
