"""Whatever is stored can be pooled, drawn, scored and worded, and the words agree with the scores."""

import math
import re
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.chat.rounds.announcements import reveal_message, verdict_message
from bot.rounds import charts, words
from bot.rounds.pooling import pool
from bot.rounds.records import Entry, Interval, Kind, Outcome, Person, Resolution
from bot.rounds.results import Reveal, Verdict
from bot.rounds.scoring import score, score_round
from tests.rounds.playing import START, a_round

UNITS = st.sampled_from(["", "%", "years", "$", "km", "people"])
AMOUNTS = st.one_of(
    st.sampled_from([0.0, 1.0, -1.0, 50.0, 100.0, 2030.0, 1e100, -1e100, 1e-100, 1e-300]),
    st.floats(-1e100, 1e100),
    st.floats(-200, 200),
)


@st.composite
def intervals(draw):
    """With ends that meet, nearly meet or lie far apart, to the 15 digits that are stored."""
    first = draw(AMOUNTS)
    near = st.sampled_from([0, 1e-14, 1e-12, 1e-6]).map(lambda share: first * (1 + share))
    return Interval(*sorted(float(f"{x:.15g}") for x in (first, *(draw(near | AMOUNTS) for _ in range(2)))))


def reveal_of(estimates, unit=""):
    entries = [Entry(Person(i, f"m{i}"), START, "", estimate) for i, estimate in enumerate(estimates, 1)]
    return Reveal(a_round(kind=Kind.RANGE, unit=unit), entries, pool(estimates, unit))


@given(st.lists(intervals(), min_size=1, max_size=4), UNITS)
@example([Interval(20, 34.6, 60), Interval(1, 1, 1)], "")
@example([Interval(20, 34.6, 60), Interval(0, 0, 0)], "")
@example([Interval(20, 34.6, 60), Interval(50, 50, 50)], "%")
@settings(max_examples=1_000, deadline=None)
def test_any_ranges_pool_to_one_that_lies_among_them(estimates, unit):
    pooled = pool(estimates, unit).estimate
    ends = [end for estimate in estimates for end in estimate]
    slack = 1e-5 * max(map(abs, ends)) + 1e-300
    assert all(min(ends) - slack <= end <= max(ends) + slack for end in pooled)


@given(st.lists(intervals(), min_size=1, max_size=3), UNITS, AMOUNTS)
@example([Interval(1, 1, 1)], "", 1.0)
@example([Interval(1e-300, 1, 1e100)], "", 1.0)
@example([Interval(0, 0, 5e-324)], "", 1.0)
@settings(max_examples=40, deadline=None)
async def test_any_ranges_are_drawn_and_scored(estimates, unit, truth):
    reveal, resolution = reveal_of(estimates, unit), Resolution(Outcome.NUMBER, truth)
    assert (await reveal_message(reveal))["files"][0].filename == "reveal.png"
    scores = score_round({entry.author: entry.estimate for entry in reveal.entries}, resolution, unit)
    assert math.fsum(each.peer or 0 for each in scores.values()) == pytest.approx(0, abs=1e-9)
    scored = [(entry, scores[entry.author]) for entry in reveal.entries]
    group = score(reveal.pool.estimate, resolution)
    verdict = Verdict(replace(reveal.round, resolution=resolution), scored, reveal.pool, group, None, 0)
    listed = (await verdict_message(verdict))["embeds"][1].description
    assert (listed.count("interval score"), math.isfinite(group.value)) == (len(estimates), True)


@pytest.mark.parametrize(
    ("ends", "truth", "unit", "shown"),
    [
        ((100, 109.5), 109.67, "$", "$100 to $109.50"),
        ((100, 109.4), 109.4, "", "100 to 109.4"),
        ((100.4, 120), 100.2, "km", "100.4 to 120 km"),
        ((100, 109.51234), 500, "", "100 to 110"),
        ((0.1, 0.546), 0.548, "%", "0.1% to 0.546%"),
        ((2025, 2030.01), 2030.005, "years", "2025 to 2030.01"),
    ],
)
def test_a_range_keeps_the_digits_that_decide(ends, truth, unit, shown):
    interval = Interval(ends[0], sum(ends) / 2, ends[1])
    assert words.parts(interval, a_round(kind=Kind.RANGE, unit=unit), truth)[0] == shown


@given(st.integers(10_000, 90_000), st.integers(-600, 600), st.integers(1, 9_000), st.booleans())
def test_a_range_as_shown_holds_the_truth_only_if_it_is_scored_so(end, miss, width, is_high):
    low, high = (x / 100 for x in ((end - width, end) if is_high else (end, end + width)))
    truth = (end + miss) / 100
    shown = words.parts(Interval(low, (low + high) / 2, high), a_round(kind=Kind.RANGE), truth)[0]
    ends = list(map(float, shown.split(" to ")))
    assert (ends[0] <= truth <= ends[-1]) == (low <= truth <= high)


@pytest.mark.parametrize("reason", ["", "*" * 500], ids=["short", "long"])
async def test_a_shortened_list_shows_both_ends(reason):
    reveal = reveal_of([Interval(low, low + 1, low + 2) for low in range(1, 20)])
    reveal = replace(reveal, entries=[replace(entry, reason=reason) for entry in reveal.entries])
    listed = (await reveal_message(reveal))["embeds"][1].description
    first, left_out, last = re.split(r"…(\d+) more", listed)
    first, last = ([int(place) for place in re.findall(r"^m(\d+):", part, re.M)] for part in (first, last))
    assert (first[0], last[-1]) == (1, 19)
    assert [*first, *range(first[-1] + 1, first[-1] + 1 + int(left_out)), *last] == list(range(1, 20))


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        (["alice", "bob"], ["alice", "bob"]),
        (["田中", "김민수", "अनिल", "สมชาย", "Ａｎｎ", "🎲"], ["(1)", "(2)", "(3)", "(4)", "Ann (5)", "(6)"]),
        (["Superforecaster A", "Superforecaster B"], ["Superforeca… (1)", "Superforeca… (2)"]),
    ],
)
async def test_each_row_of_the_chart_can_be_found_in_the_list(names, rows, monkeypatch):
    reveal = reveal_of([Interval(low, low + 1, low + 2) for low in range(len(names))])
    entries = [replace(e, author=Person(1, name)) for e, name in zip(reveal.entries, names, strict=True)]
    reveal = replace(reveal, entries=entries)
    lines = (await reveal_message(reveal))["embeds"][1].description.splitlines()
    monkeypatch.setattr(charts, "picture", lambda axes, _: axes)
    assert [label.get_text() for label in charts.reveal_chart(reveal).get_yticklabels()] == [
        "Group",
        *rows,
    ]
    for line, row, name in zip(lines, rows, names, strict=True):
        assert line.startswith(row.split()[-1])
        assert name in line
