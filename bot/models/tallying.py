"""Words for how many of some trials are asked about."""

from bot.meaning.questions import Compare
from bot.meaning.request import Unanswerable
from bot.models.quantity import Quantity
from bot.models.regions import Region
from bot.render.amounts import exact


def how_many(count: Quantity, event: Compare, trials: float) -> tuple[Region, str]:
    region = count.region(event)
    if region.value > trials:
        raise Unanswerable(f"There can't be {exact(region.value)} out of {exact(trials)}.", event)
    names: dict[tuple[str, float], str] = {
        **dict.fromkeys([("≥", 1.0), (">", 0.0), ("≠", 0.0)], "at least one"),
        **dict.fromkeys([("=", 0.0), ("≤", 0.0), ("<", 1.0)], "none"),
        **dict.fromkeys([("≠", trials), ("<", trials)], "not all"),
        **dict.fromkeys([("=", trials), ("≥", trials)], "all"),
        ("=", 1): "exactly one",
    }
    return region, names.get((region.side, region.value)) or region.words(exact, counting=True)
