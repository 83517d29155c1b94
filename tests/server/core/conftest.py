"""Every test in this folder runs on both engines."""

import pytest


@pytest.fixture
def serve(serve, database):
    return lambda config=None, **options: serve(database() | (config or {}), **options)
