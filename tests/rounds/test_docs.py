"""The examples and limits on the page about rounds are true."""

import re
from pathlib import Path

from bot.entries import Doubt, kind_asked, read_moment, read_options
from bot.rounds import limits, reading, words
from tests.rounds.playing import START, a_round

PAGE = (Path(__file__).parents[2] / "docs" / "rounds.md").read_text("utf-8")
KIND_NAMED = {name: kind for kind, name in words.KINDS.items()}


def examples(option):
    (row,) = re.findall(rf"^\| {option} \|.*\|(.+)\|$", PAGE, re.MULTILINE)
    return re.findall(r"`(.+?)`", row)


def test_answers_count_as_the_page_says():
    rows = re.findall(r"^\| (yes/no|number|date|multiple choice) \| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)
    assert len(rows) == 20
    for kind, typed, counts_as in rows:
        round_ = a_round(kind=KIND_NAMED[kind], options=read_options(*examples("options")))
        assert words.parts(reading.read_forecast("", typed, round_, START).estimate, round_)[0] == counts_as


def test_questions_get_the_kinds_on_the_page():
    rows = re.findall(
        r"^\| ([^`|]+) \| (yes/no|number|date|multiple choice|asked about) \|$", PAGE, re.MULTILINE
    )
    assert len(rows) == 6
    assert [kind_asked(question) for question, _ in rows] == [KIND_NAMED.get(kind) for _, kind in rows]


def test_times_mean_what_the_page_says():
    rows = re.findall(r"^\| `(.+)` \| (\d{4}-.+|asked about) \|$", PAGE, re.MULTILINE)
    assert len(rows) == 13
    for typed, meaning in rows:
        read = read_moment(typed, START)
        assert ("asked about" if isinstance(read, Doubt) else f"{read.at:%Y-%m-%d %H:%M}") == meaning


def test_the_options_examples_are_taken():
    assert [reading.read_unit(unit) for unit in examples("unit")] == ["km", "$", "people", "%"]
    assert [read_moment(typed, START).at > START for typed in examples("closes") + examples("due")] == [
        True
    ] * 5


def test_the_limits_are_the_real_ones():
    stated = [int(each.replace(",", "")) for each in re.findall(r"\| ([\d,]+) \|$", PAGE, re.MULTILINE)]
    assert stated == [
        limits.QUESTION_CHARACTERS,
        limits.REASON_CHARACTERS,
        limits.CRITERIA_CHARACTERS,
        limits.OPTIONS,
        limits.OPTION_CHARACTERS,
        limits.NAME_CHARACTERS,
        limits.ANSWERS_PER_ROUND,
        limits.VERSIONS_PER_ANSWER,
        limits.OPEN_PER_MEMBER,
        limits.OPEN_PER_SERVER,
        limits.ASKINGS,
        limits.ROUNDS_PER_TOURNAMENT,
        limits.TOURNAMENTS_PER_SERVER,
    ]
