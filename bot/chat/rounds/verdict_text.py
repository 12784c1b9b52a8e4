"""A resolution in words: the outcome, how the group did, and every score."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.chat.markup import escape, one_line
from bot.chat.rounds import phrases
from bot.chat.rounds.card import RESOLVED, headed
from bot.chat.rounds.listing import with_list
from bot.entries import format_amounts
from bot.render import numbers
from bot.render.amounts import amounts
from bot.rounds import limits
from bot.rounds.records import Estimate, Kind, Outcome, Round
from bot.rounds.results import Reveal, Verdict, compared
from bot.rounds.scoring import Score
from bot.units import DAY

UNCOUNTED = (
    "It doesn't count in the server's table: no moderator opened or resolved it, "
    f"and fewer than {limits.QUORUM} answered."
)
_CONTEST = {
    1: "The group beat the baseline.",
    -1: "The baseline beat the group.",
    0: "The group tied with the baseline.",
}
_TALK = {
    1: "Talking helped.",
    -1: "Talking didn't help: the first pool was better.",
    0: "Talking changed nothing.",
}


def _measures(scores: Sequence[Score], round_: Round) -> list[str]:
    """Each score as words to follow its estimate, with the digits to tell them apart."""
    if round_.kind is Kind.CHOICE:
        return [" on it"] * len(scores)
    values = [score.value for score in scores]
    if round_.kind is Kind.CHANCE:
        return [f", Brier {numbers.number(value, numbers.digits_to_tell_apart(values))}" for value in values]
    if scores[0].chance is not None:
        return [f", gave it {numbers.percent(max(score.chance or 0, 1e-99))}" for score in scores]
    shown = amounts(values, DAY) if round_.kind is Kind.DATE else format_amounts(values, round_.unit)
    return [f", interval score {amount}" for amount in shown]


def _group_lines(verdict: Verdict, truth: float | None) -> list[str]:
    round_, group = verdict.round, verdict.group
    if verdict.pool is None or group is None:
        return ["No answer counts, so there is nothing to score."]
    rivals: dict[str, tuple[Estimate, Score]] = {"Group": (verdict.pool.estimate, group)}
    findings = []
    if round_.baseline and verdict.baseline:
        rivals["Baseline"] = round_.baseline.estimate, verdict.baseline
        findings.append(_CONTEST[compared(group, verdict.baseline)])
    if verdict.first:
        rivals["Before talking"] = verdict.first[0].estimate, verdict.first[1]
        findings.append(_TALK[compared(group, verdict.first[1])])
    measures = _measures([score for _, score in rivals.values()], round_)
    lines = [
        f"{label}: {phrases.estimate(estimate, round_, truth)}{escape(measure)}"
        for (label, (estimate, _)), measure in zip(rivals.items(), measures, strict=True)
    ]
    return [f"**{' '.join(findings)}**", *lines] if findings else lines


def _score_note(score: Score, round_: Round) -> str:
    if round_.kind is Kind.CHANCE:
        notes = [f"Brier {score.value:.3f}"]
        notes += [] if score.relative is None else [f"relative {phrases.signed(score.relative)}"]
    else:
        notes = [] if score.held is None else ["Held the truth" if score.held else "Missed"]
        if round_.kind is Kind.RANGE or (round_.kind is Kind.DATE and score.chance is not None):
            notes.append(_measures([score], round_)[0].removeprefix(", "))
    if score.peer is not None and (round_.kind is not Kind.CHANCE or round_.tournament_id):
        notes.append(f"peer {phrases.peer(score.peer)}")
    return ", ".join(notes)


def _head(verdict: Verdict) -> discord.Embed:
    round_, resolution = verdict.round, verdict.round.resolution
    assert resolution is not None
    lines = [f"## {phrases.outcome(round_)}"]
    if resolution.outcome is Outcome.ANNULLED:
        lines.append("It counts for nobody's score.")
    else:
        lines += _group_lines(verdict, resolution.truth)
    if resolution.as_of:
        late = phrases.count(verdict.late, "later answer")
        left_out = f", which leaves out {late}" if verdict.late else ""
        lines.append(f"As of {discord.utils.format_dt(resolution.as_of, 'f')}{left_out}.")
    if verdict.scored and not round_.in_table:
        lines.append(UNCOUNTED)
    corrected = round_.resolution_version > 1
    if corrected:
        lines.append("This replaces the earlier resolution, and the scores follow it.")
    head = headed(round_, "corrected" if corrected else "resolved", RESOLVED, lines)
    if round_.resolver:
        head.set_footer(text=f"{'Corrected' if corrected else 'Resolved'} by {round_.resolver.name}")
    return head


def verdict_text(
    verdict: Verdict, reveal: Reveal | None = None, after: Sequence[discord.Embed] = ()
) -> dict[str, Any]:
    """With `reveal` it stands in for that too, and so gives the reasons and the chart's numbers."""
    round_ = verdict.round
    rows = [
        (
            entry,
            " · ".join(filter(None, (_score_note(score, round_), one_line(entry.reason) if reveal else ""))),
        )
        for entry, score in verdict.scored
    ]
    places = reveal.places if reveal else {}
    truth = round_.resolution.truth if round_.resolution else None
    return with_list(
        _head(verdict), round_, "Scores (best first)", rows, truth=truth, places=places, after=after
    )
