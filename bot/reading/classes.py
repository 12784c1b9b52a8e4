"""The built-in classes of lives."""

from bot.meaning.amounts import Amount
from bot.meaning.classes import CabinetMember, CivilWar, Peace, PrimeMinister, Spell
from bot.meaning.evidence import Age, Evidence
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.life_questions import LifeAsker
from bot.reading.lifetimes import age_of, limit_in
from bot.reading.subjects import Subject, any_has, has_class, open_words, stems
from bot.units import DAY, MONTH, convert, factor
from grammar.nodes import Node
from grammar.vocabulary import classes_of, stem

#: A peace comes first, since its name holds a civil war's.
_SPELLS: dict[str, type[Spell]] = {
    "PEACE_AFTER_WAR": Peace,
    "PRIME_MINISTER": PrimeMinister,
    "CABINET_MEMBER": CabinetMember,
    "CIVIL_WAR": CivilWar,
}
_OF_A_PEACE = ("PEACE_AFTER_WAR", "ENDED")
_LONGEST_NAME = 5
ONLY_THE_US = "may not be in the US, which is all that I have figures for"


def _classes_in(draft: Draft) -> set[str]:
    """Of every run of the message's words, whatever slots they fill."""
    keys = [word.key for word in draft.tree.tokens]
    runs = (keys[start : start + size] for start in range(len(keys)) for size in range(1, _LONGEST_NAME + 1))
    return {name for run in runs for name in classes_of(" ".join(run))}


def or_its_class(draft: Draft, node: Node, told: Age) -> Evidence:
    """`the civil war has lasted 3y` is Lindy's, with the class as a follow-up."""
    is_timed = not isinstance(told.age, Amount) or told.age.unit.kind == "time"
    named = _classes_in(draft) if is_timed and (told.limit is None or told.limit.is_term) else set()
    if {"PEACE", "CIVIL_WAR"} <= named:
        named.add("PEACE_AFTER_WAR")
    kind = next((kind for name, kind in _SPELLS.items() if name in named), None)
    if kind is None:
        return told
    options = told, kind(told.age, told.limit)
    is_brief = isinstance(told.age, Amount) and convert(told.age.value, told.age.unit, MONTH) < 1
    if "BY_ITS_CLASS" in named and not is_brief:
        return draft.usually(*options[::-1])
    if node.has("head", "state") or draft.tree.has("label") or is_brief:
        return draft.usually(*options)
    return draft.either(node, "could go by its class or by its age alone", *options[::-1])


def _own_words(name: Node) -> set[str]:
    return {stem("peace")} if name.has(*_OF_A_PEACE) else stems(name.tokens)


class SpellAsker(LifeAsker):
    def check(self, clause: Node) -> None:
        """It is about the spell: not the war before a peace, nor the life of who holds an office."""
        name, draft = self.draft.tree["class_name"], self.draft
        if clause.has("RESUMES") and not name.has(*_OF_A_PEACE):
            raise Misfit
        own = _own_words(name) | stems(self.age.words("state"))
        draft.strangers += [
            word for word in open_words(clause.words("about", "again")) if not stems([word]) <= own
        ]
        if clause.name != "life_measure":
            draft.strangers += clause.words("mended", "recovered", "same_state", "I", "WE")
        if name.has("PRIME_MINISTER", "CABINET_MEMBER"):
            draft.strangers += [
                word for word in clause.words("alive", "dead") if has_class(word, "OF_THE_BODY")
            ]
        if not (self.age.tokens or draft.tree.has("NEW", "TYPICAL")) and (
            clause.has("left", "date") or clause.name.endswith("_more")
        ):
            draft.doubt(name, "has no age, so I took it as new", 40)


def _check_age(draft: Draft, name: Node, age: Node) -> None:
    """It is the spell's own: not a ceasefire's, a stay in hospital or a life."""
    if name.has("PRIME_MINISTER", "CABINET_MEMBER") and any_has(age.tokens, "YEARS_OLD"):
        raise Misfit
    in_office = "IN_OFFICE" in classes_of(" ".join(word.key for word in age.words("state")))
    own = _own_words(name)
    for word in open_words(age.words("head", "setting", *["state"] * (not in_office))):
        if not (stems([word]) <= own or has_class(word, "ALIVE", "OF_A_SPELL")):
            draft.strangers.append(word)
    draft.strangers += age.words("WITHOUT", "NO", "I", "WE")


def class_life(draft: Draft) -> Family:
    name, node = draft.tree["class_name"], draft.tree.first("age") or Node("age", [])
    kinds = (kind for terminal, kind in _SPELLS.items() if name.has(terminal))
    kind, limit = Peace if name.has(*_OF_A_PEACE) else next(kinds), limit_in(draft)
    if (limit and not limit.is_term) or draft.tree.all("age")[1:]:
        raise Misfit
    if " " not in name.tokens[-1].key and draft.tree.has("COLON"):
        raise Misfit  # `PM:` is a label.
    age = age_of(draft, node) if node.tokens else None
    if isinstance(age, Amount) and (factor(age.unit, DAY) or 0) < 1:
        raise Misfit  # `pm, 2 hours in` is an afternoon.
    _check_age(draft, name, node)
    if age is None:
        draft.anchor, draft.is_timed = None, True
        if len(draft.tree.nodes) == 1 and not draft.tree.has("NEW", "aged_in_question"):
            draft.doubt_that_it_asks(part=name)
    if kind is CabinetMember and not name.has("UNITED_STATES") and not name.tokens[0].key.startswith("us "):
        draft.doubt(name, ONLY_THE_US, 20)
    return Family(draft.placed(kind(age, limit), name), SpellAsker(Subject(draft, name, node), node, limit))
