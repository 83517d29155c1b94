import subprocess
import sys

import pytest

from tests.support.pages import ROOT


def fleet(*notes, answer):
    line = [sys.executable, ROOT / "examples/fleet/run.py", *notes]
    return subprocess.run(line, input=answer, capture_output=True, text=True, timeout=100)


@pytest.mark.parametrize(("answer", "ending"), [("ship", "Shipped 1.0."), ("wait", "Held back.")])
def test_the_fleet_ships_only_what_the_human_approves(answer, ending, home):
    done = fleet(answer=f"{answer}\n")

    assert (done.returncode, done.stderr) == (0, "")
    assert "The reviewer says: 6 words, nothing unfinished." in done.stdout
    assert ending in done.stdout
    assert ("planner -> builder: ship (REPLIED)" in done.stdout) == (answer == "ship")
    assert not home.exists()


def test_the_human_is_not_asked_when_the_reviewer_objects():
    done = fleet("TODO: write these", answer="ship\n")

    assert done.returncode == 1
    assert "Unfinished: TODO: write these" in done.stderr
    assert "Ship 1.0?" not in done.stdout
