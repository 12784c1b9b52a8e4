"""What the totals of things that have already lasted a while have in common."""

from abc import abstractmethod

from bot.core.distribution import Distribution


class Lifetime(Distribution):
    """A total that is known to exceed the age `low`.

    It is defined by the time left, because adding a second to an aeon loses the second.
    """

    @abstractmethod
    def ends_within(self, more: float) -> float:
        """P(X − low < more)."""

    @abstractmethod
    def time_left(self, p: float) -> float:
        """The quantile of X − low."""

    def below(self, x: float) -> float:
        return self.ends_within(x - self.low)

    def quantile(self, p: float) -> float:
        left = self.time_left(p)
        return self.high if left >= self.high - self.low else self.low + left
