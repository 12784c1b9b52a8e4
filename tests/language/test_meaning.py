"""Wordings that look like another reading: each gets its own meaning, or is refused."""

from math import erf, log, sqrt

import pytest

from tests.language.asking import answer, refusal, values


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("the strike has lasted 20 days, chance they're back to work in 10 days?", 10 / 30),
        ("estimate 60 days, chance I make it in 120 days?", 1 - 60 / 240),
        ("10 dislikes 200 likes, chance the next is a like?", 201 / 212),
        ("3 outages in 62 days, chance of getting through January?", (1 + 31 / 62) ** -4),
        ("2% per year, p(after 2037)", 0.98**10),
        ("$20 per hour * 40 hours per week", 800),
        ("$20 per hour * 30 min per day", 10),
        ("300 days without an accident, p(another 100 days)", 300 / 400),
        ("AGI estimate 2040, chance before 2030?", 3 / 26),
        ("estimate by 2040, chance it doesn't happen until 2050?", 13 / 46),
        ("first lap took 2m 30s, p(>3min)", 2.5 / 6),
        ("12 tests, 9 passes, p(pass)", 10 / 14),
        ("been waiting 10 minutes, chance the bus is under 15 minutes away?", 15 / 25),
        ("prior 1%, sensitivity 90%, specificity 95%, test -ve", 0.001 / (0.001 + 0.99 * 0.95)),
        ("now 100, volatility 30% per year, p(never below 80 in 1y)", erf(log(100 / 80) / 0.3 / sqrt(2))),
        ("8 hours per day * 2 weeks", 112),
        ("50 GB / 100 Mbps", 4000),
        ("2 to 8 hundred, median", 400),
        ("fifty to two hundred thousand, median", 100_000),
        ("0 failures in 40 launches, success rate median", 0.5 ** (1 / 41)),
        ("my dog is 10 years old, how long does he have? median", 10),
    ],
)
def test_its_own_meaning(text, value):
    assert answer(text).results[0].values == pytest.approx((value,), rel=1e-3)


REFUSED = {
    "which outcome": (
        "lost 8 of 10 games, chance we take the next one?",
        "90 of 100 applicants were rejected, what are my chances?",
        "7 of 10, bookmaker odds 5:1",
        "3 of 10 builds failed, chance the next one builds?",
        "won 8 of 10 games, chance they beat us next time?",
    ),
    "part or whole": (
        "20 sheep, 3 black. chance the next is black",
        "won 5 in a row, chance of 6 in a row?",
        "200 days without an accident, chance we hit 365?",
        "30 out of 200 as a percentage",
        "5 wins 20 races, p(win)",
        "won 7 of 10 games, chance we win the tournament?",
        "won 7 of 10, chance we win at least 15 of 20 this season?",
    ),
    "lasting or ending": (
        "milk has been open for 5 days, chance it goes bad in 2 days?",
        "engaged for 2 years, chance we're married in 1 year?",
        "2 crashes in 3 years, chance of going a year?",
    ),
    "which side": (
        "first one cost $8k, chance I can get it for $5k?",
        "estimate 3 weeks, chance it only takes 2 weeks?",
        "trend 180, 176, 173 lbs, chance I hit 170?",
    ),
    "another quantity": (
        "wrote 30 pages in 10 days, when will I finish?",
        "3 floods in 40 years, chance of a 100 year flood",
        "my fridge is 10 years old, when will I need a new one?",
        "now 100, volatility 20% per year, lowest in the next year?",
        "samples 3, 5, 8, 90% CI for the mean",
    ),
    "units": ("sample 60°F, p(over 20°C)", "at most 2 kHz, p(under 100 Hz)", "$20 + 50c", "1/2 hour * 6"),
    "a level or a change": (
        "trend 90, 88, 85, 83 kg, chance I lose more than 2 kg?",
        "inflation now 3%, volatility 1% per year, p(>4% in 1y)",
        "$80k + 3% to 5% * 5",
    ),
    "not a datapoint": (
        "estimate 10 days, spent 4 days",
        "once a month, p(1 week)",
        "trend 2022 100, 2023 120, 2024 150",
        "samples 20, 35, 50, 1h",
    ),
    "a year or a number": ("estimate 2035, 90% CI", "4.5 stars in 2019", "30% in 2030, p(by 2035)"),
    "a name or a count": ("Windows 10 since 2015, how much longer?",),
    "an unused word": (
        "pool Ann 20%, Bo 60% (Bo withdrew his)",
        "10 to 20 (80% CI), p(>30)",
        "10 to 20, uniform",
        "won 7 of 10, the opposition is better now, p(next)",
    ),
}


@pytest.mark.parametrize("text", [text for texts in REFUSED.values() for text in texts])
def test_two_meanings_are_refused(text):
    assert refusal(text).suggestions


@pytest.mark.parametrize(
    "text",
    [
        "now 3200, volatility 70% per year, chance 5000 in 6 months",
        "now 3200, volatility 70% per year, p(5000 on 1 March 2028)",
        "trend 26, 31, 61, 96, p(200) 3 steps ahead",
        "7 wins 3 losses, p(loss rate 40%)",
    ],
)
def test_the_other_side_of_a_bare_threshold_is_its_complement(text):
    found = answer(text)
    assert found.results[0].values[0] + values(found.suggestions[-1])[0] == pytest.approx(1)


def test_a_word_problem_is_offered_as_sums():
    offers = refusal("there are 50 to 150 guests and each eats 2 to 5 slices, how many?").suggestions
    assert "50 to 150 * 2 to 5" in offers
