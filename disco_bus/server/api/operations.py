"""Every operation with its request model and its answer. Each way in dispatches through this one table."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel

from disco_bus.model.operations import ROUTES
from disco_bus.server.core.agents import invites, pauses, registry, trees
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history import log, prune, replay, verify
from disco_bus.server.core.mail import channels, course, diagnosis, listings, reads, sends, work

Handler = Callable[[Bus, Caller, Any], Awaitable[Any]]

_HANDLERS: dict[str, Handler] = {
    "ping": sends.ping,
    "pings": sends.pings,
    "ping_read": reads.ping_read,
    "inbox": listings.inbox,
    "show": listings.show,
    "thread": listings.thread,
    "task": listings.task,
    "wait": reads.wait,
    "retry": course.retry,
    "cancel": course.cancel,
    "reassign": course.reassign,
    "progress": work.progress,
    "defer": work.defer,
    "why": diagnosis.why,
    "status": diagnosis.status,
    "heartbeat": registry.heartbeat,
    "pause": pauses.pause,
    "resume": pauses.resume,
    "retry_all": course.retry_all,
    "search": listings.search,
    "events": log.events,
    "replay": replay.replay,
    "prune": prune.prune,
    "verify": verify.verify,
    "publish": channels.publish,
    "subscribe": channels.subscribe,
    "subscriptions": channels.subscriptions,
    "unsubscribe": channels.unsubscribe,
    "spawn": trees.spawn,
    "me": registry.me,
    "describe": registry.describe,
    "agents": registry.list_agents,
    "add_agent": registry.add_agent,
    "remove_agent": registry.remove_agent,
    "card": registry.card,
    "invite": invites.invite,
    "sign_in_link": invites.sign_in_link,
    "sign_out": invites.sign_out,
    "issue_token": registry.issue_token,
    "webhook_secret": registry.webhook_secret,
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
