import subprocess
import sys

from tests.support.pages import ROOT


def test_the_alarm_comes_first_and_the_roll_call_finds_the_flat_sensor():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/sensors/run.py"], capture_output=True, text=True, timeout=100
    )

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "alarm.attic: too hot, 61 C",
        "sensor.attic.temperature: reading, 61 C",
        "sensor.cellar.temperature: reading, 12 C",
        "sensor.kitchen.temperature: reading, 21 C",
        "attic: battery ok",
        "kitchen: battery ok",
        "missing: cellar",
    ]
