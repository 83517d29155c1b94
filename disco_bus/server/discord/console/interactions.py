"""Commands, autocomplete, taps and forms. Discord allows 3 s for a first response, so none waits for the database."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import InteractionType
from discord.app_commands import Choice

from disco_bus.model.errors import BusError, Forbidden, Invalid, Unavailable
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.discord.console import (
    answers,
    approvals,
    attachments,
    commands,
    conversation,
    goals,  # noqa: F401 - it adds its commands to the table.
    hints,
    listings,
    lost,
    remedies,
    schedules,
    screens,
    table,
)
from disco_bus.server.discord.console.listings import PAGE_BUTTON, Viewer
from disco_bus.server.discord.console.operators import caller_for
from disco_bus.server.discord.console.screens import Screen
from disco_bus.server.discord.console.suggestions import suggest
from disco_bus.server.discord.mirror import controls

log = logging.getLogger(__name__)

_SUGGEST_SECONDS = 1.5
# An interaction's token lasts 15 minutes.
_WORK_SECONDS = 600
_RETRIES, _RETRY_SECONDS = 10, 1
_LISTINGS = listings.LISTINGS | remedies.LISTINGS | schedules.LISTINGS
_FORMS = {"reply": ("Reply", "Your answer"), "deny": ("Deny", "Why? The assistant is told this")}
_OUR_CONTROLS = ("bus:", table.CALL, f"{PAGE_BUTTON}:", f"{remedies.AGENT_MENU}:")


def is_ours(interaction: discord.Interaction) -> bool:
    """Every program that shares the application hears each interaction, and only the first answer counts."""
    data: dict[str, Any] = dict(interaction.data or {})
    if "custom_id" in data:
        return bool(data["custom_id"].startswith(_OUR_CONTROLS))
    return (data.get("name"), data.get("type")) == (table.NAME, discord.AppCommandType.chat_input.value)


class Interactions:
    def __init__(self, bus: Bus, config: DiscordConfig) -> None:
        self._bus = bus
        self._config = config
        # A second tap on an incident must see what the first one did.
        self._remedy = asyncio.Lock()

    async def handle(self, interaction: discord.Interaction) -> None:
        """If the first response fails, nothing is done: Discord has told the person that it did not work."""
        data: dict[str, Any] = dict(interaction.data or {})
        response, completing = interaction.response, interaction.type is InteractionType.autocomplete
        try:
            viewer = Viewer(self._bus, caller_for(self._config, interaction.user), self._config.payload)
        except Forbidden as error:
            if completing:
                await response.autocomplete([])
            else:
                await response.send_message(hints.refusal(error), ephemeral=True)
            return
        custom_id = data.get("custom_id", "")
        control = controls.parse(custom_id)
        if completing:
            await response.autocomplete(await _suggestions(viewer, table.typed(data)))
        elif interaction.type is InteractionType.component and control and control.action in _FORMS:
            await response.send_modal(_form(custom_id, *_FORMS[control.action]))
        else:
            # Without `thinking`, the answer replaces the message that was tapped, which must be a private one.
            in_place = custom_id.partition(":")[0] in (PAGE_BUTTON, remedies.AGENT_MENU)
            await response.defer(ephemeral=True, thinking=not in_place)
            outcome = await self._outcome(viewer, data, f"discord:{interaction.id}", interaction.message)
            await screens.show(interaction, outcome)

    async def _outcome(self, viewer: Viewer, data: dict[str, Any], key: str, post: discord.Message | None) -> Screen:
        try:
            async with asyncio.timeout(_WORK_SECONDS):
                # Each action has a key, or acts only on what is left to do, so it is safe to repeat.
                for _ in range(_RETRIES):
                    with suppress(Unavailable):
                        return await self._carry_out(viewer, data, key, post)
                    await self._bus.clock.sleep(_RETRY_SECONDS)
                return await self._carry_out(viewer, data, key, post)
        except BusError as error:
            return Screen(hints.refusal(error))
        except Exception:
            log.exception("An action from Discord failed.")
            return Screen("⚠️ That failed, and may be partly done. The watcher's log says why.")

    async def _carry_out(self, viewer: Viewer, data: dict[str, Any], key: str, post: discord.Message | None) -> Screen:
        await lost.refuse_if_lost(viewer.bus, post)
        if "custom_id" not in data:
            return await commands.run(viewer, await self._with_file(viewer, data), key)
        if (custom_id := table.in_full(data["custom_id"])).startswith(table.CALL):
            async with self._remedy:
                return await commands.run(viewer, table.tapped(custom_id, *data.get("values", ())), key)
        kind, _, rest = custom_id.partition(":")
        if kind == PAGE_BUTTON:
            name, cursor, query = rest.split(":", 2)
            return await _LISTINGS[name](viewer, *(query.split(":", 1) if query else ()), cursor=cursor)
        if kind == remedies.AGENT_MENU:
            async with self._remedy:
                return await remedies.reassign(viewer, rest, data["values"][0])
        if (control := controls.parse(data["custom_id"])) is None:
            raise Invalid("This watcher does not know that button. /bus status shows what needs you.")
        if control.choice is not None:
            return Screen(await answers.choose(viewer.bus, viewer.caller, control.target, control.choice, key))
        if control.action in _FORMS:
            text = data["components"][0]["component"]["value"].strip()
            if control.action == "deny":
                return await approvals.deny(viewer, control.target, text, key)
            return await conversation.reply(viewer, control.target, text, key)
        async with self._remedy:
            return await remedies.apply(viewer, control.action, control.target, control.shown)

    async def _with_file(self, viewer: Viewer, data: dict[str, Any]) -> table.Call:
        """A typed command. Its `file` comes as Discord's id, and is handed on as the bus's."""
        call = table.typed(data)
        if "file" in call.given:
            found = data["resolved"]["attachments"][call.given["file"]]
            file = attachments.Attached(found["filename"], found["url"], found.get("content_type"))
            (call.given["file"],) = await attachments.take(viewer.bus, viewer.caller, self._config, [file])
        return call


async def _suggestions(viewer: Viewer, call: table.Call) -> list[Choice[str]]:
    """Autocomplete cannot be deferred, so a slow database means no suggestions."""
    with suppress(TimeoutError, BusError):
        async with asyncio.timeout(_SUGGEST_SECONDS):
            return await suggest(viewer.bus, viewer.caller, call)
    return []


def _form(custom_id: str, title: str, label: str) -> discord.ui.Modal:
    """It has its button's `custom_id`, so it can be sent after a restart."""
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    field = discord.ui.TextInput[discord.ui.Modal](custom_id="text", style=discord.TextStyle.paragraph, max_length=4000)
    form.add_item(discord.ui.Label(text=label, component=field))
    form.stop()  # The library keeps every form that has not stopped.
    return form
