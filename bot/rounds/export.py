"""Revealed rounds as CSV, one row for each answer."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from types import SimpleNamespace

from sqlalchemy import Connection

from bot.entries import iso_day
from bot.render.timestamps import with_dates
from bot.rounds import queries, rules, words
from bot.rounds.records import Entry, Estimate, Interval, Kind, Outcome, Round, Shares, Viewer
from bot.rounds.rows import estimate_columns
from bot.rounds.scoring import Score, score_round

COLUMNS = (
    *("round", "question", "kind", "unit", "opened_at", "revealed_at", "outcome", "truth", "as_of"),
    *("baseline", "baseline_chance", "baseline_low", "baseline_median", "baseline_high"),
    *("user_id", "name", "answered_at", "typed", "chance", "low", "median", "high", "reason"),
    *("counted", "brier", "relative_brier", "interval_score", "held_truth"),
    *("peer_score", "chance_of_outcome", "in_server_table", "tournament", "asking", "criteria", "edited_at"),
    *("options", "shares", "baseline_shares", "true_option", "true_date"),
    *("low_date", "median_date", "high_date"),
    *("baseline_low_date", "baseline_median_date", "baseline_high_date"),
)
# A spreadsheet set to split on semicolons or tabs starts new cells inside ours.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"\ufeff\u200b]*[-=+@－＝＋＠])""")


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    if isinstance(value, bool):
        return int(value)
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value


def _cleaned(cells: dict[str, object]) -> dict[str, object]:
    return {name: _cell(value) for name, value in cells.items()}


def _lines(rows: Iterable[Iterable[object]]) -> list[bytes]:
    lines: list[bytes] = []
    # The writer calls `write` once for each row.
    csv.writer(SimpleNamespace(write=lambda line: lines.append(line.encode()))).writerows(rows)
    return lines


HEADER = codecs.BOM_UTF8 + _lines([COLUMNS])[0]


def lines_of(connection: Connection, viewer: Viewer, round_id: int) -> list[bytes]:
    """Each member's last answer to each asking; and the one that counts, if that is another."""
    return _lines(map(row.get, COLUMNS) for row in _rows(connection, viewer, round_id))


def _estimate_cells(estimate: Estimate, round_: Round, prefix: str = "") -> dict[str, object]:
    if isinstance(estimate, Shares):
        return {f"{prefix}shares": json.dumps(estimate)}
    if round_.kind is Kind.DATE and isinstance(estimate, Interval):
        days = estimate._replace(high=words.last_day(estimate.high))._asdict()
        return {f"{prefix}{name}_date": iso_day(day) for name, day in days.items()}
    return estimate_columns(estimate, prefix)


def _resolution_cells(round_: Round) -> dict[str, object]:
    if (resolution := round_.resolution) is None:
        return {}
    outcome, truth = resolution.outcome, resolution.truth
    cells: dict[str, object] = {"outcome": outcome, "as_of": resolution.as_of}
    if truth is None or round_.kind is Kind.RANGE:
        cells["truth"] = truth
    elif round_.kind is Kind.CHOICE:
        cells["true_option"] = words.outcome(resolution, round_)
    else:
        cells["true_date"] = iso_day(words.last_day(truth) if outcome is Outcome.NOT_BY else truth)
    return cells | {"in_server_table": round_.in_table and outcome is not Outcome.ANNULLED}


def _round_cells(round_: Round) -> dict[str, object]:
    cells: dict[str, object] = {
        "round": round_.number,
        "question": with_dates(round_.question),
        "kind": round_.kind,
        "unit": round_.unit,
        "opened_at": round_.opened_at,
        "revealed_at": round_.revealed_at,
        "tournament": round_.tournament_name,
        "criteria": with_dates(round_.criteria),
        "edited_at": round_.edited_at,
        "options": json.dumps(round_.options, ensure_ascii=False) if round_.options else "",
    }
    if baseline := round_.baseline:
        cells |= {"baseline": baseline.text, **_estimate_cells(baseline.estimate, round_, "baseline_")}
    return cells | _resolution_cells(round_)


def _score_cells(score: Score, kind: Kind) -> dict[str, object]:
    cells: dict[str, object] = {"peer_score": score.peer, "held_truth": score.held}
    if kind is Kind.CHANCE:
        return cells | {"brier": score.value, "relative_brier": score.relative}
    return cells | (
        {"interval_score": score.value} if score.chance is None else {"chance_of_outcome": score.chance}
    )


def _scores(round_: Round, versions: list[Entry]) -> dict[Entry, Score]:
    if (resolution := round_.resolution) is None:
        return {}
    counted = {entry.author: entry for entry in rules.standing(versions, resolution.as_of)}
    estimates = {person: entry.estimate for person, entry in counted.items()}
    return {
        counted[person]: score for person, score in score_round(estimates, resolution, round_.unit).items()
    }


def _rows(connection: Connection, viewer: Viewer, round_id: int) -> Iterator[dict[str, object]]:
    round_ = queries.find(connection, viewer, round_id)
    if round_.revealed_at is None:
        return
    shared, versions = _cleaned(_round_cells(round_)), queries.revealed_versions(connection, round_id)
    if not versions:
        yield shared
    scores = _scores(round_, versions)
    shown = (
        entry for asking in range(round_.asking) for entry in rules.standing(versions, asking=asking + 1)
    )
    for entry in sorted(dict.fromkeys([*scores, *shown]), key=lambda entry: entry.answered_at):
        row, score = _estimate_cells(entry.estimate, round_), scores.get(entry)
        row |= {"user_id": entry.author.id, "name": entry.author.name, "answered_at": entry.answered_at}
        row |= {"typed": entry.text, "reason": entry.reason, "asking": entry.asking}
        row |= {"counted": round_.resolution and score is not None}
        yield shared | _cleaned(row | (_score_cells(score, round_.kind) if score else {}))
