"""Laplace's rule over time: so many events in so long."""

from bot.core.events import EventCount, Wait
from bot.meaning.amounts import Amount
from bot.meaning.evidence import History
from bot.models.baseline import Model, Setting
from bot.models.values import time_since, whole
from bot.models.waiting import Waiting
from bot.render.amounts import exact, result
from bot.reply import Rule
from bot.track_record import RECORDS
from bot.units import YEAR

RULE = Rule(
    name="rate",
    need="how often",
    title="Events over time",
    purpose="When it will happen next, or how often, from how often it has.",
    examples=(
        "3 times in 40y, p(10y)",
        "none since 1945, when next?",
        "9 outages in 18 months, how many in the next 6 months?",
    ),
    formula="S events in a window T give P(none in t) = (1 + t/T)^−(S+1), and a negative binomial count "
    "with r = S + 1 and p = T/(T + t). An event that starts the window doesn't count.",
    assumes="That events come independently at a steady rate, and that you didn't choose the window for "
    "its events.",
    misleads="When the rate is changing, when events cluster, or when they come on a schedule.",
    record=RECORDS["rate"],
)


def _waiting(history: History, setting: Setting) -> Waiting:
    events, window = whole(history.count, history), history.window
    unit, since = (window.unit, "") if isinstance(window, Amount) else (YEAR, f" since {window}")
    length = time_since(window, setting.now, unit, "A length of time")
    shown = (result if since else exact)(length, unit)
    seen = f"{exact(events)} event{'s' * (events != 1)}" if events else "none"
    seen += " after the first" * (history.is_opened_by_event and events > 0)
    return Waiting(
        distribution=Wait(events, length),
        unit=unit,
        now=setting.now,
        pace=(events + 1) / length,
        count_in=lambda horizon: EventCount(events, length, horizon),
        working=f"S = {exact(events)} and T = {shown}, so P(none in t) = (1 + t/T)^−{exact(events + 1)}.",
        premise=f"With {seen} in {'the ' * bool(since)}{shown}{since}",
        subject="the wait for the next",
        method="by Laplace's rule over time",
        name="Wait for the next",
    )


MODEL = Model(RULE, {History: _waiting})
