"""The three workers on trial, and the journal in which they write what they start and finish.

A subject, such as `slow-note-7`, is unique and says what to do: `quick`, `slow`, `fail` or `hang`. Work that finishes
answers with its subject, and work that fails complains with it.
"""

import asyncio
import os
import shlex
import sys
from collections import Counter
from pathlib import Path

from tests.support import assistants

WORKERS = SCRIPT, FUNCTION, ASSISTANT = "script", "function", "assistant"
LEASE_SECONDS = 1
SLOW_SECONDS = 0.3
# A program's limit outlasts a freeze, which could otherwise use it up between the fork and the first record.
_PROGRAM_SECONDS, _FUNCTION_SECONDS = 5, 1

# The shortages are the listener's, so its children first lift the limits that they inherit.
_WORK = """#!/bin/sh
ulimit -S -n "$(ulimit -H -n)"
ulimit -S -f "$(ulimit -H -f)"
mail=$(cat)
subject=$(printf '%s\\n' "$mail" | sed -n {find_subject})
echo "started {name} $subject" > {journal}
case $subject in
    slow-*) sleep {slow} ;;
    hang-*) sleep 600 ;;
    fail-*) echo "$subject" >&2; exit 1 ;;
esac
echo "finished {name} $subject" > {journal}
{answer}
"""


def command(worker, journal, folder):
    """Writes what one listener needs into its own `folder`, whose name it signs with, and returns its command."""
    name = folder.name
    if worker == FUNCTION:
        arguments = Path(__file__).with_name("function.py"), worker, name, journal.path
        return [sys.executable, "-P", *map(str, [*arguments, LEASE_SECONDS, _FUNCTION_SECONDS, SLOW_SECONDS])]
    program = folder / "work"
    if worker == SCRIPT:
        find_subject, answer = r's/.*"subject": *"\([^"]*\)".*/\1/p', 'echo "$subject"'
        flags = ["--on-message", shlex.quote(str(program))]
    else:
        stand_in = shlex.quote(str(assistants.install(folder / "bin") / "claude"))
        find_subject, answer = "s/^Subject: //p", f'printf "%s\\n" "$mail" | {stand_in} "$@"'
        (repo := folder.with_name("repo")).mkdir(exist_ok=True)
        flags = ["--claude", "--executable", program, "--repo", repo]
    quoted = {"find_subject": shlex.quote(find_subject), "journal": shlex.quote(str(journal.path))}
    program.write_text(_WORK.format(name=name, slow=SLOW_SECONDS, answer=answer, **quoted))
    program.chmod(0o755)
    flags += ["--as", worker, "--lease", LEASE_SECONDS, "--timeout", _PROGRAM_SECONDS, "--concurrency", 2]
    return [sys.executable, "-P", "-m", "disco_bus", "listen", *map(str, flags)]


class Journal:
    """A named pipe. Each line is one short write, so lines never mix."""

    def __init__(self, path):
        self.path = path
        self.started, self.finished = Counter(), Counter()
        self.starts = []  # (listener, subject), in order.
        os.mkfifo(path)
        self._pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        asyncio.get_running_loop().add_reader(self._pipe, self.catch_up)

    def catch_up(self):
        try:
            lines = os.read(self._pipe, 2**20).decode().splitlines()
        except BlockingIOError:
            return
        for line in lines:
            step, name, subject = line.split(" ", 2)
            getattr(self, step)[subject] += 1
            if step == "started":
                self.starts.append((name, subject))

    def close(self):
        asyncio.get_running_loop().remove_reader(self._pipe)
        os.close(self._pipe)
