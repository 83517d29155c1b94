"""The client for ordinary programs, and the one-call functions built on it."""

import inspect
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, wraps
from os import PathLike
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar, cast, overload

from disco_bus.client.ask_thread import AnsweringThread
from disco_bus.client.asks import BlockingAsk
from disco_bus.client.attempts import Attempts
from disco_bus.client.calls import MessageRef
from disco_bus.client.driver import to_completion
from disco_bus.client.endpoint import Endpoint, setting
from disco_bus.client.methods import Operations
from disco_bus.client.results import Mail, Message, Token
from disco_bus.client.session import DEFAULT_TIMEOUT, Session
from disco_bus.client.transports.blocking_http import BlockingHttp

P = ParamSpec("P")
R = TypeVar("R")

_IDENTITY = ("DISCO_BUS_HOME", "DISCO_BUS_URL", "DISCO_BUS_AGENT", "DISCO_BUS_TOKEN")


class _PingRead(Protocol):
    """The overloads of `ping_read`, which a ParamSpec cannot carry."""

    @overload
    def __call__(
        self,
        id: None = None,
        *,
        limit: int | None = None,
        wait: float = 0,
        lease: float | None = None,
        once: bool = False,
        key: str | None = None,
    ) -> Mail: ...

    @overload
    def __call__(
        self, id: MessageRef, *, lease: float | None = None, once: bool = False, key: str | None = None
    ) -> Message: ...


def _blocking(
    operation: Callable[Concatenate[Operations, P], Coroutine[Any, Any, R]],
) -> Callable[Concatenate["Client", P], R]:
    @wraps(operation)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return to_completion(operation(self._operations, *args, **kwargs))

    return method


def _iterating(
    operation: Callable[Concatenate[Operations, P], AsyncIterator[R]],
) -> Callable[Concatenate["Client", P], Iterator[R]]:
    @wraps(operation)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[R]:
        stream = operation(self._operations, *args, **kwargs)
        with suppress(StopAsyncIteration):
            while True:
                yield to_completion(anext(stream))

    return method


class Client:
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

    _answering: AnsweringThread | None = None

    def __init__(
        self,
        name: str | None = None,
        *,
        url: str | None = None,
        token: str | None = None,
        ca_file: str | PathLike[str] | None = None,
        allow_http: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        retry_for: float | None = None,
    ) -> None:
        endpoint = Endpoint(name, url, token, ca_file, allow_http=allow_http)
        self._operations = Operations(Session(BlockingHttp(endpoint), endpoint, timeout, retry_for))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._disconnect()

    def spawn_child(self, name: str, *, reuse: bool = False) -> "Child":
        """Make a child named `<this agent>--<name>`, with its own mailbox and token, and return a client for it.

        Raises Conflict if it exists, unless `reuse` is set: that is for a parent that has restarted.
        """
        child = Child(self, *to_completion(self._operations._spawn(name, reuse)))
        self._children.add(child)
        return child

    def drain_asks(self, *, wait: float = 0) -> list[BlockingAsk]:
        """Pick up the children's unread asks, waiting up to `wait` seconds for one. Other mail stays unread."""
        return [
            BlockingAsk(self._operations, message)
            for message in to_completion(self._operations._drain("request", wait))
        ]

    def on_ask(self, handler: Callable[[BlockingAsk], Any]) -> Callable[[BlockingAsk], Any]:
        """Answer the children's asks with what `handler` returns or raises, until this client disconnects.

        It runs in a thread, for one ask at a time. A later handler replaces it.
        """
        if self._answering:
            self._answering.handler = handler
        else:
            self._answering = AnsweringThread(self._operations, handler)
        return handler

    def close(self) -> None:
        """Stop answering, and close the connections, also the children's. The agents and their mail are untouched."""
        self._disconnect()

    @cached_property
    def _children(self) -> set["Child"]:
        return set()

    def _disconnect(self, *, revoked: bool = False) -> None:
        answering, self._answering = self._answering, None
        if answering:
            answering.stop()
        for child in list(self._children):
            child._disconnect(revoked=revoked)
        to_completion(self._operations._revoke() if revoked else self._operations._session.transport.close())

    ask_parent = _blocking(Operations.ask_parent)
    notify_parent = _blocking(Operations.notify_parent)
    notify_child = _blocking(Operations.notify_child)
    notify_sibling = _blocking(Operations.notify_sibling)
    drain_notes = _blocking(Operations.drain_notes)

    ping = _blocking(Operations.ping)
    pings = _blocking(Operations.pings)
    reply = _blocking(Operations.reply)
    ask = _blocking(Operations.ask)
    wait = _blocking(Operations.wait)
    ping_read = cast(_PingRead, _blocking(Operations.ping_read))
    inbox = _blocking(Operations.inbox)
    progress = _blocking(Operations.progress)
    defer = _blocking(Operations.defer)
    cancel = _blocking(Operations.cancel)
    heartbeat = _blocking(Operations.heartbeat)

    messages = _iterating(Operations.messages)
    subscribe = _blocking(Operations.subscribe)
    subscriptions = _blocking(Operations.subscriptions)
    unsubscribe = _blocking(Operations.unsubscribe)
    publish = _blocking(Operations.publish)
    gather = _blocking(Operations.gather)

    show = _blocking(Operations.show)
    thread = _blocking(Operations.thread)
    task = _blocking(Operations.task)
    why = _blocking(Operations.why)
    status = _blocking(Operations.status)
    search = _blocking(Operations.search)
    events = _blocking(Operations.events)
    me = _blocking(Operations.me)
    describe = _blocking(Operations.describe)
    agents = _blocking(Operations.agents)
    card = _blocking(Operations.card)

    add_agent = _blocking(Operations.add_agent)
    remove_agent = _blocking(Operations.remove_agent)
    issue_token = _blocking(Operations.issue_token)
    invite = _blocking(Operations.invite)
    webhook_secret = _blocking(Operations.webhook_secret)
    pause = _blocking(Operations.pause)
    resume = _blocking(Operations.resume)
    reassign = _blocking(Operations.reassign)
    retry = _blocking(Operations.retry)
    retry_all = _blocking(Operations.retry_all)
    replay = _blocking(Operations.replay)
    verify = _blocking(Operations.verify)
    export_to = _blocking(Operations.export_to)
    import_from = _blocking(Operations.import_from)
    backup_to = _blocking(Operations.backup_to)
    prune = _blocking(Operations.prune)
    sign_in_link = _blocking(Operations.sign_in_link)


class Child(Client):
    """A client for a child, with its full `name` and its `token`. Leaving a `with` block only disconnects it."""

    def __init__(self, parent: Client, session: Session, spawned: Token) -> None:
        self._operations = Operations(session)
        self.name, self.token = spawned.name, spawned.token
        self._spawner = parent

    def close(self) -> None:
        """End this child and all below it: tokens stop working and pending asks raise. The history stays."""
        to_completion(self._operations._end(self.name, self._spawner._operations._session))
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
            client._operations._attempts = _attempts_of(*map(setting, _IDENTITY))
            return method(client, *args, **kwargs)

    signature = inspect.signature(method)
    vars(function)["__signature__"] = signature.replace(parameters=list(signature.parameters.values())[1:])
    function.__module__, function.__qualname__ = __name__, method.__name__
    return function


ping = _from_environment(Client.ping)
ping_read = cast(_PingRead, _from_environment(cast(Any, Client.ping_read)))
