"""Every model, in the order of the help."""

from bot.models import (
    base_rates,
    bayes,
    bet,
    book,
    bounded,
    categorical,
    chain,
    deadlines,
    fermi,
    frequency,
    growth,
    hazard,
    lindy,
    odds,
    pool,
    rate,
    rating,
    ratio,
    repeats,
    sample,
    score,
    succession,
    trend,
    walk,
)

MODELS = (
    tuple(
        module.MODEL
        for module in (
            lindy,
            bounded,
            sample,
            ratio,
            succession,
            categorical,
            rating,
            rate,
            hazard,
            bayes,
            pool,
            walk,
            trend,
            fermi,
            growth,
            repeats,
            frequency,
            chain,
            book,
            deadlines,
            odds,
            bet,
            score,
        )
    )
    + base_rates.MODELS
)
