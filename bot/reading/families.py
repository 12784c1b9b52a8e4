"""Every family of constructions."""

from collections.abc import Callable

from bot.reading import (
    amounts,
    class_counts,
    classes,
    counts,
    events,
    people,
    pools,
    ratings,
    sums,
    trends,
    trials,
    updates,
    walks,
)
from bot.reading.checks import (
    bets,
    books,
    conversions,
    deadlines,
    decay,
    frequencies,
    growth,
    joints,
    repeats,
    scores,
    shapes,
    stages,
)
from bot.reading.draft import Draft
from bot.reading.family import Family

#: Each is named after the rule that it reads. Sums come last.
FAMILIES: dict[str, Callable[[Draft], Family]] = {
    family.__name__: family
    for family in (
        people.lifetime,
        people.person,
        classes.class_life,
        class_counts.class_events,
        class_counts.class_trials,
        amounts.bounded,
        amounts.datapoints,
        amounts.aged_datapoints,
        amounts.lazy,
        trials.trials,
        counts.outcomes,
        ratings.ratings,
        events.events,
        updates.update,
        pools.pooling,
        pools.pooled_ranges,
        walks.walk,
        trends.series,
        conversions.priced,
        books.book,
        joints.joint,
        stages.staged,
        stages.branched,
        deadlines.deadlines,
        decay.decayed,
        repeats.repeats,
        frequencies.frequency,
        bets.bet,
        scores.scored,
        growth.growth,
        shapes.stated,
        sums.arithmetic,
    )
}
