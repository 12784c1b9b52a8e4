"""Laplace's rule over time: so many events in so long."""

from bot.core.events import EventCount, Wait
from bot.models.baseline import Model
from bot.models.waiting import Waiting
from bot.reading.histories import read_history
from bot.reading.sheet import Sheet
from bot.render.amounts import exact, result
from bot.reply import Rule
from bot.track_record import RECORDS

RULE = Rule(
    name="rate",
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


def read(sheet: Sheet) -> Waiting | None:
    is_sample = any(word.key != "data" for word in sheet.words("SAMPLE"))
    # `take 2 tablets in 24 hours` is chat.
    if (
        is_sample
        or sheet.says("VOLATILITY", "ESTIMATE", "TREND")
        or (sheet.says("TAKES") and not sheet.is_asked)
    ):
        return None
    history = read_history(sheet)
    if history is None:
        return None
    events, since = history.events, f" since {history.since}" * bool(history.since)
    length = (result if since else exact)(history.length, history.unit)
    seen = f"{exact(events)} event{'s' * (events != 1)}" if events else "none"
    seen += " after the first" * (history.starts_with_event and events > 0)
    return Waiting(
        distribution=Wait(events, history.length),
        unit=history.unit,
        pace=(events + 1) / history.length,
        count_in=lambda horizon: EventCount(events, history.length, horizon),
        command=f"{events:.15g} times{since or f' in {length}'}",
        working=f"S = {exact(events)} and T = {length}, so P(none in t) = (1 + t/T)^−{exact(events + 1)}.",
        premise=f"With {seen} in {'the ' * bool(since)}{length}{since}",
        subject="the wait for the next",
        method="by Laplace's rule over time",
        name="Wait for the next",
    )


MODEL = Model(RULE, read, needs_facts=True)
