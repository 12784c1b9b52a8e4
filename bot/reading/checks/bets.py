"""A bet against a price."""

from bot.meaning.amounts import Amount
from bot.meaning.bets import Bet, Profit, Stake
from bot.meaning.questions import Question
from bot.reading.chances import complement, uncertain
from bot.reading.checks.asker import CheckAsker
from bot.reading.checks.lists import chances_in
from bot.reading.checks.words import agreements, content_words, runs_on_from, valence
from bot.reading.clauses import only
from bot.reading.draft import Draft, Misfit
from bot.reading.family import Family
from bot.reading.subjects import mentions
from bot.reading.values import amount_of
from grammar.nodes import Node

_OF_A_MARKET = ("MARKET", "BOOKIE", "PAYS", "PRICED", "ODDS", "quote", "format", "one_sided", "EVENS")
_OF_ONES_OWN = ("I", "WE", "OWN", "BELIEVES", "MY_CHANCES", "P", "I_THINK")


def _money(draft: Draft) -> Amount | None:
    node = only(draft.tree, "bankroll")
    money = amount_of(draft, node) if node else None
    if money and money.unit.kind not in ("", "money"):
        raise Misfit
    is_described = node and not node.has("BANKROLL") and (content_words(node) or node.has("PARTICLE", "BE"))
    if node and is_described and (node.has("BE") or not mentions(node, "STAKE", "TRY")):
        draft.insist(node, "may not be your bankroll", 30)
    return money


def _is_for_profit(tree: Node) -> bool:
    """The stake's line gives the expected return too, so a message that asks for both gets that."""
    is_only_asked = all(node.has("profit") for node in tree.all("staking"))
    return tree.has("profit") and is_only_asked and not (tree.has("kelly") or mentions(tree, "SIZING"))


class BetAsker(CheckAsker):
    def usual(self) -> list[Question]:
        tree = self.draft.tree
        if _is_for_profit(tree):
            return [Profit(staked=None if tree.has("BANKROLL") else _money(self.draft))]
        return [Stake(share=0.5 if tree.has("HALF_KELLY") else 0.25 if tree.has("QUARTER_KELLY") else 1)]


def _check_staking(draft: Draft, market: Node) -> None:
    """`how much?` asks for a stake, but `how much did it move?` doesn't."""
    asked = Node("", draft.tree.all("staking"))
    if content_words(asked) and not mentions(asked, "KELLY", "HALF_KELLY", "STAKE", "BANKROLL", "PROFIT"):
        draft.insist(asked, "may not ask for a stake")
    is_asked = mentions(asked, "KELLY", "STAKE") and asked.has(
        "QUERY", "HOW_MUCH", "HOW_BIG", "WHAT", "CHANCE"
    )
    if not (market.has(*_OF_A_MARKET) or is_asked) and (content_words(market) or draft.tree.has("BE")):
        draft.doubt(market, "may not be a price", 60)
    if asked.has("THEY") and mentions(market, "SAYS") and not market.has(*_OF_A_MARKET):
        draft.insist(asked, "may be about the other person's bet")


def _is_of_the_past(node: Node) -> bool:
    return mentions(node, "ENTERED") or node.has("WAS") or (node.has("HAVE") and node.has("IN"))


def _check_current(draft: Draft, market: Node, own: Node) -> None:
    """`bought at 30c` is neither today's price nor a belief, and nor is `now 50%` a belief."""
    is_believed = own.has("OWN", "BELIEVES", "MY_CHANCES", "P", "I_THINK", "SURE") or mentions(own, "SAYS")
    if not is_believed and (
        _is_of_the_past(own) or (own.has("NOW", "CENTS", "DATE") and not own.has("I", "WE"))
    ):
        draft.insist(own, "may be a price rather than your own chance", 150)
    if _is_of_the_past(market):
        draft.insist(market, "may not be today's price", 20)


def _is_of_the_other_side(market: Node, own: Node) -> bool:
    is_denied = own.has("not_so") or (own.has("AGAINST") and not own.has("one_sided"))
    is_a_failure = valence(own.tokens) < 0 <= valence(market.tokens)
    return is_denied or is_a_failure or False in agreements(content_words(market), content_words(own))


def bet(draft: Draft) -> Family:
    tree, market, own = draft.tree, draft.tree["market_price"], draft.tree["own_chance"]
    before = runs_on_from(tree, own)
    if mentions(own, "PROFIT") or (
        before and before.tokens[-1].type == "PROFIT"
    ):  # An edge of 5% is no chance.
        raise Misfit
    are_named = market.has(*_OF_A_MARKET), own.has(*_OF_ONES_OWN)
    if not any(are_named):
        draft.insist(own, "could be your chance or the price")
    _check_current(draft, market, own)
    _check_staking(draft, market)
    price, belief = chances_in(draft, [market, own], may_be_bare=all(are_named) and tree.has("kelly"))
    if _is_of_the_other_side(market, own):
        belief = draft.either(own, "may be a chance of the other side", complement(belief), belief)
    if mentions(Node("", tree.all("staking")), "SELLS") and tree.has("profit"):
        price, belief = map(complement, (price, belief))
        draft.doubt(tree["staking"], "asks about no, so I turned both chances round", 10)
    uncertain(draft, market, price, "so there is nothing to bet on")
    uncertain(draft, own, belief, "on which Kelly would stake everything")
    bankroll = None if _is_for_profit(tree) and not tree.has("BANKROLL") else _money(draft)
    return Family(Bet(price, belief, bankroll), BetAsker(draft, market, own), is_command=True)
