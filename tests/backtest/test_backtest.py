"""The studies on files small enough to work out by hand, and the records against the docs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.track_record import RECORDS
from tests.backtest import studies

ROOT = Path(__file__).parents[2]
LIVES = ["start,end,ended", *(f"0,{years},1" for years in (1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 50)), "0,900,0"]
FILES = {
    "life_emperors": LIVES,
    "life_google": LIVES,
    "populations": [
        "population,value",
        *(f"split,{base + step}" for base in (100, 10_000) for step in range(6)),
    ],
    "success_batting": ["hits,at_bats,later_hits,later_at_bats", *(f"0,{n},25,100" for n in (2, 6, 18, 198))],
    "ratings_goodbooks": ["ratings_1,ratings_2,ratings_3,ratings_4,ratings_5", "0,0,0,0,9", "0,0,9,0,0"],
    "events_coal": ["year", *(f"{year}.5" for year in range(1900, 1930))],
    "forecasts_acx2023": ["question,forecaster,percent,outcome", *(f"1,{n},80,1" for n in range(30))],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(studies, "SAMPLES_PER_POPULATION", 5)
    for name, lines in FILES.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(lines))
    return tmp_path


def test_lindy(folder):
    # At age 2 the totals are 3, 3, 4, 5 and 50; the intervals are 2.67 to 8 and 2.11 to 40.
    assert list(studies.lindy(folder)[1].values())[1:] == ["middling (2.00y)", 5, "80%", "80%", "40%"]


def test_datapoints(folder):
    # Five of the other eleven values are in a value's own cluster.
    assert studies.one_datapoint(folder)[0] == {"Population": "split", "In 50%": "45%", "In 90%": "45%"}
    # Ten values span both clusters, and so does their interval.
    assert studies.several_datapoints(folder)[-1]["In 90%"] == "100%"


def test_succession(folder):
    rows = studies.succession(folder)
    assert [row["Laplace"] for row in rows[:4]] == ["0.000", "0.125", "0.200", "0.245"]
    assert {row["Raw frequency"] for row in rows} == {"0.250"}


def test_rating(folder):
    # Three ratings miss by 1.25 and 0 with the scale's middle, and by 0.625 twice with 4.
    assert list(studies.rating(folder)[1].values()) == [3, "0.88", "0.00", "0.62"]


def test_rate(folder):
    assert list(studies.rate(folder)[1].values()) == ["last 10y", "10y", 10, "100%", "11.0", "10.0", "100%"]


def test_pool(folder):
    # Odds of 4 become 32 when extremised.
    assert list(studies.pool(folder)[2].values()) == [10, "0.040", "0.040", "0.040", "0.001"]


def test_the_command_prints_the_tables_that_the_docs_hold(folder):
    command = [sys.executable, "-m", "tests.backtest", folder]
    printed = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    headings = [
        printed[index + step]
        for index, line in enumerate(printed)
        if line.startswith("##")
        for step in (0, 2)
    ]
    assert len(headings) == 2 * len(studies.STUDIES)
    assert set(headings) <= set((ROOT / "docs/accuracy.md").read_text(encoding="utf-8").splitlines())


SECTIONS = {
    "lindy": ["Lindy's rule"],
    "sample": ["One datapoint", "Several datapoints"],
    "succession": ["Laplace's rule"],
    "rating": ["Ratings"],
    "rate": ["Events over time"],
    "pool": ["Pooling"],
}


@pytest.mark.parametrize("rule", SECTIONS)
def test_each_figure_in_a_record_is_in_its_section_of_the_docs(rule):
    figures = re.compile(r"\d+(?:\.\d+)?%?").findall
    sections = (ROOT / "docs/accuracy.md").read_text(encoding="utf-8").split("\n## ")
    text = "".join(section for section in sections if section.partition("\n")[0] in SECTIONS[rule])
    assert figures(RECORDS[rule])
    assert set(figures(RECORDS[rule])) <= set(figures(text))
    assert len(RECORDS[rule]) <= 300
