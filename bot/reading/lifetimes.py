"""Ages and their limits."""

from bot.meaning.amounts import LIKELY_YEARS, Amount
from bot.meaning.days import Day
from bot.meaning.evidence import Age, Limit
from bot.reading import dates
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.life_questions import LifeAsker
from bot.reading.subjects import Subject, any_has, mentions, name_of
from bot.reading.values import amount_of, measured, number
from bot.units import PERCENT
from grammar.nodes import Node, Token
from grammar.vocabulary import is_plural

_LIMITS = ("term", "bound", "more_bound", "deadline", "term_ahead")

_RECENT_YEARS = 10
_OF_A_LIFE = ("total", "whole", "left", "ANOTHER", "MORE_AMOUNT", "LASTS", "SURVIVES", "ENDS", "STILL")


def _with_a_unit(draft: Draft, age: Amount) -> Amount:
    """`around for 18` is in years, if the rest of the message is."""
    units = {measured(token).unit for token in draft.tree.figures if getattr(token.value, "unit", None)}
    is_bare = not age.unit and age.value not in LIKELY_YEARS
    return Amount(age.value, units.pop()) if is_bare and len(units) == 1 and PERCENT not in units else age


def _is_a_recent_year(draft: Draft, figure: Token) -> bool:
    return bool(figure.value.is_plain and 0 <= draft.now.year - figure.value.value <= _RECENT_YEARS)


def age_of(draft: Draft, node: Node) -> Amount | Day:
    following = next(iter(draft.tree.after(node)), None)
    if node.tokens[-1].type == "IN" and following in draft.tree.figures:
        raise Misfit  # `3 cuts in 2026` isn't three cuts in.
    if node.has("start"):
        age = dates.start_of(draft, node["start"])
    elif nth := node.first("ordinal_age"):
        if mentions(nth, "MINIMUM"):
            raise Misfit
        age = Amount(number(Node("", nth.words("N", "NTH"))), measured(nth.words("SPAN")[0]).unit)
    elif any(is_plural(word.key) for word in node["amount"].words("SPAN")):
        raise Misfit  # `in dog years` has no number.
    else:
        age = _with_a_unit(draft, amount_of(draft, node["amount"]))
    if isinstance(age, Amount) and not age.unit and any(_is_a_recent_year(draft, w) for w in node.figures):
        draft.doubt(node, "may name a year rather than an age")
    draft.anchor = age if isinstance(age, Amount) else None
    draft.is_timed = isinstance(age, Day) or age.unit.is_time
    return age


def _limit(draft: Draft, node: Node) -> Limit:
    if node.name == "deadline":
        return Limit(dates.deadline(draft, node["date"].figures[0], node), is_term=True)
    is_term, from_now = node.name.startswith("term"), node.name in ("more_bound", "term_ahead")
    if node.has("allowed"):
        is_term = draft.either(node, "could cut it off, or only rule out more", True, False)
    elif not (from_now or draft.tree.has("into_term")):
        is_term = draft.usually(is_term, not is_term)
    return draft.placed(Limit(amount_of(draft, node["amount"]), is_term, from_now), node)


def limit_in(draft: Draft) -> Limit | None:
    node = only(draft.tree, *_LIMITS)
    return _limit(draft, node) if node else None


def lifetime(draft: Draft) -> Family:
    node, limits = draft.tree["age"], only(draft.tree, *_LIMITS)
    age, limit = age_of(draft, node), limit_in(draft)
    if node.has("terse_age") and any_has(node.words("head"), "TAKES_TIME"):
        raise Misfit
    if node.has("terse_age") and not draft.tree.has(*_OF_A_LIFE):
        draft.doubt(node, "could be an age or a datapoint", 110)
    if limits and node.has("head"):
        Subject(draft, node).require(limits.words("head"))
    asker = LifeAsker(Subject(draft, node, *[limits] if limits else []), node, limit)
    return Family(Age(age, limit), asker, [*name_of(draft, asker.heads[:1])])
