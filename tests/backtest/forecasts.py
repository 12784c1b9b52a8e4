"""The rate, the trend and the walk beside their textbook formulas, and pooled ranges."""

import math
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random
from statistics import fmean

import numpy as np

from bot.core.events import EventCount, Pace
from bot.core.levels import LOG_ODDS, LOGS
from bot.core.mixture import Mixture
from bot.core.ranges import Lognormal
from bot.core.trend import Trend
from bot.core.walk import Walk
from tests.backtest.scores import LEVELS, inside, log_loss, means, pinball, surprise, table
from tests.backtest.studies import SEED
from tests.backtest.tables import read, share

WINDOWS, HORIZONS = (3, 10, 30, 60), (1, 3, 10, 30)
VALUES, STEPS = 5, range(1, 6)
#: A week, a month, a quarter and a year.
YEARS_AHEAD = (1 / 52, 1 / 12, 1 / 4, 1)
FAR = 3
GROUPS = 20
_COVERAGE = {"In 90%": ".0%", "Textbook in 90%": ".0%"}
_LOSS = {"Log loss": ".2f", "Textbook log loss": ".2f"}


def _sets(folder, kind):
    paths = sorted((folder / "backtest").glob(f"{kind}_*.csv"))
    if not paths:
        raise FileNotFoundError(2, "missing", f"{folder}/backtest/{kind}_*.csv")
    return {path.stem.removeprefix(f"{kind}_"): read(path.parent, path.stem) for path in paths}


def _listed(text):
    return [float(value) for value in text.split()]


@cache
def _scored_count(seen, window, horizon, truth):
    counts = [EventCount(pace(seen, window), horizon) for pace in (Pace.drifting, Pace.steady)]
    after_none = [None] * 3 if seen else [truth > 0, *(count.at_least(1) for count in counts)]
    return (
        *(inside(count, truth) for count in counts),
        *(surprise(count.mass(truth)) for count in counts),
        *after_none,
    )


def _counts(rows):
    for row in rows:
        totals = [0, *accumulate(_listed(row["counts"]))]
        for window, horizon in product(WINDOWS, HORIZONS):
            for now in range(window, len(totals) - horizon):
                seen, truth = totals[now] - totals[now - window], totals[now + horizon] - totals[now]
                yield _scored_count(seen, window, horizon, truth)


def rate(folder):
    """Events over time"""
    sets = {name: means(_counts(rows)) for name, rows in _sets(folder, "events").items()}
    return table(sets, _COVERAGE | _LOSS | dict.fromkeys(("One after none", "Said", "Textbook said"), ".0%"))


def _extrapolations(rows, scale):
    for row in rows:
        values = [value / (100 if scale == LOG_ODDS else 1) for value in _listed(row["values"])]
        for now in range(VALUES, len(values) - STEPS[-1] + 1, VALUES):
            seen, truths = values[now - VALUES : now], values[now : now + STEPS[-1]]
            if not all(math.isfinite(scale.straighten(value)) for value in seen + truths):
                continue
            trends = [Trend(seen, scale=scale, is_textbook=is_textbook) for is_textbook in (False, True)]
            for steps, truth in zip(STEPS, truths, strict=True) if trends[1].noise else ():
                levels = [trend.after(steps) for trend in trends]
                losses = (pinball(map(level.quantile, LEVELS), truth) for level in levels)
                yield *(inside(level, truth) for level in levels), *losses, truth > levels[0].quantile(0.5)


def trend(folder):
    """Trend"""
    sets = {}
    for name, rows in _sets(folder, "series").items():
        *held, loss, textbook_loss, above = means(
            _extrapolations(rows, LOG_ODDS if name == "percent" else LOGS)
        )
        sets[name] = [*held, loss / textbook_loss, above]
    return table(sets, _COVERAGE | {"Loss over the textbook's": ".2f", "Above the median": ".0%"})


def _scored_walk(path, spread, years):
    walks = [Walk(path[0], spread, years, is_textbook=is_textbook) for is_textbook in (False, True)]
    low, high = (path[0] * math.exp(side * FAR * spread) for side in (-1, 1))
    return (
        *(inside(walk, path[-1]) for walk in walks),
        *(log_loss(walk, path[-1], spread) for walk in walks),
        fmean([min(path) <= low, max(path) >= high]),
        *(walk.touches(high) for walk in walks),
    )


def _walks(rows):
    for row in rows:
        prices, year = _listed(row["values"]), int(row["per_year"])
        moves = np.array([math.log(later / earlier) for earlier, later in pairwise(prices)])
        for steps in filter(None, (round(years * year) for years in YEARS_AHEAD)):
            for now in range(year, len(prices) - steps, max(1, year // 12)):
                if spread := float(moves[now - year : now].std(ddof=1)) * math.sqrt(steps):
                    yield _scored_walk(prices[now : now + steps + 1], spread, steps / year)


def walk(folder):
    """Random walk"""
    sets = {name: means(_walks(rows)) for name, rows in _sets(folder, "prices").items()}
    return table(sets, _COVERAGE | _LOSS | {"Touched 3σ": ".1%", "Said": ".1%", "Textbook said": ".2%"})


def _held(ends, truth, size, random):
    if size == 1:
        return fmean(low <= truth <= high for low, high in ends)
    ranges = [Lognormal.spanning(*pair) for pair in ends]
    return fmean(inside(Mixture(random.sample(ranges, size)), truth) for _ in range(GROUPS))


def pooled_ranges(folder):
    """Pooled ranges"""
    questions, random, rows = [], Random(SEED), []
    for row in read(folder, "backtest/ranges_experts"):
        ends = zip(_listed(row["lows"]), _listed(row["highs"]), strict=True)
        questions.append(([(low, high) for low, high in ends if 0 < low < high], float(row["truth"])))
    for size in (1, 2, 3, 5, 10):
        held = [_held(ends, truth, size, random) for ends, truth in questions if len(ends) >= size]
        rows.append({"Experts": size, "Questions": len(held), "In 90%": share(held)})
    return rows
