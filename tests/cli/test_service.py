import os
import plistlib
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from disco_bus import Client
from disco_bus.cli import main
from disco_bus.model.home import Home

AWKWARD = "printf '%s' \"100% $USER ${X}\" \\\n; é"


def install(*words, code=0):
    result = CliRunner().invoke(main, ["service", "install", *words], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture
def bob():
    Home().create()
    Home().save_tokens({"bob": "hunter2"})


def test_a_unit_quotes_its_arguments_and_holds_no_secret(bob, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCO_BUS_TOKEN", "hunter2")
    unit = install("--manager", "systemd", "listen", "--as", "bob", "--on-message", AWKWARD, "--print")
    assert r'''"printf '%%s' \x22100%% $$USER $${X}\x22 \x5c\x0a; é"''' in unit
    assert "StartLimitBurst=10" in unit
    assert "hunter2" not in unit
    assert not (tmp_path / ".config").exists()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(bob, tmp_path, monkeypatch):
    (folder := tmp_path / '50% "odd" $x\\').mkdir()
    (folder / "config.json").write_text("{}")
    monkeypatch.chdir(folder)
    assert "systemctl --user enable disco-bus.service" in install("--config", "config.json")
    install("listen", "--as", "bob", "--on-message", AWKWARD)
    units = sorted((tmp_path / ".config/systemd/user").iterdir())
    assert f'"--config" "{tmp_path}/50%%' in units[1].read_text()
    checked = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert checked.returncode == 0
    assert "disco-bus" not in checked.stderr


def test_a_launchd_agents_command_runs_with_its_environment_alone(watcher, tmp_path):
    install("--manager", "launchd", "listen", "--as", "bob", "--on-message", "echo '100% $x'")
    agent = plistlib.loads((tmp_path / "Library/LaunchAgents/disco-bus-listen-bob.plist").read_bytes())
    place = {"env": agent["EnvironmentVariables"], "cwd": agent["WorkingDirectory"]}
    with subprocess.Popen(agent["ProgramArguments"], **place) as listener, Client("alice") as alice:
        try:
            assert alice.ask("bob", "s", timeout=40).body.strip() == "100% $x"
        finally:
            listener.terminate()


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["listen", "--as", "bob"], 2, "exactly one of"),
        (["listen", "--on-message", "cat"], 2, "--as NAME"),
        (["listen", "--as", "eve", "--on-message", "cat"], 1, "agent add eve"),
        (["listen", "--as", "bob", "--on-message", os.fsdecode(b"\xff")], 1, "not UTF-8"),
        (["watch", "--config", "missing.json"], 1, "missing.json"),
        (["wtach"], 2, "wtach"),
    ],
)
def test_a_service_that_could_not_start_is_not_written(bob, tmp_path, words, code, said):
    assert said in install("--manager", "systemd", *words, code=code)
    assert not (tmp_path / ".config").exists()
