"""The examples and limits on the page about rounds are true."""

import re
from pathlib import Path

import pytest

from bot.rounds import limits, reading
from bot.rounds.records import Kind
from tests.rounds.playing import START

PAGE = (Path(__file__).parents[2] / "docs" / "rounds.md").read_text("utf-8")


def examples(option):
    (row,) = re.findall(rf"^\| {option} \|.*\|(.+)\|$", PAGE, re.MULTILINE)
    return re.findall(r"`(.+?)`", row)


def test_answers_count_as_the_page_says():
    rows = re.findall(r"^\| (yes/no|number) \| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)
    assert len(rows) == 9
    for kind, typed, counts_as in rows:
        read = reading.read_forecast(
            "", typed, Kind.RANGE if kind == "number" else Kind.CHANCE, "", START
        ).estimate
        numbers = [read.low, read.high] if kind == "number" else [100 * read]
        assert numbers == pytest.approx([float(each) for each in counts_as.removesuffix("%").split(" to ")])


def test_the_options_examples_are_taken():
    assert [reading.read_unit(unit) for unit in examples("unit")] == ["km", "$", "people", "%"]
    assert [
        reading.read_moment("", typed, START) > START for typed in examples("closes") + examples("due")
    ] == [True] * 5


def test_the_limits_are_the_real_ones():
    stated = [int(each.replace(",", "")) for each in re.findall(r"\| ([\d,]+) \|$", PAGE, re.MULTILINE)]
    assert stated == [
        limits.QUESTION_CHARACTERS,
        limits.REASON_CHARACTERS,
        limits.ANSWERS_PER_ROUND,
        limits.VERSIONS_PER_ANSWER,
        limits.OPEN_PER_MEMBER,
        limits.OPEN_PER_SERVER,
    ]
