"""Every study, in the order of docs/accuracy.md."""

from tests.backtest import forecasts, lifetimes, studies

STUDIES = (
    studies.lindy,
    lifetimes.classes,
    studies.one_datapoint,
    studies.several_datapoints,
    lifetimes.aged_datapoints,
    studies.succession,
    studies.rating,
    forecasts.rate,
    studies.falling_rate,
    forecasts.trend,
    forecasts.walk,
    studies.pool,
    forecasts.pooled_ranges,
)
