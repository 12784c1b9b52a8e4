"""Questions about when a series gets somewhere."""

from dataclasses import dataclass

from bot.meaning.amounts import Amount
from bot.meaning.questions import Measure


@dataclass(frozen=True, kw_only=True)
class Crossing(Measure):
    """The time at which the median gets to a level."""

    target: Amount

    def __str__(self) -> str:
        return f"when does it pass {self.target}"
