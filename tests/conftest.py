import gc

import pytest
from hypothesis import settings

gc.set_threshold(50_000)
settings.register_profile("seeded", derandomize=True, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """What is loaded lives to the end, and the sweep after each chart would walk it all."""
    gc.collect()
    gc.freeze()
