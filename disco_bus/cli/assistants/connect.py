"""The command that joins a project's coding assistant to the bus."""

from json import JSONDecodeError
from pathlib import Path
from urllib.parse import urlsplit

import click

from disco_bus.cli.assistants.mailbox import require_sdk
from disco_bus.cli.assistants.permissions import needs_discord
from disco_bus.cli.assistants.settings import FILES, TOKEN, Connection, Edit, edited
from disco_bus.cli.options import NotTheOperator, agent_client, as_agent, operator_client
from disco_bus.cli.output import say, warn
from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import check_encrypted, checked_url, setting
from disco_bus.client.hints import operator_command
from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.home import Home, write_private
from disco_bus.model.json_faults import json_fault
from disco_bus.model.names import BUILT_IN, NAME, NAME_RULE, OPERATOR
from disco_bus.schema.approvals import nobody_could_answer

_NEXT = {
    "claude": "Start claude in this folder.",
    "codex": "Start codex in this folder, and trust the project: Codex reads these settings only then.",
}


@click.command()
@click.argument("assistant", type=click.Choice(list(FILES), case_sensitive=False))
@as_agent
@click.option("--url", help="Use the tools of the bus at this address, with the token in $DISCO_BUS_TOKEN.")
@click.option("--wake/--no-wake", default=True, help="Whether new mail wakes an idle Claude Code.  [default: wake]")
@click.option("--approve", is_flag=True, help="Send Claude Code's permission prompts to the operator too.")
@click.option("--print", "only_print", is_flag=True, help="Print the files as they would be, and change nothing.")
@click.option("--remove", is_flag=True, help="Take the entries out again. The agent and its mail stay.")
def connect(
    assistant: str, name: str | None, url: str | None, wake: bool, approve: bool, only_print: bool, remove: bool
) -> None:
    """Make Claude Code or Codex an agent, in this folder's project."""
    if approve and assistant != "claude":
        raise click.UsageError("--approve goes with claude: it works through one of Claude Code's hooks.")
    connection = None if remove else _connection(name, url, wake)._replace(approve=approve)
    # Every file is understood before any is written.
    texts = {file: _before_and_after(file, edit, connection) for file, edit in FILES[assistant].items()}
    if only_print:
        for file, (_, text) in texts.items():
            warn(f"{file}:")
            say(text.rstrip())
        return
    if connection and approve:
        _check_approvals()
    if connection and not connection.url:
        require_sdk()
        _register(connection.agent)
    for file, (before, text) in texts.items():
        if text != before:
            _save(file, text)
        say(f"{file}: {'unchanged' if text == before else 'written' if text else 'removed'}")
    if connection and connection.url:
        issue = operator_command("agent", "token", connection.agent)
        say(f"Set {TOKEN} to the agent's token, which alone says who acts. On the watcher's machine: {issue}")
        say(_NEXT[assistant])
    elif connection:
        second = " A second window can be another agent: DISCO_BUS_AGENT=NAME claude" * (assistant == "claude")
        say(f"Connected as {connection.agent}. {_NEXT[assistant]}{second}")


def _check_approvals() -> None:
    if not needs_discord():
        return
    with Client(OPERATOR, token=Home().token(OPERATOR)) as bus:
        if not bus.me().in_discord:
            raise Invalid(f"{nobody_could_answer(Home().path)} Nothing was changed.")


def _connection(name: str | None, url: str | None, wake: bool) -> Connection:
    if url is None:
        return Connection(_agent_name(name), Home().path, wake)
    if "," in url:
        raise click.UsageError("--url takes one address, since an assistant knows only one for each server.")
    url = checked_url(url)
    if urlsplit(url).path.endswith("/mcp"):
        url = url.removesuffix("/mcp")
    check_encrypted(url)
    return Connection("NAME" if name is None else _agent_name(name), Home().path, wake, url)


def _agent_name(name: str | None) -> str:
    name = setting("DISCO_BUS_AGENT") if name is None else name
    if name is None:
        raise click.UsageError("Name the agent with --as NAME.")
    if not NAME.fullmatch(name):
        raise click.UsageError(f"{name!r} is not an agent's name: {NAME_RULE}.")
    if name.lower() in BUILT_IN:
        raise click.UsageError(f"{name!r} is built in. Give the assistant a name of its own.")
    return name


def _before_and_after(file: Path, edit: Edit, connection: Connection | None) -> tuple[str, str]:
    try:
        text = file.read_bytes().decode("utf-8-sig") if file.exists() else ""
        return text, edited(file, text, edit, connection)
    except ValueError as error:
        cause = json_fault(error) if isinstance(error, JSONDecodeError) else str(error).rstrip(".")
        raise click.ClickException(f"Cannot edit {file}: {cause}. Nothing was changed.") from None


def _register(name: str) -> None:
    """See that the agent exists, and that the assistant will find its token."""
    home = Home()
    if home.token(name):
        return
    if setting("DISCO_BUS_TOKEN"):
        agent_client(name).me()
        return
    try:
        operator = operator_client()
    except NotTheOperator:
        raise click.UsageError(
            f"{name!r} has no token here. Only the operator can make one, and DISCO_BUS_AGENT names an agent. "
            f"If you are the operator, unset it and give --as {name}."
        ) from None
    try:
        issued = operator.add_agent(name)
        say(f"Added the agent {issued.name}.")
    except Conflict:
        issued = operator.issue_token(name)
    if not home.token(name):
        home.save_tokens({issued.name: issued.token})


def _save(file: Path, text: str) -> None:
    """Replace the file at once, keeping its mode, and any link to it."""
    target = file.resolve()
    if not text and not file.is_symlink():
        file.unlink()
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch()
    mode = target.stat().st_mode
    write_private(target, text or ("{}\n" if file.suffix == ".json" else ""))
    target.chmod(mode)
