"""Reading the project's Markdown pages, and running their examples."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
_FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_END_JOBS = "trap 'for job in $(jobs -pr); do kill $job; done; wait' EXIT\n"


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return [code for found, code in _FENCE.findall(page(name)) if found == language]


def quoted(text):
    """Whatever stands in backticks."""
    return re.findall(r"`([^`\n]+)`", text)


def rows(name, first_heading):
    """The cells of each row of the tables whose first column has this heading."""
    tables = re.findall(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for table in tables for line in table.splitlines()]


def copy_from_checkout(folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder / name)
    return folder


def run(*command, env=None, cwd=None, code=0):
    """What a command printed, once it has exited with `code`."""
    done = subprocess.run(
        command,
        env=os.environ | (env or {}),
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == code, done.stdout
    return done.stdout


def follow(name):
    """Run a page's examples, which must show some output."""
    assert blocks(name, "text"), f"{name} shows no output to check"
    run_examples(page(name))


def run_examples(text):
    """Run the `sh` and `python` blocks in one shell, and check each `text` block against what the one before printed.

    Blocks that call install.sh are left to test_install.py. What a block leaves in the background is ended afterwards.
    """
    steps = []
    for language, code in _FENCE.findall(text):
        if language == "sh" and "install.sh" not in code:
            steps.append((code, []))
        elif language == "python":
            steps.append((f"python -c {shlex.quote(code)}\n", []))
        elif language == "text":
            steps[-1][1].extend(code.splitlines())
    assert steps, f"There is nothing to run in:\n{text}"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = _END_JOBS + "echo '<next>'\n".join(code for code, _ in steps)
    outputs = run("bash", "-euc", script, env={"PATH": path, "no_proxy": "127.0.0.1"}).split("<next>")
    for (code, shown), output in zip(steps, outputs, strict=True):
        for line in shown:
            assert line in output, f"{code}\nprinted:\n{output}"
