"""The studies on files small enough to work out by hand, and the records against the docs."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.track_record import RECORDS
from tests.backtest import base_rates, forecasts, lifetimes, studies
from tests.backtest.catalogue import STUDIES

ROOT = Path(__file__).parents[2]
LIVES = ["start,end,ended", *(f"0,{years},1" for years in (1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 50)), "0,900,0"]


def _spells(name):
    """Two that ended after 30 years, one that hadn't by then, and a later one that ended after one."""
    return [
        "class,start,end,ended",
        *(f"{name},{life}" for life in ("1950,1980,1", "1950,1980,1", "1960,1990,0", "2010,2011,1")),
    ]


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
    "backtest/events_quiet": ["counts", "0 0 0 1"],
    "backtest/series_rising": ["values", "10 21 39 82 160 320 640 1280 2560 1e9"],
    "backtest/prices_jumpy": ["per_year,values", "4,1 2 1 2 1 1000"],
    "backtest/ranges_experts": ["truth,lows,highs", f"5,{'1 ' * 9}6 0,{'9 ' * 11}"],
    "backtest/lives": ["population,years", *(f"even,{100 + step}" for step in range(9))],
    "classes/lifetable_us": ["class,age,qx", "us_ssa_2017/male,1,0.5", "us_ssa_2017/male,0,0.25"],
    "classes/lives_pm": _spells("pm/AUS"),
    "classes/lives_us_cabinet": _spells("us_cabinet"),
    "classes/lives_conflict": [
        *_spells("conflict/civil"),
        *_spells("peace/civil")[1:],
        "conflict/interstate,1950,1951,1",
    ],
    "classes/lives_us_cycle": [
        "class,start,end",
        "us_recession,1937,1938",
        "us_recession,1950,1951",
        "us_expansion,1951,1965",
    ],
    "classes/events_quake": [
        "class,window_start,window_end",
        *["quake/M8,1905,2005"] * 2,
        "quake/M7.5,1995,2005",
    ],
    "classes/trials_poll_lead": [
        "class,time,success",
        "poll_leader_wins/10+,2000.5,1",
        "poll_leader_wins/3-6,2002.5,0",
    ],
    "classes/trials_launch": [
        "class,time,success",
        "launch/first_of_variant,1960.5,0",
        "launch/other,1961.5,1",
    ],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(studies, "SAMPLES_PER_POPULATION", 5)
    for name, lines in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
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


def test_a_falling_rate(folder):
    row = studies.falling_rate(folder)[1]
    assert list(row.values()) == ["last 10y", "10y", 10, "100%", "10.3", "10.0", "100%"]


def test_rate(folder):
    # After none in 3y, one came in 1y. The textbook gives that 3/16, and at least one 1/4.
    row = forecasts.rate(folder)[0]
    assert [row[key] for key in ("Textbook log loss", "One after none", "Said", "Textbook said")] == [
        "1.67",
        "100%",
        "9%",
        "25%",
    ]


def test_trend(folder):
    # It goes on doubling four times, and then leaps.
    row = forecasts.trend(folder)[0]
    assert (row["Textbook in 90%"], row["Above the median"]) == ("80%", "100%")


def test_walk(folder):
    row = forecasts.walk(folder)[0]
    assert [row[key] for key in ("In 90%", "Touched 3σ", "Textbook said")] == ["0%", "50.0%", "0.27%"]


def test_pooled_ranges(folder):
    # The range from 0 is left out, and nine of the other ten hold 5.
    assert [row["In 90%"] for row in forecasts.pooled_ranges(folder)] == ["90%", *["100%"] * 4]


def test_classes(folder):
    # No earlier life ended young, and Lindy's rule gives the later one 2/3 of ending.
    assert list(lifetimes.classes(folder)[0].values())[2:] == ["1.000", "0.111", "-800%", "100%", "0%", "67%"]


def test_aged_datapoints(folder):
    # Lindy's interval starts at 20/19 of the age, which 6 of the 36 pairs reach.
    assert float(lifetimes.aged_datapoints(folder)[0]["Lindy in 90%"][:-1]) == pytest.approx(
        100 * 6 / 36, abs=4
    )


def test_the_base_rates_are_rebuilt_with_their_words(folder):
    shipped = base_rates.FILE.read_text("utf-8")
    old, new = tomllib.loads(shipped), tomllib.loads(base_rates.rebuilt(shipped, folder))
    assert [table["caveat"] for table in new.values()] == [table["caveat"] for table in old.values()]
    assert new["person"]["male_deaths"] == [0.25, 0.5]
    # One ending in the 6 years lived from age 0.5 to 2, less half a year; two in the 60 lived past 10.
    war = new["civil_war"]
    assert (war["size"], war["last_year"], war["hazards"]) == (4, 2010, [0, 0, 0.2, 0, 0, 0.0333])
    assert [new["earthquake"][key] for key in ("magnitudes", "events", "years")] == [
        [7.5, 8],
        [1, 2],
        [10, 100],
    ]
    assert (new["recession"]["events"], new["recession"]["years"]) == (1, 20)
    assert [new["poll_lead"][key] for key in ("leads", "successes")] == [[3, 10], [0, 1]]
    assert [new["launch"][key] for key in ("trials", "successes", "first_trials", "first_successes")] == [
        2,
        1,
        1,
        0,
    ]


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
    assert len(headings) == 2 * len(STUDIES)
    assert set(headings) <= set((ROOT / "docs/accuracy.md").read_text(encoding="utf-8").splitlines())


SECTIONS = {
    "lindy": ["Lindy's rule"],
    "sample": ["One datapoint", "Several datapoints", "Datapoints with an age"],
    "succession": ["Laplace's rule"],
    "rating": ["Ratings"],
    "rate": ["Events over time", "A falling rate"],
    "walk": ["Random walk"],
    "trend": ["Trend"],
    "pool": ["Pooling", "Pooled ranges"],
    "fermi": ["Pooled ranges"],
    **{name: ["Classes of lives"] for name in ("prime_minister", "cabinet", "civil_war", "peace")},
}


@pytest.mark.parametrize("rule", RECORDS)
def test_each_figure_in_a_record_is_in_its_section_of_the_docs(rule):
    figures = re.compile(r"\d+(?:\.\d+)?%?").findall
    sections = (ROOT / "docs/accuracy.md").read_text(encoding="utf-8").split("\n## ")
    text = "".join(section for section in sections if section.partition("\n")[0] in SECTIONS[rule])
    assert figures(RECORDS[rule])
    assert set(figures(RECORDS[rule])) <= set(figures(text))
    assert len(RECORDS[rule]) <= 350
