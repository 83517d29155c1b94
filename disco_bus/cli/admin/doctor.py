"""`doctor`. `--help` loads this module, so the checks load only inside the command."""

from pathlib import Path

import click

from disco_bus.cli.discord.commands import config_option
from disco_bus.cli.exits import REFUSED
from disco_bus.cli.output import count, one_line, runnable, say, say_json
from disco_bus.version import __version__

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command()
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def doctor(config: Path | None, as_json: bool) -> None:
    """Check this installation, and say how to mend each fault.

    It sends no mail and mends nothing itself. It exits 1 only for a fault.
    """
    from disco_bus.cli.admin.doctor_checks import examine

    watcher_version, findings = examine(config)
    faults = sum(finding.level == "fault" for finding in findings)
    if as_json:
        versions = {"client": __version__, "watcher": watcher_version}
        say_json({"ok": not faults, "versions": versions, "findings": [finding._asdict() for finding in findings]})
    else:
        say(f"Client {__version__}, watcher {one_line(watcher_version or 'not reached')}")
        for check, level, text, mend in findings:
            say(f"{level:5}  {check:8}  {runnable(one_line(text))}", fg=_COLOURS[level])
            if mend:
                say(f"{'':17}Next: {mend}")
        say(f"{count(faults, 'fault')}." if faults else "No faults.")
    if faults:
        raise click.exceptions.Exit(REFUSED)
