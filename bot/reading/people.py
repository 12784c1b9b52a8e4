"""A person's age, which goes to the life table and never outright to Lindy's rule."""

from dataclasses import replace

from bot.meaning.amounts import Amount, tidy
from bot.meaning.classes import Person
from bot.meaning.days import Day
from bot.meaning.evidence import Age
from bot.reading import dates, lifetimes
from bot.reading.classes import or_its_class
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.life_questions import LifeAsker
from bot.reading.person_questions import PersonAsker, holds_office, in_years
from bot.reading.personhood import ADULT, OLDEST, description, is_a_person, sex_of
from bot.reading.subjects import Subject, any_has, has_class, label_of
from bot.reading.values import amount_of
from bot.units import NO_UNIT, YEAR
from grammar.nodes import Figure, Node, Token

_ONLY_AGE_AND_SEX = "may change the odds, but the life table knows only age and sex, and is no medical advice"
_SMALL_WORDS = (
    "I",
    "WE",
    "IT",
    "THAT",
    "BE",
    "WAS",
    "WILL",
    "BEEN",
    "TO",
    "FOR",
    "OF",
    "ON",
    "AND",
    "ASKING",
)
#: From this age, what may be a person more likely is one.
_ELDERLY = 55
_MIDDLE_AGE = 40


def _years(draft: Draft, age: Amount | Day) -> float:
    return draft.today.since(age, YEAR) if isinstance(age, Day) else in_years(age)


def _unexplained(draft: Draft, node: Node) -> list[Token]:
    """Any word that may be an illness: `diabetic man`, `man with gout`, `he has lupus. man`."""
    heads = node.words("head")
    is_a_name = bool(heads) and (not has_class(heads[0], "PERSON") or draft.text[heads[0].start].isupper())
    told = [word for word in description(node) if not (is_a_name and word.start <= heads[0].start)]
    told += [word for word in draft.tree.words("context") if not has_class(word, *_SMALL_WORDS)]
    return [
        word for word in told if not has_class(word, "PERSON", "HARMLESS", "TITLE", "UNITED_STATES", "LIVED")
    ]


def _doubt_health(draft: Draft, node: Node) -> None:
    if any_has(draft.tree.words("label"), "HEALTH"):
        raise Misfit  # A label would stay in the command.
    named = [word for word in draft.tree.words("context") + node.tokens if has_class(word, "HEALTH")]
    words = named + _unexplained(draft, node)
    if part := draft.tree.first("health") or (words[0] if words else None):
        draft.doubt(part, _ONLY_AGE_AND_SEX, 30)


def _life(draft: Draft, node: Node, age: Amount | Day) -> Family:
    _doubt_health(draft, node)
    draft.anchor, draft.is_timed = Amount(tidy(_years(draft, age)), YEAR), True
    evidence = Person(sex_of(draft, node), age if isinstance(age, Day) else draft.placed(draft.anchor, node))
    return Family(evidence, PersonAsker(Subject(draft, node), node))


def _either(draft: Draft, node: Node, age: Amount | Day, thing: Family) -> Family:
    options = (True, False)[:: 1 if _years(draft, age) >= _ELDERLY or draft.tree.has("THEY") else -1]
    is_person = draft.either(node, "may or may not be a person's age", *options)
    return _life(draft, node, age) if is_person else thing


def _is_an_age(draft: Draft, node: Node, age: Amount | Day) -> bool:
    """Unlike `has been mayor for 3 years`, and `has lived there since 1990`."""
    told = [word for word in node.tokens if word not in node.words("subject") + node.figures]
    is_lived = any_has(told, "LIVED") and _years(draft, age) >= ADULT
    is_only_lived = is_lived and all(
        has_class(word, "LIVED", "HAVE", "BEEN", "FOR", "SINCE", "SO_FAR") for word in told
    )
    is_going_strong = (
        node.has("STILL")
        and any_has(node.words("head"), "PERSON")
        and all(has_class(word, "BE", "AND", "STILL", "MORTAL") for word in told)
    )
    return is_only_lived or is_going_strong or any_has(told, "YEARS_OLD")


def _asks_of_a_life(draft: Draft, node: Node) -> bool:
    """After `a teacher for 12 years`, `make it to 65` and `how long will she live?` are about the person."""
    asked = Node("", [clause for clause in draft.tree.nodes if clause is not node])
    is_of_a_person = (
        draft.tree.has("I")
        or any_has(draft.tree.tokens, "HE_OR_SHE")
        or any_has(draft.tree.words("head"), "PERSON")
    )
    is_in_years = draft.anchor is not None and draft.anchor.unit == YEAR
    limits = [word.value for word in asked.words("limit") if isinstance(word.value, Figure)]
    names_an_age = any(each.is_plain and _MIDDLE_AGE <= each.value <= OLDEST for each in limits)
    is_of_living = any_has(asked.tokens, "LIVES") and not any_has(node.tokens, "LIVED", "SURVIVES", "LIVES")
    return is_of_a_person and is_in_years and (names_an_age or is_of_living) and not asked.has("TOTAL")


def lifetime(draft: Draft) -> Family:
    """Any age, with a person's set apart."""
    family, node = lifetimes.lifetime(draft), draft.tree["age"]
    told = family.evidence
    assert isinstance(told, Age)
    is_an_age = _is_an_age(draft, node, told.age) and (years := _years(draft, told.age)) < float("inf")
    verdict = is_an_age and is_a_person(draft, node, years)
    if not is_an_age and _asks_of_a_life(draft, node):
        draft.doubt(node, "is no age, but the question may be about one", 60)
    if verdict is False:
        evidence = or_its_class(draft, node, told)
        return family if evidence is told else replace(family, evidence=evidence, labels=[])
    if told.limit:
        draft.doubt(node, "may be a person's age, which the life table answers better without a limit")
        return family
    return _life(draft, node, told.age) if verdict else _either(draft, node, told.age, family)


def _check_is_an_age(draft: Draft, node: Node, age: Amount) -> None:
    """`mother of 3`, `CEO 5 years` and `I'm 180` give none."""
    if any_has(draft.tree.tokens, "YEARS_OLD", "TURNED", "LIFE_EXPECTANCY"):
        return
    if age.unit not in (NO_UNIT, YEAR):
        raise Misfit
    is_anyone = any_has(node.words("head"), "ANYONE")
    if (not is_anyone and (node.has("OF") or (age.unit and not node.has("BE")))) or in_years(age) > OLDEST:
        raise Misfit
    if not node.has("head", "BE", "contracted") and not draft.tree.has("own_sex"):
        raise Misfit
    if (age.unit and not node.has("head")) or (holds_office(node) and age.value < _ELDERLY / 2):
        raise Misfit
    if all(clause.name in ("person_age", "own_sex", "run_on") for clause in draft.tree.nodes):
        draft.doubt(node, "may not be an age", 60)


def person(draft: Draft) -> Family:
    node = draft.tree.first("person_age")
    if node is None:
        return lifetime(draft)
    if not all(has_class(word, "BE") for word in node.words("contracted")):
        raise Misfit
    age = dates.start_of(draft, node["start"]) if node.has("start") else amount_of(draft, node["years"])
    if isinstance(age, Amount):
        _check_is_an_age(draft, node, age)
    is_titled = _years(draft, age) >= ADULT and any_has(node.words("head"), "TITLE")
    for name in node.words("own_name"):  # A queen bee is no queen.
        if has_class(name, "THING", "ANIMAL") or not (is_titled or draft.text[name.start].isupper()):
            raise Misfit
    verdict = is_a_person(draft, node, _years(draft, age))
    is_a_pet = any_has(node.words("head"), "ANIMAL")
    if (verdict is False and not is_a_pet) or _years(draft, age) == float("inf"):
        raise Misfit
    if verdict:
        return _life(draft, node, age)
    draft.anchor, draft.is_timed = Amount(tidy(_years(draft, age)), YEAR), True
    thing = Family(
        Age(age if isinstance(age, Day) else draft.anchor),
        LifeAsker(Subject(draft, node), node),
        [*label_of(node.words("head"))],
    )
    return thing if is_a_pet else _either(draft, node, age, thing)
