"""Managing agents."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from disco_bus.cli.admin.agent_settings import changes_from, setting_text, settings_options
from disco_bus.cli.admin.remote import invite, restore_option
from disco_bus.cli.bodies import read_body
from disco_bus.cli.options import (
    agent_client,
    as_agent,
    as_viewer,
    command_as,
    duration,
    json_output,
    key_option,
    operator_client,
    viewer_client,
)
from disco_bus.cli.output import Drawn, count, one_line, presence, say, say_json, say_table, warn, warn_all
from disco_bus.client.hints import command
from disco_bus.client.results import Agent
from disco_bus.model.text import cut
from disco_bus.schema import amounts

_NAMES_CHARACTERS = 300


@click.group()
def agent() -> None:
    """Add, list, change, pause and remove agents, and manage their tokens."""


agent.add_command(invite)


@agent.command()
@click.argument("name")
@settings_options
@restore_option
@json_output
def add(name: str, restore: bool, as_json: bool, **flags: Any) -> None:
    """Add an agent, and print its token. It can be reached at once."""
    settings, _ = changes_from(flags, {})
    added = operator_client().add_agent(name, restore=restore, **settings)
    if as_json:
        say_json(added.raw)
        return
    warn_all(added.raw.get("warnings", ()))
    warn(f"Added {added.name}. On the watcher's machine it needs only --as {added.name}; elsewhere, this token:")
    say(added.token)


@agent.command("set")
@click.argument("name")
@settings_options
@click.option(
    "--unset",
    multiple=True,
    metavar="KEY",
    help="Put a setting that 'agent show' lists, or a part such as budget.usd, back to its default. Repeat it.",
)
@json_output
def set_(name: str, unset: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Change an agent's settings. Its tokens, mail and subscriptions stay."""
    bus = operator_client()
    settings, keys = changes_from(flags, bus.show_agent(name).delivery or {}, unset)
    if not settings and not unset:
        raise click.UsageError("Give a setting to change, or --unset.")
    updated = bus.update_agent(name, unset=keys, **settings)
    if as_json:
        say_json(updated.raw)
        return
    say(f"Changed {updated.name}:" if updated.changed else f"{updated.name} already has those settings.")
    now = {key: updated.raw[key] for key in ("description", "skills") if updated.raw[key]} | (updated.delivery or {})
    for key in updated.changed or ():
        say(f"  {key}: {one_line(setting_text(key, now[key])) if key in now else '(the default)'}")
    warn_all(updated.warnings or ())


@agent.command()
@click.argument("which", metavar="NAME")
@as_viewer
@json_output
def show(which: str, name: str | None, as_json: bool) -> None:
    """Show one agent and, to the operator, its settings."""
    shown = viewer_client(name).show_agent(which)
    if as_json:
        say_json(shown.raw)
        return
    say(shown.name, bold=True)
    facts = {
        "Description": shown.description,
        "Skills": _skills(shown),
        "Parent": shown.parent,
        "Seen": presence(shown, datetime.now(UTC)),
        "Status": shown.status,
        "Listener": shown.worker and _delivery(shown),
        "Mail": f"{shown.backlog} unread, {shown.owed} owed a reply",
        "Budget left": amounts.left(shown.raw.get("budget_left")),
        "Declared in": shown.declared_in,
    }
    for label, text in facts.items():
        if text:
            say(f"{label}: {one_line(str(text))}")
    if shown.delivery:
        say("Settings:")
        for key, value in shown.delivery.items():
            say(f"  {key}: {one_line(setting_text(key, value))}")


@agent.command("list")
@click.option("--skill", metavar="TAG", help="Only those with a skill of this tag or id.")
@as_viewer
@json_output
def list_(skill: str | None, name: str | None, as_json: bool) -> None:
    """List the agents, with their presence and backlog. Children stand under their parents."""
    agents = viewer_client(name).agents(skill=skill)
    if as_json:
        say_json({"agents": [each.raw for each in agents], "next": None})
        return
    if not agents:
        warn(f"No agent has the skill {skill!r}.")
        return
    now = datetime.now(UTC)
    rows = [
        [
            *(label, "suspended" if each.suspended else presence(each, now)),
            *(str(each.backlog), str(each.owed), _delivery(each)),
            *(amounts.left(each.raw.get("budget_left")), _skills(each), each.description, each.status),
        ]
        for label, each in _as_tree(agents)
    ]
    headings = ["NAME", "SEEN", "UNREAD", "OWED", "DELIVERY", "BUDGET LEFT", "SKILLS", "DESCRIPTION", "STATUS"]
    say_table(headings, rows, wrapping=4)


@agent.command()
@click.argument("description", required=False)
@click.option("--skill", "tags", multiple=True, metavar="TAG", help="A skill to be found by. Repeat it for more.")
@click.option("--skills-file", type=click.Path(path_type=Path), help="A JSON list of A2A skills.")
@click.option("--reset", is_flag=True, help="What is not given goes back to what the operator set.")
@as_agent
@json_output
def describe(
    description: str | None,
    tags: tuple[str, ...],
    skills_file: Path | None,
    reset: bool,
    name: str | None,
    as_json: bool,
) -> None:
    """Publish your own description and skills. The skills given replace the earlier ones."""
    skills = read_body(None, skills_file, as_json=True) if skills_file else []
    if not isinstance(skills, list):
        raise click.BadParameter(f"{skills_file} must hold a JSON list.", param_hint="--skills-file")
    skills += [{"id": tag, "name": tag, "description": tag, "tags": [tag]} for tag in dict.fromkeys(tags)]
    me = agent_client(name).describe(description, skills=skills if tags or skills_file else None, reset=reset)
    if as_json:
        say_json(me.raw)
    else:
        say_table(["NAME", "SKILLS", "DESCRIPTION"], [[me.name, _skills(me), me.description]], wrapping=2)


@agent.command()
@click.argument("owner", metavar="NAME")
@as_viewer
@json_output
def card(owner: str, name: str | None, as_json: bool) -> None:
    """Print an agent's A2A Agent Card."""
    document = viewer_client(name).card(owner)
    _say_answer(as_json, document, json.dumps(document, ensure_ascii=False, indent=2))


@agent.command()
@click.argument("name")
@click.option("--webhook", is_flag=True, help="Print the secret that signs its webhooks instead.")
@click.option("--rotate", is_flag=True, help="Revoke its other tokens, or with --webhook replace the secret.")
@click.option(
    "--overlap",
    type=duration,
    metavar="TIME",
    help="With --webhook, how long the old secret signs too; 0 ends that now. [default: 1d after --rotate]",
)
@json_output
def token(name: str, webhook: bool, rotate: bool, overlap: float | None, as_json: bool) -> None:
    """Print a new token for an agent."""
    if overlap is not None and not webhook:
        raise click.UsageError("--overlap goes with --webhook.")
    bus = operator_client()
    if not webhook:
        issued = bus.issue_token(name, rotate=rotate)
        _say_answer(as_json, issued.raw, issued.token)
        return
    answer = bus.webhook_secret(name, rotate=rotate, overlap=overlap).raw
    _say_answer(as_json, answer, answer["secret"])
    if (until := answer.get("overlap_until")) and not as_json:
        end = command("agent", "token", name, "--webhook", "--overlap", 0)
        warn(f"Pushes are signed with the old secret too, until {until}. To end that now: {end}")


@agent.command()
@click.argument("name")
@json_output
def remove(name: str, as_json: bool) -> None:
    """Remove an agent. Its history stays, and its unfinished mail fails."""
    removed = operator_client().remove_agent(name)
    _say_answer(as_json, removed.raw, f"Removed {removed.name}; {count(removed.failed, 'unfinished message')} failed.")


def _check_one_or_all(name: str | None, everyone: bool) -> None:
    if (name is not None) == everyone:
        raise click.UsageError("Give either an agent's NAME or --all.")


@agent.command()
@click.argument("name", required=False)
@click.option("--all", "everyone", is_flag=True, help="Every agent.")
@click.option("--now", is_flag=True, help="Stop: also end the work in hand, and hand it back.")
@json_output
def pause(name: str | None, everyone: bool, now: bool, as_json: bool) -> None:
    """Hold an agent's mail until it is resumed."""
    _check_one_or_all(name, everyone)
    bus = operator_client()
    held = bus.pause_all(now=now) if name is None else bus.pause(name, now=now)
    who = held.raw.get("name")
    hint = f"To resume: {command_as(None, 'agent', 'resume', who or '--all')}"
    done = f"{'Stopped' if now else 'Paused'} {who or 'every agent'}"
    _say_answer(as_json, held.raw, f"{done}; {count(held.messages, 'message')} held. {hint}")


@agent.command()
@click.argument("name", required=False)
@click.option("--all", "everyone", is_flag=True, help="Undo 'pause --all'. Agents that were paused before it stay so.")
@json_output
def resume(name: str | None, everyone: bool, as_json: bool) -> None:
    """Release a paused agent's mail, in order."""
    _check_one_or_all(name, everyone)
    bus = operator_client()
    freed = bus.resume_all() if name is None else bus.resume(name)
    who = freed.raw.get("name") or count(freed.raw["agents"], "agent")
    _say_answer(as_json, freed.raw, f"Resumed {who}; {count(freed.messages, 'message')} released.")
    if everyone and not as_json and (rest := [each.name for each in bus.agents() if each.paused]):
        say(f"Still paused, each until it is resumed by name: {cut(', '.join(rest), _NAMES_CHARACTERS)}")


@agent.command()
@click.argument("name")
@key_option
@json_output
def allow(name: str, key: str | None, as_json: bool) -> None:
    """Give an agent its whole budget once more, for one window."""
    left = operator_client().allow_more(name, key=key).raw
    _say_answer(as_json, left, f"{name} has one more budget for this window. Left: {amounts.left(left)}.")


def _say_answer(as_json: bool, answer: Any, text: str) -> None:
    if as_json:
        say_json(answer)
    else:
        say(text)


def _as_tree(agents: list[Agent]) -> Iterator[tuple[str, Agent]]:
    """Each agent with its name as drawn. One whose parent is not listed stands at the top."""
    names = {each.name for each in agents}
    children: defaultdict[str | None, list[Agent]] = defaultdict(list)
    for each in agents:
        children[each.parent if each.parent in names else None].append(each)

    def drawn(member: Agent, branch: str, indent: str) -> Iterator[tuple[str, Agent]]:
        yield Drawn(branch + one_line(member.name)), member
        for child in (below := children[member.name]):
            fork, trunk = ("└─ ", "   ") if child is below[-1] else ("├─ ", "│  ")
            yield from drawn(child, indent + fork, indent + trunk)

    for root in children[None]:
        yield from drawn(root, "", "")


def _delivery(listed: Agent) -> str:
    """Its listener's kind, or else the method alone, since a webhook's address may hold a secret."""
    if worker := listed.worker:
        kind = f"{worker.kind}, for goals" if worker.goals else worker.kind
        return f"{kind} ({', '.join(worker.repos)})" if worker.repos else kind
    return "" if listed.delivery is None else str(listed.delivery.get("method", "queue"))


def _skills(listed: Agent) -> str:
    return ", ".join(skill["name"] for skill in listed.skills)
