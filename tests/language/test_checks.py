"""The sanity checks, against their formulas and scipy."""

import math
import random
import re

import pytest
from scipy import special, stats

from bot.ask import ask
from bot.entries import read_chance
from bot.render.chart import draw
from bot.reply import Answer
from tests.language.asking import NOW, answer, refusal, reply, values, values_of

Z80, Z90 = stats.norm.ppf([0.9, 0.95])
ODDS = {
    "+150": 100 / 250,
    "-200": 200 / 300,
    "moneyline 250": 100 / 350,
    "decimal odds 2.5": 1 / 2.5,
    "fractional odds 4/9": 9 / 13,
    "5 to 2 against": 2 / 7,
    "log odds -1.4": special.expit(-1.4),
    "45c": 0.45,
}
WORKED = {
    "45%, 30%, 20%, 12%, do these add up?": [1.07],
    "no vig 4/5, 11/10": [share / (5 / 9 + 10 / 21) for share in (5 / 9, 10 / 21)],
    "25% within 2y, 10% within 1y": [0.1, 0.15, 0.75],
    "10% within 1y, 40% within 3y, p(2y)": [1 - 0.9 * (0.6 / 0.9) ** 0.5],
    "10% within 1y, 40% within 3y, p(7y)": [1 - 0.6 * (0.6 / 0.9) ** 2],
    "10% within 1y, 40% within 3y, given none within 1y, p(3y)": [1 - 0.6 / 0.9],
    "10% within 1y, 40% within 3y, median": [1 + 2 * math.log(0.9 / 0.5) / math.log(0.9 / 0.6)],
    "20% within 1y, 36% within 2y, mean": [-1 / math.log(0.8)],
    "40% within 12 months, 3 months gone": [1 - 0.6**0.75],
    "40% within 1y, 3 months left": [1 - 0.6**0.25],
    "40% by 2028, 365 days gone": [1 - 0.6**0.5],
    "30% per day, p(at least 3 in 7 days)": [stats.binom.sf(2, 7, 0.3)],
    "not all of 70%, 40%": [0.72],
    "exactly 2 of 70%, 40%, 50%": [0.7 * 0.4 * 0.5 + 0.7 * 0.6 * 0.5 + 0.3 * 0.4 * 0.5],
    "70% then 40% then 50%": [0.14],
    "60%; 80% if so, 10% if not, p(not)": [0.48],
    "30% each try, p(between 2 and 4 in 9 tries)": [stats.binom.pmf([2, 3, 4], 9, 0.3).sum()],
    "30% each try, 90% CI how many in 200 tries": stats.binom.ppf([0.05, 0.95], 200, 0.3),
    "1 in 1 billion each try, p(at least 1 in 1000 tries)": [-math.expm1(1000 * math.log1p(-1e-9))],
    "60% per game, down 0-2 in a best of 7": [stats.binom.sf(3, 5, 0.6)],
    "50% each try, how many tries for 75%": [2],
    "5% each try, how many tries": stats.geom.ppf([0.05, 0.5, 0.95], 0.05),
    "20% each try, chance it takes more than 5 tries": [0.8**5],
    "15 a year on average, p(at most 2 in 3 months)": [stats.poisson.cdf(2, 3.75)],
    "expect 2.5 goals, p(exactly 7 in 3 games)": [stats.poisson.pmf(7, 7.5)],
    "4 a day on average, median wait": [math.log(2) / 4],
    "market 70%, I say 55%, bankroll $200, half kelly": [100 * (0.55 - 0.7) / 0.7],
    "market 40%, I say 50%, EV of $100": [25],
    "I said 70% and it happened, 20% and it did not, brier": [(0.09 + 0.04) / 2],
    "I said 70% and it didn't happen, log score": [math.log(0.3)],
    "falling 10% a year, in 3y?": [0.9**3 - 1],
    "2% growth a month, per year?": [1.02**12 - 1],
    "$1000 at 6% a year compounded monthly, in 10 years?": [1000 * 1.005**120],
    "80 halving every 5 days, when does it reach 10?": [15],
    "went from 100 in 2019 to 340 in 2024, CAGR?": [3.4**0.2 - 1],
    "mean 50, sd 10, 80% CI": stats.norm.ppf([0.1, 0.9], 50, 10),
    "80% range 150 to 700, p95": [math.sqrt(150 * 700) * (700 / 150) ** (Z90 / Z80 / 2)],
    "median 300, 80% range 120 to 900, p10, median, p90": [120, 300, 900],
    "median 20, 90% range 0 to 60, p(under -20)": [0],
    "beta(2,8), median": [stats.beta.median(2, 8)],
    "3d6, p(exactly 10)": [27 / 216],
    "2d6+3, mean": [10],
    "whole number from -5 to 14, p(at least 0)": [15 / 20],
}


@pytest.mark.parametrize("text", WORKED)
def test_a_check_gives_its_formulas_values(text):
    assert values(text) == pytest.approx(WORKED[text], rel=1e-9, abs=1e-18)


@pytest.mark.parametrize(("odds", "chance"), ODDS.items())
def test_odds_stand_wherever_a_probability_does(odds, chance):
    in_favour = chance / (1 - chance)
    assert values(odds) == pytest.approx([chance])
    assert read_chance(odds, NOW).value == pytest.approx(chance)
    assert values(f"pool {odds}, 50%") == pytest.approx([special.expit(math.log(in_favour) / 2)])
    assert values(f"prior {odds}, likelihood ratio 3") == pytest.approx([1 - 1 / (1 + 3 * in_favour)])
    assert values(f"7 of 10, the market says {odds}") == pytest.approx([8 / 12, in_favour / 2])


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("20% as odds", "4:1 against"),
        ("-200 as decimal odds", "1.5"),
        ("75% to moneyline", "-300"),
        ("4 in 13 as fractional odds", "9/4"),
        ("market 70%, I say 55%, kelly", "21.4% of your bankroll on no"),
        ("Harris 48%, Trump 52%, other 25%, normalise", "harris 38.4%, trump 41.6%, other 20%"),
    ],
)
def test_the_headline_is_in_the_terms_asked_for(text, headline):
    assert answer(text).headline == headline


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("decimal odds 0.8", "above 1"),
        ("moneyline +50", "+100 or more"),
        ("60% per game, best of 6", "odd number"),
        ("60% per game, up 4-1 in a best of 7", "already over"),
        ("market 100%, I say 60%, kelly", "certainty"),
        ("25% by June 2027, 22% by December 2027", "22% by 1 Dec 2027 is lower than 25% by 1 Jun 2027"),
        ("40% within 12 months, 14 months gone", "whole time"),
        ("5% each try, p(at least 30 in 20 tries)", "30 out of 20"),
        ("5% each try, how many tries for 100%", "certain"),
        ("growing 5% a year, when does it halve?", "never halves"),
        ("falling 120% a year, in 2y?", "100% or more"),
        ("mean 50, sd 0", "above zero"),
        ("median 5, 90% range 10 to 20", "inside its range"),
        ("100% range 10 to 20", "strictly between"),
        ("beta(0, 3)", "above zero"),
        ("500d6", "up to 100"),
    ],
)
def test_the_impossible_is_refused_by_cause(text, cause):
    found = refusal(text)
    assert cause in found.error
    assert not found.guesses


@pytest.mark.parametrize(("text", "first"), [("70%, 60%, 80%", "pool"), ("45%, 30%, 28%", "book")])
def test_a_bare_list_of_chances_is_a_guess_among_three_rules(text, first):
    rules = [guess.rule.name for guess in refusal(text).guesses]
    assert (rules[0], sorted(rules)) == (first, ["book", "chain", "pool"])


def test_the_total_and_the_normalised_chances_offer_each_other():
    total, shares = answer("60%, 60%, do these add up?"), answer("normalise 60%, 60%")
    assert (total.suggestions, shares.suggestions) == ((shares.reading,), (total.reading,))


def test_independence_is_stated_with_the_bounds_that_hold_without_it():
    assert "independent; if not, it could be 50% to 70%" in answer("all of 70%, 80%").explanation
    assert "independent; if not, it could be 20% to 30%" in answer("any of 10%, 20%").explanation


@pytest.mark.parametrize(
    "text", ["7% annual return", "7% annual return, p(10y)", "4% yearly growth over 10y"]
)
def test_a_return_is_no_hazard(text):
    found = reply(text)
    assert (found if isinstance(found, Answer) else found.guesses[0]).rule.name == "growth"


@pytest.mark.parametrize(
    ("earlier", "text", "reading"),
    [
        ("-110", "what about -200?", "convert 2 in 3"),
        ("-150, +150, do these add up?", "remove the vig", "outcomes 60%, 40%, normalised"),
        ("all of 70%, 40%", "and none?", "independent 70%, 40%, p(none)"),
        ("5% each try, p(at least 2 in 20 tries)", "50 tries?", "5% each try, p(at least 2 in 50 tries)"),
        ("5% each try, how many tries for 90%?", "and 99%?", "5% each try, how many tries for 99%"),
        ("60% per game, best of 7", "what about 5?", "60% each game, best of 5"),
        ("market 45%, I say 60%, kelly", "bankroll $500", "market 45%, I say 60%, bankroll $500, kelly"),
        ("5 growing 5% a year, when is it 9?", "and 50?", "5 growing 5% per year, time to reach 50"),
        ("mean 50, sd 10, p(>65)", "what if sd 15", "mean 50, sd 15, p(over 65)"),
    ],
)
def test_a_check_is_followed_up(earlier, text, reading):
    assert ask(text, NOW, earlier).reading == reading


@pytest.mark.parametrize("text", [text for text in WORKED if re.search("each|d6|within|then|so,", text)][::3])
def test_a_check_with_shares_or_a_distribution_has_a_chart(text):
    assert draw(answer(text).chart, text).png.startswith(b"\x89PNG")


def test_any_numbers_give_a_refusal_or_a_short_finite_answer_that_reads_back():
    extremes = ("0", "1", "2", "7", "0.5", "99.9999", "100", "101", "2030", "1e-9", "1e-99", "3e12", "1e99")
    draws = random.Random(0)
    for text in [*WORKED, *ODDS] * 12:
        number = draws.choice(list(re.finditer(r"\d+(\.\d+)?", text)))
        changed = text[: number.start()] + draws.choice(extremes) + text[number.end() :]
        if isinstance(found := reply(changed), Answer):
            assert all(map(math.isfinite, values_of(found))), changed
            assert not re.search(r"\b(nan|inf)\b|^…", f"{found.explanation} {found.headline}"), changed
            assert answer(found.reading).request == found.request, changed
