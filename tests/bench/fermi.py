"""(a * b + c) / d over four ranges: Ballpark from text to reply, against squigglepy from objects."""

import time
from datetime import UTC, datetime
from statistics import NormalDist, median

import numpy as np
import squigglepy as sq

from bot.ask import ask
from tests.bench.targets import against

NOW = datetime(2027, 1, 1, tzinfo=UTC)
TIMED, CHECKED = 200, 20
PEER_DRAWS, REFERENCE_DRAWS = 100_000, 4_000_000
PERCENTILES = [5, 50, 95]


def problems(rng):
    """Ranges 2 to 10 times as high as low, with both terms of the sum of a size."""
    for _ in range(TIMED + 1):
        lows = rng.integers([100, 10, 2000, 10], [400, 40, 16000, 40])
        yield [(int(low), int(low * rng.uniform(2, 10))) for low in lows]


def ballpark(ranges):
    a, b, c, d = (f"{low} to {high}" for low, high in ranges)
    return ask(f"({a} * {b} + {c}) / {d}", NOW).results[0].values


def peer(ranges):
    a, b, c, d = (sq.to(low, high) for low, high in ranges)
    return np.percentile(sq.sample((a * b + c) / d, n=PEER_DRAWS), PERCENTILES)


def reference(ranges, rng):
    width = 2 * NormalDist().inv_cdf(0.95)
    a, b, c, d = (
        rng.lognormal(np.log(low * high) / 2, np.log(high / low) / width, REFERENCE_DRAWS)
        for low, high in ranges
    )
    return np.percentile((a * b + c) / d, PERCENTILES)


def measure():
    rng = np.random.default_rng(0)
    sq.set_seed(0)
    warm_up, *cases = problems(rng)
    seconds, quantiles = {ballpark: [], peer: []}, {ballpark: [], peer: []}
    for solve in seconds:
        solve(warm_up)
    for ranges in cases:
        for solve in seconds:
            start = time.perf_counter()
            quantiles[solve].append(solve(ranges))
            seconds[solve].append(time.perf_counter() - start)
    truth = np.array([reference(ranges, rng) for ranges in cases[:CHECKED]])
    ours, theirs = (median(times) for times in seconds.values())
    our_error, their_error = (
        np.sqrt(np.mean((found[:CHECKED] / truth - 1) ** 2)) for found in quantiles.values()
    )
    return [
        f"time: {ours * 1000:.2f} ms, squigglepy {theirs * 1000:.2f} ms: {theirs / ours:.1f}× as fast "
        + against("10× or more", theirs / ours >= 10),
        f"RMS error: {our_error:.2%}, squigglepy {their_error:.2%} "
        + against("0.4% or less", our_error <= 0.004),
    ]
