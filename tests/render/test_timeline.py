import math
from datetime import UTC, datetime

import pytest

from bot.ask import ask
from bot.render import canvas
from bot.render.chart import draw
from bot.reply import Curve, Timeline
from bot.timeline import chart_of
from tests.render.test_chart import pixels

pytestmark = pytest.mark.filterwarnings("error")
NOW = datetime(2027, 1, 1, tzinfo=UTC)


def years_to(when):
    return (when - NOW).total_seconds() / 86_400 / 365.25


@pytest.mark.parametrize(
    ("text", "years", "formula"),
    [
        ("2% per year, p(10y)", 10, lambda t: 1 - 0.98**t),
        ("2% per year, p(none by 2031)", 4, lambda t: 0.98**t),
        ("survived 5y, p(ends by 2031)", 4, lambda t: t / (5 + t)),
        ("survived 60 months, p(another 2y)", 2, lambda t: 5 / (5 + t)),
        (
            "3 times in 40y, p(at least 2 in 10y), textbook",
            10,
            lambda t: 1 - (1 + 4 * t / (40 + t)) / (1 + t / 40) ** 4,
        ),
        (
            "now 100, volatility 10 points per year, p(hits 120 within 4y), textbook",
            4,
            lambda t: math.erfc(2 / math.sqrt(2 * t)),
        ),
    ],
)
def test_each_date_has_the_chance_of_that_deadline(text, years, formula):
    timeline = chart_of(ask(text, NOW), NOW)
    assert years_to(timeline.dates[timeline.asked]) == pytest.approx(years)
    assert years_to(timeline.dates[-1]) == pytest.approx(2 * years)
    expected = [formula(years_to(when)) for when in timeline.dates]
    assert timeline.chances == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "survived 5y, p(20y)",
        "survived 5y, how much longer?",
        "survived 5 min, p(another 10 min)",
        "survived 5000y, p(another 20000y)",
        "survived 50 km, p(another 10 km)",
        "survived 5y, p(ends by 2031), is 50y plausible?",
    ],
)
def test_other_questions_keep_their_distribution(text):
    assert isinstance(chart_of(ask(text, NOW), NOW), Curve)


@pytest.mark.parametrize("claim", ["", ", I say 80%"])
def test_the_picture_names_the_question_the_deadline_and_any_claim(claim):
    text = f"survived 4y, p(ends by 2031){claim}"
    timeline = chart_of(ask(text, NOW), NOW)
    picture = draw(timeline, text, "50%")
    assert isinstance(timeline, Timeline)
    assert picture.alt.startswith(f"{text}\n50%\nChart of the chance by date. 1 Jan 2031: 50%.")
    assert pixels(picture, canvas.ACCENT).any() == ("Claim: 80%" in picture.alt) == bool(claim)
