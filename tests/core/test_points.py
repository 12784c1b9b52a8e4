import numpy as np
import pytest
from scipy.stats import norm, qmc

from bot.core.arithmetic.points import most_points, normal_scores


@pytest.mark.parametrize("width", [8, 32, 64])
def test_the_stored_sequences_are_scipys(width):
    count = most_points(width)
    middles = (np.floor(qmc.Sobol(width, rng=1).random(count) * count) + 0.5) / count
    assert np.array_equal(normal_scores(count, width), norm.ppf(middles).T.astype(np.float32))
