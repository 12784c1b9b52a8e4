import pytest


def close(expected, within=1e-9):
    """Relative error only: pytest's default absolute slack would pass any tiny tail."""
    return pytest.approx(expected, rel=within, abs=0)
