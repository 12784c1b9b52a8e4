"""A reveal in words: the pool, the baseline, and every answer with how it moved."""

from typing import Any

from bot.chat.markup import escape, one_line
from bot.chat.rounds import phrases
from bot.chat.rounds.card import REVEALED, headed
from bot.chat.rounds.listing import Row, with_list
from bot.render import numbers
from bot.rounds import words
from bot.rounds.pooling import Pool, centre
from bot.rounds.records import Entry, Interval, Round, Shares
from bot.rounds.results import Reveal

_BASELINE_READING = 450
_OPTIONS = 700


def _pooled_chance(pool: Pool, answers: int) -> tuple[str, str]:
    assert isinstance(pool.estimate, float) and isinstance(pool.typical, float)  # noqa: PT018
    median, least, most = map(numbers.percent, (pool.typical, *pool.spread))
    spread = f"Every answer was {least}." if least == most else f"Median {median}; spread {least} to {most}."
    method = f"The geometric mean of the odds of {answers:,} answers."
    return f"## {numbers.percent(pool.estimate)}", f"{method}\n{spread}"


def _pooled_shares(shares: Shares, reveal: Reveal) -> tuple[str, str]:
    def line(index: int) -> str:
        before = reveal.earlier_pool
        was = f" (was {numbers.percent(centre(before.estimate, index))})" if before else ""
        return f"{escape(reveal.round.options[index])}: {numbers.percent(shares[index])}{was}"

    ranked = sorted(range(len(shares)), key=lambda index: -shares[index])
    listed = "\n".join(map(line, ranked))
    return f"## {listed}", f"The normalised geometric mean of {len(reveal.entries):,} answers."


def _pooled_range(pool: Pool, answers: int, round_: Round) -> tuple[str, str]:
    assert isinstance(pool.estimate, Interval) and isinstance(pool.typical, Interval)  # noqa: PT018
    ends, middle = words.range_and_median(pool.estimate, round_)
    typical_low, median, typical_high = words.interval_points(pool.typical, round_)
    least, most = words.points(pool.spread, round_)
    spread = (
        f"Every median was {least}."
        if least == most
        else f"Their medians spread from {words.between(least, most, round_)}, around {median}."
    )
    method = (
        f"An equal mixture of {answers:,} ranges. "
        f"Their median low is {typical_low} and median high {typical_high}.\n{spread}"
    )
    return f"## {escape(f'{middle} (90%: {ends})')}", escape(method)


def _pooled_lines(reveal: Reveal) -> list[str]:
    pool, round_, answers = reveal.pool, reveal.round, len(reveal.entries)
    if pool is None:
        return ["Nobody answered, so there is no group estimate."]
    if isinstance(pool.estimate, Shares):
        headline, method = _pooled_shares(pool.estimate, reveal)
    elif isinstance(pool.estimate, Interval):
        headline, method = _pooled_range(pool, answers, round_)
    else:
        headline, method = _pooled_chance(pool, answers)
    return [headline, method if answers > 1 else "The only answer, so there is nothing to pool."]


def _moved_lines(reveal: Reveal) -> list[str]:
    if reveal.earlier_pool is None:
        return []
    changed = sum(
        reveal.earlier.get(entry.author.id) not in (None, entry.estimate) for entry in reveal.entries
    )
    joined = len(reveal.entries) - len(reveal.earlier)
    newcomers = f", and {joined:,} joined" * bool(joined)
    moves = f"{changed:,} of {len(reveal.earlier):,} changed their answer{newcomers}."
    if reveal.round.options:
        return [moves]
    return [f"\nThe group before: {phrases.bold_estimate(reveal.earlier_pool.estimate, reveal.round)}", moves]


def _row(entry: Entry, reveal: Reveal) -> Row:
    earlier, move = reveal.earlier.get(entry.author.id), ""
    if earlier is None:
        move = "new" * bool(reveal.earlier)
    elif earlier == entry.estimate:
        move = "unchanged"
    else:
        move = f"was {words.parts(earlier, reveal.round, brief=True)[0]}"
    return entry, " · ".join(filter(None, (move, one_line(entry.reason))))


def reveal_text(reveal: Reveal) -> dict[str, Any]:
    round_ = reveal.round
    lines = _pooled_lines(reveal) + _moved_lines(reveal)
    if baseline := round_.baseline:
        lines.append(f"\nBaseline: {phrases.bold_estimate(baseline.estimate, round_)}")
        lines.append(f"> {escape(one_line(baseline.reading), _BASELINE_READING)}")
    head = headed(round_, "revealed" if round_.asking == 1 else "revealed again", REVEALED, lines)
    rows = [_row(entry, reveal) for entry in reveal.entries]
    key = f"*In %: {escape(' / '.join(round_.options), _OPTIONS)}*" * bool(round_.options)
    return with_list(head, round_, "Answers", rows, places=reveal.places, key=key)
