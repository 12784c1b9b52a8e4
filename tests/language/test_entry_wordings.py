"""Times, dates and chances in the looser words that people type into a round's forms (model-written)."""

from datetime import UTC, date, datetime

import pytest

from bot.entries import Doubt, read_dates, read_moment, read_options, read_period, read_split
from bot.reply import Refusal

WEDNESDAY = datetime(2027, 1, 13, 8, tzinfo=UTC)
TEAMS = ("Reds", "Blues", "Greens")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 2 days at 6pm", "01-15 18:00"),
        ("noon ET in 2 weeks", "01-27 17:00"),
        ("tonight at 10", "01-13 22:00"),
        ("tonight 10:30", "01-13 22:30"),
        ("friday night at 1", "01-16 01:00"),
        ("tomorrow 8 in the morning", "01-14 08:00"),
        ("tomorrow at 18", "01-14 18:00"),
        ("EOD friday", "01-15 23:59"),
        ("friday end of day", "01-15 23:59"),
        ("friday 6 p.m. eastern", "01-15 23:00"),
        ("friday 6pm my time", "01-15 18:00"),
        ("31 Jan AoE", "02-01 11:59"),
        ("1/14 6pm", "01-14 18:00"),
        ("6pm ET on 14/1/27", "01-14 23:00"),
        ("3/3", "03-03 23:59"),
        ("thu 3/4 noon", "03-04 12:00"),
    ],
)
def test_a_time(typed, meant):
    assert f"{read_moment(typed, WEDNESDAY).at:%m-%d %H:%M}" == meant


def test_days_are_counted_back_for_a_time_in_the_past():
    assert read_moment("2 days ago at 6pm", WEDNESDAY, past=True).at == datetime(2027, 1, 11, 18, tzinfo=UTC)


def test_a_bare_hour_is_asked_about():
    readings = read_moment("tomorrow at 10", WEDNESDAY).readings
    assert [reading.split()[3] for reading in readings] == ["10:00", "22:00"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3/4 6pm", ["04-03 18:00", "03-04 18:00"]),
        ("3/4 at 6", ["04-03 06:00", "04-03 18:00", "03-04 06:00", "03-04 18:00"]),
    ],
)
def test_a_date_that_may_have_either_order_is_asked_about(typed, meant):
    readings = read_moment(typed, WEDNESDAY).readings
    assert [f"{read_moment(each, WEDNESDAY).at:%m-%d %H:%M}" for each in readings] == meant


def test_slashed_dates_in_a_range_or_a_truth_are_not_guessed_at():
    assert list(read_dates("3/4 to 5/6", WEDNESDAY).readings) == ["3 Apr to 5 Jun", "4 Mar to 6 May"]
    assert list(read_dates("by 6/30", WEDNESDAY).readings) == ["by 30 Jun", "by Jun '30"]
    assert read_period("3/4", WEDNESDAY).suggestions == ("3 Apr", "4 Mar")
    assert read_period("12/30", WEDNESDAY).start == date(2026, 12, 30).toordinal()


@pytest.mark.parametrize("typed", ["13/14 6pm", "2/30", "1.5/14", "1k/14", "0/0"])
def test_slashed_numbers_that_are_no_date_are_refused(typed):
    assert "no date on the calendar" in read_moment(typed, WEDNESDAY).error


def test_last_friday_is_past_and_next_friday_is_not():
    assert read_moment("last friday 6pm", WEDNESDAY, past=True).at == datetime(2027, 1, 8, 18, tzinfo=UTC)
    assert "has already come" in read_moment("last friday 6pm", WEDNESDAY).error
    assert "isn't in the past" in read_moment("next friday 6pm", WEDNESDAY, past=True).error


def test_a_part_of_the_day_needs_an_hour():
    assert "needs an hour" in read_moment("in 2 days in the evening", WEDNESDAY).error


@pytest.mark.parametrize("typed", ["in 3 hours at 6pm", "friday morning 8pm"])
def test_a_time_that_contradicts_itself_is_refused(typed):
    assert isinstance(read_moment(typed, WEDNESDAY), Refusal)


@pytest.mark.parametrize(
    ("typed", "first", "last", "is_floored"),
    [
        ("0 to 6 weeks", "2027-01-13", "2027-02-24", True),
        ("within 10 days", "2027-01-13", "2027-01-23", True),
        ("in 1 to 2 weeks", "2027-01-20", "2027-01-27", False),
        ("3 weeks to 2030", "2027-02-03", "2030-12-31", False),
        ("Dec to Feb", "2027-12-01", "2028-02-29", False),
        ("10 Jan to 20 Jan", "2027-01-10", "2027-01-20", False),
        ("monday to friday", "2027-01-18", "2027-01-22", False),
        ("Q2 to Q4 2027", "2027-04-01", "2027-12-31", False),
        ("Q4 to Q1 2028", "2027-10-01", "2028-03-31", False),
        ("mid-2027 to late-2028", "2027-05-01", "2028-12-31", False),
        ("Q3-2027 - Q1-2028", "2027-07-01", "2028-03-31", False),
        ("by mid-2027", "2027-01-13", "2027-08-31", True),
        ("3/4 to 5/20", "2027-03-04", "2027-05-20", False),
        ("6/2027 to 9/2028", "2027-06-01", "2028-09-30", False),
    ],
)
def test_a_range_of_dates(typed, first, last, is_floored):
    read = read_dates(typed, WEDNESDAY)
    ends = [date.fromordinal(int(day)).isoformat() for day in (read.low, read.high - 1e-6)]
    assert (ends, read.is_floored) == ([first, last], is_floored)


def test_a_lone_part_of_a_year_or_a_month_is_widened_by_its_own_length():
    assert list(read_dates("mid-2027", WEDNESDAY).readings) == [
        "1 May 2027 to 31 Aug 2027",
        "1 Jan 2027 to 31 Dec 2027",
    ]
    assert "11 Jun 2027 to 20 Jun 2027" in read_dates("mid June", WEDNESDAY).readings


def test_a_lone_length_of_time_is_asked_about_as_a_date():
    assert "3 Feb 2027 to 3 Feb 2027" in read_dates("in 3 weeks", WEDNESDAY).readings


@pytest.mark.parametrize(
    ("typed", "chances"),
    [
        ("Reds 70%, the rest 30%", (0.7, 0.15, 0.15)),
        ("80% Blues, 10% each for the others", (0.1, 0.8, 0.1)),
        ("Reds 70, Blues the rest", (0.7, 0.3, 0)),
        ("Reds: 50\nBlues: rest\nGreens: 10", (0.5, 0.4, 0.1)),
        ("Reds-50 Blues-30 Greens-20", (0.5, 0.3, 0.2)),
    ],
)
def test_chances(typed, chances):
    assert read_split(typed, TEAMS, WEDNESDAY).chances == pytest.approx(chances)


def test_a_rest_that_does_not_add_up_is_not_passed_over():
    assert isinstance(read_split("Reds 70, the rest 10", TEAMS, WEDNESDAY), Doubt)
    assert isinstance(read_split("Reds 50, Blues 30, Greens 10, rest 10", TEAMS, WEDNESDAY), Refusal)


def test_the_word_that_joins_the_last_option_is_no_part_of_it():
    assert read_options("Reds, Blues, or Greens") == TEAMS
    assert read_options("Chad, Trinidad and Tobago") == ("Chad", "Trinidad and Tobago")
