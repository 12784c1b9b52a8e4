"""Each limit refuses by name, and nothing inside them takes long or much memory."""

import subprocess
import sys

import pytest

from bot import limits
from tests.language.asking import answer, refusal

LONGEST = limits.MESSAGE_CHARACTERS


def listing(count):
    return ", ".join(str(index + 1) for index in range(count))


AT_AND_PAST = {
    "characters": (lambda size: "sample 5".ljust(size), LONGEST),
    "numbers": (lambda size: "+".join(["1"] * size), limits.NUMBERS),
    "datapoints": (lambda size: f"samples {listing(size)}", limits.DATAPOINTS),
    "ranges": (lambda size: " + ".join(["1 to 2"] * size), limits.RANGES),
    "pooled ranges": (lambda size: "pool " + ", ".join(["1 to 2"] * size), limits.RANGES),
    "brackets": (lambda size: "(" * size + "1 to 2" + ")" * size, limits.BRACKET_DEPTH),
    "questions": (lambda size: "sample 5" + ", median" * size, limits.QUESTIONS),
    "outcomes": (lambda size: f"{size} options", limits.OUTCOMES),
}
HOSTILE = (
    "7 of 10, p(at least 400000000 of next 900000000)",
    "7 of 10, how many of the next 1e15?",
    "1e15 times in 1y, p(at least 1e15 in 1y)",
    "1000000000 options",
    "9^9^9^9",
    "^".join(["9"] * 450),
    "-" * 1500 + "1",
    "1 " * 450,
    "1 to " * 399,
    "p(" * 999,
    "(1+" * 19 + "1+" * 430,
    "chance " * 280 + "5y",
    "survived 5y, " + "chance it has been 3y for 2y with 1y? " * 50,
    "sample 5, " + "wrod " * 395,
    "a=2 to 5;" + "".join(f"{'b' * (i + 2)}={'b' * (i + 1) if i else 'a'}+a;" for i in range(30)),
    "counts " + ", ".join(f"{chr(97 + i % 26)}{chr(97 + i // 26)}q {i}" for i in range(200)),
    "running since 1998, p(ends by 99999)",
    "running since 9999 BC, p(ends by 31 Dec 9999)",
    "sample " + "9" * 1900,
)


@pytest.mark.parametrize("name", AT_AND_PAST)
def test_a_limit_is_allowed_and_one_more_is_refused(name):
    message, limit = AT_AND_PAST[name]
    answer(message(limit))
    assert f"{limit:,}" in refusal(message(limit + 1)).error


@pytest.mark.parametrize(("inside", "outside"), [("1e100", "2e100"), ("1e-100", "1e-101")])
def test_magnitudes(inside, outside):
    answer(f"sample {inside}")
    assert "10¹⁰⁰" in refusal(f"sample {outside}").error


def test_dates_end_with_the_year_9999():
    answer("survived 5y, p(ends by 9999)")
    assert "9999" in refusal("survived 5y, p(ends by 10000)").error


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_hostile_messages_under_a_cap_on_memory_and_processor_time():
    capped = f"ulimit -v {2**20} -t 20; OPENBLAS_NUM_THREADS=1 exec '{sys.executable}' -m bot ask --json"
    run = subprocess.run(
        ["bash", "-c", capped], input="\n".join(HOSTILE), capture_output=True, text=True, check=True
    )
    assert len(run.stdout.splitlines()) == len(HOSTILE)
