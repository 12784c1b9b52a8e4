"""Times, dates, options and questions as they are typed into a round's forms. It is Friday 1 January 2027."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.entries import (
    Doubt,
    kind_asked,
    read_dates,
    read_moment,
    read_options,
    read_period,
    read_split,
    zones_like,
    zones_named,
)
from bot.reply import Refusal

NOW = datetime(2027, 1, 1, 9, tzinfo=UTC)
IN_PARIS = NOW.astimezone(ZoneInfo("Europe/Paris"))
TEAMS = ("Reds", "Blues", "Greens")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("friday 6pm", "2027-01-01 17:00"),
        ("friday 8am", "2027-01-08 07:00"),
        ("friday", "2027-01-08 22:59:59"),
        ("sat 6.30pm", "2027-01-02 17:30"),
        ("fri 8 jan at noon", "2027-01-08 11:00"),
        ("6pm ET friday", "2027-01-01 23:00"),
        ("tomorrow 17:00", "2027-01-02 16:00"),
        ("tomorrow midnight", "2027-01-02 23:00"),
        ("09:30", "2027-01-02 08:30"),
        ("14 Jan 2031 6pm EST", "2031-01-14 23:00"),
        ("14 Jul 6pm", "2027-07-14 16:00"),
        ("14 Jan 18:00 +02:00", "2027-01-14 16:00"),
        ("17:00 jan 14 GMT-5", "2027-01-14 22:00"),
        ("14 Jan 6pm -0330", "2027-01-14 21:30"),
        ("14 Jan 6pm Tokyo time", "2027-01-14 09:00"),
        ("2027-03-14 6:30pm", "2027-03-14 17:30"),
        ("2027-03-14 18:00 UTC", "2027-03-14 18:00"),
        ("2027-03-14T18:00:00-05:00", "2027-03-14 23:00"),
        ("end of month", "2027-01-31 22:59:59"),
        ("end of March 6pm", "2027-03-31 16:00"),
        ("100 days", "2027-04-11 09:00"),
    ],
)
def test_a_time_is_in_the_members_zone_unless_it_names_another(text, expected):
    assert read_moment(text, IN_PARIS).at == utc(expected)


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("14 Jan 6pm CST", ["2027-01-15 00:00", "2027-01-14 10:00"]),
        ("14 Jul 6pm EST", ["2027-07-14 22:00", "2027-07-14 23:00"]),
        ("28 March 2:30am", ["2027-03-28 01:30", "2027-03-28 00:30"]),
        ("31 Oct 2:30am", ["2027-10-31 00:30", "2027-10-31 01:30"]),
        ("tomorrow at 6", ["2027-01-02 05:00", "2027-01-02 17:00"]),
        ("next sunday noon", ["2027-01-03 11:00", "2027-01-10 11:00"]),
    ],
)
def test_a_doubtful_time_offers_words_that_surely_mean_each(text, meanings):
    readings = read_moment(text, IN_PARIS).readings
    assert [read_moment(each, IN_PARIS).at for each in readings] == list(map(utc, meanings))


def test_ones_own_zone_settles_a_short_name():
    assert read_moment("14 Jan 6pm IST", NOW.astimezone(ZoneInfo("Asia/Kolkata"))).at == utc(
        "2027-01-14 12:30"
    )


@pytest.mark.parametrize(
    "text",
    ["friday 25:00", "friday 13pm", "friday evening", "thursday 8 jan", "March 6pm", "today 8am", "6pm +20"],
)
def test_what_is_no_time(text):
    assert isinstance(read_moment(text, NOW), Refusal)


def test_zones_by_name_city_and_part():
    assert [zones_named(text) for text in ("new york", "europe/paris", "PT", "Narnia")] == [
        ["America/New_York"],
        ["Europe/Paris"],
        ["America/Los_Angeles"],
        [],
    ]
    assert "Europe/London" in zones_like("lond")


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("March to June 2028", "2028-03-01", "2028-06-30"),
        ("Nov 2027 to Feb", "2027-11-01", "2028-02-29"),
        ("Nov to Feb", "2027-11-01", "2028-02-29"),
        ("3 to 10 March", "2027-03-03", "2027-03-10"),
        ("March 3-10", "2027-03-03", "2027-03-10"),
        ("between 2028 and 2030", "2028-01-01", "2030-12-31"),
        ("2028-30", "2028-01-01", "2030-12-31"),
        ("2030 ± 2", "2028-01-01", "2032-12-31"),
        ("Q3 2027 to mid 2028", "2027-07-01", "2028-08-31"),
        ("800 to 1200", "0800-01-01", "1200-12-31"),
        ("by June", "2027-01-01", "2027-06-30"),
        ("now to 2030", "2027-01-01", "2030-12-31"),
        ("10 to 20 days", "2027-01-11", "2027-01-21"),
        # By Lindy's rule, what is left is 90% likely to be from 19/19 to 19 × 19 days.
        ("survived 19 days", "2027-01-02", "2027-12-28"),
    ],
)
def test_a_range_of_dates(text, first, last):
    found = read_dates(text, NOW)
    assert [date.fromordinal(int(day)).isoformat() for day in (found.low, found.high - 1e-6)] == [first, last]
    assert found.low < found.median < found.high


@pytest.mark.parametrize(
    "text", ["2030 to 2028", "20 to 60", "7 of 10", "by 2020", "survived 5000y", "5 to 2030"]
)
def test_what_is_no_range_of_dates(text):
    assert isinstance(read_dates(text, NOW), Refusal)


@pytest.mark.parametrize(
    ("text", "day", "grain"),
    [
        ("28 Dec", "2026-12-28", "day"),
        ("14 March", "2027-03-14", "day"),
        ("yesterday", "2026-12-31", "day"),
        ("March 2020", "2020-03-01", "month"),
        ("1889", "1889-01-01", "year"),
    ],
)
def test_a_true_date(text, day, grain):
    period = read_period(text, NOW)
    assert (period.start, period.grain) == (date.fromisoformat(day).toordinal(), grain)


@pytest.mark.parametrize(
    ("text", "options", "chances"),
    [
        ("Reds 50%, Blues 30%, Greens 20%", TEAMS, (0.5, 0.3, 0.2)),
        ("greens 20 reds 50 BLUES 30", TEAMS, (0.5, 0.3, 0.2)),
        ("Reds:\nBlues: 50\nGreens:", TEAMS, (0.25, 0.5, 0.25)),
        ("50% reds, 30% blues", TEAMS, (0.5, 0.3, 0.2)),
        ("50/30/20", TEAMS, (0.5, 0.3, 0.2)),
        ("reds .5, blues .3", TEAMS, (0.5, 0.3, 0.2)),
        ("reds 33 blues 33 greens 33", TEAMS, (1 / 3, 1 / 3, 1 / 3)),
        ("Reds - 1 in 2", TEAMS, (0.5, 0.25, 0.25)),
        ("10: 20\n20: 30\n30: 50", ("10", "20", "30"), (0.2, 0.3, 0.5)),
        ("gpt-5.5 30, gpt-5 60", ("GPT-5", "GPT-5.5", "the 90s"), (0.6, 0.3, 0.1)),
        ("under 50% 70", ("Over 50%", "Under 50%"), (0.3, 0.7)),
        ("(a|b)* 30", ("C++", "(a|b)*"), (0.7, 0.3)),
    ],
)
def test_chances_for_options(text, options, chances):
    assert read_split(text, options, NOW).chances == pytest.approx(chances)


@pytest.mark.parametrize(
    "text",
    ["Reds:\nBlues:", "red 50", "reds 50, reds 20", "reds 150", "reds -5", "reds 1", "50, 30", "not reds 50"],
)
def test_what_gives_no_chances(text):
    assert isinstance(read_split(text, TEAMS, NOW), Refusal)


def test_options_are_split_at_commas_but_not_within_a_number():
    assert read_options(" under 1,000,1,000 or  more, ") == ("under 1,000", "1,000 or more")
    assert read_options("Paris, Texas; Paris, France") == ("Paris, Texas", "Paris, France")


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("When will the model be released?", "date"),
        ("In what year did Rome fall?", "date"),
        ("How many people live in Lagos?", "range"),
        ("Q3: how much will it cost?", "range"),
        ("What fraction of people vote?", "range"),
        ("Who will win?", "choice"),
        ("Which model is best?", "choice"),
        ("Will it ship by 03/04/2027?", "chance"),
        ("When it ships, will it be late?", "chance"),
        ("Will the number of launches exceed 100?", "chance"),
        ("Bitcoin above 100k by June?", "chance"),
        ("Will it be Reds or Blues?", None),
        ("Bitcoin price by June?", None),
        ("How long until it ships?", None),
        ("Who will win, and will it be close?", None),
    ],
)
def test_the_kind_that_a_question_asks_for(question, kind):
    assert kind_asked(question) == kind


PIECES = """0 1 6 18 31 2027 9999 1e50 .5 -5 : - + / % , to by not next end of at 6pm noon friday wed tomorrow
now Feb 2027-02-30 9999-12-31 BC Q3 late '29 UTC ET days ago reds blues ☐ when who"""


@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=6), st.sampled_from([" ", ""]))
@settings(max_examples=300, deadline=None, derandomize=True)
def test_any_entry_is_read_or_refused_and_every_offered_reading_is_sure(pieces, gap):
    text = gap.join(pieces)
    kind_asked(text)
    for read in (
        lambda typed: read_moment(typed, IN_PARIS),
        lambda typed: read_moment(typed, IN_PARIS, past=True),
        lambda typed: read_dates(typed, NOW),
        lambda typed: read_period(typed, NOW),
        lambda typed: read_split(typed, TEAMS, NOW),
    ):
        offered = getattr(read(text), "readings", ())
        assert not [each for each in offered if isinstance(read(each), Doubt | Refusal)]
