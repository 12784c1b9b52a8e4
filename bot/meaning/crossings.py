"""Questions about when a series gets somewhere."""

from dataclasses import dataclass

from bot.meaning.amounts import Amount
from bot.meaning.questions import Variable


@dataclass(frozen=True)
class Crossing(Variable):
    """The time at which the median gets to a level."""

    level: Amount

    def measured(self, measure: str) -> str:
        return f"when does it pass {self.level}"
