import math

import mpmath
import pytest
from scipy import integrate, stats

from bot.core.errors import Cause, Impossible
from bot.core.lindy import Lindy
from bot.core.ranges import Lognormal, Uniform
from bot.core.sample import lazy_ratio, next_draw
from bot.core.transforms import Affine, FromOdds, Survivor
from tests.core.close import close


def test_lindy_reaches_a_total_with_chance_age_over_total():
    total = Lindy(5)
    assert total.at_least(20) == 0.25
    assert total.at_least(3) == 1
    assert total.above(5e90) == close(1e-90)
    assert total.interval(0.9) == close((5 + 5 / 19, 5 + 5 * 19))
    assert total.mean() == math.inf


def test_a_bound_conditions_and_a_term_cuts_off():
    bounded, term = Lindy(2, at_most=8), Lindy(2, term=8)
    assert bounded.at_least(4) == close((2 / 4 - 2 / 8) / (1 - 2 / 8))
    assert bounded.at_least(8) == 0
    assert bounded.mean() == close(2 * math.log(4) / 0.75)
    assert (term.below(8), term.mass(8), term.above(8)) == (0.75, 0.25, 0)
    assert term.quantile(0.8) == 8
    assert term.mean() == close(2 + 2 * math.log(4))
    assert Lindy(2, at_most=8, term=4).mass(4) == close(1 / 3)


@pytest.mark.parametrize(("scale", "start"), [(1, -0.1), (365.25, -0.1 * 365.25), (1, 2026.3), (-3, 7)])
def test_a_terms_end_survives_a_change_of_scale(scale, start):
    moved = Affine(Lindy(0.1, term=0.7), scale, start)
    end = 0.7 * scale + start
    assert moved.mass(end) == close(1 / 7)
    assert moved.below(end) + moved.above(end) == close(6 / 7)


def test_a_moment_after_an_aeon_keeps_its_digits():
    left = Affine(Affine(Lindy(1e10), shift=-1e10), scale=60)
    assert left.below(60e-10) == close(1e-20)
    assert left.quantile(1e-20) == close(60e-10)


def test_one_datapoint():
    draw = next_draw([2])
    assert draw.interval(0.99) == close((0.02, 200))
    assert (draw.below(1), draw.above(4), draw.above(1)) == (0.25, 0.25, 0.75)
    assert draw.below(2e-80) == close(5e-81)
    assert lazy_ratio(20, 5) == lazy_ratio(5, 20) == 0.25


def test_a_percentage_goes_through_the_rule_as_odds():
    chance = FromOdds(next_draw([0.25]))
    assert chance.interval(0.9) == close((0.025 / 1.025, 2.5 / 3.5))
    assert chance.above(0.5) == close(0.125)
    area, _ = integrate.quad(
        lambda c: 1 - 2 * c / (1 - c) if c < 0.2 else (1 - c) / c / 8, 0, 1, points=[0.2]
    )
    assert chance.mean() == close(area, 1e-4)


def weighed(values, given_variance):
    """The rule's integral by mpmath, in short stretches of ln v."""
    n, logs = len(values), [math.log(value) for value in values]
    centre = sum(logs) / n
    squares = sum((each - centre) ** 2 for each in logs)

    def total(factor):
        def height(u):
            v = mpmath.exp(u)
            return v ** ((3 - n) / 2) * mpmath.exp(-v - squares / 2 / v) * factor(v * (1 + 1 / n))

        return mpmath.fsum(height(step / 40) for step in range(-500, 320))

    return total(lambda variance: given_variance(centre, variance)) / total(lambda _: 1)


def beyond(values, x):
    return weighed(
        values, lambda centre, variance: mpmath.ncdf((centre - math.log(x)) / mpmath.sqrt(variance))
    )


@pytest.mark.parametrize("values", [[3, 5], [3, 5, 8], list(range(10, 50))])
@pytest.mark.parametrize("x", [2, 9, 1e60])
def test_several_datapoints_against_the_integral(values, x):
    assert next_draw(values).above(x) == close(float(beyond(values, x)), 1e-7)
    assert next_draw([1 / value for value in values]).below(1 / x) == close(next_draw(values).above(x))


@pytest.mark.parametrize("values", [[3, 5], [3, 5, 8]])
def test_mean_of_several_datapoints(values):
    expected = weighed(values, lambda centre, variance: mpmath.exp(centre + variance / 2))
    assert next_draw(values).mean() == close(float(expected), 1e-7)


def test_an_age_whose_own_chance_underflows():
    values = [100 + index % 7 for index in range(200)]
    assert float(beyond(values, 1e9)) == 0
    expected = beyond(values, 1.1e9) / beyond(values, 1e9)
    assert Survivor(next_draw(values), 1e9).above(1.1e9) == close(float(expected), 1e-7)


@pytest.mark.parametrize("age", [1e-6, 2, 500])
def test_survivor_against_the_truncated_lognormal(age):
    survivor, base = Survivor(Lognormal(1, 0.8), age), stats.lognorm(0.8, scale=math.e)
    assert survivor.quantile(0.3) == close(base.isf(0.7 * base.sf(age)))
    assert survivor.mean() == close(
        base.mean() * stats.norm.cdf((1.64 - math.log(age)) / 0.8) / base.sf(age), 1e-5
    )
    assert Affine(survivor, shift=-age).below(age * 1e-30) == close(
        age * 1e-30 * base.pdf(age) / base.sf(age), 1e-5
    )


def test_survivor_mean_with_a_barely_finite_tail():
    def partial(centre, variance):
        return mpmath.exp(centre + variance / 2) * mpmath.ncdf(
            (centre + variance - math.log(4)) / variance**0.5
        )

    expected = weighed([3, 5], partial) / beyond([3, 5], 4)
    assert Survivor(next_draw([3, 5]), 4).mean() == close(float(expected), 1e-4)
    assert Survivor(next_draw([3]), 4).mean() == math.inf


def test_an_age_past_the_support_is_impossible():
    with pytest.raises(Impossible) as raised:
        Survivor(Uniform(0, 1), 2)
    assert raised.value.cause is Cause.TOO_LARGE
