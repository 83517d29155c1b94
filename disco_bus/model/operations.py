"""Every operation and route, one row each. The server, `/openapi.json` and the clients all follow from this table.

An operation takes one flat set of arguments. Those named in the path go there; the rest go in the query
(GET, DELETE) or in a JSON object (POST). Its handler's annotations give its request and its answer.
"""

from typing import Any, Literal, NamedTuple

JSON, LINES, BYTES = "application/json", "application/x-ndjson", "application/octet-stream"


class Operation(NamedTuple):
    method: str
    path: str
    handler: str  # `module:function`, below `disco_bus.server`.
    creates: bool = False  # It answers 201, unless the call was a duplicate.
    page: bool = False  # A session of the web page may call it, so it must give no lasting token or secret.
    poll: str | None = None  # The argument that says for how long the bus may hold the call.
    idempotent: bool = False  # Even with no key.
    takes: str | None = None  # The media type of a body that is not the arguments.
    gives: str | None = JSON  # None for an upgrade.
    bearer: Literal["token", "code", None] = "token"

    @property
    def is_a_call(self) -> bool:
        """JSON in and out, by any transport. The others' handlers are also given the HTTP request."""
        return self.handler.startswith("core.")

    @property
    def has_json_arguments(self) -> bool:
        return self.method == "POST" and self.takes is None

    def is_repeatable(self, arguments: dict[str, Any]) -> bool:
        """Whether making this call twice has the effect of making it once."""
        return "key" in arguments or self.method == "GET" or (self.idempotent and not arguments.get("rotate"))


_MESSAGE, _AGENT, _SCHEDULE = "/v1/messages/{id}", "/v1/agents/{name}", "/v1/schedules/{name}"

OPERATIONS = {
    "ping": Operation("POST", "/v1/ping", "core.mail.sends:ping", creates=True, page=True),
    "pings": Operation("POST", "/v1/pings", "core.mail.sends:pings", creates=True, idempotent=True),
    "ask": Operation("POST", "/v1/ask", "core.mail.reads:ask", poll="timeout"),
    "ping_read": Operation("POST", "/v1/ping_read", "core.mail.reads:ping_read", page=True, poll="wait"),
    "wait": Operation("POST", f"{_MESSAGE}/wait", "core.mail.reads:wait", poll="timeout", idempotent=True),
    "inbox": Operation("GET", "/v1/inbox", "core.mail.listings:inbox", page=True),
    "show": Operation("GET", _MESSAGE, "core.mail.listings:show", page=True),
    "thread": Operation("GET", f"{_MESSAGE}/thread", "core.mail.listings:thread"),
    "task": Operation("GET", f"{_MESSAGE}/task", "core.mail.listings:task"),
    "search": Operation("GET", "/v1/search", "core.mail.listings:search", page=True),
    "progress": Operation("POST", f"{_MESSAGE}/progress", "core.mail.work:progress"),
    "defer": Operation("POST", f"{_MESSAGE}/defer", "core.mail.work:defer"),
    "ack": Operation("POST", f"{_MESSAGE}/ack", "core.mail.work:ack"),
    "cancel": Operation("POST", f"{_MESSAGE}/cancel", "core.mail.course:cancel", page=True),
    "retry": Operation("POST", f"{_MESSAGE}/retry", "core.mail.course:retry", page=True),
    "retry_all": Operation("POST", "/v1/retry", "core.mail.course:retry_all"),
    "reassign": Operation("POST", f"{_MESSAGE}/reassign", "core.mail.course:reassign", page=True),
    "dismiss": Operation("POST", f"{_MESSAGE}/dismiss", "core.mail.course:dismiss", page=True),
    "dismiss_fault": Operation("POST", "/v1/faults/{id}/dismiss", "core.faults:dismiss", page=True, idempotent=True),
    "why": Operation("GET", f"{_MESSAGE}/why", "core.mail.diagnosis:why", page=True),
    "status": Operation("GET", "/v1/status", "core.mail.diagnosis:status", page=True),
    "upload": Operation("POST", "/v1/files", "api.files:upload", creates=True, page=True, idempotent=True, takes=BYTES),
    "download": Operation("GET", "/v1/files/{id}", "api.files:download", page=True, gives=BYTES),
    "file": Operation("GET", "/v1/files/{id}/about", "core.files:about", page=True),
    "add_schedule": Operation("POST", "/v1/schedules", "core.jobs.schedules:add", creates=True, idempotent=True),
    "schedules": Operation("GET", "/v1/schedules", "core.jobs.schedules:listing", page=True),
    "remove_schedule": Operation("DELETE", _SCHEDULE, "core.jobs.schedules:remove"),
    "pause_schedule": Operation("POST", f"{_SCHEDULE}/pause", "core.jobs.schedules:pause", page=True, idempotent=True),
    "resume_schedule": Operation(
        "POST", f"{_SCHEDULE}/resume", "core.jobs.schedules:resume", page=True, idempotent=True
    ),
    "run_schedule": Operation("POST", f"{_SCHEDULE}/run", "core.jobs.schedules:run", page=True),
    "report_run": Operation("POST", "/v1/runs", "core.jobs.runs:report", creates=True),
    "publish": Operation("POST", "/v1/publish", "core.mail.channels:publish", creates=True),
    "subscribe": Operation("POST", "/v1/subscriptions", "core.mail.channels:subscribe", creates=True, idempotent=True),
    "subscriptions": Operation("GET", "/v1/subscriptions", "core.mail.channels:subscriptions"),
    "unsubscribe": Operation("DELETE", "/v1/subscriptions", "core.mail.channels:unsubscribe"),
    "me": Operation("GET", "/v1/me", "core.agents.profiles:me"),
    "describe": Operation("POST", "/v1/me", "core.agents.profiles:describe", idempotent=True),
    "heartbeat": Operation("POST", "/v1/heartbeat", "core.agents.profiles:heartbeat", idempotent=True),
    "agents": Operation("GET", "/v1/agents", "core.agents.profiles:list_agents", page=True),
    "card": Operation("GET", f"{_AGENT}/card", "core.agents.profiles:card"),
    "add_agent": Operation("POST", "/v1/agents", "core.agents.registry:add_agent", creates=True),
    "show_agent": Operation("GET", _AGENT, "core.agents.profiles:show_agent"),
    "update_agent": Operation("POST", _AGENT, "core.agents.changes:update_agent", idempotent=True),
    "remove_agent": Operation("DELETE", _AGENT, "core.agents.registry:remove_agent"),
    "issue_token": Operation("POST", f"{_AGENT}/token", "core.agents.registry:issue_token"),
    "webhook_secret": Operation(
        "POST", f"{_AGENT}/webhook_secret", "core.agents.registry:webhook_secret", idempotent=True
    ),
    "pause": Operation("POST", f"{_AGENT}/pause", "core.agents.pauses:pause", page=True, idempotent=True),
    "resume": Operation("POST", f"{_AGENT}/resume", "core.agents.pauses:resume", page=True, idempotent=True),
    "pause_all": Operation("POST", "/v1/pause", "core.agents.pauses:pause_all", page=True, idempotent=True),
    "resume_all": Operation("POST", "/v1/resume", "core.agents.pauses:resume_all", page=True, idempotent=True),
    "allow_more": Operation("POST", f"{_AGENT}/allow", "core.jobs.budgets:allow_more", page=True),
    "spawn": Operation("POST", "/v1/children", "core.agents.trees:spawn", creates=True),
    "invite": Operation("POST", f"{_AGENT}/invite", "core.agents.invites:invite", idempotent=True),
    "sign_in_link": Operation("POST", "/v1/sign_in_link", "core.agents.invites:sign_in_link"),
    "sign_out": Operation("POST", "/v1/sign_out", "core.agents.invites:sign_out", page=True),
    "events": Operation("GET", "/v1/events", "core.history.log:events", page=True, poll="wait"),
    "outcomes": Operation("GET", "/v1/outcomes", "core.history.outcomes:outcomes", page=True),
    "report": Operation("GET", "/v1/report", "core.history.report:report", page=True),
    "thread_usage": Operation("GET", f"{_MESSAGE}/usage", "core.history.report:thread_usage", page=True),
    "replay": Operation("POST", "/v1/replay", "core.history.replay:replay", page=True),
    "prune": Operation("POST", "/v1/prune", "core.history.prune:prune"),
    "verify": Operation("GET", "/v1/verify", "core.history.verify:verify"),
    "export": Operation("GET", "/v1/export", "api.streams:export", gives=LINES),
    "import": Operation("POST", "/v1/import", "api.streams:restore", takes=LINES),
    "backup": Operation("GET", "/v1/backup", "api.streams:backup", gives="application/vnd.sqlite3"),
    "socket": Operation("GET", "/v1/ws", "api.socket:serve", gives=None),
    "metrics": Operation("GET", "/metrics", "api.metrics:serve", gives="text/plain"),
    "join": Operation("POST", "/v1/join", "api.entrance:join", bearer="code"),
    "health": Operation("GET", "/healthz", "api.entrance:health", bearer=None),
}
