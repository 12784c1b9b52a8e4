"""Classes of events, whose count and window go through the rate rule."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.classes import Earthquake, Recession
from bot.meaning.evidence import History
from bot.meaning.request import Unanswerable
from bot.models import rate
from bot.models.base_rates.figures import FIGURES, cited, counted, rule_for
from bot.models.baseline import Model, Setting
from bot.render.lines import listed
from bot.render.numbers import number
from bot.units import YEAR

_METHOD = "The count and its window go through the rule for events over time."


def _waiting(name: str, events: int, years: float, what: str, setting: Setting) -> rate.Counted:
    waiting = rate.counted(History(events, Amount(years, YEAR)), setting)
    return replace(
        waiting,
        premise=f"With {events} {what} in {years:.0f}y ({cited(name)})",
        method="at a steady rate" if setting.is_textbook else "at a rate that may drift",
        working=f"{counted(name)} {waiting.working}",
    )


def _earthquakes(quake: Earthquake, setting: Setting) -> rate.Counted:
    figures = FIGURES["earthquake"]
    magnitudes = figures["magnitudes"]
    if quake.magnitude not in magnitudes:
        near = sorted(magnitudes, key=lambda magnitude: abs(magnitude - quake.magnitude))[:2]
        offers = (Earthquake(magnitude) for magnitude in near if abs(magnitude - quake.magnitude) < 0.5)
        cause = f"I have counts of earthquakes from magnitudes {listed([*map(number, magnitudes)])} up."
        raise Unanswerable(cause, quake, *offers)
    index, what = magnitudes.index(quake.magnitude), f"magnitude {number(quake.magnitude)}+ quakes worldwide"
    return _waiting("earthquake", figures["events"][index], figures["years"][index], what, setting)


def _recessions(_: Recession, setting: Setting) -> rate.Counted:
    figures = FIGURES["recession"]
    return _waiting("recession", figures["events"], figures["years"], "US recessions begun", setting)


MODELS = (
    Model(
        rule_for(
            "earthquake",
            "how often",
            "Large earthquakes",
            "A built-in base rate: earthquakes of magnitude 7, 7.5, 8, 8.5 or 9 and up, worldwide.",
            ("magnitude 8 earthquake, p(1y)", "magnitude 7 earthquakes, how many in 1y?"),
            _METHOD,
        ),
        {Earthquake: _earthquakes},
    ),
    Model(
        rule_for(
            "recession",
            "how often",
            "US recessions",
            "A built-in base rate: how often a US recession begins.",
            ("US recession, p(1y)",),
            _METHOD,
        ),
        {Recession: _recessions},
    ),
)
