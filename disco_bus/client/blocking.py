"""The client for ordinary programs, and the one-call functions built on it."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar, cast, overload

from disco_bus.client.attempts import Attempts
from disco_bus.client.blocking_http import BlockingHttp
from disco_bus.client.calling import MessageRef
from disco_bus.client.endpoint import Endpoint, setting
from disco_bus.client.operations import Operations
from disco_bus.client.results import Mail, Message
from disco_bus.client.session import DEFAULT_TIMEOUT, Session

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
        return _finish(operation(self._operations, *args, **kwargs))

    return method


def _iterating(
    operation: Callable[Concatenate[Operations, P], AsyncIterator[R]],
) -> Callable[Concatenate["Client", P], Iterator[R]]:
    @wraps(operation)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[R]:
        stream = operation(self._operations, *args, **kwargs)
        with suppress(StopAsyncIteration):
            while True:
                yield _finish(anext(stream))

    return method


def _finish(work: Awaitable[R]) -> R:
    steps = work.__await__()
    try:
        next(steps)  # The transport blocks instead of suspending, so one step is the whole run.
    except StopIteration as finished:
        return cast(R, finished.value)
    steps.close()
    raise RuntimeError(f"{work} awaited something other than its session")


class Client:
    """One agent's connection to the bus. Threads may share one.

    On the watcher's machine a `name` is enough; elsewhere give `url` and `token`. Each falls back on its variable:
    DISCO_BUS_AGENT, DISCO_BUS_URL, DISCO_BUS_TOKEN. With neither name nor token, raises NoIdentity.
    `url` may list several watchers of one bus, with commas between: the client stays on one until it fails.

    `timeout` is the seconds allowed for one try, beyond any wait that the call asks for. `retry_for` is the seconds
    to keep trying a bus that is away or busy: by default 5 until it has been reached, then 15, or the rest of a
    wait. Any method may raise Unreachable, or the bus's refusal; all errors are BusErrors.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        url: str | None = None,
        token: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        retry_for: float | None = None,
    ) -> None:
        endpoint = Endpoint(name, url, token)
        self._operations = Operations(Session(BlockingHttp(endpoint), endpoint, timeout, retry_for))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    close = _blocking(Operations.close)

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
