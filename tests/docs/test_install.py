"""install.sh, in a copy of the checkout. Its venv borrows these libraries, and its pip only logs its arguments."""

import json
import os
import re
import shlex
import sys
import sysconfig
import tomllib

import pytest

from tests.support.pages import ROOT, blocks, copy_from_checkout, page, run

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
    extras = [*tomllib.loads(page("pyproject.toml"))["project"]["optional-dependencies"], "later"]
    project = re.sub(r"(?=^\[project\.scripts\])", "later = []\n", page("pyproject.toml"), flags=re.MULTILINE)
    (clone / "pyproject.toml").write_text(project)
    (clone / "pytest.py").write_text("import sys; print(sys.argv[1:]); sys.exit(7)")

    output = run(clone / "install.sh", "--test", "-k", "two words", code=7)

    assert output.endswith("['-n', '2', '-ra', '-k', 'two words']\n")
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
    commands = "".join(blocks("README.md", "sh") + blocks("docs/quickstart.md", "sh"))
    used = {option for options in re.findall(r"install\.sh ([^#\n]*)", commands) for option in options.split()}

    assert {"--start", "--test"} <= used <= set(usage.split())
