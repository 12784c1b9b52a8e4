import gc
import math
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread
from scipy import stats

from bot.core.arithmetic import evaluate
from bot.core.events import EventCount, Hazard, Pace, Wait
from bot.core.lindy import Lindy
from bot.core.mixture import Mixture
from bot.core.ranges import Lognormal, Normal, Uniform
from bot.core.sample import next_draw
from bot.core.succession import Beta, BetaBinomial
from bot.core.transforms import Affine, FromOdds, Survivor
from bot.core.trend import Trend
from bot.core.walk import Walk
from bot.render import canvas
from bot.render.chart import draw
from bot.render.chart.axis import axis_for
from bot.reply import Bars, Curve
from tests.core.expressions import expression

pytestmark = pytest.mark.filterwarnings("error")
INF = math.inf


def sampled(source):
    return evaluate(expression(source)).value


# Each chart, and something that its alt text must say.
CHARTS = {
    "lindy": (Curve(Lindy(5), "Total age", "years", ((20, INF),)), "20 or more: 25%"),
    "term": (Curve(Lindy(1, term=4), "Total age", "years", ((4, INF),)), "25% at exactly 4"),
    "date": (Curve(Affine(Lindy(5), shift=2022), "End", "", ((2031, INF),)), "2031 or more: 55.6%"),
    "bounded": (Curve(Uniform(0, 10), "Wait", "years", ((2, 5),)), "2 to 5: 30%"),
    "sample": (Curve(next_draw([8000]), "Next cost", "$", claim=50_000), "$800 to $80k. Claim: $50k"),
    "odds": (Curve(FromOdds(next_draw([0.25])), "Next share", "%"), "Median 20%"),
    "survivor": (Curve(Survivor(next_draw([2, 6, 11]), 3), "Total age", "years"), "(years), log scale"),
    "rate": (Curve(Beta(8, 1), "Rate", "%", ((-INF, 0.5),)), "Up to 50%: 0.39%"),
    "near certain": (Curve(Beta(9999, 1), "Rate", "%"), "99.97% to 99.99949%"),
    "count": (Curve(BetaBinomial(10, 1, 1), "Successes", "", ((2, 2),)), "Exactly 2: 9.09%"),
    "huge count": (Curve(BetaBinomial(9e8, 8, 4), "Successes", "", ((4e8, INF),)), "400M or more"),
    "events": (Curve(EventCount(Pace(4, 40), 25), "Events", "", ((3, INF),)), "likelier than 1,"),
    "wait": (Curve(Wait(Pace(1, 80)), "Wait", "years", ((0, 1),)), "Median 80"),
    "hazard": (Curve(Hazard(0.5, 2), "Wait", "years", ((0, 4),)), "0 to 4: 75%"),
    "walk": (Curve(Walk(110e3, 0.26, 1), "Price", "$", ((2e5, INF),), claim=1e9), "$1B, off the chart"),
    "trend": (Curve(Trend([26, 31, 96], is_textbook=True).after(1), "Next value"), "log scale"),
    "pool": (Curve(Mixture([Lognormal.spanning(1, 2), Lognormal.spanning(50, 100)]), "Pool"), "Median 10;"),
    "negative": (Curve(Normal.spanning(-3, 9), "Profit", "€", ((1e4, INF),)), "or more: under"),
    "vast": (Curve(Lognormal.spanning(1e-100, 1e100), "Result"), "10⁻¹⁰⁰ to 10¹⁰⁰"),
    "fermi": (Curve(sampled("to(1, 10) * share(.1, .5) + to(2, 30)"), "Result", "km", ((20, INF),)), "(km)"),
    "cap": (Curve(sampled("min(to(10, 40), 20)"), "Result"), "50% at exactly 20"),
    "pole": (Curve(sampled("1 / normal(-1, 2)"), "Result"), "90% from −"),
    "shares": (Bars("shares", ("red", "green", "blue"), (4 / 7, 1 / 7, 2 / 7), (1,)), "green 14.3%"),
    "many shares": (
        Bars("shares", tuple(f"option {n}" for n in range(200)), tuple(n / 19900 for n in range(200)), (3,)),
        "option 3 0.015%",
    ),
    "scores": (
        Bars("scores", ("A", "B" * 50, "東京 🎉"), (3.62, 4.38, 3), raw=(4.66, 4.4, None), scale=5),
        "4.38; A 3.62; 東京 🎉 3",
    ),
}


def pixels(picture, colour):
    """Where the picture has this colour."""
    return np.abs(imread(BytesIO(picture.png))[..., :3] - to_rgb(colour)).max(axis=2) < 0.01


@pytest.mark.parametrize("name", CHARTS)
def test_each_chart_is_drawn_and_described(name):
    chart, phrase = CHARTS[name]
    picture = draw(chart, name)
    assert phrase in picture.alt
    assert len(picture.alt) <= 1024
    assert pixels(picture, canvas.MAIN).sum() > 300


@pytest.mark.parametrize(
    ("distribution", "edge", "chance"),
    [(Lindy(5), 20, 0.25), (next_draw([2]), 1, 0.75), (Normal(0, 1), 0.5, stats.norm.sf(0.5))],
)
def test_the_shaded_share_of_the_area_is_the_chance(distribution, edge, chance):
    picture = draw(Curve(distribution, "Size", shaded=((edge, INF),)), "")
    dark, pale = pixels(picture, canvas.MAIN).sum(), pixels(picture, canvas.PALE).sum()
    assert dark / (dark + pale) == pytest.approx(chance, abs=0.06)


def test_only_a_claim_is_marked():
    assert not pixels(draw(Curve(Lindy(5), "Age"), ""), canvas.ACCENT).any()
    assert pixels(draw(Curve(Lindy(5), "Age", claim=30), ""), canvas.ACCENT).any(axis=1).sum() > 200


def test_heavy_tails_get_a_log_axis():
    assert all(axis_for(each, []).logarithmic for each in (Lindy(5), next_draw([2]), Wait(Pace(1, 1))))
    assert not any(axis_for(each, []).logarithmic for each in (Hazard(0.1, 1), Uniform(0, 1), Beta(8, 4)))


def test_the_axis_reaches_past_what_was_asked():
    assert axis_for(Normal(0, 1), [6]).high > 6


def test_users_text_stays_text():
    hostile = "$\\frac{$ _^ 🎉🎉 東京 \x00\u202e " * 100
    assert 1000 < len(draw(Curve(Lindy(5), hostile, hostile), hostile, hostile).alt) <= 1024
    assert "$\\frac{$" in draw(Bars("shares", (hostile, "$a$"), (0.5, 0.5)), hostile).alt
    assert canvas.legible("Café 🎉 in 東京 タワー\nnow") == "Café in … now"


def test_threads_draw_the_same_picture_and_leave_no_figure():
    def figures():
        gc.collect()
        return sum(type(each) is Figure for each in gc.get_objects())

    before = figures()
    with ThreadPoolExecutor(4) as pool:
        pictures = set(pool.map(draw, [CHARTS["lindy"][0]] * 4, ["Title"] * 4))
    assert len(pictures) == 1
    assert figures() <= before
