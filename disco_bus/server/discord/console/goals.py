"""Starting a goal from Discord, and following its rounds."""

from typing import Any

from disco_bus.model.errors import Invalid
from disco_bus.model.workers import MOST_ROUNDS
from disco_bus.schema import requests
from disco_bus.schema.fields import validated
from disco_bus.schema.goals import subject_for, takes_none
from disco_bus.server.core import access
from disco_bus.server.core.mail import sends
from disco_bus.server.core.mail.explanations import standing_of
from disco_bus.server.discord.console.answers import as_chosen
from disco_bus.server.discord.console.hints import worded
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import Screen, quoted
from disco_bus.server.discord.console.table import FILE, button, command, suggested, text_option, whole_number
from disco_bus.server.discord.rounds import latest

_ROUNDS_SHOWN = 12


@command(
    "goal",
    "Have an agent work in rounds until its check passes",
    suggested("to", "An agent that takes goals"),
    text_option("text", "What to achieve", 6000, required=True),
    suggested("repo", "Which of its repos; its first if left out", required=False, most=200),
    whole_number("rounds", "At most this many rounds", MOST_ROUNDS),
    FILE,
    acts=True,
)
async def _goal(
    viewer: Viewer, key: str, to: str, text: str, repo: str = "", rounds: int = 0, file: str = ""
) -> Screen:
    agent = viewer.bus.directory.require(to)
    if not agent.worker:
        raise Invalid(f"Nothing was sent: no listener has run for {agent.name} yet.")
    if not agent.worker.get("goals"):
        raise Invalid(takes_none(agent.name))
    if not text:
        raise Invalid("Nothing was sent: the goal is empty.")
    offered = agent.worker.get("repos", [])
    if repo and (repo := as_chosen(repo, offered)) not in offered:
        raise Invalid(f"Nothing was sent: {agent.name} has no such repo. It has: {', '.join(offered)}.")
    body = {name: value for name, value in {"goal": text, "repo": repo, "rounds": rounds}.items() if value}
    ping: dict[str, Any] = {"to": to, "subject": subject_for(text), "body": body, "kind": "request", "key": key}
    sent = await sends.ping(
        viewer.bus, viewer.caller, validated(requests.Ping, ping | {"files": [file] if file else None})
    )
    lines = [f"🎯 Sent the goal to {quoted(agent.name)}. You will be told how it ends.", f"`{sent['tracking_id']}`"]
    lines += (f"⚠️ {worded(warning)}" for warning in sent["warnings"])
    return Screen("\n".join(lines), [button("rounds", id=sent["id"]), button("cancel", id=sent["id"])])


@command("rounds", "")
async def _rounds(viewer: Viewer, id: str) -> Screen:
    bus = viewer.bus
    goal = await access.look_up(bus, viewer.caller, id)
    lines = [f"🎯 {quoted(goal.subject, 150)}", *(await latest(bus, goal, _ROUNDS_SHOWN) or ["No round has ended."])]
    if reply := goal.details.reply_id:
        return Screen("\n".join(lines), [button("show", "Its answer", id=reply)])
    if goal.state != "PICKED_UP":
        lines.append(f"↳ {quoted(standing_of(goal, bus.clock.now()).sentence, 400)}")
    actions = [button("rounds", "Look again", id=goal.id), button("cancel", id=goal.id)]
    return Screen("\n".join(lines), [] if goal.has_ended else actions)
