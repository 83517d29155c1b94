"""Exit codes. Scripts depend on them."""

from disco_bus.client.errors import NoIdentity, RequestNotDone, TimedOut, Unreachable
from disco_bus.model.errors import BusError, Unavailable

REFUSED = 1
USAGE = 2
TIMED_OUT = 3
NOT_DONE = 4
UNREACHABLE = 5
# What a shell reports for a signal (this plus its number), for SIGINT and for SIGPIPE.
SIGNALLED = 128
INTERRUPTED = 130
CLOSED_PIPE = 141

_BY_ERROR = {
    NoIdentity: USAGE,
    TimedOut: TIMED_OUT,
    RequestNotDone: NOT_DONE,
    Unreachable: UNREACHABLE,
    Unavailable: UNREACHABLE,
}


def exit_code(error: BusError) -> int:
    return next((code for kind, code in _BY_ERROR.items() if isinstance(error, kind)), REFUSED)
