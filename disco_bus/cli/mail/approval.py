"""`ask --require`: a question that no one can still approve once its asker has stopped waiting."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from disco_bus.cli.exits import SIGNALLED, exit_code
from disco_bus.cli.options import command_as
from disco_bus.cli.output import warn, warn_all
from disco_bus.client.blocking import Client
from disco_bus.client.errors import TimedOut
from disco_bus.client.mail import Ending
from disco_bus.client.results import Receipt
from disco_bus.model.errors import BusError, Conflict
from disco_bus.model.limits import YEAR

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_GRACE_SECONDS = 60


class _Stopped(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


class _Signals:
    """Holds the first signal to stop, and raises it only inside `stopping`. Windows has no signal masks."""

    def __init__(self) -> None:
        self._held: int | None = None
        self._may_stop = False
        for number in _STOPS:
            if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
                signal.signal(number, self._hear)

    def _hear(self, number: int, _: object = None) -> None:
        self._held = self._held or number
        if self._may_stop:
            self._may_stop = False
            raise _Stopped(self._held)

    @contextmanager
    def stopping(self) -> Iterator[None]:
        try:
            self._may_stop = True
            if self._held:
                self._hear(self._held)
            yield
        finally:
            self._may_stop = False


def expiry(timeout: float) -> float | None:
    """Ends the question of an asker that could not withdraw it, having been killed or cut off."""
    return seconds if (seconds := timeout + _GRACE_SECONDS) <= YEAR else None


def ask_or_withdraw(
    bus: Client,
    name: str | None,
    send: Callable[[], Receipt],
    timeout: float,
    wait: Callable[[Receipt], Ending] | None = None,
) -> Ending:
    """The question's ending. If the wait stops for any other reason, withdraws it and exits with a failure.

    `wait` stands in for the plain wait, for an asker with something to do meanwhile.
    """
    # Signals wait until the id is known, and again while the question is withdrawn.
    signals = _Signals()
    receipt = send()
    warn_all(receipt.warnings)
    try:
        with signals.stopping():
            ending = wait(receipt) if wait else bus.wait(receipt, timeout=timeout)
        if ending.ended:
            return ending
        raise TimedOut(f"{receipt.to} did not answer in time.", ending.message)
    except _Stopped as stop:
        code, reason = SIGNALLED + stop.number, "the asker was stopped"
    except OSError:
        _withdraw(bus, name, receipt.tracking_id, "the asker's output was closed")
        raise
    except BusError as error:
        warn(f"Error: {error}")
        code, reason = exit_code(error), "the asker stopped waiting"
    _withdraw(bus, name, receipt.tracking_id, reason)
    raise click.exceptions.Exit(code)


def _withdraw(bus: Client, name: str | None, id: str, reason: str) -> None:
    try:
        bus.cancel(id, reason=reason)
        warn(f"{id} is withdrawn.")
    except Conflict:
        warn(f"{id} was answered too late; the answer does not count.")
    except BusError:
        warn(f"{id} could not be withdrawn; no answer will count. To withdraw it: {command_as(name, 'cancel', id)}")
