"""A small team's week on a throwaway bus, as its operator would see it. A stand-in program plays the assistant."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from disco_bus import Client

HERE = Path(__file__).resolve().parent
BUS = (sys.executable, "-m", "disco_bus")
PATIENCE = 60
TEST = 'sum=$(sh add.sh 2 3); test "$sum" = 5 && echo "ok: 2 + 3" || { echo "FAIL: 2 + 3 gave $sum"; exit 1; }\n'
SCRIPTS = {
    "planner": shlex.join([sys.executable, str(HERE / "planner.py")]),
    "tester": 'sh test.sh > "$DISCO_BUS_OUT/test.log"',
    "linter": "sh -n add.sh",
    "summariser": 'printf "test.log says: "; cat "$DISCO_BUS_IN"/inputs/*/test.log',
}


def tell(text: str) -> None:
    print(f"\n== {text}", flush=True)


def quietly(*argv: str, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, env=env, timeout=PATIENCE)
    if done.returncode:
        sys.exit(f"{shlex.join(argv)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def typed(line: str) -> None:
    print(f"\n$ disco-bus {line}", flush=True)
    print(quietly(*BUS, *shlex.split(line)).rstrip(), flush=True)


def git(*words: str) -> None:
    quietly("git", "-c", "user.name=Example", "-c", "user.email=example@example.invalid", *words)


@contextmanager
def running(*words: str, env: dict[str, str] | None = None) -> Iterator[None]:
    nothing = subprocess.DEVNULL
    with subprocess.Popen([*BUS, *words], stdin=nothing, stdout=nothing, stderr=nothing, env=env) as process:
        try:
            yield
        finally:
            process.terminate()


def start_the_team(stack: ExitStack, folder: Path) -> Client:
    """Nothing of yours is read: neither a config, a home or a token, nor an assistant's settings."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG", "LC_ALL", "PYTHONPATH") if name in os.environ}
    os.environ.clear()
    os.environ.update(kept, HOME=str(folder), DISCO_BUS_HOME=str(folder / "home"))
    (repo := folder / "shop").mkdir()
    os.chdir(repo)
    Path("add.sh").write_text("echo $(($1 - $2))\n")
    Path("test.sh").write_text(TEST)
    for words in (["init"], ["add", "."], ["commit", "-m", "Add"]):
        git(*words)

    (config := folder / "config.json").write_text(json.dumps({"port": 0, "agents": {name: {} for name in SCRIPTS}}))
    stack.enter_context(running("watch", "--config", str(config)))
    operator = stack.enter_context(Client("operator", retry_for=PATIENCE))
    operator.me()  # Waits for the watcher.
    for name, script in SCRIPTS.items():
        stack.enter_context(running("listen", "--as", name, "--on-message", script))

    # The coder joins from a home of its own, as it would on another machine, where it has no token but its own.
    quietly(*BUS, "agent", "add", "coder", "--budget-usd", "5", "--budget-per", "1w")
    *_, url, code = shlex.split(quietly(*BUS, "agent", "invite", "coder"))
    joined = {**os.environ, "DISCO_BUS_HOME": str(folder / "coders-home")}
    quietly(*BUS, "join", url, code, env=joined)
    stand_in = folder / "stand-in"
    stand_in.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, str(HERE / 'stand_in.py')])}\n")
    stand_in.chmod(0o700)
    assistant = ("--claude", "--executable", str(stand_in), "--approve")
    goals = ("--repo", str(repo), "--check", "sh test.sh", "--guard", "sh -n add.sh")
    stack.enter_context(running("listen", "--as", "coder", *assistant, *goals, env=joined))
    return operator


def run_the_checks(operator: Client) -> None:
    typed("schedule run checks")
    (schedule,) = operator.schedules()
    assert schedule.last
    summary = operator.wait(schedule.last.id, timeout=PATIENCE).result().body
    typed(f"wait {summary} --as planner")


def monday(operator: Client) -> int:
    tell("Monday. A schedule starts tests and lint side by side, and the failing log goes as a file to a summary.")
    typed("schedule add checks planner 'Run the checks' --every 1d --as operator")
    run_the_checks(operator)
    typed("status")
    (failure,) = operator.status().stuck
    return failure.id


def tuesday(operator: Client) -> str:
    tell("Tuesday. The coder gets a goal, within $5 a week, and asks before it runs a command.")
    goal = operator.ping("coder", "Make the tests pass", {"goal": "Make the tests pass"})
    (question,) = operator.ping_read(wait=PATIENCE, kinds=["request"])
    typed(f"why {goal.id}")
    typed(f"show {question.id}")
    typed(f"reply {question.id} Allow --as operator")
    answer = operator.wait(goal, timeout=PATIENCE).result().body
    print(f"\nThe coder answers:\n{answer['summary']}", flush=True)
    return str(answer["branch"])


def wednesday(operator: Client, branch: str, failure: int) -> None:
    tell(f"Wednesday. You merge {branch}, and the checks pass.")
    git("merge", branch)
    run_the_checks(operator)
    typed(f"dismiss {failure}")


def thursday(operator: Client) -> None:
    tell("Thursday. The nightly backup does not run, and then it returns. Here a night lasts three seconds.")
    quietly(*BUS, "agent", "add", "backup", "--expect-every", "3s", "--grace", "1s")
    give_up = time.monotonic() + PATIENCE
    while not operator.status().faults and time.monotonic() < give_up:
        time.sleep(0.2)
    typed("status")
    typed("monitor --as backup -- echo 'Copied 214 files'")
    quietly(*BUS, "agent", "set", "backup", "--expect-every", "1d")  # Or the next short night would be missed too.


def friday() -> None:
    tell("Friday. The morning report adds up the week.")
    typed("report --since 1w")
    typed("agent list")


def main() -> None:
    print("A week on a throwaway bus. No assistant is run: stand_in.py plays one, and its cost is made up.")
    with ExitStack() as stack:
        operator = start_the_team(stack, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        failure = monday(operator)
        wednesday(operator, tuesday(operator), failure)
        thursday(operator)
        friday()


if __name__ == "__main__":
    main()
