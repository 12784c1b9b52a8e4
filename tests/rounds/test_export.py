import csv
import io

import pytest

from bot.rounds import export
from bot.rounds.records import Forecast, Interval, Kind, Outcome, Person, Resolution
from tests.rounds.playing import at, viewer

FORMULAS = [
    "=1+1",
    "+1+1",
    "-1+1",
    "@SUM(A1)",
    "\t=1+1",
    " \r\n=1+1",
    "＝1+1",
    "a;=1+1",
    'a;"=1+1',
    "a\n@SUM(A1)",
]


def text_of(table, round_):
    return b"".join([export.HEADER, *table.read(export.lines_of, viewer(), round_.id)]).decode("utf-8-sig")


def rows_of(table, round_):
    return list(csv.DictReader(io.StringIO(text_of(table, round_), newline="")))


def test_a_sealed_round_has_no_rows_and_an_unanswered_one_has_one(table):
    sealed, empty = table.open(), table.open()
    table.answer(sealed, 2, 0.3)
    table.reveal(empty)
    assert rows_of(table, sealed) == []
    assert [(row["round"], row["user_id"]) for row in rows_of(table, empty)] == [("2", "")]


def test_it_holds_last_answers_and_those_that_count_but_no_other_version(table):
    round_ = table.open()
    for user, chance, minute in [(2, 0.1, 1), (2, 0.5, 2), (3, 0.75, 3), (2, 0.9, 20)]:
        table.answer(round_, user, chance, minute)
    table.resolve(round_, Resolution(Outcome.YES, as_of=at(10)))
    fields = ("user_id", "chance", "counted", "brier", "relative_brier")
    assert [[row[field] for field in fields] for row in rows_of(table, round_)] == [
        ["2", "0.5", "1", "0.25", "0.1875"],
        ["3", "0.75", "1", "0.0625", "-0.1875"],
        ["2", "0.9", "0", "", ""],
    ]


def test_numbers_stay_numbers_and_text_comes_back_whole(table):
    round_, reason = table.open(kind=Kind.RANGE, unit="€"), 'She said "no", twice\nthen left 🎲'
    table.answer(round_, 2, Interval(-5.0, 0.0, 5.0), reason=reason)
    table.resolve(round_, Resolution(Outcome.NUMBER, -6.0))
    (row,) = rows_of(table, round_)
    assert (row["low"], row["truth"], row["interval_score"], row["held_truth"]) == (
        "-5.0",
        "-6.0",
        "30.0",
        "0",
    )
    assert (row["reason"], row["unit"], row["answered_at"]) == (reason, "€", "2027-01-01T00:01:00Z")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_starts_a_formula_however_the_file_is_split(table, delimiter, monkeypatch):
    for formula in FORMULAS:
        monkeypatch.setattr(
            "tests.rounds.playing.member", lambda user_id, name=formula: Person(user_id, name)
        )
        round_ = table.open(
            question=formula, kind=Kind.RANGE, unit=formula, baseline=Forecast(formula, "", 0.5)
        )
        table.answer(round_, 2, Interval(1, 2, 3), reason=formula, text=formula)
        table.reveal(round_)
        lines = csv.reader(io.StringIO(text_of(table, round_), newline=""), delimiter=delimiter)
        cells = [cell for line in lines for cell in line]
        assert "".join(cells).count(formula[-3:]) == 6
        assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@", "＝"))] == []
