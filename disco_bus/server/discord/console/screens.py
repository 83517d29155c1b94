"""What the console says: a few short lines, perhaps with controls or a file. Others' text goes through `quoted`."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord

from disco_bus.server.discord.api import trouble
from disco_bus.server.discord.api.poster import Button
from disco_bus.server.discord.mirror.markdown import POST_SIZE, escape, one_line, size

MOST_OPTIONS = 25
_SENTENCE = 700


class Screen(NamedTuple):
    text: str
    controls: Sequence[discord.ui.Item[Any]] = ()
    file: tuple[str, bytes] | None = None
    controls_need_file: bool = False  # They are for someone who has seen it.


async def show(interaction: discord.Interaction, screen: Screen) -> None:
    """Fill in an answer that was deferred."""
    view = discord.ui.View(timeout=None)
    for control in screen.controls:
        view.add_item(control)
    view.stop()  # The library keeps every view that has not stopped.
    files = [discord.File(io.BytesIO(screen.file[1]), screen.file[0])] if screen.file else []
    try:
        await interaction.edit_original_response(content=fitted(screen.text), view=view, attachments=files)
    except discord.HTTPException as error:
        if not (files and trouble.refusal(error.status, error.code, "an operator", has_file=True)):
            raise
        controls = () if screen.controls_need_file else screen.controls
        await show(interaction, Screen(f"⚠️ Discord refused the attached file.\n{screen.text}", controls))


def rows_of(screen: Screen) -> list[list[Button]]:
    """Its few buttons, for a post in a channel."""
    buttons = [each for each in screen.controls if isinstance(each, discord.ui.Button)]
    row = [Button(label=each.label or "", custom_id=each.custom_id or "", primary=False) for each in buttons]
    return [row] if row else []


def fitted(text: str) -> str:
    """Whole lines only, so that no escape is cut in two."""
    lines = text.split("\n")
    while size("\n".join(lines)) > POST_SIZE:
        lines[-2:] = ["…"]
    return "\n".join(lines)


def quoted(text: str, most: int = _SENTENCE) -> str:
    """Others' text as inert markup of at most `most` characters. It must not start a line."""
    length = most
    while (over := size(shown := escape(one_line(text, length))) - most) > 0:
        length -= max(1, over // 3)
    return shown


def counted(count: int, noun: str = "message") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_files(count: int) -> list[str]:
    """A confirmation's line, if any files went."""
    return [f"📎 With {counted(count, 'file')}."] if count else []
