"""Revealed rounds as CSV, one row for each answer."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from sqlalchemy import Connection

from bot.render.timestamps import with_dates
from bot.rounds import queries, rules
from bot.rounds.records import Viewer
from bot.rounds.rows import estimate_columns
from bot.rounds.scoring import score_round

COLUMNS = (
    *("round", "question", "kind", "unit", "opened_at", "revealed_at", "outcome", "truth", "as_of"),
    *("baseline", "baseline_chance", "baseline_low", "baseline_median", "baseline_high"),
    *("user_id", "name", "answered_at", "typed", "chance", "low", "median", "high", "reason"),
    *("counted", "brier", "relative_brier", "interval_score", "held_truth"),
)
# A spreadsheet set to split on semicolons or tabs starts new cells inside ours.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"\ufeff\u200b]*[-=+@－＝＋＠])""")


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, bool):
        return int(value)
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value


def _line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, cells))
    return line.getvalue().encode()


HEADER = codecs.BOM_UTF8 + _line(COLUMNS)


def lines_of(connection: Connection, viewer: Viewer, round_id: int) -> list[bytes]:
    """Each member's last answer; and the one that counts, if that is an earlier one."""
    return [_line(map(row.get, COLUMNS)) for row in _rows(connection, viewer, round_id)]


def _rows(connection: Connection, viewer: Viewer, round_id: int) -> Iterator[dict[str, object]]:
    round_ = queries.find(connection, viewer, round_id)
    if round_.revealed_at is None:
        return
    resolution = round_.resolution
    shared: dict[str, object] = {
        "round": round_.number,
        "question": with_dates(round_.question),
        "kind": round_.kind,
        "unit": round_.unit,
        "opened_at": round_.opened_at,
        "revealed_at": round_.revealed_at,
    }
    if round_.baseline:
        shared |= {
            "baseline": round_.baseline.text,
            **estimate_columns(round_.baseline.estimate, "baseline_"),
        }
    versions = queries.revealed_versions(connection, round_id)
    scores = {}
    if resolution:
        shared |= {"outcome": resolution.outcome, "truth": resolution.truth, "as_of": resolution.as_of}
        counted = {entry.author: entry for entry in rules.standing(versions, resolution.as_of)}
        by_person = score_round({person: entry.estimate for person, entry in counted.items()}, resolution)
        scores = {counted[person]: score for person, score in by_person.items()}
    if not versions:
        yield shared
    for entry in sorted(dict.fromkeys([*scores, *rules.standing(versions)]), key=lambda e: e.answered_at):
        row = shared | estimate_columns(entry.estimate)
        row |= {"user_id": entry.author.id, "name": entry.author.name, "answered_at": entry.answered_at}
        row |= {"typed": entry.text, "reason": entry.reason, "counted": resolution and entry in scores}
        if (score := scores.get(entry)) and score.held is None:
            row |= {"brier": score.value, "relative_brier": score.relative}
        elif score:
            row |= {"interval_score": score.value, "held_truth": score.held}
        yield row
