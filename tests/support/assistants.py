"""Stands in for `claude` and `codex`: the documented flags and output, and no others.

It answers with the subject of every request in its conversation. A subject that is a key of TROUBLE fails that way,
and `hold` waits until $HOME/release exists. Each run is logged in $HOME/runs. Other subjects:

- `fill` spoils its conversation for every later turn, and `fail STATUS WORDS` fails as the provider said;
- `linger` answers and never exits, `array` prints as verbose mode does, and `flood` prints a great deal on the way;
- `tools` uses some, and `blocked` is denied one.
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


def flood():
    """More than any event may hold."""
    return 'A private file: \\ "{" ' * 900_000


def parser(switches="", valued=""):
    made = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    for flag in switches.split():
        made.add_argument(flag, action="store_true")
    for flag in valued.split():
        made.add_argument(flag)
    return made


def say(**event):
    print(json.dumps(event, ensure_ascii=False), flush=True)


def wait_for_release():
    give_up = time.monotonic() + 60
    while not (Path.home() / "release").exists() and time.monotonic() < give_up:
        time.sleep(0.02)


def trouble_in(subjects, when_full):
    """The provider's status and words."""
    if "fill" in subjects[:-1]:
        return None, when_full
    if failing := re.fullmatch(r"fail (\d+) (.*)", subjects[-1]):
        return int(failing[1]) or None, failing[2]
    return None, TROUBLE.get(subjects[-1])


def converse(flags, resumed, keep):
    """The session and its subjects so far, or None for them if it is lost. Sessions belong to a folder."""
    home, prompt = Path.home(), sys.stdin.read()
    if Path(sys.argv[0]).name == "codex" and len(prompt) > 2**20:
        sys.exit("Error: input_too_large")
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
    if subject == "hold":
        wait_for_release()
    if subject == "flood":
        os.write(1, b"\xff\xfe stray\n" + b'{"type": "cut short", "text": "A private\n')
        os.write(2, b"\xff" * 50_000)
    if subject == "crash":
        say(type="user", message={"content": "A private file"})
        sys.exit("Segmentation fault")
    if subject == "babble":
        print("Welcome!")
        sys.exit(0)
    return session, subjects


def claude():
    line = parser(
        "-p --verbose --restricted --strict-mcp-config --disable-slash-commands --no-session-persistence",
        "--resume --tools --allowedTools --disallowedTools --mcp-config --model --settings",
    )
    line.add_argument("--output-format", choices=["stream-json"], required=True)
    line.add_argument("--permission-mode", choices=["dontAsk"])
    line.add_argument("--max-turns", type=int)
    line.add_argument("--max-budget-usd", type=float)
    flags = line.parse_args()
    if not flags.verbose:
        sys.exit("Error: --output-format=stream-json requires --verbose")
    flags.settings = json.loads(Path(flags.settings).read_text())
    session, subjects = converse(vars(flags), flags.resume, not flags.no_session_persistence)
    if subjects is None:
        sys.exit(f"No conversation found with session ID: {session}")
    subject, (status, trouble) = subjects[-1], trouble_in(subjects, "Prompt is too long")
    events = [{"type": "system", "subtype": "init", "session_id": session}]
    result = {"type": "result", "session_id": session, "num_turns": 1, "total_cost_usd": 0.01}
    result |= {"subtype": "success", "is_error": bool(trouble), "api_error_status": status}
    if subject.startswith("error_"):
        result |= {"subtype": subject, "is_error": True, "errors": ["Stopped early"]}
    else:
        result["result"] = trouble or " + ".join(subjects)
    if "for 2 hours" in subject:
        limit = {"status": "rejected", "resetsAt": int(time.time()) + 7200}
        events.append({"type": "rate_limit_event", "rate_limit_info": limit})
    if subject in ("array", "flood"):
        events.append({"type": "user", "tool_use_result": flood()})
    if subject == "blocked":
        result["permission_denials"] = [
            {"tool_name": "Read", "tool_input": {"file_path": ".env"}},
            {"tool_name": "Write", "tool_input": {"content": flood()}},
        ]
    if subject == "tools":
        for tool in ["Read", "Glob"] * 100 + ["Grep"]:
            say(type="assistant", message={"content": [{"type": "tool_use", "name": tool, "input": {"path": "a"}}]})
        wait_for_release()
    if subject == "array":
        print(json.dumps([*events, result]), end="")
    else:
        for event in (*events, result):
            say(**event)
    if subject == "linger":
        wait_for_release()
    sys.exit(result["is_error"])


def codex():
    words = sys.argv[1:]
    if words.pop(0) != "exec" or words.pop() != "-":
        sys.exit("error: expected `exec`, and a prompt on stdin")
    cut = words.index("resume") if "resume" in words else len(words)
    shared = "--json --skip-git-repo-check --ignore-user-config --ignore-rules --ephemeral"
    line = parser(shared, "-o -C --model")
    line.add_argument("-c", action="append")
    line.add_argument("-s", choices=["read-only", "workspace-write"])
    flags = line.parse_args(words[:cut], argparse.Namespace(resume=None))
    if words[cut:]:
        resuming = parser(shared, "resume -o --model")
        resuming.add_argument("-c", action="append")
        resuming.parse_args(words[cut + 1 :], flags)
    codex_home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    flags.rules = "" if flags.ignore_rules else "".join(file.read_text() for file in codex_home.glob("rules/*.rules"))
    flags.logged_in = (codex_home / "auth.json").exists()
    os.chdir(flags.C)
    session, subjects = converse(vars(flags), flags.resume, not flags.ephemeral)
    if subjects is None:
        sys.exit(f"Error: no rollout found for thread id {session}")
    say(type="thread.started", thread_id=session)
    say(type="error", message="Reconnecting... 1/5")
    subject, (status, trouble) = (
        subjects[-1],
        trouble_in(subjects, "Codex ran out of room in the model's context window."),
    )
    if trouble:
        say(type="turn.failed", error={"message": f"unexpected status {status}: {trouble}" if status else trouble})
        sys.exit(1)
    if subject == "flood":
        say(type="item.completed", item={"type": "command_execution", "aggregated_output": flood()})
    if subject == "blocked":
        say(type="item.completed", item={"type": "command_execution", "command": "cat .env", "status": "declined"})
    if subject == "tools":
        say(type="item.started", item={"type": "command_execution", "command": "ls"})
        wait_for_release()
    say(type="item.completed", item={"type": "agent_message", "text": " + ".join(subjects)})
    say(type="turn.completed", usage={"input_tokens": 1, "output_tokens": 1})
    if subject == "linger":
        wait_for_release()
    Path(flags.o).write_text(" + ".join(subjects))


def install(folder):
    """Put both executables in a folder, to be the whole of PATH."""
    folder.mkdir()
    for name in ("claude", "codex"):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{Path(__file__).read_text()}\n{name}()\n")
        (folder / name).chmod(0o755)
    return folder
