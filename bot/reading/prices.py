"""A bookmaker's ways to write a chance: decimal and fractional odds, moneylines, and log odds too."""

from bot.core.numerics import expit
from bot.core.prices import from_moneyline
from bot.reading.draft import Draft, Misfit
from bot.reading.subjects import any_has
from grammar.nodes import Node

#: Clauses that come in lists, where one `decimal odds` covers them all.
_LISTED = ("forecast", "listed_chance")
#: Clauses that are about betting, where a number may be odds with no word to say so.
_BETTING = ("listed_chance", "offered", "market_price")
#: Clauses in which 7/5 is fractional odds rather than a slip.
_PRICED = (*_LISTED, *_BETTING, "prior", "belief", "chance_entry")
#: No favourite has odds as long as this.
_LONGEST_FAVOURITE = 10
_LONGEST_PRICE = 20
_SHORTEST_MONEYLINE = 100


def is_a_bookmakers(draft: Draft, clause: Node) -> bool:
    words = (clause if clause.name == "market_price" else draft.tree).tokens
    return clause.name in _BETTING and any_has(words, "BOOKIE", "PAYS", "VIG", "MARGIN")


def _figures_of_each(draft: Draft, clause: Node, name: str) -> list[list[float]]:
    """Throughout the clause's list, if it is in one."""
    nodes = Node("", draft.tree.all(clause.name) if clause.name in _LISTED else [clause]).all(name)
    return [[token.value.value for token in node.figures] for node in nodes]


def _is_decimal(draft: Draft, clause: Node) -> bool:
    values = [value for (value,) in _figures_of_each(draft, clause, "bare")]
    if clause.name == "listed_chance":
        return any(value % 1 for value in values) and 1 < min(values) < _LONGEST_FAVOURITE
    if clause.name not in _BETTING or not 1 < values[0] < (
        _LONGEST_PRICE if values[0] % 1 else _LONGEST_FAVOURITE
    ):
        return False
    if is_a_bookmakers(draft, clause) or (clause.name == "market_price" and clause.has("ODDS")):
        return True
    # A statistician's odds of 2.5 are 2.5:1 in favour.
    is_called_odds = clause.name == "offered" and any_has(draft.tree.tokens, "ODDS", "PRICED")
    if is_called_odds:
        draft.doubt(clause["odds"], "may be decimal odds", 20)
    return is_called_odds


def _is_fractional(draft: Draft, clause: Node, odds: Node) -> bool:
    if any(top > bottom for top, bottom in _figures_of_each(draft, clause, "fraction")):
        return True
    if is_a_bookmakers(draft, clause):
        return True
    # In `1/4 to odds`, the odds are what is wanted.
    wanted = Node("", [node for node in draft.tree.all("in_form") if node.has("TO", "INTO", "IN")]).tokens
    is_called_odds = any_has((word for word in draft.tree.tokens if word not in wanted), "ODDS")
    if clause.name not in _BETTING or not is_called_odds:
        return False
    top, bottom = (token.value.value for token in odds.figures)
    likelier = bottom < _LONGEST_FAVOURITE
    return top > 1 or draft.either(odds, "could be a bookmaker's odds or a fraction", likelier, not likelier)


def format_of(draft: Draft, clause: Node, odds: Node) -> str:
    """The class of the word that names its format, or would; nothing for a plain chance or pair."""
    if own := odds.first("format"):
        return own.tokens[0].type
    shared = draft.tree.first("format") if clause.name in _LISTED else None
    if shared and odds.has(*("fraction", "odds_pair") if shared.has("FRACTIONAL") else ["bare"]):
        return shared.tokens[0].type
    if odds.has("SIGNED"):
        return "MONEYLINE"
    if odds.has("bare"):
        return "DECIMAL" * _is_decimal(draft, clause)
    is_slashed = odds.has("fraction") and odds.has("SLASH") and clause.name in _PRICED
    return "FRACTIONAL" * (is_slashed and _is_fractional(draft, clause, odds))


def _from_fractional(draft: Draft, odds: Node, against: float, in_favour: float = 1) -> float:
    if odds.has("SIGNED") or (odds.has("fraction") and not odds.has("SLASH")):
        raise Misfit
    if min(against, in_favour) <= 0:
        raise draft.fault(odds, "aren't odds, which have two numbers above zero")
    return in_favour / (against + in_favour)


def _from_decimal(draft: Draft, odds: Node, value: float) -> float:
    # `-200 as decimal` and `0.2 in decimal odds` ask for that form.
    if odds.has("SIGNED", "PLUS") or (value <= 1 and odds.tokens[-1].type == "DECIMAL"):
        raise Misfit
    if value <= 1:
        raise draft.fault(odds, "can't be right: decimal odds include the stake, so they are above 1")
    return 1 / value


def chance_in_format(draft: Draft, odds: Node, name: str, figures: list[float]) -> float:
    if name == "FRACTIONAL":
        return _from_fractional(draft, odds, *figures)
    value, is_a_line = figures[0], abs(figures[0]) >= _SHORTEST_MONEYLINE
    if figures[1:] or (name == "LOG_ODDS" and is_a_line):
        raise Misfit
    if name == "DECIMAL":
        return _from_decimal(draft, odds, value)
    if name == "MONEYLINE" and not is_a_line:
        raise draft.fault(odds, "isn't a moneyline, which is +100 or more, or -100 or less")
    return from_moneyline(value) if name == "MONEYLINE" else expit(value)
