"""Every operation with its request model and its answer. Each way in dispatches through this one table."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel

from disco_bus.bus import (
    agents,
    audit,
    channels,
    diagnosis,
    invites,
    log,
    pausing,
    pruning,
    reading,
    replay,
    sending,
    steering,
    trees,
    verify,
    work,
)
from disco_bus.bus.core import Bus, Caller
from disco_bus.model.routes import ROUTES

Handler = Callable[[Bus, Caller, Any], Awaitable[Any]]

_HANDLERS: dict[str, Handler] = {
    "ping": sending.ping,
    "pings": sending.pings,
    "ping_read": reading.ping_read,
    "inbox": audit.inbox,
    "show": audit.show,
    "thread": audit.thread,
    "task": audit.task,
    "wait": reading.wait,
    "retry": steering.retry,
    "cancel": steering.cancel,
    "reassign": steering.reassign,
    "progress": work.progress,
    "defer": work.defer,
    "why": diagnosis.why,
    "status": diagnosis.status,
    "heartbeat": agents.heartbeat,
    "pause": pausing.pause,
    "resume": pausing.resume,
    "retry_all": steering.retry_all,
    "search": audit.search,
    "events": log.events,
    "replay": replay.replay,
    "prune": pruning.prune,
    "verify": verify.verify,
    "publish": channels.publish,
    "subscribe": channels.subscribe,
    "subscriptions": channels.subscriptions,
    "unsubscribe": channels.unsubscribe,
    "spawn": trees.spawn,
    "me": agents.me,
    "describe": agents.describe,
    "agents": agents.list_agents,
    "add_agent": agents.add_agent,
    "remove_agent": agents.remove_agent,
    "card": agents.card,
    "invite": invites.invite,
    "sign_in_link": invites.sign_in_link,
    "sign_out": invites.sign_out,
    "issue_token": agents.issue_token,
    "webhook_secret": agents.webhook_secret,
}
# These answer 201, unless the call was a duplicate.
_CREATING = {"ping", "pings", "add_agent", "publish", "subscribe", "spawn"}


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    handler: Handler
    request: type[BaseModel]
    answer: Any
    summary: str
    creates: bool


def _operation(name: str) -> Operation:
    handler = _HANDLERS[name]
    hints = get_type_hints(handler)
    summary = inspect.getdoc(handler) or ""
    return Operation(name, *ROUTES[name], handler, hints["request"], hints["return"], summary, name in _CREATING)


OPERATIONS = {name: _operation(name) for name in ROUTES}
