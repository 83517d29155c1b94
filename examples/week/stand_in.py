"""A stand-in for Claude Code. It is no assistant: it knows one mend, and its cost is made up.

It prints the events that a listener reads, and asks leave for its one command.
"""

import json
import subprocess
import sys

COMMAND = "echo 'echo $(($1 + $2))' > add.sh"


def say(**event: object) -> None:
    print(json.dumps(event), flush=True)


def is_allowed(command: str) -> bool:
    call = {"subtype": "can_use_tool", "tool_name": "Bash", "input": {"command": command}}
    say(type="control_request", request_id="mend", request=call)
    for line in sys.stdin:
        match json.loads(line):
            case {"type": "control_response", "response": {"response": {"behavior": behavior}}}:
                return bool(behavior == "allow")
    return False


if allowed := is_allowed(COMMAND):
    subprocess.run(["sh", "-c", COMMAND], check=True)
say(
    type="result",
    subtype="success",
    is_error=False,
    result="add.sh subtracted, and now it adds." if allowed else "I was not allowed to change add.sh.",
    total_cost_usd=0.42,
    usage={"input_tokens": 9000, "output_tokens": 600},
)
