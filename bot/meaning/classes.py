"""Evidence that is built in: a reference class, named with what picks its figures."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.meaning.amounts import Amount, written
from bot.meaning.days import Day
from bot.meaning.evidence import Age, Evidence, Limit, clauses


@dataclass(frozen=True)
class Person(Evidence):
    kind: Literal["man", "woman", "person"]
    #: In years, or the day of birth.
    age: Amount | Day

    def __str__(self) -> str:
        age = self.age
        return (
            f"{self.kind} born on {age}" if isinstance(age, Day) else f"{self.kind} aged {written(age.value)}"
        )


@dataclass(frozen=True)
class Spell(Evidence):
    """One of a class of lives."""

    name: ClassVar[str]
    #: None if it has just begun.
    age: Amount | Day | None = None
    term: Limit | None = None

    def __str__(self) -> str:
        return (
            clauses(self.name, Age(self.age), self.term)
            if self.age
            else clauses(f"new {self.name}", self.term)
        )


class PrimeMinister(Spell):
    name = "prime minister"


class CabinetMember(Spell):
    name = "US cabinet member"


class CivilWar(Spell):
    name = "civil war"


class Peace(Spell):
    name = "peace after a civil war"


@dataclass(frozen=True)
class Earthquake(Evidence):
    #: The least that counts.
    magnitude: float

    def __str__(self) -> str:
        return f"magnitude {written(self.magnitude)} earthquake"


@dataclass(frozen=True)
class Recession(Evidence):
    def __str__(self) -> str:
        return "US recession"


@dataclass(frozen=True)
class PollLead(Evidence):
    points: float

    def __str__(self) -> str:
        return f"poll lead of {written(self.points)} point{'s' * (self.points != 1)}"


@dataclass(frozen=True)
class Launch(Evidence):
    is_first: bool = False

    def __str__(self) -> str:
        return "first launch of a new rocket" if self.is_first else "orbital launch"
