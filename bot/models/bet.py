"""How much to stake, when your chance differs from the market's."""

from bot.core.prices import expected_return, kelly
from bot.meaning.bets import KELLY_SHARES, Bet, Profit, Stake
from bot.meaning.questions import Question
from bot.models.baseline import Baseline, Finding, Model, Setting
from bot.models.values import positive
from bot.render.amounts import amount, chance_as_typed, signed_percent, unit_label
from bot.render.numbers import percent
from bot.reply import Result, Rule

RULE = Rule(
    name="bet",
    need="bet",
    title="The Kelly stake",
    purpose="How much to bet, and on which side, when you disagree with a price.",
    examples=(
        "market 45%, I say 60%, how much should I bet?",
        "market +150, I say 45%, bankroll $1000, kelly",
    ),
    formula="With your chance p and the price m, stake (p − m)/(1 − m) of the bankroll on yes, or (m − p)/m "
    "on no. A bet on yes is expected to return p/m − 1.",
    assumes="That your chance is right, that there are no fees, that your bet doesn't move the price, and "
    "that no costs 1 − m.",
    misleads="Nearly always upwards: the market knows things too, so your edge is smaller than it looks. "
    "Many people stake half of Kelly or less.",
)


class Betting(Baseline):
    usual = Stake()

    def __init__(self, bet: Bet, _: Setting) -> None:
        if bet.bankroll:
            positive(bet.bankroll, bet.bankroll.unit, "A bankroll")
        self.bet, self.kelly = bet, kelly(bet.belief, bet.price)
        belief, price = chance_as_typed(bet.belief), chance_as_typed(bet.price)
        self.premise = f"With your {belief} against a price of {price}"
        sum_ = f"({belief} − {price})/(1 − {price})" if self.kelly >= 0 else f"({price} − {belief})/{price}"
        self.working = f"The Kelly share is {sum_} = {percent(abs(self.kelly))}."

    def _staked(self, share: float) -> str:
        bankroll, size = self.bet.bankroll, abs(self.kelly) * share
        return amount(size * bankroll.value, bankroll.unit) if bankroll else percent(size)

    def _stake(self, share: float) -> Finding:
        bet, side = self.bet, "yes" if self.kelly > 0 else "no"
        chances = (bet.belief, bet.price) if self.kelly > 0 else (1 - bet.belief, 1 - bet.price)
        other = 0.5 if share == 1 else 1
        headline = f"{self._staked(share)}{' of your bankroll' * (not bet.bankroll)} on {side}"
        line = (
            f"{self.premise}, {KELLY_SHARES[share]}Kelly stakes {percent(abs(self.kelly) * share)} of "
            f"{bet.bankroll or 'the bankroll'} on {side}, for an expected return of "
            f"{signed_percent(expected_return(*chances))}; "
            f"{KELLY_SHARES[other] or 'full '}Kelly is {self._staked(other)}."
        )
        if not self.kelly:
            headline, line = "No bet", f"{self.premise}, neither side has an edge, so Kelly stakes nothing."
        value = self.kelly * share * (bet.bankroll.value if bet.bankroll else 1)
        unit = unit_label(bet.bankroll.unit) if bet.bankroll else None
        return Finding(Result("quantity", (value,), unit, headline, line))

    def _profit(self, question: Profit) -> Finding:
        share, staked = expected_return(self.bet.belief, self.bet.price), question.staked
        value = share * (positive(staked, staked.unit, "A stake") if staked else 1)
        headline = "+" * (value > 0) + amount(value, staked.unit) if staked else signed_percent(share)
        advice = f"{percent(abs(self.kelly))} of a bankroll on {'yes' if self.kelly >= 0 else 'no'}"
        line = (
            f"{self.premise}, {staked or 'a bet'} on yes has an expected return of {signed_percent(share)}; "
            f"Kelly stakes {advice}."
        )
        return Finding(
            Result("quantity", (value,), unit_label(staked.unit) if staked else None, headline, line)
        )

    def answer(self, question: Question) -> Finding:
        if isinstance(question, Stake):
            return self._stake(question.share)
        return self._profit(question) if isinstance(question, Profit) else super().answer(question)


MODEL = Model(RULE, {Bet: Betting})
