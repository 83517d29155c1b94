"""What every call goes through: proving who is calling, and repeating a call only when that is safe."""

import time
from collections.abc import Callable
from os import PathLike
from typing import Any

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.client.transports.base import Transport
from disco_bus.model.backoff import backoff
from disco_bus.model.errors import Forbidden, Invalid, RateLimited, Unauthorized, Unavailable
from disco_bus.model.limits import MAX_WAIT_SECONDS
from disco_bus.model.operations import OPERATIONS

DEFAULT_TIMEOUT = 10.0
# A bus that this client never reached is probably not running; one that it did reach is probably restarting.
FIRST_CONTACT_SECONDS = 5.0
RESTART_SECONDS = 15.0
PARKED_SECONDS = 1.0
MAX_TIMEOUT = 86400.0
NULL = object()  # An argument that is sent as null; None leaves it out.


class Session:
    def __init__(self, transport: Transport, endpoint: Endpoint, timeout: float, retry_for: float | None) -> None:
        if not 0 < timeout <= MAX_TIMEOUT or not (retry_for is None or retry_for >= 0):
            raise Invalid(f"timeout must be above 0 and at most {MAX_TIMEOUT:.0f} seconds, and retry_for at least 0.")
        self.transport = transport
        self.endpoint = endpoint
        self._timeout = timeout
        self._retry_for = retry_for
        self._reached = False

    def derived(self, token: str | None = None) -> "Session":
        """A session with connections of its own, for the owner of `token` or else for the same agent."""
        endpoint = self.endpoint.with_token(token) if token else self.endpoint
        session = Session(self.transport.derived(endpoint), endpoint, self._timeout, self._retry_for)
        session._reached = self._reached
        return session

    def for_neighbour(self, name: str) -> "Session":
        """The same for another agent whose token is in the home."""
        endpoint = self.endpoint.with_name(name)
        return Session(self.transport.derived(endpoint), endpoint, self._timeout, self._retry_for)

    def hasty(self, timeout: float, retry_for: float) -> "Session":
        """On the same connections, for a caller that has something better to do than wait."""
        return Session(self.transport, self.endpoint, min(timeout, self._timeout), retry_for)

    async def call(
        self,
        operation: str,
        arguments: dict[str, Any],
        *,
        until: float | None = None,
        most_held: float | None = None,
        timeout: float = 0,
        key: str | None = None,
        proving: bool = False,
    ) -> dict[str, Any]:
        """Make one call, leaving out arguments that are None.

        With `until` (on the monotonic clock) it is a long poll, which the bus holds until then, or for
        `most_held`. `timeout` raises the limit on one try, for slow operations. `key` is the one to name in an error,
        when it is not among the arguments.
        """
        endpoint = self.endpoint
        if endpoint.unproven and not proving:
            await self._prove_name()
        arguments = {name: None if value is NULL else value for name, value in arguments.items() if value is not None}
        timeout = max(timeout, self._timeout) if timeout else self._timeout
        give_up: float | None = None
        failed: set[str] = set()
        failures = 0
        maybe_done = False
        while True:
            started, held, url = time.monotonic(), 0.0, ""
            if until is not None:
                held = round(min(max(until - started, 0), most_held or MAX_WAIT_SECONDS), 3)
                arguments[OPERATIONS[operation].poll or ""] = held
            try:
                url, token = endpoint.locate()
                try:
                    answer = await self.transport.call(operation, arguments, timeout + held)
                except Unauthorized:
                    endpoint.refresh()
                    if endpoint.locate() == (url, token):
                        raise
                    answer = await self.transport.call(operation, arguments, timeout + held)
                self._reached = True
                return answer
            except (NoAnswer, RateLimited, Unavailable, Unreachable) as error:
                failure = error
            began = now = time.monotonic()
            failures += 1
            pause = backoff(failures, first=0.02, most=0.5)
            if isinstance(failure, NoAnswer):
                endpoint.refresh()
                self._reached |= failure.sent and not failure.silence
                maybe_done |= failure.sent
                began -= failure.silence
            else:
                maybe_done |= not isinstance(failure, RateLimited)
                pause += failure.retry_after or 0
            # A poll that was parked for a while had found the bus again, so this is a new outage.
            if give_up is None or (held and began - started > PARKED_SECONDS):
                sends = operation == "ask" and not maybe_done  # Until it may have been sent, it is a send.
                give_up = self._give_up_time(began, None if sends else until, keyed="key" in arguments)
                failed.clear()
            safe = not maybe_done or OPERATIONS[operation].is_repeatable(arguments)
            if not isinstance(failure, RateLimited):
                failed.add(url)
                # Every address gets one try, however long the others took.
                if url and endpoint.move_on(url) not in failed and safe:
                    continue
            # Something that is not a bus will not become one, but the other addresses may come back.
            hopeless = isinstance(failure, Unreachable) and len(failed) == 1
            if now + pause > give_up or hopeless or not safe:
                if isinstance(failure, NoAnswer):
                    raise self._unreachable(
                        failure, (key or arguments.get("key")) if maybe_done else None, safe
                    ) from None
                raise failure
            await self.transport.sleep(pause)

    async def _prove_name(self) -> None:
        owner = (await self.call("me", {}, proving=True))["name"]
        name = self.endpoint.name or ""
        if owner.lower() != name.lower():
            raise Forbidden(
                f"The token given (DISCO_BUS_TOKEN) belongs to '{owner}', not '{name}', so nothing was done. "
                f"Use a token of '{name}', or act as '{owner}'."
            )
        self.endpoint.unproven = False

    def _give_up_time(self, began: float, until: float | None, *, keyed: bool) -> float:
        if self._retry_for is not None:
            return began + self._retry_for
        if not self._reached:
            return began + FIRST_CONTACT_SECONDS
        if until is None or until <= began:
            return began + RESTART_SECONDS
        # A wait outlasts an outage up to its own deadline. A read may have picked up mail, so it is worth more.
        return max(until, began + (RESTART_SECONDS if keyed else 1))

    def _unreachable(self, cause: NoAnswer, key: str | None, safe: bool) -> Unreachable:
        message = f"Cannot reach the bus ({cause}). {self.endpoint.advice()}"
        if key:
            message += f" The call may have taken effect; it is safe to repeat with the key {key}."
        elif not safe:
            message += " The call may have taken effect, so it was not repeated; check before you try again."
        return Unreachable(message, key=key)


class Connected:
    """The arguments of both clients, made into a session."""

    _transport: Callable[[Endpoint, float], Transport]
    _begin: Callable[..., None]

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
        self._begin(Session(self._transport(endpoint, timeout), endpoint, timeout, retry_for))
