"""Probabilities as people write them: 30%, 0.3, 1 in 40, 1:4, 4:1 against, +150, 45c, decimal odds 2.5."""

from bot.core.numerics import expit
from bot.core.prices import from_moneyline
from bot.meaning.amounts import tidy
from bot.reading.draft import Draft, Misfit
from bot.reading.subjects import has_class
from bot.reading.values import measured
from bot.render.numbers import percent
from grammar.nodes import Node, Unreadable

#: Clauses that come in lists, where one `decimal odds` covers them all.
_LISTED = ("forecast", "listed_chance")
#: Clauses in which 7/5 is fractional odds rather than a slip.
_PRICES = (*_LISTED, "offered", "market_price", "prior", "belief", "chance_entry")
#: No favourite has decimal odds as long as this.
_LONGEST_FAVOURITE = 10


def _is_a_bookmakers(draft: Draft, clause: Node) -> bool:
    words = draft.tree.tokens if clause.name in ("listed_chance", "offered") else clause.tokens
    return clause.name in _PRICES and any(has_class(word, "BOOKIE", "PAYS", "VIG", "MARGIN") for word in words)


def _siblings(draft: Draft, clause: Node, name: str) -> list[list[float]]:
    """The figures of each `name` in the clause's list."""
    nodes = Node("", draft.tree.all(clause.name) if clause.name in _LISTED else [clause]).all(name)
    return [[token.value.value for token in node.figures] for node in nodes]


def _implied_format(draft: Draft, clause: Node, odds: Node) -> str:
    """Where no word names it."""
    is_betting = clause.name in ("listed_chance", "offered", "market_price")
    if odds.has("bare") and is_betting:
        values = [value for (value,) in _siblings(draft, clause, "bare")]
        is_marked = clause.name == "listed_chance" or clause.has("ODDS") or _is_a_bookmakers(draft, clause)
        is_decimal = clause.name != "listed_chance" or any(value % 1 for value in values)
        return "DECIMAL" * (is_marked and is_decimal and 1 < min(values) < _LONGEST_FAVOURITE)
    if not (odds.has("fraction") and odds.has("SLASH") and clause.name in _PRICES):
        return ""
    if any(top > bottom for top, bottom in _siblings(draft, clause, "fraction")):
        return "FRACTIONAL"
    if is_betting and _is_a_bookmakers(draft, clause):
        return "FRACTIONAL"
    wanted = [word for node in draft.tree.all("in_form") if node.has("TO", "INTO", "IN") for word in node.tokens]
    if not (is_betting and any(has_class(word, "ODDS") for word in draft.tree.tokens if word not in wanted)):
        return ""
    top, bottom = (token.value.value for token in odds.figures)
    options = ("FRACTIONAL", "")[:: 1 if bottom < _LONGEST_FAVOURITE else -1]
    return "FRACTIONAL" if top > 1 else draft.either(odds, "could be a bookmaker's odds or a fraction", *options)


def format_of(draft: Draft, clause: Node, odds: Node) -> str:
    """The class of the word that names its format, or would; nothing for a plain chance or pair."""
    shared = clause.name in _LISTED and odds.has("bare", "fraction", "odds_pair")
    named = odds.first("format") or (draft.tree.first("format") if shared else None)
    if named and (odds.has("format") or odds.has("bare") != named.has("FRACTIONAL")):
        return named.tokens[0].type
    return "MONEYLINE" if odds.has("SIGNED") else _implied_format(draft, clause, odds)


def _formatted(draft: Draft, odds: Node, form: str, figures: list[float]) -> float:
    first, second = [*figures, 1][:2]
    if form == "FRACTIONAL" and not odds.has("SIGNED"):
        if min(first, second) <= 0:
            raise draft.fault(odds, "aren't odds, which have two numbers above zero")
        return second / (first + second)
    if figures[1:] or (odds.has("SIGNED", "PLUS") and form not in ("MONEYLINE", "LOG_ODDS")):
        raise Misfit
    if form == "LOG_ODDS" and abs(first) < 100:
        return expit(first)
    if form == "MONEYLINE" and abs(first) < 100:
        raise draft.fault(odds, "isn't a moneyline, which is +100 or more, or -100 or less")
    if form == "MONEYLINE":
        return from_moneyline(first)
    if form == "LOG_ODDS" or first <= -100 or (first <= 1 and odds.tokens[-1].type == "DECIMAL"):
        raise Misfit
    if first <= 1:
        raise draft.fault(odds, "can't be right: decimal odds include the stake, so they are above 1")
    return 1 / first


def _is_against(draft: Draft, clause: Node, odds: Node) -> bool:
    """Odds are in favour, but a bookmaker's usually aren't."""
    if odds.has("against", "FAVOUR", "ON"):
        return odds.has("against")
    if clause.name in ("listed_chance", "offered", "market_price") and _is_a_bookmakers(draft, clause):
        return True
    if odds.has("DASH"):
        return True
    if clause.has("bookie") or clause.name == "market_price" or (clause.name == "offered" and odds.has("TO")):
        return draft.either(odds, "could be odds against or in favour", True, False)
    return draft.usually(False, True) if clause.name == "offered" else False


def chance_of(draft: Draft, clause: Node) -> float:
    odds = clause.first("odds") or Node("odds", clause.figures[:1])
    if odds.has("EVENS"):
        return 0.5
    figures = [measured(token).value for token in odds.figures]
    # `+150 a month` and `-3% a year` are changes.
    if clause.name == "hazard" and (odds.has("quote") or (figures[0] < 0 and not clause.has("risk"))):
        raise Misfit
    if not odds.has("against", "FAVOUR", "ON") and (form := format_of(draft, clause, odds)):
        return tidy(_formatted(draft, odds, form, figures))
    part, whole = [*figures, 1][:2]
    if odds.has("odds_pair", "one_sided", "ON", "DASH"):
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
