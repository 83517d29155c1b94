"""install.sh, in a copy of the checkout. Its venv borrows these libraries, and its pip only logs its arguments."""

import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import psutil
import pytest

from tests.support.pages import ROOT, blocks, copy_from_checkout, page, run

INSTALLER = "docs/reference/installer.md"

PIP = "import sys; print(*sys.argv[1:], file=open('pip.log', 'a'))"


@pytest.fixture
def clone(tmp_path, example_config):
    files = "install.sh", "pyproject.toml", "constraints.txt", "agent-cards"
    clone = copy_from_checkout(tmp_path / "Ada's bus", *files)
    (clone / "disco_bus").symlink_to(ROOT / "disco_bus")
    (clone / "config.example.json").write_text(json.dumps(example_config))
    run(sys.executable, "-m", "venv", "--without-pip", clone / ".venv")
    (site,) = clone.glob(".venv/lib/*/site-packages")
    (site / "borrowed.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")
    (site / "pip.py").write_text(f"if __name__ == '__main__': {PIP}")
    program = clone / ".venv/bin/disco-bus"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m disco_bus "$@"\n')
    program.chmod(0o755)
    return clone


@pytest.fixture
def start(clone, new_watcher):
    """Runs `--start` from another folder, and gives the running watcher."""
    # The harness adds `--config FILE`, which this shell drops.
    command = ["sh", "-c", 'exec "$0" --start', str(clone / "install.sh")]
    return lambda: new_watcher(command=command).start()


def installs(clone):
    return [line for line in (clone / "pip.log").read_text().splitlines() if "--editable" in line]


def try_printed(output):
    """Run each indented command as another terminal would: with none of this one's variables."""
    bare = "env", "-i", f"HOME={os.environ['HOME']}", f"PATH={os.defpath}"
    return [run(*bare, "sh", "-c", command, cwd="/") for command in re.findall(r"^  (\S.*)", output, re.MULTILINE)]


def test_start_prints_a_ping_that_works_as_printed(start):
    watcher = start()

    _, read = try_printed(watcher.output())

    assert "Are you there?" in read
    watcher.wait_for_output("agent-b picked up message from agent-a")
    assert watcher.stop() == 0


@pytest.mark.parametrize("place", ["clone", "home"])
def test_start_prefers_the_users_own_config(start, request, place):
    folder = request.getfixturevalue(place)
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text('{"port": 0}')

    watcher = start()

    assert f"Config: {folder / 'config.json'}" in watcher.output()
    assert "hello" in try_printed(watcher.output())[-1]


def test_it_installs_again_only_when_something_changed(clone):
    for _ in range(2):
        run(clone / "install.sh")
    assert len(installs(clone)) == 1

    (clone / "constraints.txt").write_text("click==8.2.0\n")
    run(clone / "install.sh")
    assert len(installs(clone)) == 2
    assert all("-c constraints.txt" in line for line in installs(clone))


def test_test_installs_every_extra_and_hands_over_to_pytest(clone):
    declared = tomllib.loads(page("pyproject.toml"))["project"]["optional-dependencies"]
    extras = [*(name for name in declared if name != "peers"), "later"]
    project = re.sub(r"(?=^\[project\.scripts\])", "later = []\n", page("pyproject.toml"), flags=re.MULTILINE)
    (clone / "pyproject.toml").write_text(project)
    (clone / "pytest.py").write_text("import sys; print(sys.argv[1:]); sys.exit(7)")

    output = run(clone / "install.sh", "--test", "-k", "two words", code=7)

    assert output.endswith("['-n', '4', '-ra', '-k', 'two words']\n")
    assert installs(clone)[0].endswith(f".[{','.join(extras)}]")


def test_link_can_be_repeated_and_never_replaces_a_file(clone, tmp_path):
    link = tmp_path / ".local/bin/disco-bus"
    for _ in range(2):
        assert "not on your PATH" in run(clone / "install.sh", "--link")
    assert link.readlink() == clone / ".venv/bin/disco-bus"

    link.unlink()
    link.write_text("mine")
    assert "is not a link" in run(clone / "install.sh", "--link", code=1)
    assert link.read_text() == "mine"


def test_it_says_what_is_wrong_before_making_anything(tmp_path):
    script = copy_from_checkout(tmp_path / "bare", "install.sh", "constraints.txt") / "install.sh"

    assert "Unknown option '--strat'" in run(script, "--strat", code=2)
    assert "Python 3.11 or later" in run(script, env={"PYTHON": "false"}, code=1)
    assert not (script.parent / ".venv").exists()


def test_the_pages_use_only_options_that_it_has():
    usage = run(ROOT / "install.sh", "--help")
    commands = "".join(blocks("README.md", "sh") + blocks("docs/quickstart.md", "sh") + blocks(INSTALLER, "sh"))
    used = {
        option for options in re.findall(r"install\.sh ([^#\n]*)", commands) for option in re.findall(r"-\S+", options)
    }

    assert {"--start", "--test"} <= used <= set(usage.split())


def unattended(script, manifest, *options, **env):
    """The one result on stdout, which must agree with the exit code."""
    (file := Path.cwd() / 'my "manifest".json').write_text(manifest)
    command = [script, *options, "--manifest", file.name]
    done = subprocess.run(command, capture_output=True, env=os.environ | env, timeout=100)
    result = json.loads(done.stdout)
    assert result["ok"] == (done.returncode == 0), done.stderr
    return result


def test_the_manuals_manifest_leaves_a_watcher_and_a_second_run_changes_nothing(clone, home, monkeypatch):
    monkeypatch.chdir(clone)
    manifest = blocks(INSTALLER, "json")[0].replace("7342", "0")

    def state():
        files = [home / "config.json", clone / "pip.log", *home.glob("tokens/*")]
        return {file.name: (file.read_text(), file.stat().st_mtime_ns) for file in files}

    first = unattended(clone / "install.sh", manifest)
    watcher = psutil.Process(first["watcher"]["pid"] or -1)
    try:
        before = state()
        assert unattended(clone / "install.sh", manifest) == first | {"changed": False, "changed_keys": []}
        assert state() == before
        assert before["planner"][0].strip() not in json.dumps(first)
        assert os.getsid(watcher.pid) == watcher.pid
        assert first["watcher"]["url"] in Path(first["watcher"]["log"]).read_text()
        assert "bus-1-" in run(clone / ".venv/bin/disco-bus", "ping", "reviewer", "first", "Hi", "--as", "planner")
    finally:
        watcher.kill()


@pytest.mark.parametrize(
    ("manifest", "options", "env", "cause"),
    [
        ('{\n"start": yes}', [], {}, 'my "manifest".json, line 2'),
        ('{"strat": true}', [], {}, "Unknown key 'strat'"),
        ('{"extras": ["redis"]}', [], {}, "extras: must be"),
        ("{}", ["--strat"], {}, "Unknown option"),
        ("{}", [], {"PYTHON": "false"}, "Python 3.11 or later"),
    ],
)
def test_an_early_failure_is_one_json_result_and_makes_nothing(tmp_path, monkeypatch, manifest, options, env, cause):
    bare = copy_from_checkout(tmp_path / "bare", "install.sh", "constraints.txt", "pyproject.toml")
    (bare / "disco_bus").symlink_to(ROOT / "disco_bus")
    monkeypatch.chdir(bare)

    assert cause in unattended(bare / "install.sh", manifest, *options, **{"PYTHON": sys.executable} | env)["error"]
    assert not (bare / ".venv").exists()


@pytest.mark.parametrize(("extras", "target"), [('["nats", "mcp"]', " .[mcp,nats]"), ("[]", " .")])
def test_a_manifest_chooses_extras_and_a_bad_setting_makes_no_home(clone, home, monkeypatch, extras, target):
    monkeypatch.chdir(clone)

    result = unattended(clone / "install.sh", f'{{"extras": {extras}, "config": {{"prot": 0}}}}')

    assert "'config.prot'" in result["error"]
    assert installs(clone)[0].endswith(target)
    assert not home.exists()
