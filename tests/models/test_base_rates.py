"""The built-in base rates, against their stored figures."""

import math

import numpy as np
import pytest
from scipy import integrate

from bot.ask import RULES
from bot.core.ageing import Ageing
from bot.entries import kind_of, read_chance, read_range
from bot.models import base_rates
from bot.models.base_rates.figures import FIGURES
from tests.language.asking import NOW, answer, refusal, values

EXAMPLES = [(model.rule, example) for model in base_rates.MODELS for example in model.rule.examples]


def test_hazards_by_age():
    life = Ageing([0, 1, 3], [0, 0.5, 0.1], 0.5, term=20)
    assert [life.above(1), life.above(2), life.above(5)] == pytest.approx(np.exp([0, -0.5, -1.2]))
    assert life.quantile(0.5) == pytest.approx(1 + 2 * math.log(2))
    assert (life.quantile(0.99), life.mass(20)) == pytest.approx((20, math.exp(-2.7)))
    assert life.mean() == pytest.approx(integrate.quad(life.above, 0, 20, points=[1, 3])[0])


def test_a_life_multiplies_each_years_chance_of_surviving():
    male, female = (np.array(FIGURES["person"][f"{sex}_deaths"]) for sex in ("male", "female"))
    assert values("man aged 80, p(dies within 1y)") == pytest.approx([0.058206])
    assert values("woman aged 70, p(90)") == pytest.approx([np.prod(1 - female[70:90])])
    assert values("person aged 0, p(90)") == pytest.approx([np.prod(1 - (male + female)[:90] / 2)])
    assert "stops at age 119" in refusal("man aged 121").error


def test_a_class_of_lives_in_any_unit():
    hazards = FIGURES["prime_minister"]["hazards"]
    expected = pytest.approx([math.exp(-hazards[1] - hazards[2])])
    assert values("prime minister, 1y in office, p(3y)") == expected
    assert values("prime minister, 12 months in office, p(another 2y)") == expected


def test_a_peace_shorter_than_any_counted_is_not_called_impossible():
    assert "count only" in refusal("peace after a civil war, 2 months so far, p(ends within 3 months)").error


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("magnitude 8 earthquake, p(1y)", "98 times in 118.72y, p(1y)"),
        ("US recession, p(1y), textbook", "13 times in 80.92y, p(1y), textbook"),
        ("poll lead of 2.9 points", "221 of 334"),
        ("poll lead of 3 points", "234 of 298"),
        ("poll lead of 40 points", "910 of 920"),
        ("first launch of a new rocket", "318 of 417"),
        ("orbital launch, p(all of next 10)", "6329 of 6817, p(all of next 10)"),
    ],
)
def test_a_class_is_stored_evidence(text, same):
    assert values(text) == values(same)


def test_a_magnitude_between_those_counted_offers_its_neighbours():
    offers = refusal("magnitude 7.8 earthquake, p(1y)").suggestions
    assert offers == ("magnitude 8 earthquake, p(1y)", "magnitude 7.5 earthquake, p(1y)")


def test_lindy_offers_the_class_of_its_subject():
    found = answer("the civil war has lasted 3y, p(another 1y)")
    assert values(found.reading) == [0.75]
    assert [answer(offer).rule.name for offer in found.suggestions] == ["civil_war"]


def test_an_age_that_may_be_a_persons_gets_both_readings():
    guesses = refusal("Smith is 84 years old, how much longer?").guesses
    assert [guess.rule.name for guess in guesses] == ["person", "lindy"]


def test_an_illness_is_never_answered_outright():
    assert "no medical advice" in refusal("my dad is 72 and has cancer, how much longer?").error


@pytest.mark.parametrize(("rule", "example"), EXAMPLES, ids=[example for _, example in EXAMPLES])
def test_each_is_listed_cited_and_fit_to_be_a_rounds_baseline(rule, example):
    found, figures = answer(example), FIGURES[rule.name]
    assert found.rule is rule
    assert rule in RULES
    assert figures["source"] in found.explanation
    assert str(figures["last_year"]) in found.explanation
    assert figures["counted"] in found.working
    kind, unit = kind_of(found)
    entry = read_chance(example, NOW) if kind == "chance" else read_range(example, unit, NOW)
    assert found.explanation in entry.reading
