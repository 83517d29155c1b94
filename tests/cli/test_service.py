import json
import os
import plistlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from disco_bus import Client
from disco_bus.cli import main
from disco_bus.model.home import Home
from disco_bus.model.workers import GRACE_SECONDS
from disco_bus.worker.assistants.program import NETWORK
from tests.support import assistants

AWKWARD = "printf '%s' \"100% $USER ${X}\" \\\n; é"


def install(*words, code=0):
    result = CliRunner().invoke(main, ["service", "install", *words], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture
def bob():
    Home().create()
    Home().save_tokens({"bob": "hunter2"})


@pytest.fixture(autouse=True)
def stand_in_assistants(tmp_path, monkeypatch):
    """They come first on PATH, so a real one is never found."""
    monkeypatch.setenv("PATH", str(assistants.install(tmp_path / "bin")), prepend=os.pathsep)
    Path("api").mkdir()


def service_for(runner, flags, keys):
    if runner == "listen":
        return ["listen", "--as", "bob", *flags]
    Path("config.json").write_text(json.dumps({"agents": {"bob": keys}}))
    return ["watch", "--config", "config.json"]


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


# As reported of launchd: a job stays loaded for a while after `bootout`, and `bootstrap` refuses one that is.
LAUNCHCTL = """
sleep() { [ "$job" != stopping ] || job=absent; }
launchctl() {
    case $1:$job in
        bootout:old) [ "$2" = "gui/$(id -u)/disco-bus" ] && job=stopping ;;
        print:old | print:stopping) ;;
        bootstrap:absent) echo "loaded $3" ;;
        *) return 5 ;;
    esac
}
"""


@pytest.mark.parametrize("job", ["absent", "old"])
def test_the_launchd_commands_load_the_new_file_whether_or_not_an_old_job_runs(tmp_path, job):
    commands = install("--manager", "launchd").partition("from now on:")[2]
    done = subprocess.run(f"job={job}{LAUNCHCTL}{commands}", shell=True, capture_output=True, text=True)
    assert done.stdout == f"loaded {tmp_path}/Library/LaunchAgents/disco-bus.plist\n"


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
        (["listen", "--as", "bob", "--claude"], 1, "could read the bus's tokens"),
        (["listen", "--as", "bob", "--codex", "--repo", "api", "--instructions", "role.md"], 1, "role.md"),
        (["watch", "--config", "missing.json"], 1, "missing.json"),
        (["wtach"], 2, "wtach"),
    ],
)
def test_a_service_that_could_not_start_is_not_written(bob, tmp_path, words, code, said):
    assert said in install("--manager", "systemd", *words, code=code)
    assert not (tmp_path / ".config").exists()


@pytest.mark.parametrize("runner", ["listen", "watch"])
@pytest.mark.parametrize(
    ("kind", "login", "folder"),
    [("claude", "ANTHROPIC_API_KEY", "CLAUDE_CONFIG_DIR"), ("codex", "OPENAI_API_KEY", "CODEX_HOME")],
)
def test_variables_that_a_worker_needs_are_named_and_not_copied(bob, runner, kind, login, folder, monkeypatch):
    for name in NETWORK:
        monkeypatch.delenv(name, raising=False)
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "HTTPS_PROXY", "NPM_TOKEN", "GITHUB_TOKEN"):
        monkeypatch.setenv(name, "hunter2")
    monkeypatch.setenv(folder, "settings")
    keys = {"method": kind, "repos": {"api": "api"}, "pass_env": ["NPM_TOKEN"]}
    words = service_for(runner, [f"--{kind}", "--repo", "api", "--pass-env", "NPM_TOKEN"], keys)
    said = install("--print", "--manager", "systemd", *words)
    assert f"left out of the service: {', '.join(sorted([login, 'HTTPS_PROXY', 'NPM_TOKEN']))}. " in said
    assert f"{folder}={Path('settings').absolute()}" in said
    assert "hunter2" not in said


@pytest.mark.parametrize("runner", ["listen", "watch"])
@pytest.mark.parametrize("grace", [None, 600])
def test_a_service_manager_waits_out_the_grace_period_before_it_kills(bob, runner, grace):
    flags = ["--on-message", "cat", *(["--stop-grace", str(grace)] if grace else [])]
    words = service_for(runner, flags, {"method": "command", "command": "cat", "stop_grace_seconds": grace})
    unit, agent = (install("--print", "--manager", manager, *words) for manager in ("systemd", "launchd"))
    assert int(re.search(r"^TimeoutStopSec=(\d+)$", unit, re.MULTILINE)[1]) > (grace or GRACE_SECONDS)
    assert plistlib.loads(agent.encode())["ExitTimeOut"] > (grace or GRACE_SECONDS)


def test_a_watchers_proxy_is_named_as_left_out_and_not_copied(cli):
    done = cli("service", "install", "watch", "--print", HTTPS_PROXY="http://me:hunter2@proxy.invalid")

    assert "left out of the service: HTTPS_PROXY." in done.err
    assert "hunter2" not in done.out + done.err
