"""Every family of constructions."""

from collections.abc import Callable

from bot.reading import (
    amounts,
    counts,
    events,
    lifetimes,
    pools,
    ratings,
    sums,
    trends,
    trial_questions,
    updates,
    walks,
)
from bot.reading.checks import bets, books, chains, deadlines, frequencies, growth, repeats, shapes
from bot.reading.draft import Draft
from bot.reading.family import Family

#: Each is named after the rule that it reads. Sums come last.
FAMILIES: dict[str, Callable[[Draft], Family]] = {
    family.__name__: family
    for family in (
        lifetimes.lifetime,
        amounts.bounded,
        amounts.datapoints,
        amounts.aged_datapoints,
        amounts.lazy,
        trial_questions.trials,
        counts.outcomes,
        ratings.ratings,
        events.events,
        updates.update,
        pools.pooling,
        pools.pooled_ranges,
        walks.walk,
        trends.series,
        books.priced,
        books.book,
        chains.joint,
        chains.staged,
        chains.branched,
        deadlines.deadlines,
        deadlines.decayed,
        repeats.repeats,
        frequencies.frequency,
        bets.bet,
        bets.scored,
        growth.growth,
        shapes.stated,
        sums.arithmetic,
    )
}
