"""The reveal and the resolution as messages that fit Discord, however many answered."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.markup import escape, one_line
from bot.chat.pictures import TooManyCharts, picture_file
from bot.chat.responding import view_of
from bot.chat.rounds import phrases
from bot.chat.rounds.card import RESOLVED, REVEALED, headed, resolve_button
from bot.chat.rounds.listing import with_list
from bot.entries import format_amounts
from bot.render import numbers
from bot.render.amounts import from_to
from bot.rounds.records import Interval, Kind, Outcome
from bot.rounds.results import Reveal, Verdict
from bot.rounds.scoring import Score

if TYPE_CHECKING:
    from bot.render.canvas import Picture

log = logging.getLogger(__name__)

_BASELINE_READING = 450


async def reveal_message(reveal: Reveal, mark: str = "") -> dict[str, Any]:
    # Thousands of answers take too long to word for the event loop.
    parts = await asyncio.to_thread(_reveal_text, reveal)
    if reveal.pool and (chart := await _chart(reveal)):
        parts["embeds"][0].set_image(url=f"attachment://{chart.filename}")
        parts["files"].insert(0, chart)
    return parts | {"view": view_of(resolve_button(reveal.round, mark))}


async def verdict_message(verdict: Verdict, mark: str = "") -> dict[str, Any]:
    parts = await asyncio.to_thread(_verdict_text, verdict)
    return parts | {"view": view_of(resolve_button(verdict.round, mark))}


async def _chart(reveal: Reveal) -> discord.File | None:
    def draw() -> "Picture":
        from bot.rounds.charts import reveal_chart

        assert reveal.pool is not None
        return reveal_chart(
            reveal, f"The group: {phrases.plain_estimate(reveal.pool.estimate, reveal.round.unit)}."
        )

    # A reveal on time without its chart is better than none.
    try:
        return await picture_file(draw, "reveal.png")
    except TooManyCharts:
        return None
    except Exception:
        log.exception("The chart of round %d could not be drawn", reveal.round.id)
        return None


def _pooled_lines(reveal: Reveal) -> list[str]:
    pool, unit, answers = reveal.pool, reveal.round.unit, len(reveal.entries)
    if pool is None:
        return ["Nobody answered, so there is no group estimate."]
    alone = "The only answer, so there is nothing to pool."
    if not isinstance(pool.estimate, Interval):
        assert not isinstance(pool.typical, Interval)
        median, least, most = map(numbers.percent, (pool.typical, *pool.spread))
        spread = (
            f"Every answer was {least}." if least == most else f"Median {median}; spread {least} to {most}."
        )
        pooled = f"The geometric mean of the odds of {answers:,} answers.\n{spread}"
        return [f"## {numbers.percent(pool.estimate)}", pooled if answers > 1 else alone]
    assert isinstance(pool.typical, Interval)
    low, middle, high = format_amounts(pool.estimate, unit)
    typical_low, median, typical_high = format_amounts(pool.typical, unit)
    least, most = format_amounts(pool.spread, unit)
    spread = (
        f"Every median was {least}."
        if least == most
        else f"Their medians spread from {from_to(least, most)}, around {median}."
    )
    pooled = (
        f"An equal mixture of {answers:,} ranges. "
        f"Their median low is {typical_low} and median high {typical_high}.\n{spread}"
    )
    return [f"## {escape(f'{middle} (90%: {from_to(low, high)})')}", escape(pooled) if answers > 1 else alone]


def _reveal_text(reveal: Reveal) -> dict[str, Any]:
    round_ = reveal.round
    lines = _pooled_lines(reveal)
    if baseline := round_.baseline:
        lines.append(f"\nBaseline: {phrases.bold_estimate(baseline.estimate, round_.unit)}")
        lines.append(f"> {escape(one_line(baseline.reading), _BASELINE_READING)}")
    rows = [(entry, one_line(entry.reason)) for entry in reveal.entries]
    return with_list(
        headed(round_, "revealed", REVEALED, lines), round_, "Answers", rows, numbered=reveal.is_numbered
    )


def _contest_line(verdict: Verdict, truth: float | None) -> str:
    round_, group, baseline = verdict.round, verdict.group, verdict.baseline
    if verdict.pool is None or group is None:
        return "No answer counts, so there is nothing to score."
    measure = "Brier" if round_.kind is Kind.CHANCE else "interval score"
    values = [score.value for score in (group, baseline) if score]
    if round_.kind is Kind.CHANCE:
        shown = [numbers.number(value, numbers.digits_to_tell_apart(values)) for value in values]
    else:
        shown = [escape(amount) for amount in format_amounts(values, round_.unit)]
    said = f"Group: {phrases.estimate(verdict.pool.estimate, round_.unit, truth)}, {measure} {shown[0]}"
    if round_.baseline is None:
        return f"{said}\nThis round had no baseline to beat."
    winner = {
        "group": "The group beat the baseline.",
        "baseline": "The baseline beat the group.",
        "tie": "The group tied with the baseline.",
    }[verdict.winner or "tie"]
    ruled = (
        f"Baseline: {phrases.estimate(round_.baseline.estimate, round_.unit, truth)}, {measure} {shown[1]}"
    )
    return f"**{winner}**\n{said}\n{ruled}"


def _score_note(score: Score, unit: str) -> str:
    if score.held is not None:
        (shown,) = format_amounts([score.value], unit)
        return f"{'Held the truth' if score.held else 'Missed'}, interval score {shown}"
    relative = "" if score.relative is None else f", relative {phrases.signed(score.relative)}"
    return f"Brier {score.value:.3f}{relative}"


def _verdict_text(verdict: Verdict) -> dict[str, Any]:
    round_, resolution = verdict.round, verdict.round.resolution
    assert resolution is not None
    lines = [f"## {phrases.outcome(round_)}"]
    lines.append(
        "It counts for nobody's score."
        if resolution.outcome is Outcome.ANNULLED
        else _contest_line(verdict, resolution.truth)
    )
    if resolution.as_of:
        late = phrases.count(verdict.late, "later answer")
        left_out = f", which leaves out {late}" if verdict.late else ""
        lines.append(f"As of {discord.utils.format_dt(resolution.as_of, 'f')}{left_out}.")
    corrected = round_.resolution_version > 1
    if corrected:
        lines.append("This replaces the earlier resolution, and the scores follow it.")
    head = headed(round_, "corrected" if corrected else "resolved", RESOLVED, lines)
    if round_.resolver:
        head.set_footer(text=f"{'Corrected' if corrected else 'Resolved'} by {round_.resolver.name}")
    rows = [(entry, _score_note(score, round_.unit)) for entry, score in verdict.scored]
    return with_list(head, round_, "Scores (lower is better)", rows, truth=resolution.truth)
