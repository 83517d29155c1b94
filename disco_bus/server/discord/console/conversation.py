"""What the operator writes to agents: new mail, a command to run, and replies.

A reply goes as a request, which sets its reader to work, or as a remark, which is a message of the kind `reply`. It is
never a note, since a note starts a script.
"""

import json
from collections.abc import Sequence
from typing import Any

from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.limits import MAX_PAGE, RUN_PICKUP_SECONDS, SUBJECT_CHARACTERS
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.model.workers import ASSISTANTS, METHODS
from disco_bus.schema import requests, wire
from disco_bus.schema.fields import validated
from disco_bus.server.core import access
from disco_bus.server.core.mail import course, reads, sends
from disco_bus.server.discord.console import answers, listings
from disco_bus.server.discord.console.hints import worded
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.screens import Screen, counted, quoted, with_files
from disco_bus.server.discord.console.table import FILE, ID, button, command, suggested, switch, text_option
from disco_bus.server.discord.mirror.markdown import one_line
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message

RUN_WAIT_SECONDS = 20
_COMMAND_SHOWN = 100
_MOST_MARKED = 10_000
_KEPT_AS_A_NOTE = "Kept as a note"


def kind_of(agent: Agent) -> str | None:
    """What answers its mail, if the bus has been told."""
    method = agent.settings.method
    return method if method == "a2a" else METHODS.get(method) or agent.worker.get("kind")


def _converses(agent: Agent) -> bool:
    return kind_of(agent) in (*ASSISTANTS, "a2a")


async def reply(
    viewer: Viewer, number: int, text: str, key: str, *, to_alert: bool = False, files: Sequence[str] = ()
) -> Screen:
    """A person's reply to the post about a message, whether typed in the channel or in a form."""
    if not (text or files):
        raise Invalid("The answer is empty, so nothing was sent. Tap Reply and write one.")
    message = await access.look_up(viewer.bus, viewer.caller, number)
    if answers.is_question(message) and not (to_alert and message.recipient != OPERATOR):
        answers.check_typed(message, text)
        return Screen(await answers.answer(viewer.bus, viewer.caller, number, text, key, files))
    agent = _reader(viewer, message, to_alert)
    if message.details.monitored and kind_of(agent) is None:
        raise Invalid(f"Nothing was sent: {agent.name} only reports its runs, and reads no mail.")
    # Of an agent that runs no listener nothing is known: what it told the operator needs no more work.
    asks = _converses(agent) or (kind_of(agent) is None and message.recipient != OPERATOR)
    receipt = await _write(viewer, message, agent.name, text, files, key, asks)
    if asks:
        return _sent(receipt)._replace(controls=[button("as-remark", id=receipt["id"])])
    # A shell takes no words, only a command.
    return _sent(receipt)._replace(
        controls=[] if kind_of(agent) == "shell" else [button("as-request", id=receipt["id"])]
    )


def _reader(viewer: Viewer, message: Message, to_alert: bool) -> Agent:
    directory = viewer.bus.directory
    recipient = directory.find(message.recipient)
    is_at_work = message.kind == "request" and recipient and _converses(recipient)
    if message.recipient != OPERATOR and (to_alert or is_at_work or message.sender in (OPERATOR, BUS)):
        return directory.require(message.recipient)
    return directory.require(message.sender)


async def _write(
    viewer: Viewer, parent: Message, to: str, body: Any, files: Sequence[str], key: str, asks: bool
) -> wire.Receipt:
    how: dict[str, Any] = {"kind": "request"} if asks else {"kind": "reply", "attempt": parent.attempt or None}
    request = requests.Ping(to=to, reply_to=parent.id, body=body, files=list(files) or None, key=key, **how)
    receipt = await sends.ping(viewer.bus, viewer.caller, request)
    await _answered(viewer, parent)
    return receipt


async def _answered(viewer: Viewer, message: Message) -> None:
    """Mail that the operator has written back to is read, and so is the answer that a request of theirs got."""
    for number in filter(None, (message.id, message.details.reply_id)):
        found = await viewer.bus.messages.one(number)
        if found and found.recipient == OPERATOR and found.kind != "request" and found.is_unread:
            await reads.ping_read(viewer.bus, viewer.caller, requests.PingRead(id=number))


def _sent(receipt: wire.Receipt, is_reply: bool = True) -> Screen:
    what, warnings = f"a {receipt['kind']}", receipt["warnings"]
    if is_reply and receipt["kind"] == "request":
        what = "a request, to act on and answer"
    elif is_reply:
        what, warnings = "a remark, which asks for nothing", [w for w in warnings if not w.startswith(_KEPT_AS_A_NOTE)]
    lines = [
        f"✅ Sent to {quoted(receipt['to'])} as {what}.",
        *with_files(len(receipt.get("files", ()))),
        f"`{receipt['tracking_id']}`",
    ]
    return Screen("\n".join([*lines, *(f"⚠️ {worded(warning)}" for warning in warnings)]))


@command("as-request", "", label="Send as a request")
async def _as_request(viewer: Viewer, id: str) -> Screen:
    return _sent(await _once_more(viewer, await access.look_up(viewer.bus, viewer.caller, id), asks=True))


@command("as-remark", "", label="Only a remark: withdraw the request")
async def _as_remark(viewer: Viewer, id: str) -> Screen:
    request = requests.Cancel(id=id, reason="it was meant only as a remark")
    cancelled = await course.cancel(viewer.bus, viewer.caller, request)
    receipt = await _once_more(viewer, await access.look_up(viewer.bus, viewer.caller, id), asks=False)
    receipt["warnings"] += cancelled["warnings"]
    return Screen(f"✅ Withdrew the request.\n{_sent(receipt).text}")


async def _once_more(viewer: Viewer, written: Message, asks: bool) -> wire.Receipt:
    """The same words the other way, once however many taps."""
    parent = await access.look_up(viewer.bus, viewer.caller, written.reply_to or 0)
    body = json.loads(await viewer.bus.messages.body(written.id))
    files = [file.id for file in written.details.files]
    return await _write(viewer, parent, written.recipient, body, files, f"discord:instead:{written.id}", asks)


@command(
    "ping",
    "Send a message as the operator",
    suggested("to", "The agent to write to"),
    text_option("subject", "One line", SUBJECT_CHARACTERS, required=True),
    text_option("body", "The text of the message", 6000),
    FILE,
    suggested("repo", "Which of an assistant's repos it works in", required=False, most=200),
    switch("fresh", "Start a new conversation with an assistant"),
    suggested("reply_to", "Write into this message's thread", required=False),
    switch("note", "It needs no reply"),
    acts=True,
)
async def _ping(
    viewer: Viewer, note: bool = False, repo: str = "", fresh: bool = False, file: str = "", **given: Any
) -> Screen:
    bus, caller = viewer.bus, viewer.caller
    agent = bus.directory.require(given["to"])
    parent = await access.look_up(bus, caller, given["reply_to"]) if given.get("reply_to") else None
    if parent and answers.is_question(parent):
        answers.check_typed(parent, given.get("body") or "")
        given["body"] = given.get("body") and answers.as_chosen(given["body"], parent.choices)
    elif _converses(agent):
        given["kind"] = "request"
    if file:
        given["files"] = [file]
    if repo or fresh:
        asked = {"text": given.get("body"), "repo": _repo_for(agent, repo), "fresh": fresh}
        given["body"] = {name: value for name, value in asked.items() if value}
    receipt = await sends.ping(bus, caller, validated(requests.Ping, given | ({"kind": "note"} if note else {})))
    if parent:
        await _answered(viewer, parent)
    return _sent(receipt, is_reply=False)


def _repo_for(agent: Agent, repo: str) -> str:
    if kind_of(agent) not in ASSISTANTS:
        raise Invalid(f"Nothing was sent: repo and fresh are for an assistant, and {agent.name} has not run one.")
    offered = agent.worker.get("repos", [])
    if repo and agent.worker and (repo := answers.as_chosen(repo, offered)) not in offered:
        raise Invalid(f"Nothing was sent: {agent.name} has no such repo. It has: {', '.join(offered) or 'none'}.")
    return repo


@command(
    "run",
    "Run a command on a shell listener that allows the operator",
    suggested("agent", "The shell listener"),
    text_option("command", "One line for /bin/sh", 6000, required=True),
    text_option("cwd", "One of the listener's folders; its first if left out", 1000),
    acts=True,
)
async def _run(viewer: Viewer, key: str, agent: str, command: str, cwd: str = "") -> Screen:
    bus, caller = viewer.bus, viewer.caller
    # Any other worker would take the command for a job of its own kind.
    if kind_of(listener := bus.directory.require(agent)) != "shell":
        raise Invalid(f"Nothing was run: {listener.name} is not a shell listener.")
    if not command:
        raise Invalid("Nothing was run: the command is empty.")
    body = {"shell": command} | ({"cwd": cwd} if cwd else {})
    asked = {"to": agent, "subject": one_line(f"$ {command}", _COMMAND_SHOWN), "body": body, "key": key}
    request = validated(requests.Ask, asked | {"pickup_in": RUN_PICKUP_SECONDS, "timeout": RUN_WAIT_SECONDS})
    return await listings.output(viewer, str((await reads.ask(bus, caller, request))["message"]["id"]))


@command(
    "read", "Mark a message to you as read; with no id, all but questions", ID | {"required": False}, label="Mark read"
)
async def _mark_read(viewer: Viewer, id: str = "") -> Screen:
    bus, caller = viewer.bus, viewer.caller
    if not id:
        count, everything = 0, requests.PingRead(kinds=["note", "reply", "notice"], limit=MAX_PAGE)
        while count < _MOST_MARKED and (taken := (await reads.ping_read(bus, caller, everything))["messages"]):
            count += len(taken)
        return Screen(f"✅ Marked {counted(count)} read.")
    message = await access.look_up(bus, caller, id)
    if message.recipient != OPERATOR:
        raise Conflict(f"{message.tracking_id} is for {message.recipient} to read.")
    if message.kind == "request":
        raise Conflict(f"{message.tracking_id} is a question for you. Answer it, or cancel it.")
    mail = await reads.ping_read(bus, caller, requests.PingRead(id=message.id))
    return Screen(f"✅ Marked read. {mail['remaining']:,} unread left.")
