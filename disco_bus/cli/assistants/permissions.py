"""An open terminal's permission prompt, put to the operator too. With no answer, the prompt stays with the terminal."""

import json
import os
import time
from collections.abc import Callable
from typing import Any

import click

from disco_bus.cli.assistants.briefing import Briefing
from disco_bus.cli.mail.approval import ask_or_withdraw, expiry
from disco_bus.client.blocking import Client
from disco_bus.client.mail import Ending
from disco_bus.client.results import Receipt
from disco_bus.model.home import Home, read_line, write_private
from disco_bus.model.names import OPERATOR
from disco_bus.model.workers import APPROVE_SECONDS
from disco_bus.schema import approvals

EVENT = "PermissionRequest"
_LOOK_SECONDS = 1
# An Allow would answer neither.
_FOR_THE_TERMINAL = ("AskUserQuestion", "ExitPlanMode")


def needs_discord() -> bool:
    """An assistant at a terminal can run commands, so it could answer with any token in its home."""
    return Home().token_file(OPERATOR).exists()


def note_turn(briefing: Briefing) -> None:
    """A turn has begun or ended, so its prompts have been answered. A hook that lost to the terminal is not told."""
    if (Home().path / "hooks").exists() and (file := briefing.file("turn")).exists():
        write_private(file, os.urandom(8).hex())


def ask(bus: Client, briefing: Briefing, event: dict[str, Any], is_abandoned: Callable[[], bool]) -> None:
    tool, discord_only = event["tool_name"], needs_discord()
    if tool in _FOR_THE_TERMINAL or (discord_only and not bus.show_agent(OPERATOR).in_discord):
        return
    (file := briefing.file("turn")).touch()
    turn, until = read_line(file), time.monotonic() + APPROVE_SECONDS

    def send() -> Receipt:
        return bus.ping(
            OPERATOR,
            approvals.subject_for(tool),
            approvals.call_text(tool, event["tool_input"], str(event.get("cwd", ""))),
            choices=[approvals.ALLOW, approvals.DENY],
            discord_only=discord_only,
            expires_in=expiry(APPROVE_SECONDS),
        )

    def wait(question: Receipt) -> Ending:
        while True:
            ending = bus.wait(question, timeout=_LOOK_SECONDS)
            if ending.ended or time.monotonic() > until or read_line(file) != turn or is_abandoned():
                return ending

    try:
        answer = ask_or_withdraw(bus, None, send, APPROVE_SECONDS, wait).reply
    except click.exceptions.Exit:
        return
    if answer and answer.sender == OPERATOR:
        allowed = answer.outcome == "done" and answer.body == approvals.ALLOW
        decision = (
            {"behavior": "allow"} if allowed else {"behavior": "deny", "message": approvals.refusal_in(answer.body)}
        )
        click.echo(json.dumps({"hookSpecificOutput": {"hookEventName": EVENT, "decision": decision}}))
