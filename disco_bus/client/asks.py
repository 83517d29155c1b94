"""A child's question as its parent holds it, and answering such questions with a handler."""

import threading
import time
from collections.abc import Awaitable, Callable
from typing import Any

from disco_bus.client.calls import to_completion
from disco_bus.client.results import Message, Receipt
from disco_bus.client.trees import TreeMethods
from disco_bus.model.errors import BusError, Invalid, TooLarge, Unauthorized
from disco_bus.model.lifecycle import Outcome
from disco_bus.model.text import valid

POLL_SECONDS = 30
REST_SECONDS = 1
REASON_CHARACTERS = 2000


class _Asked:
    def __init__(self, client: TreeMethods, message: Message) -> None:
        self.message = message
        self.question: Any = message.body
        self.sender = message.sender
        self._client = client
        self._settled = False

    def __repr__(self) -> str:
        return f"{type(self).__name__}(sender={self.sender!r}, question={self.question!r})"

    async def _reply(self, body: Any, outcome: Outcome) -> Receipt:
        receipt = await self._client.reply(self.message, body, outcome=outcome)
        self._settled = True
        return receipt

    async def _reject(self, reason: str | Exception | None) -> Receipt:
        if not isinstance(reason, Exception):
            return await self._reply(reason, "declined")
        text = f"{type(reason).__name__}: {reason}"[:REASON_CHARACTERS]
        return await self._reply(valid(text), "error")


class Ask(_Asked):
    """A child's `question`, with its `sender` and the whole `message`."""

    async def resolve(self, answer: Any = None) -> Receipt:
        """Make `ask_parent` return this JSON value."""
        return await self._reply(answer, "done")

    async def reject(self, reason: str | Exception | None = None) -> Receipt:
        """Make `ask_parent` raise RequestDeclined, or RequestErrored if the reason is an exception."""
        return await self._reject(reason)


class BlockingAsk(_Asked):
    """`Ask` for `Client`: the same, with nothing to await."""

    def resolve(self, answer: Any = None) -> Receipt:
        return to_completion(self._reply(answer, "done"))

    def reject(self, reason: str | Exception | None = None) -> Receipt:
        return to_completion(self._reject(reason))


async def answer(ask: _Asked, handle: Callable[[], Awaitable[Any]]) -> None:
    """Reply with what `handle` returns or raises, unless it has replied itself."""
    try:
        try:
            result = await handle()
        except Exception as error:
            if ask._settled:
                _warn(f"The handler raised {error!r} after answering {ask.message.tracking_id}.")
            else:
                await ask._reject(error)
            return
        try:
            if not ask._settled:
                await ask._reply(result, "done")
        except (Invalid, TooLarge) as unsendable:
            await ask._reject(unsendable)
    except BusError as error:
        _warn(f"Could not answer {ask.message.tracking_id}: {error}")


async def watch(client: TreeMethods, each: Callable[[str], Awaitable[None]], stopped: Callable[[], bool]) -> None:
    """Pass on the tracking id of each unread ask, until stopped or the token is revoked. It outlasts an outage."""
    after = None
    while not stopped():
        try:
            offered, after = await client._offered("request", after, time.monotonic() + POLL_SECONDS)
            for id in offered:
                await each(id)
        except Unauthorized:
            return
        except BusError as error:
            if stopped():
                return
            _warn(f"Could not look for asks, and will try again: {error}")
            after = None
            await client._session.transport.sleep(REST_SECONDS)


class AnsweringThread:
    """Runs the handler of `Client.on_ask`, for one ask at a time."""

    def __init__(self, client: TreeMethods, handler: Callable[[BlockingAsk], Any]) -> None:
        self.handler = handler
        self._client = client
        self._stopped = False
        self._busy = threading.RLock()  # A handler may close its own client.
        watching = watch(client, self._answer, lambda: self._stopped)
        threading.Thread(target=to_completion, args=(watching,), name="disco-bus asks", daemon=True).start()

    def stop(self) -> None:
        """Waits for a running handler. The thread ends with its present poll, which picks nothing up."""
        self._stopped = True
        with self._busy:
            pass

    async def _answer(self, id: str) -> None:
        with self._busy:
            if not self._stopped and (message := await self._client._take(id)):
                ask = BlockingAsk(self._client, message)

                async def handle() -> Any:
                    try:
                        return self.handler(ask)
                    except Exception:
                        raise
                    except BaseException as error:  # Such as `sys.exit`, which would end only this thread, silently.
                        raise RuntimeError(f"The handler raised {error!r}.") from None

                await answer(ask, handle)


def _warn(text: str) -> None:
    import logging  # Kept off the command line's start-up path.

    logging.getLogger(__name__).warning("%s", text)
