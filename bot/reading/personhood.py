"""Whose age it is: a person's, a thing's, or either."""

from dataclasses import replace
from typing import Literal

from bot.reading.draft import Draft
from bot.reading.subjects import any_has, has_class
from grammar.nodes import Node, Token

#: Nobody has been older.
OLDEST = 122
#: A child is called one, so what is younger than this and has no `he` or `she` is a thing.
ADULT = 18
#: Few pets are older.
_OLDER_THAN_PETS = 30
_LASTING_OR_ENDING = ("alive", "dead", "mended", "recovered", "same_state", "ENDS")


def not_of_life_and_death(clause: Node) -> list[Token]:
    """`retires` and `still standing`, but not `dies` and `still alive`."""
    return [word for word in clause.words(*_LASTING_OR_ENDING) if not has_class(word, "MORTAL")]


def description(age: Node) -> list[Token]:
    """The words for whose age it is, after any owner."""
    owner = max((word.start for word in age.words("POSSESSIVE")), default=-1)
    return [word for word in age.words("W", "PERSON", "ANYONE") if word.start > owner]


def _are_things(heads: list[Token]) -> bool:
    singulars = [replace(head, key=head.key.removesuffix(end)) for head in heads for end in ("", "s", "es")]
    return any_has(singulars, "THING", "ANIMAL")


def _is_a_brand(draft: Draft, age: Node, heads: list[Token]) -> bool:
    """Burger King, or Stephen King."""
    others = [word for word in description(age) if not has_class(word, "PERSON", "HARMLESS", "TITLE")]
    return bool(others) and all(draft.text[word.start].isupper() for word in others + heads)


def _by_the_question(draft: Draft, age: Node, years: float) -> bool | None:
    """Where the subject's own word doesn't tell."""
    words = draft.tree.tokens
    if any_has(words, "HE_OR_SHE") or any_has(
        [word for word in description(age) if word not in age.words("head")], "TITLE"
    ):
        return years >= _OLDER_THAN_PETS or None
    return False if years < ADULT or any_has(words, "NEUTER") or not_of_life_and_death(draft.tree) else None


def is_a_person(draft: Draft, age: Node, years: float) -> bool | None:
    """None if it may or may not be."""
    tree = draft.tree
    heads = (age.words("head") or ([] if age.has("pronoun") else tree.words("label", "head")))[:1]
    if any_has(age.tokens, "ANIMAL") and not age.has("POSSESSIVE"):
        return False
    if (any_has(heads, "PERSON") and not _is_a_brand(draft, age, heads)) or tree.has("own_sex"):
        return True
    if years > OLDEST or _are_things(heads) or age.has("WE", "THIS_ONE") or any_has(age.tokens, "NEUTER"):
        return False
    if not heads and any_has(tree.words("context"), "ANIMAL", "THING"):
        return None if age.has("I") or years >= _OLDER_THAN_PETS else False
    if not heads and (
        tree.has("I", "anybody") or any_has(age.tokens, "I") or any_has(tree.tokens, "LIFE_EXPECTANCY")
    ):
        return True
    return _by_the_question(draft, age, years)


def sex_of(draft: Draft, age: Node) -> Literal["man", "woman", "person"]:
    """By the evidence's words, or else the question's. A word for the other sex is about somebody else."""
    words = [*age.words("head"), *description(age), *draft.tree.words("own_sex", "label", "pronoun", "about")]
    sexed = [word for word in words if has_class(word, "MALE", "FEMALE")]
    if not sexed:
        return "person"
    is_male = has_class(sexed[0], "MALE")
    draft.strangers += [word for word in sexed if word.type != "W" and has_class(word, "MALE") != is_male]
    return "man" if is_male else "woman"
