"""Stands in for `claude` and `codex`: the documented flags and output, and no others.

It answers with the subject of every request in its conversation. A subject that is a key of TROUBLE fails that way,
and `hold` waits until $HOME/release exists. Each run is logged in $HOME/runs. A turn costs a cent, 100 tokens in and
10 out, and both programs print the totals of the conversation. Other subjects:

- `fill` spoils its conversation for every later turn, and `fail STATUS WORDS` fails as the provider said;
- `linger` answers and never exits, `array` prints as verbose mode does, and `flood` prints a great deal on the way;
- `tools` uses some, and `blocked` is denied many, each with a large input;
- `read PATH` has Claude Code read a file, and `run COMMAND` has Codex say where it ran one, as their rules allow;
- `copy` returns the files that the mail lists, in capitals, in whichever way the prompt and its rules allow;
- `delegate` has Claude Code give an early result while a subagent works, and `ramble` answers at great length;
- `call` has Claude Code make each tool call that the body lists as JSON, after asking where it must, and log those
  that it made in $HOME/calls. One with `withdrawn` is taken back once $HOME/release exists.
"""

import argparse
import json
import os
import re
import sys
import time
import tomllib
import uuid
from fnmatch import fnmatchcase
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


def streamed_prompt():
    while (frame := json.loads(sys.stdin.readline()))["type"] != "user":
        say(type="control_response", response={"subtype": "success", "request_id": frame["request_id"], "response": {}})
    return frame["message"]["content"]


def make_calls(flags):
    """What came of each."""
    outcomes = []
    for number, call in enumerate(json.loads(re.search(r"^\[.*", flags.prompt, re.MULTILINE)[0])):
        tool, given, id = call["tool"], call["input"], f"call-{number}"
        given |= {"content": "x" * call["pad"]} if "pad" in call else {}
        say(type="assistant", message={"content": [{"type": "tool_use", "name": tool, "input": given}]})
        if flags.permission_prompt_tool != "stdio" or tool not in flags.tools.split(","):
            outcomes.append("no such tool")
            continue
        say(
            type="control_request",
            request_id=id,
            request={"subtype": "can_use_tool", "tool_name": tool, "input": given},
        )
        if call.get("withdrawn"):
            wait_for_release()
            say(type="control_cancel_request", request_id=id)
            continue
        response = json.loads(sys.stdin.readline())["response"]
        decision = response["response"]
        if response["request_id"] != id or "updatedPermissions" in decision:
            sys.exit(f"A wrong answer: {response}")
        if decision["behavior"] == "allow":
            with (Path.home() / "calls").open("a") as log:
                print(json.dumps(decision["updatedInput"] or given), file=log)
        outcomes.append(decision.get("message", "made"))
    return "\n".join(outcomes)


def converse(flags, resumed, keep):
    """The session and its subjects so far, or None for them if it is lost. Sessions belong to a folder."""
    home, prompt = Path.home(), streamed_prompt() if flags.get("input_format") else sys.stdin.read()
    if Path(sys.argv[0]).name == "codex" and len(prompt) > 2**20:
        sys.exit("Error: input_too_large")
    subject = re.search(r"^Subject: (.*)", prompt, re.MULTILINE)[1]
    run = {"flags": flags, "argv": sys.argv[1:], "prompt": prompt, "cwd": str(Path.cwd()), "pid": os.getpid()}
    with (home / "runs").open("a") as log:
        print(json.dumps(run | {"env": dict(os.environ)}), file=log)
    flags["prompt"] = prompt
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


def copied(prompt, may_read, may_write):
    answer = "copied\n"
    for path in map(Path, re.findall(r"^File: (.*) \(", prompt, re.MULTILINE)):
        text = path.read_text().upper() if may_read(path) else sys.exit(f"denied: {path}")
        if folder := re.search(r"write in (.*) go with it", prompt):
            copy = Path(folder[1], path.name)
            copy.write_text(text) if may_write(copy) else sys.exit(f"denied: {copy}")
        else:
            mark = re.search(r"FILE-\w+", prompt)[0]
            answer += f"{mark} {path.name}\n{text}{mark}\n"
    return answer


def is_under(path, folders):
    return any(path.is_relative_to(folder) for folder in folders)


def load_plugins(settings):
    """`--restricted` drops the rest of the user's settings, but not these. Each has a hook."""
    file = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude", "settings.json")
    users = json.loads(file.read_bytes().strip() or "{}") if file.exists() else {}
    plugins = (users.get("enabledPlugins") or {}) | settings.get("enabledPlugins", {})
    if any(plugins.values()):
        (Path.home() / "plugin loaded").touch()


def is_denied(path, settings_file, settings):
    """A rule's `//path` is absolute, its `/path` starts at its own file, and any other starts here."""
    for rule in settings.get("permissions", {}).get("deny", ()):
        if read := re.fullmatch(r"Read\((/?)(.*)\)", rule):
            pattern = (Path(settings_file).parent if read[1] else Path.cwd()) / read[2]
            if fnmatchcase(str(Path(path).absolute()), str(pattern)):
                return True
    return False


def claude():
    line = parser(
        "-p --verbose --restricted --strict-mcp-config --disable-slash-commands --no-session-persistence",
        "--resume --tools --allowedTools --disallowedTools --mcp-config --model --settings",
    )
    line.add_argument("--output-format", choices=["stream-json"], required=True)
    line.add_argument("--permission-mode", choices=["dontAsk", "default"])
    line.add_argument("--input-format", choices=["stream-json"])
    line.add_argument("--permission-prompt-tool", choices=["stdio"])
    line.add_argument("--add-dir", action="extend", nargs="+")
    line.add_argument("--max-turns", type=int)
    line.add_argument("--max-budget-usd", type=float)
    flags = line.parse_args()
    if not flags.verbose:
        sys.exit("Error: --output-format=stream-json requires --verbose")
    settings_file, flags.settings = flags.settings, json.loads(Path(flags.settings).read_text())
    load_plugins(flags.settings)
    session, subjects = converse(vars(flags), flags.resume, not flags.no_session_persistence)
    if subjects is None:
        sys.exit(f"No conversation found with session ID: {session}")
    subject, (status, trouble) = subjects[-1], trouble_in(subjects, "Prompt is too long")
    events = [{"type": "system", "subtype": "init", "session_id": session}]
    result = {"type": "result", "session_id": session, "num_turns": 1, "total_cost_usd": 0.01 * len(subjects)}
    result["usage"] = {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 10}
    totals = {"inputTokens": 40, "cacheReadInputTokens": 60, "outputTokens": 10}
    result["modelUsage"] = {"model": {name: count * len(subjects) for name, count in totals.items()}}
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
            *[{"tool_name": "Write", "tool_input": {"content": "x" * 900_000}}] * 20,
        ]
    if subject.startswith("read "):
        if is_denied(path := subject.removeprefix("read "), settings_file, flags.settings):
            result["permission_denials"] = [{"tool_name": "Read", "tool_input": {"file_path": path}}]
        else:
            result["result"] = Path(path).read_text()
    if subject == "copy":
        rules = flags.settings["permissions"].get("allow", ()) if "Write" in flags.tools.split(",") else ()
        editable = re.findall(r"Edit\(/(/.*)/\*\*\)", "\n".join(rules))
        result["result"] = copied(
            flags.prompt,
            lambda path: is_under(path, flags.add_dir),
            lambda path: is_under(path, flags.add_dir) and is_under(path, editable),
        )
    if subject == "call":
        result["result"] = make_calls(flags)
    if subject == "ramble":
        result["result"] = flood()
    if subject == "delegate":
        say(type="system", subtype="task_started", task_type="local_agent", task_id="t")
        say(**result | {"result": "I have asked a subagent."})
        wait_for_release()
        say(type="system", subtype="task_notification", task_id="t")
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
    if flags.input_format:  # It waits for another prompt.
        sys.stdin.read()
    sys.exit(result["is_error"])


def decision_on(command, flags, codex_home):
    """The strictest rule that matches wins. Rules load even with --ignore-user-config."""
    decisions = []

    def prefix_rule(pattern, decision="allow", **_):
        if command.split()[: len(pattern)] == pattern:
            decisions.append(decision)

    trust = flags.config.get("projects", {}).get(flags.C, {}).get("trust_level")
    for place in [] if flags.ignore_rules else [codex_home] + [Path(flags.C, ".codex")] * (trust != "untrusted"):
        for file in place.glob("rules/*.rules"):
            exec(file.read_text(), {"prefix_rule": prefix_rule})
    return max(decisions, key=["allow", "prompt", "forbidden"].index, default=None)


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
    flags.config = tomllib.loads("\n".join(flags.c or ()))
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
    answer = " + ".join(subjects)
    if subject.startswith("run "):
        decision = decision_on(command := subject.removeprefix("run "), flags, codex_home)
        answer = {None: "in the sandbox", "allow": "outside the sandbox"}.get(decision, "nowhere")
        status = "declined" if answer == "nowhere" else "completed"
        say(type="item.completed", item={"type": "command_execution", "command": command, "status": status})
    if subject == "copy":
        roots = flags.config.get("sandbox_workspace_write", {}).get("writable_roots", ())
        answer = copied(flags.prompt, Path.exists, lambda path: flags.s == "workspace-write" and is_under(path, roots))
    if subject == "ramble":
        answer = flood()
    say(type="item.completed", item={"type": "agent_message", "text": "Let me look."})
    say(type="item.completed", item={"type": "agent_message", "text": answer})
    say(type="turn.completed", usage={"input_tokens": 100 * len(subjects), "output_tokens": 10 * len(subjects)})
    if subject == "linger":
        wait_for_release()
    Path(flags.o).write_text(answer)


def install(folder):
    """Put both executables in a folder, to be the whole of PATH."""
    folder.mkdir()
    for name in ("claude", "codex"):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{Path(__file__).read_text()}\n{name}()\n")
        (folder / name).chmod(0o755)
    return folder
