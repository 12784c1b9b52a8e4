"""A series of values."""

from dataclasses import replace

from bot.meaning.amounts import Amount
from bot.meaning.calendars import grain_of, period_at, position
from bot.meaning.days import Day
from bot.meaning.evidence import Samples, Series
from bot.reading.amount_questions import AmountAsker
from bot.reading.amounts import is_steady
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.series_dates import spacing_of
from bot.reading.subjects import Subject, any_has, has_class, label_of
from bot.reading.trend_questions import AHEAD, TrendAsker, is_a_year
from bot.reading.values import listed_amounts
from grammar.nodes import Node

_MOST_STEPS = 24


def _are_years_and_values(draft: Draft, node: Node) -> bool:
    """`2021 12, 2022 15` is no list of four."""
    years = [is_a_year(draft, amount.figures[0]) for amount in node.all("amount")]
    return len(years) > 3 and all(years[::2]) and not any(years[1::2])


def _is_under_way(draft: Draft, times: tuple[Day, ...]) -> bool:
    grain = grain_of(times)
    return period_at(position(draft.today, grain), grain) == times[-1]


def series(draft: Draft) -> Family:
    for asked in draft.tree.all("amount_measure"):
        draft.strangers += [
            word
            for word in asked.tokens
            if has_class(word, "RISES", "FALLS", "GAIN")
            and asked.has("HOW_MUCH", "HOW_BIG")
            and not asked.has("STEPS")
        ]
    if draft.tree.has("bare_series") and not draft.tree.has("crossing", "STEPS"):
        draft.doubt(draft.tree["trend"], "may be separate cases rather than a trend", 110)
    node, is_command = draft.tree["trend"], draft.tree.has("TREND", "LINEAR")
    values, spacing = listed_amounts(draft, node.all("amount")), spacing_of(draft, node)
    last = Amount(
        values[-1].value, next((value.unit for value in reversed(values) if value.unit), values[0].unit)
    )
    subject, names = Subject(draft, node), draft.tree.words("label", "context") + node.words("event")
    if not is_command and any_has(names, "SAMPLE"):
        if draft.tree.has(*AHEAD, "crossing") or not node.has("label_of_point"):
            raise Misfit
        return Family(draft.placed(Samples(values), node), AmountAsker(subject, last), is_command=True)
    if any_has(node.all("amount")[-1].words("noun"), "STEP_WORD") and last.value <= _MOST_STEPS:
        raise Misfit  # The 2 of `9, 14, 20, 2 steps` is no value.
    if _are_years_and_values(draft, node) or not (is_command or values[2:]):
        raise Misfit
    if not (is_command or is_steady(values) or spacing.times or spacing.step):
        draft.doubt(node, "may be separate cases rather than a trend", 60)
    if spacing.times and list(spacing.times) == sorted(spacing.times, reverse=True):
        values, spacing = values[::-1], replace(spacing, times=spacing.times[::-1])
        last = replace(last, value=values[-1].value)
    if spacing.times and node.has("SO_FAR") and _is_under_way(draft, spacing.times):
        draft.doubt(node.all("amount")[-1], "may be for only part of its period")
    evidence = Series(values, spacing.times, spacing.step, draft.tree.has("LINEAR"))
    asker = TrendAsker(subject, last, spacing)
    return Family(draft.placed(evidence, node), asker, [*label_of(node.words("event"))], is_command)
