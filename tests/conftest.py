import gc

import pytest

gc.set_threshold(50_000)


@pytest.fixture(scope="module", autouse=True)
def _spare_the_collector():
    """What is loaded lives to the end, and the sweep after each chart would walk it all."""
    gc.collect()
    gc.freeze()
