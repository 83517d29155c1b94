import gc

import pytest


@pytest.fixture(autouse=True)
def _collect_garbage_seldom():
    """Hypothesis makes so many objects that the collector would take about a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)
