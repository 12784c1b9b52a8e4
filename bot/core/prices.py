"""Betting odds, stakes and scores."""

import math


def from_moneyline(line: float) -> float:
    """+150 wins 150 on a stake of 100, and -200 stakes 200 to win 100."""
    return 100 / (line + 100) if line > 0 else line / (line - 100)


def moneyline(chance: float) -> float:
    against = (1 - chance) / chance
    return 100 * against if against >= 1 else -100 / against


def kelly(belief: float, price: float) -> float:
    """The share of a bankroll to stake on yes; if negative, on no."""
    return (belief - price) / (1 - price if belief > price else price)


def expected_return(belief: float, price: float) -> float:
    """The mean profit on each unit staked."""
    return belief / price - 1


def brier(chance_given_to_the_truth: float) -> float:
    return (1 - chance_given_to_the_truth) ** 2


def log_score(chance_given_to_the_truth: float) -> float:
    return math.log(chance_given_to_the_truth) if chance_given_to_the_truth else -math.inf
