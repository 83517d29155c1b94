"""`monitor`: run a job as if it were not there, and then tell the bus how it went."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import click

from disco_bus.cli.exits import SIGNALLED
from disco_bus.cli.options import as_agent
from disco_bus.cli.output import one_line, warn_from_bus
from disco_bus.client.blocking import Client
from disco_bus.model.ends import Ends
from disco_bus.model.limits import SUBJECT_CHARACTERS, YEAR
from disco_bus.model.text import cut, valid


@click.command(context_settings={"allow_interspersed_args": False})
@as_agent
@click.option("--subject", help="What to call the run.  [default: the program's name]")
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
def monitor(name: str | None, subject: str | None, command: tuple[str, ...]) -> None:
    """Run a job that cron or a timer starts, and report the run.

    The job always runs, and its output, exit code and signals pass through. A failure alerts the operator with the end
    of its output. If the bus is away, the report waits in the outbox.
    """
    from disco_bus.cli.monitor.passthrough import run_through  # It needs Unix, and `--help` loads this.

    ends, started = Ends(), time.monotonic()
    code = run_through(command, ends)
    seconds = round(min(time.monotonic() - started, YEAR), 3)
    # Its arguments are left out, since they may hold a secret.
    subject = cut(one_line(valid(subject or Path(command[0]).name)), SUBJECT_CHARACTERS) or "run"
    try:
        with Client(name) as client:
            client.spool_run(code, seconds, ends.after("").strip(), subject=subject)
    except Exception as error:  # Whatever it is, the exit code stays the job's.
        with suppress(OSError):
            warn_from_bus(f"Warning: The job ran, but the run was not reported. {error}")
    if code < 0:
        _end_by(-code)
    raise click.exceptions.Exit(code if code >= 0 else SIGNALLED - code)


def _end_by(number: int) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump of this process would replace the job's.
    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
