"""Probabilities as people write them: 30%, 0.3, 1 in 40, 1:4, 4:1 against."""

from bot.meaning.amounts import tidy
from bot.reading.draft import Draft, Misfit
from bot.reading.values import measured
from bot.render.numbers import percent
from grammar.nodes import Node, Unreadable


def _is_against(draft: Draft, clause: Node, odds: Node) -> bool:
    """Odds are in favour, but a bookmaker's usually aren't."""
    if clause.has("bookie") and not odds.has("against"):
        return draft.either(odds, "could be odds against or in favour", True, False)
    return odds.has("against")


def chance_of(draft: Draft, clause: Node) -> float:
    odds = clause.first("odds") or Node("odds", clause.figures[:1])
    if odds.has("EVENS"):
        return 0.5
    part, whole = [*(measured(token).value for token in odds.figures), 1][:2]
    if odds.has("odds_pair"):
        part, whole = whole if part != whole and _is_against(draft, clause, odds) else part, part + whole
    if odds.has("bare") and part > 100:
        raise Misfit
    if odds.has("bare") and part > 1:
        raise draft.fault(
            odds, "can't be a chance. For a percentage, add the % sign", f"{odds.tokens[0].key}%"
        )
    if not (whole > 0 and 0 <= part <= whole):
        raise draft.fault(odds, "isn't a chance, which lies between 0% and 100%")
    return tidy(part / whole)


def uncertain_chance(draft: Draft, clause: Node, consequence: str) -> float:
    """A chance strictly between 0% and 100%."""
    chance, odds = chance_of(draft, clause), clause.first("odds") or clause.figures[0]
    if chance in (0, 1):
        near = ("1%", "0.1%") if chance == 0 else ("99%", "99.9%")
        cause = f"{percent(chance)} is a certainty, {consequence}."
        raise Unreadable(cause, odds.span, *(draft.edited(odds, wording) for wording in near))
    return chance


def complement(chance: float) -> float:
    return round(1 - chance, 14)
