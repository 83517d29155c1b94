"""The client for ordinary programs, and the one-call functions built on it."""

import inspect
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, Self, cast

from disco_bus.client.agents import BlockingAgentMethods
from disco_bus.client.asks import AnsweringThread, BlockingAsk
from disco_bus.client.attempts import Attempts
from disco_bus.client.calls import P, R, to_completion
from disco_bus.client.channels import BlockingChannelMethods, ChannelMethods
from disco_bus.client.endpoint import anonymous, setting
from disco_bus.client.errors import NoAnswer
from disco_bus.client.history import BlockingHistoryMethods
from disco_bus.client.mail import BlockingMailMethods, Mail, PingRead
from disco_bus.client.outbox.methods import BlockingOutboxMethods, OutboxMethods
from disco_bus.client.results import Message, Token
from disco_bus.client.schedules import BlockingScheduleMethods, ScheduleMethods
from disco_bus.client.session import Connected, Session
from disco_bus.client.transports.blocking_http import BlockingHttp
from disco_bus.client.trees import BlockingTreeMethods, TreeMethods
from disco_bus.model.errors import BusError

_IDENTITY = ("DISCO_BUS_HOME", "DISCO_BUS_URL", "DISCO_BUS_AGENT", "DISCO_BUS_TOKEN")


class _Methods(TreeMethods, ChannelMethods, ScheduleMethods, OutboxMethods):
    """The coroutines that a `Client` drives."""


class Client(
    Connected,
    BlockingMailMethods,
    BlockingHistoryMethods,
    BlockingAgentMethods,
    BlockingTreeMethods,
    BlockingChannelMethods,
    BlockingScheduleMethods,
    BlockingOutboxMethods,
):
    """One agent's connection to the bus. Threads may share one.

    On the watcher's machine a `name` is enough; elsewhere give `url` and `token`. Each falls back on its variable:
    DISCO_BUS_AGENT, DISCO_BUS_URL, DISCO_BUS_TOKEN. With neither name nor token, raises NoIdentity.
    `url` may list several watchers of one bus, with commas between: the client stays on one until it fails.
    `ca_file` (DISCO_BUS_CA_FILE) holds the PEM certificates to trust for HTTPS, in place of the system's.
    `allow_http` (DISCO_BUS_ALLOW_HTTP) lets the token go over plain http to a host that may be public.

    `timeout` is the seconds allowed for one try, beyond any wait that the call asks for. `retry_for` is the seconds
    to keep trying a bus that is away or busy: by default 5 until it has been reached, then 15, or the rest of a
    wait. Any method may raise Unreachable, or the bus's refusal; all errors are BusErrors.
    """

    _transport = staticmethod(lambda endpoint, timeout: BlockingHttp(endpoint))
    _methods: _Methods
    _answering: AnsweringThread | None = None

    def _begin(self, session: Session) -> None:
        self._methods = _Methods(session)
        self._children: set[Child] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._disconnect()

    def spawn_child(self, name: str, *, reuse: bool = False) -> "Child":
        """Make a child named `<this agent>--<name>`, with its own mailbox and token, and return a client for it.

        Raises Conflict if it exists, unless `reuse` is set: that is for a parent that has restarted.
        """
        child = Child(self, *to_completion(self._methods._spawn(name, reuse)))
        self._children.add(child)
        return child

    def drain_asks(self, *, wait: float = 0) -> list[BlockingAsk]:
        """Pick up the children's unread asks, waiting up to `wait` seconds for one. Other mail stays unread."""
        return [BlockingAsk(self._methods, message) for message in to_completion(self._methods._drain("request", wait))]

    def on_ask(self, handler: Callable[[BlockingAsk], Any]) -> Callable[[BlockingAsk], Any]:
        """Answer the children's asks with what `handler` returns or raises, until this client disconnects.

        It runs in a thread, for one ask at a time. A later handler replaces it.
        """
        if self._answering:
            self._answering.handler = handler
        else:
            self._answering = AnsweringThread(self._methods, handler)
        return handler

    def close(self) -> None:
        """Stop answering, and close the connections, also the children's. The agents and their mail are untouched."""
        self._disconnect()

    def _disconnect(self, *, revoked: bool = False) -> None:
        answering, self._answering = self._answering, None
        if answering:
            answering.stop()
        for child in list(self._children):
            child._disconnect(revoked=revoked)
        to_completion(self._methods._revoke() if revoked else self._methods._session.transport.close())


class Child(Client):
    """A client for a child, with its full `name` and its `token`. Leaving a `with` block only disconnects it."""

    def __init__(self, parent: Client, session: Session, spawned: Token) -> None:
        self._begin(session)
        self.name, self.token = spawned.name, spawned.token
        self._spawner = parent

    def close(self) -> None:
        """End this child and all below it: tokens stop working and pending asks raise. The history stays."""
        to_completion(self._methods._end(self.name, self._spawner._methods._session))
        self._spawner._children.discard(self)
        self._disconnect(revoked=True)


@lru_cache(maxsize=64)
def _attempts_of(*identity: str | None) -> Attempts:
    """The one-call functions keep no client, but must still know what each agent picked up from each bus."""
    return Attempts()


def _from_environment(method: Callable[Concatenate[Client, P], R]) -> Callable[P, R]:
    @wraps(method)
    def function(*args: P.args, **kwargs: P.kwargs) -> R:
        with Client() as client:
            client._methods._attempts = _attempts_of(*map(setting, _IDENTITY))
            return method(client, *args, **kwargs)

    signature = inspect.signature(method)
    vars(function)["__signature__"] = signature.replace(parameters=list(signature.parameters.values())[1:])
    function.__module__, function.__qualname__ = __name__, method.__name__
    return function


ping = _from_environment(Client.ping)
ping_read = cast(PingRead[Mail, Message], _from_environment(cast(Any, Client.ping_read)))


def watcher_version() -> str | None:
    """None unless a watcher answers at once."""
    try:
        version = BlockingHttp(anonymous()).exchange("health", {}, timeout=1).get("version")
    except (NoAnswer, BusError):
        return None
    return version if isinstance(version, str) else None
