import json
import os
import signal
import subprocess

import pytest

from disco_bus import Client
from tests.cli.conftest import PROGRAM
from tests.support.pages import ROOT


def test_mail_is_spooled_listed_and_flushed_with_no_unix_module(cli, watcher, tmp_path):
    with Client("bob") as bob:
        question = bob.ping("alice", "question")
    watcher.stop()
    away = {"DISCO_BUS_HOME": str(tmp_path / "away"), "DISCO_BUS_URL": watcher.url}
    away |= {"DISCO_BUS_TOKEN": watcher.token("alice"), "PYTHONPATH": str(ROOT / "tests/support/no_unix")}
    (tmp_path / "a.png").write_bytes(b"\x89PNG")
    assert "outbox" in cli("ping", "nobody", "astray", "--spool", **away).out
    assert json.loads(cli("reply", question.id, "here", "--attach", "a.png", "--spool", "--json", **away).out)[
        "spooled"
    ]
    watcher.start()
    assert "2 messages waiting" in cli("status", **away).out

    flushed = json.loads(cli("outbox", "flush", "--json", code=1, **away).out)
    assert (len(flushed["sent"]), len(flushed["refused"]), flushed["waiting"]) == (1, 1, 0)
    with Client("bob") as bob:
        answer = bob.wait(question, timeout=0).result()
    assert (answer.body, answer.files[0].name, bool(answer.written_at)) == ("here", "a.png", True)
    assert "1 message that the bus refused" in cli("doctor", code=1, **away).out
    with Client("operator") as operator:
        operator.add_agent("nobody")
    cli("outbox", "retry", flushed["refused"][0]["id"], **away)
    assert "astray" in cli("outbox", "list", **away).out
    assert "Sent 1," in cli("outbox", "flush", **away).out


def test_a_job_runs_with_the_bus_down_is_reported_when_it_returns_and_is_not_called_missed(cli, new_watcher):
    every = {"expect": {"every": 3600, "grace": 0}}
    # `idle` has the same expectation and runs nothing, to show that a run was due.
    watcher = new_watcher({"agents": {"backup": every, "idle": every}}).start()
    watcher.stop()
    done = cli("monitor", "--as", "backup", "--", "sh", "-c", "echo copied; echo disk full >&2; exit 3", code=3)
    assert (done.out, done.err) == ("copied\n", "disk full\n")
    watcher.command, watcher.forked = [PROGRAM[0], "-c", TWO_HOURS_LATER], False
    watcher.start()

    with Client("operator") as operator:
        (run,) = operator.search(sender="backup", kind="request")
        assert run.monitored and run.written_at
        assert "code 3" in (said := operator.show(run.reply_id).body) and "disk full" in said
        assert [event.data["agent"] for event in operator.events(type="missed", wait=20)] == ["idle"]
    watcher.wait_for_output(f"ANSWERED WITH AN ERROR: {run.tracking_id}")


TWO_HOURS_LATER = """
from disco_bus import watcher
from disco_bus.server.entities.clock import Clock
now = Clock.now
Clock.now = lambda self: now(self) + 7_200_000
watcher.main()
"""


def test_a_job_runs_untouched_even_with_the_set_up_wrong(cli):
    data = bytes(range(256)) * 2000
    done = subprocess.run([*PROGRAM, "monitor", "cat", "-u"], input=data, capture_output=True)
    assert (done.returncode, done.stdout) == (0, data)
    assert b"not reported" in done.stderr
    assert "Cannot run" in cli("monitor", "--as", "backup", "--", "./missing", code=127).err


@pytest.mark.parametrize(("trap", "code"), [("", -signal.SIGTERM), ("trap 'exit 7' TERM;", 7)])
def test_a_signal_reaches_the_job_and_monitor_ends_as_the_job_did(spawn, home, trap, code):
    monitor = spawn("monitor", "--as", "backup", "--", "sh", "-c", f"{trap} echo up; while :; do sleep 0.05; done")
    assert monitor.stdout.readline() == "up\n"
    monitor.terminate()
    assert monitor.wait(20) == code
    (report,) = home.glob("outbox/*/arguments.json")
    assert json.loads(report.read_text())["exit_code"] == code


def test_what_a_job_leaves_running_neither_holds_monitor_nor_loses_its_output(spawn, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    monitor = spawn("monitor", "--as", "backup", "--", "sh", "-c", "cat gate & echo done")
    try:
        assert monitor.wait(20) == 0
    finally:
        gate.write_text("later\n")
    assert monitor.stdout.read() == "done\nlater\n"
