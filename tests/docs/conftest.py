import json

import pytest

from tests.support.pages import copy_from_checkout, page


@pytest.fixture
def example_config():
    """The shipped example, on a free port."""
    return json.loads(page("config.example.json")) | {"port": 0}


@pytest.fixture
def example_bus(new_watcher, example_config):
    """A watcher on the example config, copied to config.json beside agent-cards/."""
    watcher = new_watcher(example_config)
    copy_from_checkout(watcher.config_file.parent, "agent-cards")
    return watcher.start()
