"""Rebuilds bot/base_rates.toml: `python -m tests.backtest.base_rates DATA_FOLDER`."""

import argparse
import json
import math
import textwrap
import tomllib
from pathlib import Path

from tests.backtest.lives import CLASSES
from tests.backtest.tables import read

FILE = Path(__file__).parents[2] / "bot" / "base_rates.toml"
HEADING = """# The built-in base rates: figures derived from public data, credited in docs/accuracy.md.
# `python -m tests.backtest.base_rates DATA_FOLDER` works the figures out again, and keeps the words.
# A hazard is endings per year lived, from its age until the next.
# `deaths` are the chances of dying within a year, from age 0.
"""
FIRST_RECESSION_YEAR = 1945


def _of_class(folder, file, prefix):
    return [row for row in read(folder, f"classes/{file}") if row["class"].startswith(prefix)]


def _grouped(rows):
    """By what follows the slash in their class."""
    groups = {}
    for row in rows:
        groups.setdefault(row["class"].partition("/")[2], []).append(row)
    return groups


def _last_year(times):
    """Data that stop at the start of 2025 are to 2024."""
    return math.ceil(max(map(float, times))) - 1


def person(folder):
    rows = _of_class(folder, "lifetable_us", "us_ssa_")
    deaths = {
        f"{sex}_deaths": [float(row["qx"]) for row in sorted(own, key=lambda row: int(row["age"]))]
        for sex, own in _grouped(rows).items()
    }
    return {"last_year": int(rows[0]["class"].partition("/")[0][-4:]), **deaths}


def lifetime(folder, kind):
    lives = kind.read(folder)
    return {
        "size": len(lives),
        "last_year": _last_year(life.end for life in lives),
        "ages": list(kind.ages),
        "hazards": [float(f"{hazard:.3g}") for hazard in kind.hazards(lives)],
    }


def earthquake(folder):
    rows = _of_class(folder, "events_quake", "quake/")
    groups = sorted((float(name[1:]), own) for name, own in _grouped(rows).items())
    windows = [(float(own[0]["window_start"]), float(own[0]["window_end"])) for _, own in groups]
    return {
        "last_year": _last_year(end for _, end in windows),
        "magnitudes": [magnitude for magnitude, _ in groups],
        "events": [len(own) for _, own in groups],
        "years": [round(end - start, 2) for start, end in windows],
    }


def recession(folder):
    ends = [float(row["end"]) for row in _of_class(folder, "lives_us_cycle", "us_")]
    starts = [float(row["start"]) for row in _of_class(folder, "lives_us_cycle", "us_recession")]
    return {
        "last_year": _last_year(ends),
        "events": sum(start >= FIRST_RECESSION_YEAR for start in starts),
        "years": round(max(ends) - FIRST_RECESSION_YEAR, 2),
    }


def _successes(rows):
    return sum(row["success"] == "1" for row in rows)


def poll_lead(folder):
    rows = _of_class(folder, "trials_poll_lead", "poll_leader_wins/")
    groups = sorted((int(name.rstrip("+").partition("-")[0]), own) for name, own in _grouped(rows).items())
    return {
        "last_year": _last_year(row["time"] for row in rows),
        "leads": [lead for lead, _ in groups],
        "trials": [len(own) for _, own in groups],
        "successes": [_successes(own) for _, own in groups],
    }


def launch(folder):
    rows = _of_class(folder, "trials_launch", "launch/")
    firsts = _grouped(rows)["first_of_variant"]
    return {
        "last_year": _last_year(row["time"] for row in rows),
        "trials": len(rows),
        "successes": _successes(rows),
        "first_trials": len(firsts),
        "first_successes": _successes(firsts),
    }


def figures(folder):
    lifetimes = {name: lifetime(folder, kind) for name, kind in CLASSES.items()}
    return lifetimes | {
        each.__name__: each(folder) for each in (person, earthquake, recession, poll_lead, launch)
    }


def _entry(key, value):
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if len(line) <= 110:
        return line
    if isinstance(value, str):
        return " \\\n  ".join(textwrap.wrap(f'{key} = """{value}"""', 105, break_on_hyphens=False))
    return textwrap.fill(line, 110, subsequent_indent="  ", break_on_hyphens=False)


def rebuilt(text, folder):
    fresh = figures(folder)
    tables = (
        "\n".join([f"[{name}]", *(_entry(*pair) for pair in (table | fresh[name]).items())])
        for name, table in tomllib.loads(text).items()
    )
    return "\n".join([HEADING, *(f"{table}\n" for table in tables)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.backtest.base_rates", description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of CSV files that docs/accuracy.md describes")
    try:
        FILE.write_text(rebuilt(FILE.read_text("utf-8"), parser.parse_args().folder), "utf-8")
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing")
