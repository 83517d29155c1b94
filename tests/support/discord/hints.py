"""Whoever reads Discord has no terminal, so nothing said there may send them to one."""

import re

# The program with a subcommand, or a subcommand alone in backticks, as the core's refusals have them.
_SHELL_COMMAND = re.compile(
    r"\bdisco-bus [a-z-]+"
    r"|`(?:agent|cancel|dismiss|log|read|reassign|replay|reply|retry|search|show|status|why)\b[^`\n]*`"
)
_FOR_A_HIDDEN_BODY = "disco-bus show"


def shell_hints(texts, hides_bodies):
    """Each line that names a shell command, other than the one to see a body that `payload` hides."""
    lines = dict.fromkeys(line for text in texts for line in text.split("\n"))
    allowed = {_FOR_A_HIDDEN_BODY} if hides_bodies else set()
    return [line for line in lines if set(_SHELL_COMMAND.findall(line)) - allowed]
