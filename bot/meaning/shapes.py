"""Distributions that are stated outright, other than by a range."""

from dataclasses import dataclass

from bot.meaning.amounts import Amount, written
from bot.meaning.evidence import Ends, Evidence
from bot.meaning.sums import written_level


@dataclass(frozen=True)
class Moments(Evidence):
    mean: Amount
    deviation: Amount

    def __str__(self) -> str:
        return f"mean {self.mean}, sd {self.deviation}"


@dataclass(frozen=True)
class Skewed(Evidence):
    median: Amount
    ends: Ends
    level: float = 0.9

    def __str__(self) -> str:
        return f"median {self.median}, {written_level(self.level)} {self.ends}"


@dataclass(frozen=True)
class BetaShape(Evidence):
    a: float
    b: float

    def __str__(self) -> str:
        return f"beta({written(self.a)}, {written(self.b)})"


@dataclass(frozen=True)
class WholeNumber(Evidence):
    low: float
    high: float

    def __str__(self) -> str:
        return f"whole number from {Ends(Amount(self.low), Amount(self.high))}"


@dataclass(frozen=True)
class Roll(Evidence):
    """The total of some fair dice."""

    faces: float
    dice: float = 1
    plus: float = 0

    def __str__(self) -> str:
        count, noun = ("a", "die") if self.dice == 1 else (written(self.dice), "dice")
        dice = f"{count} fair {written(self.faces)}-sided {noun}"
        return dice + f" {'plus' if self.plus > 0 else 'minus'} {written(abs(self.plus))}" * bool(self.plus)
