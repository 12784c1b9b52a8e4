import math

import pytest
import squigglepy
from scipy import special, stats

from bot.core.lindy import Lindy
from bot.core.mixture import Mixture
from bot.core.odds import geometric_mean_of_odds, posterior
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform
from bot.core.succession import BetaBinomial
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
