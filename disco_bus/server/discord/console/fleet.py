"""The commands for agents that work unattended: pausing, stopping, allowing more than a budget, and the report."""

import discord

from disco_bus.model.errors import Conflict
from disco_bus.schema import amounts, requests
from disco_bus.schema.fields import validated
from disco_bus.server.core.agents import pauses
from disco_bus.server.core.history.report import report
from disco_bus.server.core.jobs import budgets
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import Screen, counted, quoted
from disco_bus.server.discord.console.table import AGENT, button, command, suggested, text_option
from disco_bus.server.discord.mirror import reports

_DOUBLE_TAP_MS = 5000


@command("pause", "Hold an agent's mail", AGENT)
async def _pause(viewer: Viewer, agent: str) -> Screen:
    done = await pauses.pause(viewer.bus, viewer.caller, validated(requests.Pause, {"name": agent}))
    return Screen(f"✅ Paused {quoted(done['name'])}, holding {counted(done['messages'])}.")


@command("stop", "End work in hand, and hold mail", suggested("agent", "Every agent if left out", required=False))
async def _stop(viewer: Viewer, agent: str | None = None) -> Screen:
    bus, caller = viewer.bus, viewer.caller
    if agent is None:
        held = (await pauses.pause_all(bus, caller, requests.PauseAll(now=True)))["messages"]
        who, undo, stopped = "every agent", button("resume", "Resume all"), list(bus.directory)
    else:
        done = await pauses.pause(bus, caller, validated(requests.Pause, {"name": agent, "now": True}))
        held, name = done["messages"], done["name"]
        who, undo, stopped = quoted(name), button("resume", agent=name), [bus.directory.require(name)]
    lines = [f"⏹️ Stopped {who}, holding {counted(held)}."]
    if pushed := [each.name for each in stopped if each.settings.pushed]:
        lines.append(f"⚠️ What was already pushed to {quoted(', '.join(pushed), 300)} runs on.")
    return Screen("\n".join(lines), [undo])


@command("resume", "Release an agent's mail", suggested("agent", "If left out, undo a stop of all", required=False))
async def _resume(viewer: Viewer, agent: str | None = None) -> Screen:
    bus, caller = viewer.bus, viewer.caller
    if agent is not None:
        done = await pauses.resume(bus, caller, validated(requests.AboutAgent, {"name": agent}))
        return Screen(f"✅ Resumed {quoted(done['name'])}, releasing {counted(done['messages'])}.")
    freed = await pauses.resume_all(bus, caller, requests.Nothing())
    lines = [f"✅ Resumed {counted(freed['agents'], 'agent')}, releasing {counted(freed['messages'])}."]
    if rest := [each.name for each in bus.directory if each.paused]:
        lines.append(f"Still paused, each until it is resumed by name: {quoted(', '.join(rest), 300)}")
    return Screen("\n".join(lines))


@command("confirm-stop", "")
async def _confirm_stop(viewer: Viewer) -> Screen:
    """The board's buttons are always in reach of a thumb, so they only ask."""
    stop = button("stop", "Stop every agent")
    stop.style = discord.ButtonStyle.danger
    return Screen("Stop every agent? Work in hand is ended and handed back, and mail waits until you resume.", [stop])


@command("confirm-resume", "")
async def _confirm_resume(viewer: Viewer) -> Screen:
    return Screen("Resume the agents that were paused together? Work starts again.", [button("resume", "Resume all")])


@command("allow", "Give an agent its whole budget once more", AGENT, label="Allow more for")
async def allow(viewer: Viewer, agent: str) -> Screen:
    bus, request = viewer.bus, validated(requests.AllowMore, {"name": agent})
    root = bus.directory.root_of(bus.directory.require(request.name))
    if any(entry.allowances and 0 <= bus.clock.now() - entry.at < _DOUBLE_TAP_MS for entry in root.ledger):
        raise Conflict(f"{root.name} was allowed more a moment ago. For another budget, wait a few seconds.")
    left = await budgets.allow_more(bus, viewer.caller, request)
    return Screen(f"✅ {quoted(root.name)} has one more budget for this window. Left: {amounts.left(left)}.")


@command("report", "What needs you, outcomes and spend", text_option("since", "Such as 12h; a day if left out", 64))
async def _report(viewer: Viewer, **period: str) -> Screen:
    found = await report(viewer.bus, viewer.caller, validated(requests.Report, period))
    row = reports.buttons(found)
    controls = [discord.ui.Button[discord.ui.View](label=each["label"], custom_id=each["custom_id"]) for each in row]
    return Screen(reports.texts(found)[0], controls)
