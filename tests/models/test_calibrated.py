"""The rate, the walk and the trend, against their formulas worked out with scipy."""

import math
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

from bot.render.chart import draw
from bot.reply import Answer
from tests.language.asking import answer, refusal, reply, values, values_of

OCTOBER = datetime(2027, 10, 1, tzinfo=UTC)
SUMMARY = [0.05, 0.5, 0.95]
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def count_after(events, window, horizon):
    shape = events / (1 + events ** (2 / 3) / 2)
    return stats.nbinom(shape, shape / (shape + events * horizon / window))


@pytest.mark.parametrize(
    ("told", "events", "window"),
    [("0 times in 40y", 1 / 3, 40), ("70 times in 2y", 70 + 1 / 3, 2), ("last happened 10y ago", 1, 10)],
)
def test_a_rate_that_may_drift(told, events, window):
    count = count_after(events, window, 3)
    asked = f"{told}, p(none in 3y), p(at least 2 in 3y), how many in 3y"
    assert values(asked) == pytest.approx([count.pmf(0), count.sf(1), *count.ppf(SUMMARY)])


def test_a_wait_of_over_a_hundred_windows_is_no_number():
    assert answer("0 times in 40y").headline.endswith("to maybe never)")
    assert "never" in answer("0 times in 40y, 90% CI in days").headline
    assert "never" not in answer("3 times in 40y, 99% CI in days").headline


def test_a_question_about_the_year_includes_the_count_so_far():
    rest = count_after(120 + 1 / 3, 273, 92)
    told = "120 launches so far this year"
    assert values(f"{told}, chance of more than 150 in 2027?", OCTOBER) == pytest.approx([rest.sf(30)])
    assert values(told, OCTOBER) == pytest.approx(120 + rest.ppf(SUMMARY))
    assert values(f"{told}, how many more this year?", OCTOBER) == pytest.approx(rest.ppf(SUMMARY))
    assert "120 already" in refusal(f"{told}, chance of more than 100 in 2027?", OCTOBER).error


@pytest.mark.parametrize("years", [0.25, 5])
def test_a_walk_has_fat_tails(years):
    move = stats.t(5, scale=0.85 * 0.3 * math.sqrt(years * (1 + min(years, 2) / 2)))
    asked = f"now 100, volatility 30% per year, p(over 150 in {years}y), p(hits 80 in {years}y)"
    assert values(asked) == pytest.approx([move.sf(math.log(1.5)), 2 * move.cdf(math.log(0.8))])


def ahead(levels, steps, gaps=1, least=0.01):
    changes = np.diff(levels)
    count, mean = len(changes), changes.mean()
    variance = ((changes - mean * gaps) ** 2 / gaps).sum() / (count - 1)
    growth = mean**3 / (mean**2 + 4 * variance / count)
    width = math.sqrt((variance / 2 + (mean**2 + least**2) / count) * (steps + steps**2 / count))
    return stats.t(3, levels[-1] + 9 * growth * (1 - 0.9**steps), width)


def test_a_trend_on_each_scale():
    logs, odds = ahead(np.log([26, 31, 61, 96]), 3), ahead(special.logit([0.33, 0.49, 0.62, 0.72]), 1)
    plain = ahead([0, 2, 1, 5, 4], 1, least=0.024)
    assert values("trend 26, 31, 61, 96, 3 steps ahead") == pytest.approx(np.exp(logs.ppf(SUMMARY)))
    assert values("trend 33%, 49%, 62%, 72%") == pytest.approx(special.expit(odds.ppf(SUMMARY)))
    assert values("trend 0, 2, 1, 5, 4") == pytest.approx(np.maximum(plain.ppf(SUMMARY), 0))
    assert values("trend 0, 2, 1, 5, 4, mean") == pytest.approx([plain.expect(lambda x: x, lb=0)], rel=1e-5)


def test_a_trend_with_uneven_dates():
    told = "trend 2016: 10, 2020: 25, 2022: 31, 2025: 60"

    def after(years):
        return ahead(np.log([10, 25, 31, 60]), years / 3, np.array([4, 2, 3]) / 3)

    assert values(f"{told}, in 2030?") == pytest.approx(np.exp(after(5).ppf(SUMMARY)))
    years = optimize.brentq(lambda years: after(years).median() - math.log(200), 1, 99)
    crossing = answer(f"{told}, when does it pass 200?")
    assert values_of(crossing) == pytest.approx([years])
    assert crossing.headline.startswith(f"by {2025 + math.ceil(years)}")


def test_a_linear_trend():
    changes = np.diff([31, 61, 96, 134])
    level = stats.t(2, 134 + 2 * changes.mean(), changes.std(ddof=1) * math.sqrt(2 + 4 / 3))
    assert values("linear trend 31, 61, 96, 134, in 2 steps") == pytest.approx(level.ppf(SUMMARY))


def test_a_level_that_fading_growth_never_reaches_offers_the_textbook():
    (offer,) = refusal("trend 26, 31, 61, 96, 134, when does it pass 30,000?").suggestions
    assert values(offer) == pytest.approx([4 * math.log(30_000 / 134) / math.log(134 / 26)])
    assert not refusal("trend 26, 31, 61, 96, 134, when does it pass 5?").suggestions


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("3 times in 40y, p(10y)", "59%"),
        ("none since 1945, when next?", "82y (90%: 4.32y to 1560y)"),
        ("9 outages in 18 months, how many in the next 6 months?", "3 (90%: 0 to 7)"),
        ("now 110k, volatility 45% per year, p(>200k in 4mo)", "1.07%"),
        ("now $80, volatility 2% per day, p(hits $100 within 30 days)", "4.16%"),
        ("now 4.1%, volatility 0.2 points per month, 90% CI in 1y", "2.96% to 5.24%"),
        ("trend 26, 31, 61, 96, 134", "202 (90%: 116 to 352)"),
        ("trend 120, 150, 170, 230, 3 steps ahead, p(>400)", "65.1%"),
    ],
)
def test_textbook_gives_the_first_releases_numbers(text, headline):
    assert answer(f"{text}, textbook").headline == headline


def test_textbook_is_offered_only_where_it_differs_much():
    assert answer("0 times in 40y, p(10y)").suggestions == ("0 times in 40y, p(10y), textbook",)
    for text in ("30 times in 400y, p(1y)", "0 times in 40y, p(10y), textbook", "sample 5, 90% CI"):
        assert not answer(text).suggestions


percentages = st.integers(0, 1000).map(lambda tenths: f"{tenths / 10}%")
endings = st.sampled_from(["", ", textbook"])
levels = st.builds(
    "{}trend {}, {{}} in {} steps{}".format,
    st.sampled_from(["", "linear "]),
    st.lists(percentages, min_size=3, max_size=6).map(", ".join),
    st.integers(2, 40),
    endings,
) | st.builds(
    "now {}, volatility {}{} per month, {{}} in {}y{}".format,
    percentages,
    st.integers(1, 90),
    st.sampled_from([" points", "% relative"]),
    st.integers(1, 30),
    endings,
)


@seeded
@given(levels, st.sampled_from(["summary", "99.9% CI", "mean"]), percentages)
def test_no_percentage_or_chance_leaves_0_to_100(told, measure, limit):
    chance = told.replace("{}", f"p(over {limit}").replace(" steps", " steps)").replace("y,", "y),")
    for text in (told.format(measure), chance + ")" * chance.endswith("y")):
        if isinstance(found := reply(text), Answer):
            assert all(0 <= value <= 1 for value in values_of(found))
        else:
            assert any(cause in found.error for cause in ("Every step", "above zero", "between 0% and 100%"))


def test_a_percentage_that_can_go_below_zero_is_not_given_no_chance_of_it():
    assert "drop its % signs" in refusal("now 1%, volatility 0.5 points per month, p(<0% in 1y)").error
    assert values("now -1%, volatility 0.5 points per month, p(<-1% in 1y)") == pytest.approx([0.5])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 blackouts in 2 years, p(1 month)", "With 3 blackouts in 2y"),
        (
            "gold is at 2,800, volatility 1 point per month, 90% CI in 1y",
            "gold at 2800 and volatility 1 point per",
        ),
        ("revenue trend 2023: 10, 2024: 20, 2025: 40, in 2027?", "revenue up 100% a year to 40 in 2025"),
    ],
)
def test_a_line_names_its_subject(text, words):
    assert words in answer(text).explanation


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("trend 2022: 31, 2024: 96, 2025: 134, p(>300 in 2029)", "300 or more"),
        ("trend 33%, 49%, 62%, when does it pass 80%?", "asked about: 80%"),
        ("trend 0, 2, 1, is 9 plausible?", "Claim: 9"),
        ("trend 1e-90, 1, 1e50, p(>5.0 in 1000 steps)", "off the scale"),
    ],
)
def test_a_trends_chart_has_its_points_and_a_fan(text, words):
    picture = draw(answer(text).chart, text)
    assert picture.png.startswith(b"\x89PNG")
    assert "Your 3 values" in picture.alt
    assert words in picture.alt
