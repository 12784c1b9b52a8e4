"""What must hold of every distribution, at every size."""

import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.ageing import Ageing
from bot.core.arithmetic import Draw, Operation, evaluate
from bot.core.events import EventCount, Hazard, Pace, Wait
from bot.core.levels import LOG_ODDS, LOGS, PLAIN, SHARE, UNBOUNDED
from bot.core.lindy import Lindy
from bot.core.mixture import Mixture
from bot.core.ranges import LogitNormal, Lognormal, Normal, Uniform
from bot.core.sample import next_draw
from bot.core.succession import Beta, BetaBinomial
from bot.core.transforms import Affine, FromOdds, Survivor
from bot.core.trend import Trend
from bot.core.walk import Walk

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10.0**power)


size = powers(-100, 100)
modest = powers(-2, 2)
count = powers(0, 12).map(round)
shape = count | modest
chance = st.floats(0.001, 0.999) | powers(-12, -3)
stretch = powers(-3, 6).map(lambda extra: 1 + extra) | st.just(math.inf)
series = st.lists(st.integers(1, 1000), min_size=3, max_size=12, unique=True)
lindy = st.builds(lambda age, bound, term: Lindy(age, age * bound, age * term), size, stretch, stretch)
lognormal = st.builds(Lognormal, st.floats(-50, 50), powers(-3, 1))
normal = st.builds(Normal, st.floats(-100, 100), modest)
scales, bounds = st.sampled_from([PLAIN, LOGS]), st.sampled_from([UNBOUNDED, SHARE])
trend = st.builds(
    lambda values, scale, limits: Trend([value / 1001 for value in values], (), scale, limits),
    series,
    scales | st.just(LOG_ODDS),
    bounds,
)
counts = st.builds(BetaBinomial, count, shape, shape)
sampled = st.builds(
    lambda a, b, cap: evaluate(Operation("min", (Operation("+", (Draw(a), Draw(b))), cap))).value,
    normal,
    normal,
    modest,
)

DISTRIBUTIONS = {
    "lindy": lindy,
    "time left": st.builds(lambda total, unit: Affine(total, unit, -unit * total.low), lindy, modest),
    "mirrored": st.builds(Affine, lognormal, modest.map(lambda scale: -scale)),
    "uniform": st.builds(lambda low, width: Uniform(low, low + width), st.floats(-100, 100), modest),
    "normal": normal,
    "lognormal": lognormal,
    "logit-normal": st.builds(LogitNormal, st.floats(-10, 3), powers(-2, 0.3)),
    "one datapoint": st.builds(lambda value: next_draw([value]), size),
    "several datapoints": st.builds(next_draw, series),
    "survivor": st.builds(lambda values, age: Survivor(next_draw(values), age), series, powers(-2, 50)),
    "from odds": st.builds(lambda odds: FromOdds(next_draw([odds])), modest),
    "beta": st.builds(Beta, count, count),
    "beta-binomial": counts,
    "wait": st.builds(Wait, st.builds(Pace.drifting, count | st.just(0), size)),
    "hazard": st.builds(Hazard, chance, size),
    "event count": st.builds(EventCount, st.builds(Pace.drifting, count | st.just(0), modest), modest),
    "mixture": st.builds(Mixture, st.lists(lognormal | normal | lindy, min_size=1, max_size=6)),
    "walk": st.builds(Walk, chance, powers(-2, 1), modest, scales, bounds, is_textbook=st.booleans()),
    "trend": st.builds(Trend.after, trend, st.integers(1, 5)),
    "ageing": st.builds(
        lambda age, term: Ageing([0, 1, 4], [0, 0.9, 0.02], age, age * term), modest, stretch
    ),
    "sampled": sampled,
}


@pytest.mark.parametrize("name", DISTRIBUTIONS)
@seeded
@given(data=st.data(), p=chance)
def test_quantiles_invert_probabilities(name, data, p):
    distribution = data.draw(DISTRIBUTIONS[name])
    x = distribution.quantile(p)
    if not 1e-300 < abs(x) < 1e300 and not distribution.discrete:
        return
    nudge, slack = abs(x) * 1e-11, p * 1e-5 + math.ulp(1) + (2e-3 if distribution.resolution else 0)
    assert distribution.low <= x <= distribution.high
    assert distribution.below(x - nudge) <= p + slack
    assert distribution.at_most(x + nudge) >= p - slack


@pytest.mark.parametrize("name", DISTRIBUTIONS)
@seeded
@given(data=st.data(), p=chance, far=size | st.sampled_from([0, -1, math.inf, -math.inf]))
def test_the_two_tails_and_the_point_between_them_add_to_one(name, data, p, far):
    distribution = data.draw(DISTRIBUTIONS[name])
    for x in (far, distribution.quantile(p)):
        parts = distribution.below(x), distribution.mass(x), distribution.above(x)
        assert min(parts) >= 0
        assert sum(parts) == pytest.approx(1, abs=1e-6)


def test_closed_forms_load_neither_numpy_nor_scipy():
    script = """
import sys
from bot.core import events, lindy, mixture, odds, ranges, sample, smoothing, succession, trend, walk
from bot.core.arithmetic import Draw, Operation, evaluate
lindy.Lindy(5).interval(0.9)
succession.BetaBinomial(10, 8, 4).at_least(2)
draw = Draw(ranges.Lognormal.spanning(1, 5))
evaluate(Operation("*", (draw, draw))).value.interval(0.9)
print(sorted({"numpy", "scipy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
