"""The reveal's chart says what it draws."""

import pytest

from bot.rounds import charts
from bot.rounds.pooling import pool
from bot.rounds.records import Entry, Interval, Kind, Round
from bot.rounds.results import Reveal
from tests.rounds.playing import START, member


@pytest.mark.parametrize("ends", [(2030, 2038), (1000.2, 1001.1), (-0.3, 0.7), (110, 119), (2, 900)], ids=str)
def test_each_tick_is_labelled_with_its_own_value(ends, monkeypatch):
    monkeypatch.setattr(charts, "picture", lambda axes, _: axes)
    low, high = ends
    given = Interval(low, (low + high) / 2, high)
    round_ = Round(1, 1, 1, 1, None, "When?", Kind.RANGE, START)
    axes = charts.reveal_chart(Reveal(round_, [Entry(member(1), START, "", given)], pool([given], "")))
    left, right = axes.get_xlim()
    ticks = [tick for tick in axes.get_xticks() if left <= tick <= right]
    labels = axes.xaxis.get_major_formatter().format_ticks(ticks)
    assert len(ticks) >= 2
    assert list(map(float, labels)) == pytest.approx(ticks, rel=1e-12)
