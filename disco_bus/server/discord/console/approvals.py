"""An approval's Details: the whole call, unmasked, for the one operator who asked, with the buttons that allow it."""

import discord

from disco_bus.model.errors import Conflict
from disco_bus.model.text import encoded
from disco_bus.schema.approvals import DENY
from disco_bus.server.core import access
from disco_bus.server.discord.console import answers
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import Screen, quoted
from disco_bus.server.discord.console.table import Button, command
from disco_bus.server.discord.mirror import approvals
from disco_bus.server.discord.mirror.bodies import as_text
from disco_bus.server.discord.mirror.markdown import POST_SIZE, size


@command("call", "", label="Details")
async def _details(viewer: Viewer, id: str) -> Screen:
    question = await access.look_up(viewer.bus, viewer.caller, id)
    # It passes the masking and `payload`, so it shows nothing that needs no decision.
    if not question.is_approval or question.has_ended:
        raise Conflict(f"{question.tracking_id} no longer waits for your approval.")
    head = f"🔐 Only you see this. {quoted(question.sender, 100)} asks to make this call:"
    call = approvals.exactly(as_text(await viewer.bus.messages.body(question.id)), POST_SIZE - size(head) - 1)
    file = (f"{question.tracking_id}.{call.suffix}", encoded(call.whole)) if call.whole else None
    buttons: list[Button] = [
        discord.ui.Button(label=each["label"], custom_id=each["custom_id"])
        for each in approvals.answers(question, may_allow=True)
    ]
    return Screen(f"{head}\n{call.shown}", buttons, file, controls_need_file=True)


async def deny(viewer: Viewer, number: int, reason: str, key: str) -> Screen:
    return Screen(await answers.answer(viewer.bus, viewer.caller, number, f"{DENY}\n{reason}".strip(), key))
