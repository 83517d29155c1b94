import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

PROGRAM = [sys.executable, "-m", "disco_bus"]


def _finished(done, code):
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.err
    assert done.returncode == code, done.out + done.err
    return done


@pytest.fixture(autouse=True)
def program_off_path(monkeypatch):
    """Hints must work for someone who never put `disco-bus` on PATH."""
    monkeypatch.setenv("PATH", os.defpath)


@pytest.fixture
def cli():
    def run(*words, code=0, stdin=b"", **env):
        line = [*PROGRAM, *map(str, words)]
        return _finished(subprocess.run(line, input=stdin, capture_output=True, env={**os.environ, **env}), code)

    return run


@pytest.fixture
def follow_hint():
    def run(output, label):
        hint = output.partition(label)[2].splitlines()[0]
        return _finished(subprocess.run(hint, shell=True, capture_output=True), 0)

    return run


@pytest.fixture
def spawn():
    with ExitStack() as stack:
        # A suite started in the background ignores Ctrl-C, and its children would inherit that.
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))

        def start(*words):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen([*PROGRAM, *words], text=True, **pipes))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def watcher(start_watcher):
    return start_watcher({"agents": {"alice": {}, "bob": {}}, "retry": {"attempts": 1}})
