"""What a client raises besides the bus's own refusals, which are in `model.errors`.

BusError
    say who you are:    NoIdentity (an Unauthorized)
    start the bus:      Unreachable
    wait again:         TimedOut
    read the answer:    RequestNotDone: RequestFailed, RequestCancelled, RequestDeclined, RequestErrored, ReplyHeld
"""

from typing import Any

from disco_bus.client.results import Message
from disco_bus.model.errors import BusError, Unauthorized


class NoAnswer(Exception):
    """One try got no answer. `sent`: the bus may have acted on it. `silence`: seconds spent hearing nothing."""

    def __init__(self, cause: str, *, sent: bool, silence: float = 0) -> None:
        super().__init__(cause)
        self.sent = sent
        self.silence = silence


class NoIdentity(Unauthorized):
    """Neither a name nor a token was given."""

    code = "no_identity"


class Unreachable(BusError):
    """No bus answered in time.

    `key` is set when the call may have taken effect: repeat it with that key. `id` is set when `ask` had already
    sent its request: wait on that id.
    """

    code = "unreachable"

    def __init__(self, message: str, *, key: str | None = None, id: int | None = None) -> None:
        super().__init__(message)
        self.key = key
        self.id = id


class _AboutRequest(BusError):
    def __init__(self, message: str, request: Message, reply: Message | None = None) -> None:
        super().__init__(message)
        self.request = request
        self.reply = reply
        self.id = request.id
        self.tracking_id = request.tracking_id

    def __reduce__(self) -> tuple[Any, ...]:
        # Process pools hand exceptions back by pickle.
        return type(self), (self.message, self.request, self.reply)


class TimedOut(_AboutRequest):
    """No answer came in time. The request is still open: `wait(error.request)` goes on waiting for it."""

    code = "timed_out"


class RequestNotDone(_AboutRequest):
    """The request ended some other way than `done`. `request` is its last state; `reply` is the answer, if any."""

    code = "not_done"


class RequestFailed(RequestNotDone):
    """The bus gave up on the request; `request.error` says why."""

    code = "request_failed"


class RequestCancelled(RequestNotDone):
    """The request was withdrawn."""

    code = "request_cancelled"


class RequestDeclined(RequestNotDone):
    """The recipient answered with the outcome `declined`."""

    code = "request_declined"


class RequestErrored(RequestNotDone):
    """The recipient answered with the outcome `error`."""

    code = "request_errored"


class ReplyHeld(RequestNotDone):
    """The recipient answered, but the Guardian holds the answer. Once the operator releases it, `wait` gives it."""

    code = "reply_held"
