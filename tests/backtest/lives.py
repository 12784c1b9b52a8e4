"""Fits a few constant hazards by age to a class of lives."""

import math
from typing import NamedTuple

from tests.backtest.tables import read


class Life(NamedTuple):
    start: float
    end: float
    has_ended: bool

    def until(self, year):
        """What was known of it then."""
        return Life(self.start, min(self.end, year), self.has_ended and self.end <= year)


class Lives(NamedTuple):
    title: str
    file: str
    prefix: str
    #: The ages at which the hazard may change.
    ages: tuple[float, ...]
    #: The backtest fits what was known by this year.
    split: int

    def read(self, folder):
        rows = [row for row in read(folder, f"classes/{self.file}") if row["class"].startswith(self.prefix)]
        return [Life(float(row["start"]), float(row["end"]), row["ended"] == "1") for row in rows]

    def hazards(self, lives):
        """Endings over the years lived at those ages, by finished and unfinished lives alike."""
        lengths = [(life.end - life.start, life.has_ended) for life in lives]
        return [
            sum(has_ended and young <= length < old for length, has_ended in lengths)
            / math.fsum(max(min(length, old) - young, 0) for length, _ in lengths)
            for young, old in zip(self.ages, [*self.ages[1:], math.inf], strict=True)
        ]


CLASSES = {
    "prime_minister": Lives("Prime ministers", "lives_pm", "pm/", (0, 0.25, 2, 5), 1995),
    "cabinet": Lives("US cabinet members", "lives_us_cabinet", "us_cabinet", (0, 0.5, 1, 1.5, 4, 5), 2001),
    "civil_war": Lives("Civil wars", "lives_conflict", "conflict/civil", (0, 0.1, 0.5, 2, 4, 10), 1995),
    "peace": Lives("Peace after them", "lives_conflict", "peace/civil", (0, 1, 1.5, 4, 5, 10, 20), 1995),
}
