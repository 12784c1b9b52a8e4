"""Every model, in the order of the help."""

from bot.models import (
    base_rates,
    bayes,
    bounded,
    categorical,
    fermi,
    hazard,
    lindy,
    pool,
    rate,
    rating,
    ratio,
    sample,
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
        )
    )
    + base_rates.MODELS
)
