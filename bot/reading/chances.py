"""Probabilities as people write them: 30%, 0.3, 1 in 40, 1:4, 4:1 against, +150, 45c, decimal odds 2.5."""

from bot.meaning.amounts import tidy
from bot.reading.draft import Draft, Misfit
from bot.reading.prices import chance_in_format, format_of, is_a_bookmakers
from bot.reading.subjects import any_has
from bot.reading.values import measured
from bot.render.numbers import percent
from grammar.nodes import Node, Unreadable

_SIDES = ("against", "FAVOUR", "ON")


def _is_against(draft: Draft, clause: Node, odds: Node) -> bool:
    """Odds are in favour, but a bookmaker's usually aren't."""
    if odds.has(*_SIDES):
        return odds.has("against")
    if odds.has("DASH") or is_a_bookmakers(draft, clause):
        return True
    is_a_bet = odds.has("TO") or any_has(draft.tree.tokens, "LONG_SHOT")
    if clause.has("bookie") or clause.name == "market_price" or (clause.name == "offered" and is_a_bet):
        return draft.either(odds, "could be odds against or in favour", True, False)
    return clause.name == "offered" and draft.usually(False, True)


def _is_a_change(clause: Node, odds: Node, value: float) -> bool:
    """`+150 a month`, `-3% a year` and `7% annual return` are no hazards."""
    is_growth = value < 0 or any_has(clause.words("W"), "EARNS", "GROWTH_RATE", "RISES_ITSELF")
    return odds.has("quote") or (is_growth and not clause.has("risk"))


def chance_of(draft: Draft, clause: Node) -> float:
    odds = clause.first("odds") or Node("odds", clause.figures[:1])
    if odds.has("EVENS"):
        return 0.5
    figures = [measured(token).value for token in odds.figures]
    if clause.name == "hazard" and _is_a_change(clause, odds, figures[0]):
        raise Misfit
    if odds.has("SLASH") and sum(figures) == 100 and not odds.has(*_SIDES, "format"):
        return tidy(figures[0] / 100)  # 60/40 is a split.
    if not odds.has(*_SIDES) and (form := format_of(draft, clause, odds)):
        return tidy(chance_in_format(draft, odds, form, figures))
    part, whole = [*figures, 1][:2]
    if odds.has("odds_pair", "DASH", *_SIDES):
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


def uncertain(draft: Draft, clause: Node, chance: float, consequence: str) -> float:
    """A chance strictly between 0% and 100%."""
    odds = clause.first("odds") or clause.figures[0]
    if chance in (0, 1):
        near = ("1%", "0.1%") if chance == 0 else ("99%", "99.9%")
        cause = f"{percent(chance)} is a certainty, {consequence}."
        raise Unreadable(cause, odds.span, *(draft.edited(odds, wording) for wording in near))
    return chance


def uncertain_chance(draft: Draft, clause: Node, consequence: str) -> float:
    return uncertain(draft, clause, chance_of(draft, clause), consequence)


def complement(chance: float) -> float:
    return round(1 - chance, 14)
