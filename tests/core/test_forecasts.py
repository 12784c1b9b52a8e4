import math

import numpy as np
import pytest
import squigglepy
from scipy import special, stats

from bot.core.lindy import Lindy
from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds, odds_ratio, posterior
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform
from bot.core.succession import BetaBinomial
from bot.core.trend import Trend
from bot.core.walk import Walk
from tests.core.close import close


@pytest.mark.parametrize("shape", [Normal, Lognormal, LogitNormal])
def test_a_range_is_a_90_percent_interval(shape):
    assert shape.spanning(0.2, 0.9).interval(0.9) == close((0.2, 0.9))


def test_far_tails_and_means_of_ranges():
    assert Normal(3, 2).above(63) == Normal(3, 2).below(-57) == close(stats.norm.sf(30))
    assert Lognormal(1, 2).mean() == close(stats.lognorm(2, scale=math.e).mean())
    assert LogitNormal(-3, 4).mean() == close(stats.norm(-3, 4).expect(special.expit), 1e-7)
    assert Uniform(0, 10).below(1e-50) == close(1e-51)


def test_bayes():
    assert posterior(0.01, [10]) == close((10 / 109, 99 / 109))
    assert posterior(0.2, [1e100] * 100 + [1e-100] * 100) == close((0.2, 0.8))
    assert posterior(0.5, [1e100, 1e100]) == close((1, 1e-200))
    assert posterior(0.5, [1e100] * 200) == (1, 0)
    assert odds_ratio(0.8, 0.25) == close(12)


def test_pooling_against_squigglepy():
    chances = [0.1, 0.3, 0.2, 0.999]
    assert geometric_mean_of_odds(chances) == close(squigglepy.geomean_odds(chances))


def test_mixture():
    mixture = Mixture([Uniform(0, 2), Uniform(1, 5)])
    assert mixture.below(1.5) == close((0.75 + 0.125) / 2)
    assert mixture.quantile(0.4375) == close(1.5)
    assert mixture.mean() == 2


def test_the_median_of_two_distant_ranges_is_midway():
    assert Mixture([Lognormal.spanning(1, 2), Lognormal.spanning(50, 100)]).quantile(0.5) == close(10)


def test_a_mixture_lands_on_its_atoms():
    assert Mixture([Lindy(3, term=4), Uniform(0, 10)]).quantile(0.5) == 4
    assert Mixture([BetaBinomial(9, 1, 1), BetaBinomial(99, 1, 1)]).quantile(0.4) == 7


def test_walk():
    walk = Walk(110, 0.26)
    assert walk.above(200) == close(stats.norm.sf(math.log(200 / 110) / 0.26))
    assert walk.touches(200) == close(2 * walk.above(200))
    assert walk.touches(50) == close(2 * walk.below(50))
    assert (walk.touches(110), walk.touches(0)) == (1, 0)
    assert Walk(4, 0.5, additive=True).touches(-1) == close(2 * stats.norm.sf(10))


def test_trend():
    values = [26, 31, 61, 96, 134]
    changes = np.diff(np.log(values))
    width = changes.std(ddof=1) * math.sqrt(3 + 9 / 4)
    reference = stats.t(3, math.log(134) + 3 * changes.mean(), width)
    trend = Trend(values, steps=3)
    assert (trend.growth, trend.deviation) == close((changes.mean(), changes.std(ddof=1)))
    assert trend.interval(0.9) == close(np.exp(reference.interval(0.9)))
    assert trend.below(1e-90) == close(reference.cdf(math.log(1e-90)))
    assert trend.mean() == math.inf


def test_an_even_trend_is_a_point():
    trend = Trend([100, 110, 121])
    assert trend.deviation == 0
    assert trend.interval(0.9) == close((133.1, 133.1))
    assert (trend.below(133.1), trend.mass(133.1), trend.above(133)) == (0, 1, 1)
