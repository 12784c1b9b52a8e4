"""The ways in which a sum can have no answer."""

from enum import Enum, auto


class Cause(Enum):
    DIVISION_BY_ZERO = auto()
    LOG_OF_NON_POSITIVE = auto()
    #: Also a fractional power of a negative.
    ROOT_OF_NEGATIVE = auto()
    #: A value, perhaps an intermediate one, is beyond the magnitudes in `bot.limits`.
    MAGNITUDE = auto()
    #: The answer exists but can't be had both quickly and correctly.
    TOO_LARGE = auto()


class Impossible(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause
