"""`agent invite`, `join`, `listen --shell` and `run` as real processes. A second home stands for the other machine."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from disco_bus import Client
from disco_bus.model.home import Home

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
HANG = "echo $$; exec sleep 100"


def program(*words, home=None):
    env = os.environ | ({"DISCO_BUS_HOME": str(home)} if home else {})
    return {"args": [sys.executable, "-m", "disco_bus", *words], "env": env, **PIPES}


def finish(*words, code=0, home=None):
    done = subprocess.run(**program(*words, home=home), timeout=60)
    assert done.returncode == code, done.stderr
    assert b"Traceback" not in done.stderr
    return done


@pytest.fixture
def begin():
    with ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))

        def start(*words, home=None):
            process = stack.enter_context(subprocess.Popen(**program(*words, home=home)))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def watcher(start_watcher):
    return start_watcher({"agents": {"me": {}, "stranger": {}}})


@pytest.fixture
def far(tmp_path):
    return tmp_path / "far"


def test_an_invited_machine_runs_commands_as_if_they_were_local(watcher, far, begin):
    name, *line = finish("agent", "invite", "vm").stdout.decode().split()
    assert (name, line[:2]) == ("disco-bus", ["join", watcher.url])
    finish(*line, home=far)
    assert [(far / file).stat().st_mode & 0o777 for file in ("url", "tokens/vm")] == [0o600] * 2
    assert b"used or out of date" in finish(*line, home=far, code=1).stderr
    assert b"--allow-from" in finish("listen", "--as", "vm", "--shell", home=far, code=2).stderr
    listener = begin("listen", "--as", "vm", "--shell", "--allow-from", "me", "--lease", "2", home=far)

    # The command cannot end until its first line has been seen.
    os.mkfifo("gate")
    run = begin("run", "vm", r"echo fir''st; read _ < gate; printf '\377\0\r\n'; echo oo''ps >&2; exit 7", "--as", "me")
    assert run.stdout.readline() == b"first\n"
    Path("gate").write_text("\n")
    assert (run.stdout.read(), run.stderr.read(), run.wait()) == (b"\xff\0\r\n", b"oops\n", 7)

    assert b"declined" in finish("run", "vm", "touch ran", "--as", "stranger", code=4).stderr
    assert not Path("ran").exists()
    watcher.wait_for_output("DECLINED")
    assert "first" not in watcher.output()
    assert "oops" not in watcher.output()

    run = begin("run", "vm", HANG, "--as", "me")
    command = psutil.Process(int(run.stdout.readline()))
    run.send_signal(signal.SIGINT)
    assert run.wait(40) == 130
    command.wait(40)

    run = begin("run", "vm", HANG, "--as", "me")
    run.stdout.readline()
    listener.kill()
    assert run.wait(40) == 4
    assert b"let its lease run out" in run.stderr.read()
    with Client("me") as me:
        assert [notice.body["notice"] for notice in me.ping_read()] == ["failed"]


def test_a_command_that_nobody_takes_expires_or_is_withdrawn(watcher):
    finish("run", "stranger", "true", "--pickup-in", "0.05", "--as", "me", code=4)
    finish("run", "stranger", "true", "--timeout", "0.05", "--as", "me", code=3)

    with Client("me") as me:
        assert [each.state for each in me.search(kind="request")] == ["CANCELLED", "FAILED"]


def test_joining_never_clobbers_another_buss_home_or_wastes_the_code(watcher, start_watcher, tmp_path, far):
    other = start_watcher(home=tmp_path / "other")
    with Client("operator") as ours, Client(url=other.url, token=other.token("operator")) as theirs:
        line = "join", watcher.url, ours.invite("vm").code
        finish("join", other.url, theirs.invite("old").code, home=far)
    other.stop()

    assert b"watcher's home" in finish(*line, "--replace", home=other.home, code=1).stderr
    assert b"--replace" in finish(*line, home=far, code=1).stderr
    assert Home(other.home).url() == Home(far).url() == other.url

    finish(*line, "--replace", home=far)
    assert (Home(far).url(), list((far / "tokens").iterdir())) == (watcher.url, [far / "tokens/vm"])
