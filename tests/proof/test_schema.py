"""schemathesis against a real watcher's own `/openapi.json`: no 500, and no answer outside the schema."""

import json

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 10
# Message 1 is open, 2 was answered by 3, 4 and 5 have failed, and 6 to 9 are open requests to the operator.
IDS = [1, 2, 3, 4, 6, 7, 8, 9]
NAMES = ["a", "B", "hook", "spare", "operator", "bus"]
REAL = {
    **dict.fromkeys(["id", "reply_to", "message", "thread"], IDS),
    **dict.fromkeys(["name", "to", "from", "agent", "recipient"], NAMES),
    **dict.fromkeys(["since", "until"], ("2h", "2026-01-01")),
    "ids": [IDS],
    "attempt": [1, 2],
    "q": ["subject"],
    "cursor": ["1"],
    "channel": ["event.done"],
    "pattern": ["event.>", "*.done"],
    "type": ["sent,failed"],
}
# For each operation that has required arguments, some that succeed. The rest succeed with none.
FILE = "the id of the first upload"
GOOD = {
    "ping": {"to": "a", "subject": "subject", "body": {"n": [1, None]}},
    "pings": {"pings": [{"to": "a", "subject": "subject"}]},
    "inbox": {"agent": "b"},
    "show": {"id": 4},
    "thread": {"id": 2},
    "thread_usage": {"id": 2},
    "task": {"id": 3},
    "wait": {"id": 2},
    "retry": {"id": 4},
    "why": {"id": 1},
    "allow_more": {"name": "b"},
    "add_schedule": {"name": "nightly", "cron": "@daily", "ping": {"to": "a", "subject": "subject"}},
    "remove_schedule": {"name": "spare"},
    "pause_schedule": {"name": "nightly"},
    "resume_schedule": {"name": "nightly"},
    "run_schedule": {"name": "nightly"},
    "report_run": {"seconds": 1, "exit_code": 1},
    "upload": {"name": "x"},
    "file": {"id": FILE},
    "download": {"id": FILE},
    "dismiss": {"id": 5},
    "dismiss_fault": {"id": "elsewhere"},
    "ask": {"to": "a", "subject": "subject", "timeout": 0},
    "cancel": {"id": 6, "reason": "no longer needed"},
    "progress": {"id": 7, "text": "halfway"},
    "defer": {"id": 8, "seconds": 5, "reason": "busy"},
    "ack": {"id": 10},
    "reassign": {"id": 9, "to": "b"},
    "pause": {"name": "b"},
    "resume": {"name": "b"},
    "describe": {"description": "Reviews code"},
    "heartbeat": {"status": "working"},
    "ping_read": {"id": 7, "lease": 600},
    "retry_all": {"to": "spare"},
    "events": {"expand": "true"},
    "replay": {"ids": [1, 3], "apply": True},
    "prune": {"before": "90d", "apply": True},
    "add_agent": {"name": "newcomer"},
    "update_agent": {"name": "spare", "rank": 3},
    "remove_agent": {"name": "newcomer"},
    "subscribe": {"pattern": "event.>"},
    "unsubscribe": {"pattern": "event.>"},
    "publish": {"subject": "subject", "body": [1]},
    "spawn": {"name": "child"},
    "card": {"name": "a"},
    "show_agent": {"name": "a"},
    "invite": {"name": "guest"},
    "issue_token": {"name": "a"},
    "webhook_secret": {"name": "hook"},
}
_LINES = "application/x-ndjson"
_MADE_UP = {}


@schemathesis.serializer(_LINES, "application/octet-stream")
def _as_lines(context, value):
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


class Target:
    def __init__(self, watcher, session, dead_url):
        self.schema = schemathesis.openapi.from_dict(session.get(f"{watcher.url}/openapi.json").json())
        # Otherwise many of the invalid requests only lack a token, and never reach their operation.
        self.schema.config.generation.update(with_security_parameters=False)
        found = [result.ok() for result in self.schema.get_all_operations()]
        # A WebSocket is outside what OpenAPI can describe.
        self.operations = {o.definition.raw["operationId"]: o for o in found if o.path != "/v1/ws"}
        self._watcher, self._session, self._dead_url = watcher, session, dead_url

    def send(self, case, agent="operator"):
        """`agent` is a name, or an invitation's code."""
        self._make_harmless(case)
        headers = {"Authorization": f"Bearer {self._watcher.token(agent) or agent}"}
        response = case.call(self._watcher.url, session=self._session, headers=headers, timeout=20)
        case.validate_response(response, checks=CHECKS)
        return response

    def succeed(self, operation_id, agent="operator", /, **arguments):
        operation = self.operations[operation_id]
        arguments = {name: self.file if value is FILE else value for name, value in arguments.items()}
        path = {name: arguments.pop(name) for name in list(arguments) if f"{{{name}}}" in operation.path}
        if operation_id == "import":
            rest = {"body": arguments["lines"], "media_type": _LINES}
        elif operation_id == "upload":
            rest = {"query": arguments, "body": b"\xff", "media_type": "application/octet-stream"}
        elif operation.method.upper() == "POST":
            rest = {"body": arguments, "media_type": "application/json"}
        else:
            rest = {"query": arguments}
        response = self.send(operation.Case(path_parameters=path, **rest), agent)
        assert response.status_code in (200, 201), f"{operation_id} needs a line in GOOD: {response.text}"
        return response

    def _make_harmless(self, case):
        """Waits are cut short, and a made-up webhook address becomes a closed port on loopback."""
        if case.path.endswith(("/wait", "/ask")) and not isinstance(case.body, dict | list | int | float):
            case.body, case.media_type = {}, "application/json"
        if case.path.endswith(("/wait", "/ask")) and isinstance(case.body, dict):
            case.body.setdefault("timeout", 0)
        for fields in _objects_in([case.query, case.body]):
            for name in fields.keys() & {"wait", "timeout"}:
                if _would_wait(fields[name]):
                    fields[name] = 0.001
            if isinstance(fields.get("url"), str):
                fields["url"] = self._dead_url


def _would_wait(value):
    try:
        return 0 < float(value[0] if isinstance(value, list) and value else value) <= 60
    except (TypeError, ValueError, OverflowError):
        return False


def _objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _objects_in(item)


@pytest.fixture
def target(start_watcher, database, dead_url):
    agents = {"a": {}, "b": {"budget": {"runs": 10**6}}, "hook": {"method": "http", "url": dead_url}}
    watcher = start_watcher({**database(), "agents": agents, "limits": {"sends_per_minute": 0}})
    with requests.Session() as session:
        session.trust_env = False
        yield Target(watcher, session, dead_url)
    assert "Traceback" not in watcher.output(), watcher.output()


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(target, engine):
    *lines, end = map(json.loads, target.succeed("export").content.splitlines())
    fault = {"kind": "config", "agent": None, "text": "Broken.", "since": 1, "dismissed": False}
    lines.append({"type": "record", "space": "faults", "key": "elsewhere", "value": fault})
    lines.append(end | {"records": end["records"] + 1})
    target.succeed("import", lines="\n".join(map(json.dumps, lines)).encode())
    target.file = target.succeed("upload", name="first").json()["id"]
    target.succeed("add_schedule", **GOOD["add_schedule"] | {"name": "spare"})
    target.succeed("add_agent", name="spare")
    for ping in (
        {"to": "b"},
        {"to": "a"},
        {"reply_to": 2},
        {"to": "spare"},
        {"to": "spare"},
        *[{"to": "operator"}] * 4,
        {"to": "operator", "kind": "note"},
    ):
        target.succeed("ping", "a", subject="subject", **ping)
    target.succeed("ping_read", id=10, lease=600, ack=True)
    target.succeed("remove_agent", name="spare")
    target.succeed("add_agent", name="spare", restore=True)
    # Every operation's success is checked once for certain, whatever the generator comes up with.
    sqlite_only = {"backup"} if engine == "postgres" else set()
    for name in sorted(target.operations.keys() - {"import", "join", *sqlite_only}):
        target.succeed(name, "a" if name == "spawn" else "operator", **GOOD.get(name, {}))
    target.succeed("join", target.succeed("invite", name="guest").json()["code"])

    for operation in target.operations.values():
        for mode in schemathesis.GenerationMode:
            if mode.is_positive or operation.body or operation.query or operation.path_parameters:
                # A rotated token is written to the home, and `send` reads it from there.
                for case, agent in _cases(operation, mode):
                    target.send(case, agent)

    assert target.succeed("verify").json()["differences"] == []


def _cases(operation, mode):
    """Making up a request costs several times what sending it does, so the engines share them."""
    if cases := _MADE_UP.get((operation.label, mode)):
        return cases
    cases = []

    # Each call changes the bus, so a failure cannot be shrunk by running it again.
    @seed(1)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode), st.sampled_from(["operator", "operator", "a"]), st.randoms())
    def make_up(case, agent, random):
        for fields in _objects_in([case.path_parameters, case.query, case.body]):
            for name in sorted(fields.keys() & REAL.keys()):
                if random.random() < (0.8 if mode.is_positive else 0.3):
                    fields[name] = random.choice(REAL[name])
        cases.append((case, agent))

    make_up()
    return _MADE_UP.setdefault((operation.label, mode), cases)
