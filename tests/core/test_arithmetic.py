import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bot.core.arithmetic import Draw, Operation, evaluate
from bot.core.errors import Cause, Impossible
from bot.core.ranges import Lognormal
from tests.core.close import close
from tests.core.expressions import expression

LEVELS = (0.05, 0.5, 0.95)
Z = stats.norm.ppf(0.95)
STANDARD = f"normal({-Z}, {Z})"


def outcome(source):
    return evaluate(expression(source))


def quantiles(source):
    value = outcome(source).value
    return [value.quantile(p) for p in LEVELS]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("7 / 10", 0.7),
        ("0.1 + 0.2 - 0.3", 0),
        ("1e20 + 1 - 1e20", 1),
        ("sqrt(2) ** 2 - 2", 0),
        ("(-2) ** 3 + 2 ** -1", -7.5),
        ("(1 + 1e-20) ** 1e20", math.e),
        ("log10(1000) + ln(exp(2)) + max(1, 5, 2) - min(4, 3)", 7),
        ("10 ** 100", 1e100),
        ("a = to(2, 5); a / a", 1),
        ("a = normal(-2, 5); b = share(.1, .2); (a + b) * b - b * (b + a)", 0),
        ("a = to(2, 5); b = to(1, 9); ln(3 * a * b) - ln(a) - ln(b)", math.log(3)),
        ("min(uniform(5, 9), 2)", 2),
        ("0 * to(1, 2)", 0),
    ],
)
def test_numbers(source, expected):
    assert outcome(source).value == close(expected, 1e-12)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2 * to(3, 5)", [6, 2 * 15**0.5, 10]),
        ("a = to(2, 8); a * a", [4, 16, 64]),
        ("sqrt(to(4, 64))", [2, 4, 8]),
        ("to(1e-3, 1e3) / to(1e-4, 1e4)", [1e-5, 1, 1e5]),
        ("normal(-3, 3) - normal(6, 14)", [-15, -10, -5]),
        ("1 - share(.2, .8) / 2", [0.6, 0.75, 0.9]),
        ("10 - to(1, 4)", [6, 8, 9]),
        ("2 ** normal(1, 3)", [2, 4, 8]),
        ("log10(to(10, 1000))", [1, 2, 3]),
        ("to(1e-100, 1e100) * 1", [1e-100, 1, 1e100]),
    ],
)
def test_closed_forms(source, expected):
    assert outcome(source).exact
    assert quantiles(source) == close(expected)


@pytest.mark.parametrize(
    ("source", "reference"),
    [
        ("uniform(0, 1) + uniform(0, 1)", stats.triang(0.5, scale=2)),
        ("+".join([f"{STANDARD} ** 2"] * 4), stats.chi2(4)),
        (f"sqrt({STANDARD} ** 2 + {STANDARD} ** 2)", stats.rayleigh()),
        ("-ln(" + "*".join(["uniform(0, 1)"] * 32) + ")", stats.gamma(32)),
        ("max(uniform(0, 1), uniform(0, 1), uniform(0, 1))", stats.beta(3, 1)),
        (f"20 + {STANDARD} / {STANDARD}", stats.cauchy(20)),
        ("1 / uniform(0, 1)", stats.pareto(1)),
        ("max(to(.5, 2) * to(.5, 2) / to(.5, 2), uniform(-2, -1))", stats.lognorm(3**0.5 * math.log(2) / Z)),
    ],
)
def test_sampled_results_against_closed_forms(source, reference):
    result = outcome(source)
    assert not result.exact
    assert quantiles(source) == close(reference.ppf(LEVELS), 0.01)
    assert result.value.above(reference.isf(0.1)) == pytest.approx(0.1, abs=0.003)
    assert result.value.mean() == close(reference.mean() if reference.mean() < math.inf else math.inf, 0.01)
    assert (result.value.low, result.value.high) == reference.support()


def test_a_draw_used_twice_is_not_merged_away():
    random = np.random.default_rng(0)
    a, b, c = np.exp(random.normal(size=(3, 1_000_000)) * math.log(2) / Z)
    expected = np.quantile(a * b * c + a, LEVELS)
    assert quantiles("a = to(.5, 2); a * to(.5, 2) * to(.5, 2) + a") == close(expected, 0.01)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", Cause.DIVISION_BY_ZERO),
        ("1 / (0.1 + 0.2 - 0.3)", Cause.DIVISION_BY_ZERO),
        ("a = to(1, 2); 1 / (a - a)", Cause.DIVISION_BY_ZERO),
        ("1 / max(0, normal(-1, 3))", Cause.DIVISION_BY_ZERO),
        ("0 ** normal(-1, 1)", Cause.DIVISION_BY_ZERO),
        ("ln(0)", Cause.LOG_OF_NON_POSITIVE),
        ("log10(-1)", Cause.LOG_OF_NON_POSITIVE),
        ("ln(normal(-3, 3))", Cause.LOG_OF_NON_POSITIVE),
        ("0 * ln(to(1, 9) - to(1, 9))", Cause.LOG_OF_NON_POSITIVE),
        ("sqrt(normal(1, 9))", Cause.ROOT_OF_NEGATIVE),
        ("sqrt(to(1, 9) - to(1, 9)) ** 2", Cause.ROOT_OF_NEGATIVE),
        ("(-8) ** 0.3", Cause.ROOT_OF_NEGATIVE),
        ("(-2) ** to(1, 3)", Cause.ROOT_OF_NEGATIVE),
        ("9 ** 9 ** 9 ** 9", Cause.MAGNITUDE),
        ("1e60 * 1e60 / 1e60", Cause.MAGNITUDE),
        ("exp(-1000)", Cause.MAGNITUDE),
        ("to(1, 1e60) ** 2", Cause.MAGNITUDE),
        ("to(8, 9) ** to(8, 9) ** to(8, 9)", Cause.MAGNITUDE),
        ("exp(uniform(0, 245))", Cause.MAGNITUDE),
        ("share(.1, .2) ** 1000", Cause.MAGNITUDE),
    ],
)
def test_impossible(source, cause):
    with pytest.raises(Impossible) as raised:
        outcome(source)
    assert raised.value.cause is cause


def test_a_negligible_chance_of_leaving_the_domain_is_let_pass():
    assert quantiles("sqrt(normal(98, 102))") == close(np.sqrt([98, 100, 102]), 1e-4)
    assert quantiles("ln(normal(98, 102))") == close(np.log([98, 100, 102]), 1e-4)
    assert outcome("a = uniform(0, 3); sqrt(a * a - 2 * a + 2)").value.quantile(0.001) == close(1, 1e-4)


def test_the_root_of_a_square_is_its_size():
    assert quantiles(f"sqrt({STANDARD} ** 2)") == close(stats.halfnorm.ppf(LEVELS), 0.005)


def test_a_cap_is_an_atom():
    capped = outcome("min(to(10, 40), 25)").value
    assert (capped.low, capped.high, capped.quantile(0.95), capped.above(25)) == (0, 25, 25, 0)
    assert capped.mass(25) == close(stats.norm.sf(math.log(25 / 20) / math.log(2) * Z), 0.001)
    assert 0 < capped.resolution < 0.001


def test_a_heavy_tail_gets_its_mean_by_formula():
    each = stats.lognorm(math.log(1000) / Z).mean()
    assert outcome("to(.001, 1000) * uniform(0, 1) + to(.001, 1000)").value.mean() == close(1.5 * each)


@pytest.mark.parametrize(
    ("source", "share"),
    [("{} * to(1, 10)", 0.9), ("5 - {} / to(1, 10)", 0.9), ("{} * to(1, 10) * uniform(99, 100)", 0.9)],
)
def test_driver(source, share):
    tree = expression(source.format("to(1, 1000)"))
    result = evaluate(tree)
    assert result.driver.distribution.interval(0.9) == close((1, 1000))
    assert result.driver_share == pytest.approx(share, abs=0.03)


def test_one_draw_has_no_driver():
    assert outcome("a = to(1, 5); a + a * a").driver is None


def test_depth_and_sharing_cost_nothing():
    total = 1.0
    for _ in range(3000):
        total = Operation("+", (total, 1.0))
    assert evaluate(total).value == 3001
    shared = draw = Draw(Lognormal.spanning(2, 5))
    for _ in range(200):
        shared = Operation("max", (Operation("sqrt", (Operation("*", (shared, shared)),)), draw, 1e-9))
    assert evaluate(shared).value.interval(0.9) == close((2, 5), 0.001)


ATOMS = ["a", "b", "c", "d", "0", "1", "2", "0.5", "3", "1e60"]
sources = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "/", "**"]), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "sqrt", "ln", "exp"]), inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(sources)
def test_any_expression_is_refused_or_agrees_with_plain_numpy(source):
    try:
        value = outcome(f"a = to(.5, 2); b = normal(-1, 3); c = uniform(1, 2); d = to(.5, 2); {source}").value
    except Impossible:
        return
    random = np.random.default_rng(0)
    a, b, d = random.normal(size=(3, 4000)) / Z
    draws = {"a": 2**a, "b": 1 + 2 * b, "c": random.uniform(1, 2, 4000), "d": 2**d}
    functions = {"sqrt": np.sqrt, "ln": np.log, "exp": np.exp, "min": np.minimum, "max": np.maximum}
    with np.errstate(all="ignore"):
        plain = np.ones(4000) * eval(source, draws | functions)
    median = value if isinstance(value, float) else value.quantile(0.5)
    slack = 1e-9 * max(1, abs(median))
    # Plain floats lose what is added to 1e60.
    if "1e60" not in source:
        assert np.mean(plain < median - slack) < 0.54
        assert np.mean(plain <= median + slack) > 0.46
    assert math.isfinite(median)
    assert isinstance(value, float) or value.low <= median <= value.high
    assert isinstance(value, float) or not math.isnan(value.mean())
