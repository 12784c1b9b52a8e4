"""A bet against a price, and forecasts that have resolved."""

from bot.meaning.bets import Bet, Forecast, Profit, Resolved, Score, Stake
from bot.meaning.amounts import Amount
from bot.meaning.questions import Question
from bot.reading.chances import uncertain
from bot.reading.checks.parts import ASKS_NOTHING, CheckAsker, chances_in, content_words
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.questions import is_negated
from bot.reading.subjects import has_class, open_words, stems
from bot.reading.tallies import agreement, are_failures, sided
from bot.reading.values import amount_of, number, only
from grammar.nodes import Node


def _money(draft: Draft) -> Amount | None:
    node = only(draft.tree, "bankroll")
    money = amount_of(draft, node) if node else None
    if money and money.unit.kind not in ("", "money"):
        raise Misfit
    return money


def _is_for_profit(tree: Node) -> bool:
    """The stake's line gives the expected return too, so a message that asks for both gets that."""
    return tree.has("profit") and all(node.has("profit") and not node.has("kelly") for node in tree.all("staking"))


class BetAsker(CheckAsker):
    def usual(self) -> list[Question]:
        tree = self.draft.tree
        if _is_for_profit(tree):
            return [Profit(staked=None if tree.has("BANKROLL") else _money(self.draft))]
        share = 0.5 if tree.has("HALF_KELLY") else 0.25 if tree.has("QUARTER_KELLY") else 1
        return [Stake(share=share)]


def bet(draft: Draft) -> Family:
    tree = draft.tree
    market, own = only(tree, "market_price"), only(tree, "own_chance")
    if not (market and own):
        raise Misfit
    is_market = market.has("MARKET", "BOOKIE", "PAYS", "PRICED", "ODDS", "quote", "format", "one_sided", "EVENS")
    is_own = own.has("I", "WE", "OWN", "BELIEVES", "MY_CHANCES", "P")
    if not (is_market or is_own):
        draft.insist(own, "could be your chance or the price")
    if any(agreement(word, other) is False for word in content_words(market) for other in content_words(own)):
        draft.insist(own, "may be a chance of the other side", 200)
    price, belief = chances_in(draft, [market, own], is_scale_free=is_market and is_own and tree.has("kelly"))
    uncertain(draft, market, price, "so there is nothing to bet on")
    uncertain(draft, own, belief, "on which Kelly would stake everything")
    bankroll = None if _is_for_profit(tree) and not tree.has("BANKROLL") else _money(draft)
    return Family(Bet(price, belief, bankroll), BetAsker(draft, market, own), is_command=True)


class ScoreAsker(CheckAsker):
    def usual(self) -> list[Question]:
        return [Score(is_log=self.draft.tree.has("LOG_SCORE") and not self.draft.tree.has("SCORE_NAME"))]


def _happened(draft: Draft, said: Node, outcome: Node, chance: float) -> bool:
    if outcome.has("one_or_zero"):
        if number(outcome) not in (0, 1) or said.has("not") or not all(has_class(word, "RESOLVES") for word in outcome.words("W")):
            raise Misfit
        return bool(number(outcome))
    is_denied = is_negated(outcome) != (outcome.has("said_no") or any(has_class(word, "CAME_FALSE") for word in outcome.tokens))
    told, words = content_words(said), [word for word in content_words(outcome) if not has_class(word, "CAME_TRUE", "CAME_FALSE", "RESOLVES")]
    if verdicts := [word for word in words if has_class(word, "WAS_RIGHT", "WAS_WRONG")]:
        is_right = has_class(verdicts[0], "WAS_RIGHT") != is_denied
        return is_right if chance > 0.5 else draft.either(outcome, "could mean that it happened or that it didn't", not is_right, is_right)
    if not (words or outcome.has("not", "said_no") or any(has_class(word, "CAME_TRUE", "CAME_FALSE", "HAPPENS") for word in outcome.tokens)):
        raise Misfit
    votes = {agreement(word, own) for word in sided(words) for own in sided(told)} - {None}
    is_opposite = votes == {False} or (not votes and are_failures(words))
    happened = (is_denied == is_opposite) != said.has("not")
    others = stems(word for word in words if not sided([word])) - stems(open_words(said.tokens))
    is_unclear = (others and told) or len(votes) > 1 or (not votes and sided(told) and sided(words))
    if is_unclear or (said.has("not") and not (words or is_denied)):
        return draft.either(outcome, "could mean that it happened or that it didn't", *(happened, not happened)[:: -1 if others and sided(words) else 1])
    return happened


def scored(draft: Draft) -> Family:
    nodes = draft.tree.all("resolved")
    chances = chances_in(draft, nodes)
    forecasts = tuple(
        Forecast(chance, _happened(draft, node["said_chance"], node["came_out"], chance))
        for node, chance in zip(nodes, chances, strict=True)
    )
    if not draft.tree.has("SCORE_NAME", "LOG_SCORE", "QUERY", "WHAT") and not all(node.has("PCT", "bare") for node in nodes):
        draft.doubt(None, ASKS_NOTHING, 100)
    return Family(Resolved(forecasts), ScoreAsker(draft, *nodes), is_command=True)
