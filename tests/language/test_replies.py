"""The words and digits of answers and refusals."""

import pytest

from bot.render import numbers
from bot.reply import Bars, Curve
from tests.language.asking import answer, refusal, reply, values
from tests.language.corpus import phrases


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("survived 5y, p(20y)?", "25%"),
        ("sample 2m, 90% CI", "0.2m to 20m"),
        ("9998 of 9998", "99.99% (all but 1 in 10,000)"),
        ("2M in a row, p(not next)", "0.00005% (1 in 2 million)"),
        ("sample 999,960, median", "1M"),
        ("2031 to 2038, 90% CI", "2031 to 2038"),
        ("survived 5y, 90% CI on time left", "96 days to 95y"),
        ("at most 10y, p(over 11y)", "0%"),
        ("7 of 10, p(at least 0 of next 3)", "100%"),
        ("sample 1, p(over 10M)", "0.000005% (1 in 20 million)"),
        ("first one cost $8k, 50% CI", "$4k to $16k"),
        ("sample 2m, is 50m plausible?", "2m (90%: 0.2m to 20m) · 50m: 98th percentile"),
    ],
)
def test_headline(text, headline):
    assert answer(text).headline == headline


@pytest.mark.parametrize(
    "text",
    [
        "10 ± 1, p(over 1000)",
        "10 ± 1, p(under 1000)",
        "(1 to 2) + (1 to 2), p(over 1000)",
        "50% per day, p(100y)",
        "prior 50%, likelihood ratios 1e90, 1e90, 1e90, 1e90",
        "now 100, volatility 1% per year, p(hits 1000 in 1 day)",
    ],
)
def test_only_a_certainty_prints_as_one(text):
    assert answer(text).headline.startswith(("under 0.0", "over 99.9"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("survived 6m, p(1y)?", "6 months"),
        ("sample 20m, p(>2h)", "20 minutes"),
        ("sample 400m, p(>1km)", "400 metres"),
        ("sample 2m, p(<500k)", "2M"),
        ("survived 5y, p(20y)", "20y in total (15y more)"),
        ("running since 1998, p(ends by 2030)", "by 1 Jan 2030"),
        ("running since 1998, p(ends by end of 2030)", "by 1 Jan 2031"),
        ("ratio 5y, 20y", "halve it"),
        ("4.66/5 from 3 reviews", "raw 4.66"),
        ("20% to 90%", "logit-normal"),
        ("(10 to 12) * (1 to 100)", "1 to 100 drives most of the spread"),
        ("Falcon 9 landed 18 of 20 times, p(next)", "18 of 20 landed"),
        ("the siege has lasted 12 days, how much longer?", "the siege at 12 days"),
        ("Bitcoin has been around since 2009, chance it ends this year", "With Bitcoin at 18y"),
        ("running since 2001, p(ends this year)", "with chance 1/27"),
        ("5 successes in 11 trials", "After 5 successes in 11"),
        ("first chapter took 7 weeks, 90% CI", "the next chapter"),
        ("3 times in 40y, p(10y)", "0.83 expected"),
    ],
)
def test_the_line_shows_how_it_was_read(text, said):
    assert said in answer(text).explanation


def test_no_line_of_a_known_message_is_cut_short():
    for phrase in phrases("specified"):
        assert not any(
            result.line.startswith("…") for result in getattr(reply(phrase["text"]), "results", ())
        )


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("survived 5y, p(20y)?", "survived 5y, p(another 20y)"),
        ("sample 2m, p(4m)", "sample 2m, p(under 4m)"),
        ("survived 5y, p(ends by 2030)", "survived 5y, p(ends by 1 Jan 2031)"),
        ("survived 3y, at most 5y", "survived 3y, 5y term"),
    ],
)
def test_the_other_reading_is_offered(text, offer):
    assert offer in answer(text).suggestions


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
    assert found.results[0].values[0] + values(
        next(s for s in found.suggestions[::-1] if "textbook" not in s)
    )[0] == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "spot", "cause", "offer"),
    [
        ("sample 2,5", "2,5", "2.5 or two numbers", "sample 2.5"),
        ("7 of 5", "7 of 5", "more outcomes than trials", "5 of 7"),
        ("survived 5y, p(3y)", "3y", "already reached", "survived 5y, p(another 3y)"),
        ("survivd 5y, p(20y)?", "survivd", "Did you mean “survived”", "survived 5y, p(20y)?"),
        ("2% per year, p(by 2021)", "2021", "already come", "2% per year, p(by 1 Jan 2028)"),
        ("sample 2m, mean", "mean", "median", "sample 2m, median"),
        ("0 to 400", "0 to 400", "reaches 0", "uniform 0 to 400"),
        ("prior 30, likelihood ratio 2", "30", "% sign", "prior 30%, likelihood ratio 2"),
        (
            "survived 5y, chance it zorks by 2030",
            "zorks",
            "I skipped “zorks”",
            "survived 5y, p(ends by 1 Jan 2030)",
        ),
        ("running since 03/04/2019", "03/04/2019", "day or the month", "running since 2019-04-03"),
        ("10-20 * 3", "-", "range or a subtraction", "10 to 20 * 3"),
        ("survived 5y, p(2,5y more)", "2,5", "2.5 or two numbers", "survived 5y, p(2.5y more)"),
    ],
)
def test_a_refusal_points_names_and_offers(text, spot, cause, offer):
    found = refusal(text)
    assert text[slice(*found.span)] == spot
    assert cause in found.error
    assert offer in found.suggestions


def test_a_message_without_numbers_gets_a_pointer():
    found = refusal("good morning everyone")
    assert "numbers" in found.error
    assert (found.suggestions, bool(found.examples)) == ((), True)


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("will china invade taiwan by 2030?", "how often it has happened"),
        ("when will GPT-6 be released?", "how often it has happened"),
        ("will there be more than 10 hurricanes in 2027?", "how many there were"),
        ("will gold top $5,000 this year?", "where it is now"),
        ("who wins the election?", "cases like it"),
    ],
)
def test_a_question_with_no_evidence_is_told_which_fact_would_help(text, needed):
    found = refusal(text)
    assert needed in found.error
    assert (found.is_for_the_group, found.suggestions) == (True, ())


def test_a_missing_number_is_named_and_not_invented():
    found = refusal("4.7 stars")
    assert ("how many reviews" in found.error, found.suggestions) == (True, ())


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("survived 5y, p(20y)", "at least 20y is 5/20 = 25%"),
        ("survived 5y, 90% CI", "the 95% point is 5y / 0.05 = 100y"),
        ("sample 4, p90", "4 / 0.2 = 20"),
        ("7 of 10, p(not next)", "(3+1)/(10+2) = 33.3%"),
        ("7 of 10, I say 80%", "4 / 2 = 2"),
    ],
)
def test_why_works_the_question_that_was_asked(text, working):
    why = dict(answer(text).why)
    assert working in why["Working"]
    assert answer(why["Read as"]).headline == answer(text).headline


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sample 1,250,000, median", 1_250_000),
        ("sample 3K, median", 3000),
        ("sample 3k, median", 3000),
        ("sample two thousand five hundred, median", 2500),
        ("sample half a million, median", 500_000),
        ("sample 2y 6mo, median", 2.5),
        ("sample 5 ft 6 in, median", 5.5),
        ("−3 * 2", -6),
        ("10³ / 4", 250),
        ("sample 1.5×10⁶, median", 1.5e6),
        ("4² + 1", 17),
        ("2 * 3 to 5, p5", 6),
        ("$2M / $80k", 25),
    ],
)
def test_numbers_as_typed(text, expected):
    assert values(text) == pytest.approx([expected])


def test_a_range_of_percentages_stays_inside_them():
    low, high = values("20% to 90%, 99.9999% CI")
    assert 0 < low < high < 1


def test_the_chart_has_the_asked_region_and_the_claim():
    chart = answer("sample 10 km, p(over 40 km), is 25 km plausible?").chart
    assert isinstance(chart, Curve)
    assert (chart.unit, chart.shaded, chart.claim) == ("km", ((40, float("inf")),), 25)
    bars = answer("counts red 3, blue 1, green 0, p(blue)").chart
    assert bars == Bars("shares", ("red", "blue", "green"), pytest.approx((4 / 7, 2 / 7, 1 / 7)), (1,))


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (999_960, "1M"),
        (1e-7, "0.0000001"),
        (1234.5, "1230"),
        (0.26315, "0.263"),
        (2.5e12, "2.5T"),
        (3e40, "3×10⁴⁰"),
        (-0.0, "0"),
    ],
)
def test_number(value, shown):
    assert numbers.number(value) == shown
