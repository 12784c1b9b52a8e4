"""One study for each rule. Each takes the data folder and returns a table's rows."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from random import Random
from statistics import fmean, median

import numpy as np

from bot.core.events import EventCount, Pace, Wait
from bot.core.lindy import Lindy
from bot.core.odds import geometric_mean_of_odds
from bot.core.sample import next_draw
from bot.core.smoothing import ranking_score
from bot.core.succession import success_rate
from tests.backtest.tables import numbers, read, rmse, share

SEED = 0
SAMPLES_PER_POPULATION = 200
GROUPS_PER_QUESTION = 400
STARS = range(1, 6)


def holds(interval, value):
    return interval[0] <= value <= interval[1]


def lindy(folder):
    """Lindy's rule"""
    rows = []
    for title, name in (("Roman reigns", "life_emperors"), ("Google products", "life_google")):
        lives = [end - start for start, end, ended in numbers(folder, name, "start", "end", "ended") if ended]
        for stage, percentile in (("young", 10), ("middling", 50), ("old", 90)):
            age = float(np.percentile(lives, percentile))
            totals = [life for life in lives if life > age]
            row = {"Lives": title, "Age": f"{stage} ({age:.2f}y)", "Still going": len(totals)}
            for level in (0.5, 0.9):
                row[f"In {level:.0%}"] = share(holds(Lindy(age).interval(level), total) for total in totals)
            row["Outlived the median"] = share(total > Lindy(age).quantile(0.5) for total in totals)
            rows.append(row)
    return rows


def populations(folder):
    grouped = defaultdict(list)
    for row in read(folder, "populations"):
        grouped[row["population"]].append(float(row["value"]))
    return {name: sorted(values) for name, values in grouped.items()}


def coverage(population, seen, interval):
    """The share of the sorted `population`, less the values `seen`, that lies in the interval."""
    inside = bisect_right(population, interval[1]) - bisect_left(population, interval[0])
    return (inside - sum(holds(interval, value) for value in seen)) / (len(population) - len(seen))


def one_datapoint(folder):
    """One datapoint"""
    covered = {
        name: [
            fmean(coverage(values, [value], next_draw([value]).interval(level)) for value in values)
            for level in (0.5, 0.9)
        ]
        for name, values in populations(folder).items()
    }
    ranked = sorted(covered.items(), key=lambda item: item[1][::-1])
    ranked.append((f"Mean of {len(covered)}", np.mean(list(covered.values()), axis=0)))
    return [
        {"Population": name, "In 50%": f"{half:.0%}", "In 90%": f"{most:.0%}"}
        for name, (half, most) in ranked
    ]


def several_datapoints(folder):
    """Several datapoints"""
    random, rows = Random(SEED), []
    for size in (2, 3, 5, 10):
        halves, mosts, widths = [], [], []
        for values in populations(folder).values():
            samples = [random.sample(values, size) for _ in range(SAMPLES_PER_POPULATION)]
            draws = [(seen, next_draw(seen)) for seen in samples if len(set(seen)) > 1]
            intervals = [(seen, draw.interval(0.9)) for seen, draw in draws]
            halves.append(fmean(coverage(values, seen, draw.interval(0.5)) for seen, draw in draws))
            mosts.append(fmean(coverage(values, seen, interval) for seen, interval in intervals))
            widths += [math.sqrt(high / low) for _, (low, high) in intervals]
        rows.append(
            {
                "Datapoints": size,
                "In 50%": share(halves),
                "In 90%": share(mosts),
                "Worst population": f"{min(mosts):.0%}",
                "Median 90% interval": f"×/÷ {median(widths):.1f}",
            }
        )
    return rows


def succession(folder):
    """Laplace's rule"""
    players = numbers(folder, "success_batting", "hits", "at_bats", "later_hits", "later_at_bats")
    rows = []
    for least, most, least_later in ((1, 3, 100), (4, 10, 100), (11, 100, 100), (101, 1000, 100), (1, 3, 1)):
        kept = [(hits, tries, made / later) for hits, tries, made, later in players if later >= least_later]
        typical = fmean(truth for _, _, truth in kept)
        band = [(hits, tries, truth) for hits, tries, truth in kept if least <= tries <= most]
        rows.append(
            {
                "At-bats": f"{least} to {most}",
                "Later at-bats": f"{least_later}+",
                "Players": len(band),
                "Laplace": rmse(
                    ((success_rate(hits, tries).mean(), truth) for hits, tries, truth in band), 3
                ),
                "Raw frequency": rmse(((hits / tries, truth) for hits, tries, truth in band), 3),
                "Everyone's average": rmse(((typical, truth) for _, _, truth in band), 3),
            }
        )
    return rows


def rating(folder):
    """Ratings"""
    books = numbers(folder, "ratings_goodbooks", *(f"ratings_{star}" for star in STARS))
    truths = [fmean(STARS, votes) for votes in books]
    typical = round(fmean(truths), 1)
    random, rows = Random(SEED), []
    for size in (1, 3, 10, 100):
        means = [fmean(random.choices(STARS, votes, k=size)) for votes in books]
        guesses = {
            "Ranking score": [ranking_score(mean, size) for mean in means],
            "Raw mean": means,
            f"With `typical {typical:g}`": [ranking_score(mean, size, typical=typical) for mean in means],
        }
        rows.append(
            {"Ratings": size} | {name: rmse(zip(each, truths, strict=True)) for name, each in guesses.items()}
        )
    return rows


def falling_rate(folder):
    """A falling rate"""
    events = sorted(year for (year,) in numbers(folder, "events_coal", "year"))
    first, last = math.floor(events[0]), math.floor(events[-1])

    def during(start, end):
        return bisect_left(events, end) - bisect_left(events, start)

    rows = []
    for memory in (10, None):
        for horizon in (1, 10):
            counts, waits = [], []
            for now in range(first + 10, last - horizon + 1):
                window = memory or now - first
                pace = Pace.drifting(during(now - window, now), window)
                counts.append((EventCount(pace, horizon), during(now, now + horizon)))
                waits.append(holds(Wait(pace).interval(0.9), events[bisect_left(events, now)] - now))
            rows.append(
                {
                    "Evidence": f"last {memory}y" if memory else "all so far",
                    "Ahead": f"{horizon}y",
                    "Forecasts": len(counts),
                    "Count in 90%": share(holds(count.interval(0.9), truth) for count, truth in counts),
                    "Mean forecast": f"{fmean(count.mean() for count, _ in counts):.1f}",
                    "Mean count": f"{fmean(truth for _, truth in counts):.1f}",
                    "Wait in 90%": share(waits),
                }
            )
    return rows


def extremised(chances):
    pooled = geometric_mean_of_odds(chances)
    return 1 / (1 + (1 / pooled - 1) ** 2.5)


def pool(folder):
    """Pooling"""
    questions = defaultdict(list)
    for question, percent, outcome in numbers(folder, "forecasts_acx2023", "question", "percent", "outcome"):
        questions[question, outcome].append(min(max(percent / 100, 0.001), 0.999))
    methods = {
        "Geometric mean of odds": geometric_mean_of_odds,
        "Mean": fmean,
        "Median": median,
        "Extremised": extremised,
    }
    random, rows = Random(SEED), []
    for size in (1, 3, 10, 30):
        groups = [
            (random.sample(chances, size), outcome)
            for (_, outcome), chances in questions.items()
            for _ in range(GROUPS_PER_QUESTION)
        ]
        briers = {
            name: fmean((method(group) - outcome) ** 2 for group, outcome in groups)
            for name, method in methods.items()
        }
        rows.append({"Group": size} | {name: f"{brier:.3f}" for name, brier in briers.items()})
    return rows
