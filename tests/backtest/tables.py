"""CSV files in, Markdown tables out."""

import csv
import math
from statistics import fmean


def read(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def numbers(folder, name, *columns):
    return [tuple(float(row[column]) for column in columns) for row in read(folder, name)]


def share(values):
    return f"{fmean(values):.0%}"


def rmse(pairs, digits=2):
    return f"{math.sqrt(fmean((guess - truth) ** 2 for guess, truth in pairs)):.{digits}f}"


def markdown(rows):
    """`rows` are dictionaries with the same keys."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
