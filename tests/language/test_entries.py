import math
from datetime import UTC, datetime

import pytest
from scipy import stats

from bot.entries import kind_of, read_amount, read_chance, read_moment, read_range, read_unit
from bot.reply import Refusal
from tests.language.asking import NOW, answer


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("30%", 0.3),
        ("0.3", 0.3),
        ("1:4", 0.2),
        ("4:1 against", 0.2),
        ("1 in 40", 0.025),
        ("50/50", 0.5),
        ("I'd say 30 percent", 0.3),
        ("7 of 10", 8 / 12),
    ],
)
def test_chance(text, chance):
    assert read_chance(text, NOW).value == pytest.approx(chance)


@pytest.mark.parametrize(
    "text", ["30", "1", "120%", "not 30%", "30% no", "over 30%", "20% to 30%", "maybe", "0,3", "sample 5"]
)
def test_what_is_no_chance(text):
    assert isinstance(read_chance(text, NOW), Refusal)


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("20 to 80", "", (20, 40, 80)),
        ("2 to 8k", "people", (2000, 4000, 8000)),
        ("500 m to 2 km", "km", (0.5, 1, 2)),
        ("2m to 8m", "$", (2e6, 4e6, 8e6)),
        ("6m to 24m", "years", (0.5, 1, 2)),
        ("-10 to 30", "", (-10, 10, 30)),
        ("20% to 80%", "%", (20, 50, 80)),
        ("20 to 80", "%", (20, 50, 80)),
        ("60°C to 240°C", "°C", (60, 120, 240)),
        ("50", "km", (5, 50, 500)),
        ("50%", "%", (100 / 11, 50, 1000 / 11)),
        ("40 ± 10", "%", (30, 40, 50)),
        ("uniform 20 to 60", "%", (22, 40, 58)),
        ("2m ± 1m", "$", (1e6, 2e6, 3e6)),
        ("0 to 5000", "", (0, 5000 * stats.halfnorm.median() / stats.halfnorm.ppf(0.95), 5000)),
        ("sample 2 km", "metres", (200, 2000, 20_000)),
    ],
)
def test_range(text, unit, expected):
    found = read_range(text, unit, NOW)
    assert (found.low, found.median, found.high) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("60 to 20", ""),
        ("5 to 9 dogs", "people"),
        ("2 to 3 kg", "km"),
        ("€5 to €9", "$"),
        ("7 of 10", ""),
        ("sample 30", "%"),
        ("0", ""),
        ("60F to 70F", "°C"),
        ("sample 40 cats", "people"),
        ("2031", "years"),
        ("20 to 60 uniformly", ""),
    ],
)
def test_what_is_no_range(text, unit):
    assert isinstance(read_range(text, unit, NOW), Refusal)


@pytest.mark.parametrize(("text", "unit"), [("0 to 100", "%"), ("-10 to 0", "km"), ("20, 60", "")])
def test_each_offer_is_a_range(text, unit):
    offers = read_range(text, unit, NOW).suggestions
    assert offers
    assert not [offer for offer in offers if isinstance(read_range(offer, unit, NOW), Refusal)]


@pytest.mark.parametrize(
    ("text", "unit"), [("50", "km"), ("99.5", "%"), ("3M", "$"), ("8000", "m"), ("1e-20", "")]
)
def test_each_narrower_range_is_read_and_lies_within_the_lone_numbers(text, unit):
    lone = read_range(text, unit, NOW)
    ranges = [read_range(offer, unit, NOW) for offer in lone.narrower]
    assert [lone.low < each.low < lone.median < each.high < lone.high for each in ranges] == [True] * 3


def test_ends_read_as_typed():
    assert read_range("normal 0 to 10", "", NOW).low == 0
    assert "be 2030 to 2035." in read_range("2030 to 2035", "years", NOW).reading


def test_amount_and_unit():
    assert [read_amount(*entry, NOW) for entry in (("2.5k", ""), ("1 mile", "km"), ("30%", "%"))] == [
        2500,
        1.609344,
        30,
    ]
    assert [read_unit(text) for text in ("kilometres", "USD", "percent", " red  cars ")] == [
        "km",
        "$",
        "%",
        "red cars",
    ]
    assert isinstance(read_unit("millions"), Refusal)


@pytest.mark.parametrize(
    ("text", "past", "expected"),
    [
        ("10 min", False, (2027, 1, 1, 0, 10)),
        ("in 3 days", False, (2027, 1, 4)),
        ("tomorrow", False, (2027, 1, 2, 23, 59, 59)),
        ("2027-03-14 18:00", False, (2027, 3, 14, 18)),
        ("14 March", False, (2027, 3, 14, 23, 59, 59)),
        ("2 hours ago", True, (2026, 12, 31, 22)),
    ],
)
def test_moment(text, past, expected):
    assert read_moment(text, NOW, past=past).at == datetime(*expected, tzinfo=UTC)


@pytest.mark.parametrize("text", ["10", "10m", "2020-01-01", "1e50 years", "2 hours ago"])
def test_what_is_no_moment_ahead(text):
    assert isinstance(read_moment(text, NOW), Refusal)


def test_which_round_an_answer_opens():
    texts = ("7 of 10", "sample 2m, 90% CI", "first one cost $8k", "4.5/5 from 9 reviews")
    assert [kind_of(answer(text)) for text in texts] == [("chance", ""), ("range", "m"), ("range", "$"), None]
    assert math.isclose(read_range("sample 2m, 90% CI", "m", NOW).high, 20)
