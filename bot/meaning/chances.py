"""Chances that are taken as known: alone, as rivals, together, or by deadlines."""

from dataclasses import dataclass

from bot.meaning.amounts import Amount, written_chance
from bot.meaning.days import Day
from bot.meaning.evidence import Evidence, clauses
from bot.meaning.questions import Compare, Count, Holds, Measure, Shares


@dataclass(frozen=True)
class Price(Evidence):
    """One chance, in whatever form it was typed."""

    chance: float

    def __str__(self) -> str:
        return f"convert {written_chance(self.chance)}"


@dataclass(frozen=True)
class InForm(Holds):
    #: One of: odds, decimal odds, fractional odds, moneyline, log odds, 1 in n.
    form: str = "odds"

    def __str__(self) -> str:
        return f"{'not ' * self.is_opposite}to {self.form}"


@dataclass(frozen=True)
class Book(Evidence):
    """The chances of outcomes of which exactly one should happen."""

    chances: tuple[float, ...]
    #: One for each chance, or none.
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        pairs = zip(self.names or [""] * len(self.chances), self.chances, strict=True)
        return "outcomes " + clauses(*(f"{name} {written_chance(chance)}".strip() for name, chance in pairs))


@dataclass(frozen=True)
class AddsUp(Measure):
    @property
    def name(self) -> str:
        return "total"


@dataclass(frozen=True)
class Normalised(Shares):
    def __str__(self) -> str:
        return "normalised"


@dataclass(frozen=True)
class Independent(Evidence):
    chances: tuple[float, ...]

    def __str__(self) -> str:
        return f"independent {clauses(*map(written_chance, self.chances))}"


@dataclass(frozen=True)
class Among(Count):
    """How many of the independent events happen."""

    def _among(self, how_many: str) -> str:
        return how_many + " opposite" * self.is_opposite

    def compared(self, event: Compare) -> str:
        is_not_all = (event.side, event.limit) == ("≠", Amount(self.trials))
        return self._among("not all") if is_not_all else super().compared(event)


@dataclass(frozen=True)
class Stages(Evidence):
    """Each chance is given all those before it."""

    chances: tuple[float, ...]

    def __str__(self) -> str:
        return " then ".join(map(written_chance, self.chances))


@dataclass(frozen=True)
class Branches(Evidence):
    chance: float
    if_so: float
    if_not: float

    def __str__(self) -> str:
        return "{}; {} if so, {} if not".format(*map(written_chance, (self.chance, self.if_so, self.if_not)))


def written_due(due: Amount | Day) -> str:
    return f"{'by' if isinstance(due, Day) else 'within'} {due}"


@dataclass(frozen=True)
class Deadline:
    chance: float
    due: Amount | Day

    def __str__(self) -> str:
        return f"{written_chance(self.chance)} {written_due(self.due)}"


@dataclass(frozen=True)
class Deadlines(Evidence):
    points: tuple[Deadline, ...]
    #: A time by which it is supposed not to have happened.
    quiet: Amount | Day | None = None

    def __str__(self) -> str:
        return clauses(*self.points, self.quiet and f"given none {written_due(self.quiet)}")


@dataclass(frozen=True)
class Stretches(Shares):
    """The chance of each stretch between deadlines."""

    def __str__(self) -> str:
        return "coherent"


@dataclass(frozen=True)
class Decay(Evidence):
    """A chance by a deadline, some of whose time has passed without the event."""

    stated: Deadline
    #: The time that has passed, or that is left; or that share of it.
    part: Amount
    is_left: bool = False

    def __str__(self) -> str:
        return f"{self.stated}, {self.part} {'left' if self.is_left else 'gone'}"
