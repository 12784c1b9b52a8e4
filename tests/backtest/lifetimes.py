"""What knowing a class of lives adds to Lindy's rule."""

import math
from collections import defaultdict
from random import Random

from bot.core.ageing import Ageing
from bot.core.lindy import Lindy
from bot.core.sample import next_draw
from bot.core.transforms import Survivor
from tests.backtest.lives import CLASSES
from tests.backtest.scores import inside, log_loss, means, table
from tests.backtest.studies import SEED
from tests.backtest.tables import read

DATAPOINTS, CASES = 5, 1000


def _year_ahead(kind, lives):
    hazards = kind.hazards([life.until(kind.split) for life in lives if life.start < kind.split])
    for life in (life for life in lives if life.start >= kind.split):
        length = life.end - life.start
        # An unfinished life is asked about only where the whole year ahead is known.
        for year in range(math.ceil(length - (not life.has_ended) - 0.5)):
            age = year + 0.5
            ended = length <= age + 1
            chances = [rule.ends_within(1) for rule in (Ageing(kind.ages, hazards, age), Lindy(age))]
            yield *((chance - ended) ** 2 for chance in chances), ended, *chances


def classes(folder):
    """Classes of lives"""
    rows = []
    for kind in CLASSES.values():
        brier, lindy, ended, said, lindy_said = means(_year_ahead(kind, kind.read(folder)))
        rows.append(
            {
                "Class": kind.title,
                "Fitted before": kind.split,
                "Brier": f"{brier:.3f}",
                "Lindy's Brier": f"{lindy:.3f}",
                "Cut": f"{1 - brier / lindy:.0%}",
                "Ended": f"{ended:.0%}",
                "Said": f"{said:.0%}",
                "Lindy said": f"{lindy_said:.0%}",
            }
        )
    return rows


def _aged(lives, random):
    for _ in range(CASES):
        *seen, one, other = random.sample(lives, DATAPOINTS + 2)
        age, total = sorted((one, other))
        if age < total and len(set(seen)) > 1:
            rules = Survivor(next_draw(seen), age), Lindy(age)
            yield *(inside(rule, total) for rule in rules), *(log_loss(rule, total) for rule in rules)


def aged_datapoints(folder):
    """Datapoints with an age"""
    populations, random = defaultdict(list), Random(SEED)
    for row in read(folder, "backtest/lives"):
        populations[row["population"]].append(float(row["years"]))
    sets = {name: means(_aged(lives, random)) for name, lives in populations.items()}
    return table(sets, {"In 90%": ".0%", "Lindy in 90%": ".0%", "Log loss": ".2f", "Lindy's log loss": ".2f"})
