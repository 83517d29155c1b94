import subprocess
from contextlib import ExitStack

import pytest

from tests.support.assistant_runs import LISTEN, release
from tests.support.assistants import install


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    """PATH holds the stand-ins alone, so a real assistant can never run."""
    monkeypatch.setenv("PATH", str(install(tmp_path / "bin")))


@pytest.fixture
def repos(tmp_path):
    folders = {name: tmp_path / name for name in ("api", "web")}
    for folder in folders.values():
        folder.mkdir()
    return folders


@pytest.fixture
def start_helper(stand_ins):
    with ExitStack() as stack:

        def start(*flags):
            listener = stack.enter_context(subprocess.Popen([*LISTEN, *flags]))
            stack.callback(listener.kill)
            return listener

        stack.callback(release)
        yield start
