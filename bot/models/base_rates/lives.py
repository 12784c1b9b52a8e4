"""Classes of lives, each with a few constant hazards by age."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.core.ageing import Ageing
from bot.meaning.amounts import Amount
from bot.meaning.classes import CabinetMember, CivilWar, Peace, PrimeMinister, Spell
from bot.meaning.days import Day
from bot.meaning.questions import Compare
from bot.meaning.request import Unanswerable
from bot.models.base_rates.figures import FIGURES, counted, rule_for
from bot.models.baseline import Finding, Model, Setting
from bot.models.lifespan import Lifespan
from bot.models.lindy import limited_total
from bot.models.regions import Region
from bot.models.values import echo, time_since
from bot.render.amounts import exact, result, the_next
from bot.render.numbers import number, percent
from bot.units import YEAR, factor


class Verbs(NamedTuple):
    going: str
    lasting: str
    ending: str


@dataclass(kw_only=True)
class ClassLife(Lifespan):
    verbs: Verbs
    #: The data have no life shorter than this.
    shortest: float = 0

    def aside(self, *values: float) -> str:
        return super().aside(*values) if self.age else ""

    def _outcome(self, event: Compare, region: Region) -> str:
        verbs, shown = self.verbs, echo(event.limit, self.unit)
        if isinstance(event.limit, Day):
            return f"{verbs.going} on {shown}" if region.is_upward else f"{verbs.ending} {event.comparison}"
        if self.is_left:
            return (
                f"{verbs.lasting} another {shown}"
                if region.is_upward
                else f"{verbs.ending} within {the_next(shown)}"
            )
        return f"reaching {shown}" if region.is_upward else f"{verbs.ending} before reaching {shown}"

    def chance(self, event: Compare) -> Finding:
        region = self.region(event)
        if max(region.value, region.upper if event.upper else 0) + self.age * self.is_left <= self.shortest:
            shortest = result(self.shortest, self.unit)
            raise Unanswerable(
                f"The data count only those that reached {shortest}. Ask further ahead.", event
            )
        if not (region.is_upward or region.is_downward):
            return super().chance(event)
        other = f" ({self._other_frame(region.value)})" * bool(self.age)
        return self.chance_of(region, f"the chance of {self._outcome(event, region)}{other} is")


class Kind(NamedTuple):
    name: str
    title: str
    #: With {} for its age.
    aged: str
    plural: str
    verbs: Verbs
    examples: tuple[str, ...]


_IN_OFFICE = Verbs("being in office", "staying", "leaving office")
_KINDS: dict[type[Spell], Kind] = {
    PrimeMinister: Kind(
        "prime_minister",
        "Prime ministers",
        "{} in office",
        "spells",
        _IN_OFFICE,
        ("prime minister, 2y in office, p(another 1y)", "new prime minister, how long?"),
    ),
    CabinetMember: Kind(
        "cabinet",
        "US cabinet members",
        "{} in office",
        "spells",
        _IN_OFFICE,
        ("US cabinet member, 3 months in office, p(another 12 months)",),
    ),
    CivilWar: Kind(
        "civil_war",
        "Civil wars",
        "{} old",
        "conflicts",
        Verbs("its still going", "its lasting", "its ending"),
        ("civil war, going 3y, p(ends within 1y)",),
    ),
    Peace: Kind(
        "peace",
        "Peace after a civil war",
        "that is {} old",
        "cases",
        Verbs("its still holding", "its holding", "its ending"),
        ("peace after a civil war, 2y so far, p(another 5y)",),
    ),
}


def _working(kind: Kind) -> str:
    figures = FIGURES[kind.name]
    yearly = (
        f"{percent(-math.expm1(-hazard))} from {f'{number(age)}y' if age else 'the start'}"
        for age, hazard in zip(figures["ages"], figures["hazards"], strict=True)
    )
    return f"{counted(kind.name)} They ended at a yearly rate of {', '.join(yearly)}."


def _life(kind: Kind, spell: Spell, setting: Setting) -> ClassLife:
    figures, typed = FIGURES[kind.name], spell.age
    unit = typed.unit if isinstance(typed, Amount) else YEAR
    if not (year := factor(YEAR, unit)):
        raise Unanswerable(f"I need its age as a length of time, and “{typed}” isn't one.", typed)
    age = time_since(typed, setting.now, unit, "An age") if typed else 0
    term = limited_total(spell.term, age, setting.now, unit) if spell.term else math.inf
    ages, hazards = [start * year for start in figures["ages"]], [each / year for each in figures["hazards"]]
    shown = (exact if isinstance(typed, Amount) else result)(age, unit)
    premise = f"For a {spell.name} {kind.aged.format(shown)}" if typed else f"For a new {spell.name}"
    return ClassLife(
        distribution=Ageing(ages, hazards, age, term),
        unit=unit,
        now=setting.now,
        age=age,
        working=_working(kind),
        premise=premise + (f" with a limit of {result(term, unit)}" if spell.term else ""),
        subject="the total",
        method=f"from {figures['source']}'s {figures['size']} {kind.plural} to {figures['last_year']}",
        name="Total",
        is_dated=isinstance(typed, Day),
        verbs=kind.verbs,
        shortest=0 if hazards[0] else ages[1],
    )


MODELS = tuple(
    Model(
        rule_for(
            kind.name,
            "how long",
            kind.title,
            f"A built-in base rate: how long a {evidence.name} lasts.",
            kind.examples,
            "A constant hazard is fitted to each of a few stretches of age.",
        ),
        {evidence: partial(_life, kind)},
    )
    for evidence, kind in _KINDS.items()
)
