"""A bet against a price, and forecasts that have resolved."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.meaning.amounts import Amount, written_chance
from bot.meaning.evidence import Evidence, clauses
from bot.meaning.questions import Measure

KELLY_SHARES = {1: "", 0.5: "half ", 0.25: "quarter "}


@dataclass(frozen=True)
class Bet(Evidence):
    price: float
    belief: float
    bankroll: Amount | None = None

    def __str__(self) -> str:
        chances = f"market {written_chance(self.price)}, I say {written_chance(self.belief)}"
        return clauses(chances, self.bankroll and f"bankroll {self.bankroll}")


@dataclass(frozen=True, kw_only=True)
class Stake(Measure):
    #: One of `KELLY_SHARES`.
    share: float = 1

    @property
    def name(self) -> str:
        return f"{KELLY_SHARES[self.share]}kelly"


@dataclass(frozen=True, kw_only=True)
class Profit(Measure):
    """What a bet on yes is expected to make: on this amount, or else as a share of any."""

    staked: Amount | None = None

    @property
    def name(self) -> str:
        return "EV" + f" of {self.staked}" * bool(self.staked)


class Forecast(NamedTuple):
    chance: float
    happened: bool

    def __str__(self) -> str:
        return f"{written_chance(self.chance)} and it {'happened' if self.happened else 'did not'}"


@dataclass(frozen=True)
class Resolved(Evidence):
    forecasts: tuple[Forecast, ...]

    def __str__(self) -> str:
        return f"I said {clauses(*self.forecasts)}"


@dataclass(frozen=True)
class Score(Measure):
    is_log: bool = False

    @property
    def name(self) -> str:
        return "log score" if self.is_log else "brier"
