import os
import subprocess
import sys

from tests.support.pages import ROOT


def test_the_week_adds_up_and_runs_no_assistant_but_its_own_stand_in(tmp_path, home):
    (decoy := tmp_path / "claude").write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    decoy.chmod(0o700)
    env = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}

    line = [sys.executable, ROOT / "examples/week/run.py"]
    done = subprocess.run(line, env=env, capture_output=True, text=True, timeout=100)

    assert (done.returncode, done.stderr) == (0, "")
    story = [
        "stand_in.py plays one",
        "test.log says: FAIL: 2 + 3 gave -1",
        "coder waits for the operator to allow or deny a call",
        "The goal is reached, after 1 round.",
        "test.log says: ok",
        "FAULT  missed:backup",
        "Nothing needs you.",
        "11 requests: 10 done, 1 error",
        "Missed runs: 1",
        "Spend: $0.42, 9,600 tokens",
        "$4.58",
    ]
    places = [done.stdout.index(each) for each in story]
    assert places == sorted(places)
    assert not home.exists() and not (tmp_path / "ran").exists()
