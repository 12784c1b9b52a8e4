"""A person's life, from a life table."""

import math

from bot.core.ageing import Ageing
from bot.meaning.classes import Person
from bot.meaning.days import Day
from bot.meaning.request import Unanswerable
from bot.models.base_rates.figures import FIGURES, counted, rule_for
from bot.models.base_rates.lives import ClassLife, Verbs
from bot.models.baseline import Model, Setting
from bot.models.values import time_since
from bot.render.numbers import number, percent
from bot.units import YEAR

_TABLE = FIGURES["person"]
_DEATHS = {"man": _TABLE["male_deaths"], "woman": _TABLE["female_deaths"]}
_DEATHS["person"] = [(male + female) / 2 for male, female in zip(*_DEATHS.values(), strict=True)]

RULE = rule_for(
    "person",
    "how long",
    "A person's life",
    "A built-in base rate: life expectancy, from the US life table.",
    (
        "man aged 80, p(dies within 1y)",
        "my grandma is 85 years old, how much longer?",
        "I'm 30, chance I live to 90?",
    ),
    "The hazard is constant within each year of age.",
)


def _life(person: Person, setting: Setting) -> ClassLife:
    typed, deaths = person.age, _DEATHS[person.kind]
    age = time_since(typed, setting.now, YEAR, "An age") if isinstance(typed, Day) or typed.value else 0
    if age >= len(deaths):
        raise Unanswerable(f"The life table stops at age {len(deaths) - 1}.", typed)
    return ClassLife(
        distribution=Ageing(range(len(deaths)), [-math.log1p(-chance) for chance in deaths], age),
        unit=YEAR,
        now=setting.now,
        age=age,
        working=f"{counted('person')} For a {person.kind} of {int(age)} that chance is "
        f"{percent(deaths[int(age)])}, and the chances of surviving each year are multiplied.",
        premise=f"For a {person.kind} of {number(age)}",
        subject="the lifespan",
        method=f"by the {_TABLE['source']}'s {_TABLE['last_year']} life table of the whole US population",
        name="Age at death",
        verbs=Verbs("being alive", "living", "dying"),
    )


MODEL = Model(RULE, {Person: _life})
