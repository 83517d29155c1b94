"""Stands in for `claude` and `codex`: the documented flags and output, and no others.

It answers with the subject of every request in its conversation. A subject that is a key of TROUBLE fails that way,
and `hold` waits until $HOME/release exists. Each run is logged in $HOME/runs.
"""

import argparse
import json
import os
import re
import sys
import time
import uuid
from pathlib import Path

TROUBLE = {
    "login": "Not logged in · Please run /login",
    "limit": "You've hit your session limit · resets 3:50pm (Asia/Tokyo)",
    "limit for 3 hours": f"Claude AI usage limit reached|{int(time.time()) + 3 * 3600}",
    "overload": "API Error: 529 Overloaded",
}


def parser(switches="", valued=""):
    made = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    for flag in switches.split():
        made.add_argument(flag, action="store_true")
    for flag in valued.split():
        made.add_argument(flag)
    return made


def say(**event):
    print(json.dumps(event, ensure_ascii=False), flush=True)


def converse(flags, resumed, keep):
    """The session and its subjects so far, or None for them if it is lost. Sessions belong to a folder."""
    home, prompt = Path.home(), sys.stdin.read()
    subject = re.search(r"^Subject: (.*)", prompt, re.MULTILINE)[1]
    run = {"flags": flags, "argv": sys.argv[1:], "prompt": prompt, "cwd": str(Path.cwd()), "pid": os.getpid()}
    with (home / "runs").open("a") as log:
        print(json.dumps(run | {"env": dict(os.environ)}), file=log)
    session = resumed or str(uuid.uuid4())
    file = home / "sessions" / Path.cwd().name / session
    if resumed and not file.exists():
        return session, None
    subjects = [*(json.loads(file.read_text()) if resumed else []), subject]
    if keep:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(subjects))
    give_up = time.monotonic() + 60
    while subject == "hold" and not (home / "release").exists() and time.monotonic() < give_up:
        time.sleep(0.02)
    if subject == "crash":
        sys.exit("Segmentation fault")
    if subject == "babble":
        print("Welcome!")
        sys.exit(0)
    return session, subjects


def claude():
    line = parser(
        "-p --restricted --strict-mcp-config --disable-slash-commands --no-session-persistence",
        "--resume --tools --allowedTools --disallowedTools --mcp-config",
    )
    line.add_argument("--output-format", choices=["json"], required=True)
    line.add_argument("--permission-mode", choices=["dontAsk"])
    line.add_argument("--max-turns", type=int)
    line.add_argument("--max-budget-usd", type=float)
    flags = line.parse_args()
    session, subjects = converse(vars(flags), flags.resume, not flags.no_session_persistence)
    if subjects is None:
        sys.exit(f"No conversation found with session ID: {session}")
    common = {"type": "result", "session_id": session, "num_turns": 1, "total_cost_usd": 0.01}
    if subjects[-1].startswith("error_"):
        say(**common, subtype=subjects[-1], is_error=True, errors=["Stopped early"])
        sys.exit(1)
    trouble = TROUBLE.get(subjects[-1])
    say(**common, subtype="success", is_error=bool(trouble), result=trouble or " + ".join(subjects))


def codex():
    words = sys.argv[1:]
    if words.pop(0) != "exec" or words.pop() != "-":
        sys.exit("error: expected `exec`, and a prompt on stdin")
    cut = words.index("resume") if "resume" in words else len(words)
    shared = "--json --skip-git-repo-check --ignore-user-config --ephemeral"
    line = parser(shared, "-o -C")
    line.add_argument("-s", choices=["read-only", "workspace-write"])
    flags = line.parse_args(words[:cut], argparse.Namespace(resume=None))
    if words[cut:]:
        parser(shared, "resume -o").parse_args(words[cut + 1 :], flags)
    os.chdir(flags.C)
    session, subjects = converse(vars(flags), flags.resume, not flags.ephemeral)
    if subjects is None:
        sys.exit(f"Error: no rollout found for thread id {session}")
    say(type="thread.started", thread_id=session)
    say(type="error", message="Reconnecting... 1/5")
    if trouble := TROUBLE.get(subjects[-1]):
        say(type="turn.failed", error={"message": trouble})
        sys.exit(1)
    say(type="item.completed", item={"type": "agent_message", "text": " + ".join(subjects)})
    Path(flags.o).write_text(" + ".join(subjects))
    say(type="turn.completed", usage={"input_tokens": 1, "output_tokens": 1})


def install(folder):
    """Put both executables in a folder, to be the whole of PATH."""
    folder.mkdir()
    for name in ("claude", "codex"):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{Path(__file__).read_text()}\n{name}()\n")
        (folder / name).chmod(0o755)
    return folder
