"""The commands that only look, five items to a page. Each item has buttons to open it and to act on it."""

import json
import re
from base64 import b64decode
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, get_args

import discord

from disco_bus.model.ends import Ends
from disco_bus.model.feed import Entry, troubles
from disco_bus.model.lifecycle import OPEN_STATES, Outcome, State
from disco_bus.model.masking import end_of, masked
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.model.text import encoded
from disco_bus.model.times import iso, parse_iso, parse_moment, span
from disco_bus.schema import amounts, requests, wire
from disco_bus.schema.approvals import is_approval
from disco_bus.schema.body import preview
from disco_bus.schema.fields import validated
from disco_bus.server.core import access, faults
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.report import thread_usage
from disco_bus.server.core.mail import diagnosis, listings
from disco_bus.server.core.mail.explanations import standing_of
from disco_bus.server.discord import rounds
from disco_bus.server.discord.console.hints import reply_button, step_button, worded
from disco_bus.server.discord.console.screens import Screen, counted, quoted
from disco_bus.server.discord.console.table import (
    ID,
    Button,
    button,
    command,
    one_of,
    shortened,
    suggested,
    text_option,
)
from disco_bus.server.discord.mirror import files
from disco_bus.server.discord.mirror.board import health, trouble_by_agent
from disco_bus.server.discord.mirror.bodies import as_text, excerpt
from disco_bus.server.discord.mirror.markdown import (
    POST_SIZE,
    fence_whole,
    numbered,
    relative_time,
    render_within,
    size,
)
from disco_bus.server.entities.file import File

PAGE = 5
PAGE_BUTTON = "bus>"
_SEARCH_CHARACTERS = 200
_FAULTS_TO_A_PAGE = 2
_OUTPUT_SHOWN, _OUTPUT_LINES, _ERROR_SHOWN = 900, 30, 200
_LAST_ROW = 4
_AGENTS_TO_A_PAGE = 10
_EVENTS_SHOWN = 5
_TRACKED = re.compile(r" bus-(\d+)-")
_RUN_REPORT = re.compile(r'\{"seconds":(\d{1,9}(?:\.\d+)?),"exit_code":(-?\d+)\}')


class Viewer(NamedTuple):
    """`payload` is false when no body may reach Discord."""

    bus: Bus
    caller: Caller
    payload: bool


def paged(
    lines: Sequence[str],
    name: str,
    query: Sequence[str],
    cursor: str,
    following: str | None,
    actions: Sequence[Button] = (),
) -> Screen:
    def turn(label: str, place: str) -> Button:
        custom_id = shortened(f"{PAGE_BUTTON}:{name}:{place}:{':'.join(query)}")
        return discord.ui.Button(label=label, custom_id=custom_id, row=_LAST_ROW)

    turns = ([turn("First", "")] if cursor else []) + ([turn("Next", following)] if following else [])
    return Screen("\n".join(lines), [*actions, *turns])


def _distinct(buttons: Iterable[Button | None]) -> list[Button]:
    return list({each.custom_id: each for each in buttons if each}.values())


def openers(messages: Sequence[wire.Envelope], steps: Iterable[Button | None] = ()) -> list[Button]:
    """A row that opens each message, and below it the likeliest thing to do about each."""
    below = _distinct(steps)
    for each in below:
        each.row = 1
    return [*(button("show", f"Open {message['id']}", id=message["id"]) for message in messages), *below]


def _step(message: wire.Envelope, next_step: str | None, about: int | None = None) -> Button | None:
    if next_step and message["held"] and message["held"]["reason"] == "delay":  # Nothing has been tried yet.
        return button("retry", f"Send {about} now" if about else "Send now", id=message["id"])
    if next_step and (named := _TRACKED.search(next_step)) and int(named[1]) != message["id"]:
        about = int(named[1])  # A step is mended at the root of its chain.
    return step_button(next_step, about)


def _next_steps(messages: Sequence[wire.Explained]) -> list[Button]:
    return openers(messages, (_step(message, message["next_step"], message["id"]) for message in messages))


def _own_step(message: wire.Envelope, in_list: bool = True) -> Button | None:
    """What mail that waits for the operator needs."""
    number = message["id"]
    if message["to"] != OPERATOR or message["state"] not in OPEN_STATES:
        return None
    if message["kind"] == "request":
        if is_approval(OPERATOR, message.get("choices")):  # A typed answer could only deny it.
            return button("call", f"Decide {number}" if in_list else "Allow or deny", id=number)
        return reply_button(number, number if in_list else None)
    if message["state"] == "PICKED_UP" or message["held"]:
        return None
    return button("read", f"Mark {number} read" if in_list else "", id=number)


def state_of(message: wire.Envelope) -> str:
    held, error, until = message["held"], message["error"], message.get("available_at")
    if held and held["reason"] == "delay" and until:
        return f"DUE {relative_time(parse_iso(until))}"
    if held:
        waits = f"WAITS FOR {numbered(message.get('after', ()))}"
        return {"after": waits, "fallback": "FALLING BACK", "budget": "WAITS FOR BUDGET"}.get(held["reason"], "HELD")
    if error and error["reason"] == "dependency":
        return "DID NOT RUN"
    if message.get("late") == "deferred":
        return "DEFERRED"
    if until:
        return f"NEXT TRY {relative_time(parse_iso(until))}"
    if message["outcome"] in ("declined", "error"):
        was_set_aside = (
            message["state"] == "CANCELLED" and not message["delivered_at"] and message["outcome"] == "error"
        )
        return "ERROR, NOT FINAL" if was_set_aside else str(message["outcome"]).upper()
    return message["state"].replace("_", " ")


def item(message: wire.Envelope, remark: str = "") -> str:
    """Under 360 characters, so that five fit one answer."""
    parties = f"{quoted(message['from'], 32)} → {quoted(message['to'], 32)}"
    state = state_of(message)
    sent = "sent " * ("<t:" in state) + relative_time(parse_iso(message["created_at"]))
    head = f"\n**{message['id']}** {parties}\n{state} · {sent}" + " · 📎" * bool(message.get("files"))
    return f"{head}\n✉ {quoted(message['subject'], 80)}" + (f"\n↳ {quoted(remark, 150)}" if remark.strip() else "")


def _items(viewer: Viewer, messages: list[wire.Summary]) -> list[str]:
    return [item(message, _gist(message) if viewer.payload else "") for message in messages]


def _gist(message: wire.Summary) -> str:
    run = message.get("monitored") and _RUN_REPORT.fullmatch(message["preview"])
    return f"exit {run[2]} after {span(float(run[1]))}" if run else message["preview"]


@command("status", "What is stuck, and how each agent is doing")
async def status(viewer: Viewer, cursor: str = "") -> Screen:
    """The bus's own faults, what is stuck, worst first, and then the fleet."""
    found = await diagnosis.status(viewer.bus, viewer.caller, requests.Status())
    stuck, fleet = found["stuck"], [agent for agent in found["agents"] if agent["name"] != OPERATOR]
    pages: list[tuple[list[str], list[Button]]] = []
    for start in range(0, len(found["faults"]), _FAULTS_TO_A_PAGE):
        shown = list(enumerate(found["faults"], 1))[start : start + _FAULTS_TO_A_PAGE]
        dismissals = [button("dismiss", f"Dismiss fault {place}", id=fault["id"]) for place, fault in shown]
        remedies = _distinct(_remedy(fault) for _, fault in shown)
        pages.append(([_fault(place, fault) for place, fault in shown], [*remedies, *dismissals]))
    for start in range(0, len(stuck), PAGE):
        messages = stuck[start : start + PAGE]
        pages.append(([item(message, message["why"]) for message in messages], _next_steps(messages)))
    trouble = await trouble_by_agent(viewer.bus, found["faults"])
    for start in range(0, len(fleet), _AGENTS_TO_A_PAGE):
        agents = fleet[start : start + _AGENTS_TO_A_PAGE]
        pages.append(
            ([_agent(agent, trouble[agent["name"]]) for agent in agents], [_agent_button(agent) for agent in agents])
        )
    pages = pages or [([], [])]
    number = min(int(cursor or 0), len(pages) - 1)
    wrong = [counted(len(found["faults"]), "fault") if found["faults"] else "", troubles(found["counts"])]
    head = f"**{counted(len(fleet), 'agent')}** · {', '.join(filter(None, wrong)) or 'nothing is stuck'}"
    if sum(found["counts"].values()) > len(stuck):
        head += f" (the worst {len(stuck)} are listed)"
    (lines, actions), following = pages[number], str(number + 1) if number + 1 < len(pages) else None
    if asked := sum(agent["owed"] for agent in found["agents"] if agent["name"] == OPERATOR):
        head += f"\n❓ You have {counted(asked, 'question')} to answer."
        actions = [*actions, questions := button("inbox", "Questions", filter="owed")]
        questions.row = _LAST_ROW
    return paged([head, *lines], "status", (), cursor, following, actions)


def _fault(place: int, fault: wire.Fault) -> str:
    title = next((title for kind, title in faults.TITLES.items() if kind == fault["kind"]), "")
    return f"\n**Fault {place}** {title}\n{relative_time(parse_iso(fault['since']))}\n↳ {worded(fault['text'])}"


def _remedy(fault: wire.Fault) -> Button | None:
    if fault["kind"] == "budget":
        return button("allow", f"Allow more for {fault['agent']}", agent=fault["agent"])
    return button("schedule list") if fault["kind"] == "schedule" else None


def _agent_button(agent: wire.Agent) -> Button:
    name = agent["name"]
    return button("resume", f"Resume {name}", agent=name) if agent["paused"] else button("search", name, agent=name)


def _agent(agent: wire.Agent, trouble: Mapping[str, int]) -> str:
    mark, words = health(agent, trouble)
    return f"{mark} {quoted(agent['name'], 64)} · {words}\n↳ {agent['backlog']:,} unread, {agent['owed']:,} open"


@command(
    "inbox",
    "List a mailbox, without picking anything up",
    suggested("agent", "Whose mailbox; yours if left out", required=False),
    one_of("filter", "Which mail; unread if left out", ("unread", "owed", "awaiting", "all")),
)
async def inbox(viewer: Viewer, agent: str = OPERATOR, filter: str = "unread", cursor: str = "") -> Screen:
    request = validated(requests.Inbox, {"agent": agent, "filter": filter, "limit": PAGE, "cursor": cursor or None})
    found = await listings.inbox(viewer.bus, viewer.caller, request)
    head, messages = f"**Inbox** of {quoted(agent, 64)} · {filter}: {found['total']:,}", found["messages"]
    actions = openers(messages, map(_own_step, messages))
    if agent.lower() == OPERATOR and filter == "unread" and found["total"] > 1:
        actions.append(everything := button("read", "Mark all read"))
        everything.row = _LAST_ROW
    return paged([head, *_items(viewer, messages)], "inbox", (agent, filter), cursor, found["next"], actions)


@command(
    "search",
    "Find messages, newest first",
    text_option("text", "Words that must all occur; quotes make a phrase", _SEARCH_CHARACTERS),
    suggested("agent", "Only mail to or from this agent", required=False),
    text_option("since", "An age such as 2h or 3d, or a date", 64),
    one_of("outcome", "Only what was answered in this way", get_args(Outcome)),
    one_of("state", "Only messages in this state", get_args(State)),
)
async def _search(
    viewer: Viewer, text: str = "", agent: str = "", since: str = "", outcome: str = "", state: str = ""
) -> Screen:
    validated(requests.Search, {"agent": agent or None, "since": since or None})
    # An age is fixed now, so that later pages are of the same list.
    start = str(max(0, parse_moment(since, viewer.bus.clock.now()))) if since else ""
    return await search(viewer, ",".join((agent, start, outcome, state)), text)


async def search(viewer: Viewer, filters: str, text: str, cursor: str = "") -> Screen:
    agent, start, outcome, state = filters.split(",")
    query = {"q": text, "agent": agent, "since": start and iso(int(start)), "outcome": outcome, "state": state}
    given = {name: value for name, value in (query | {"cursor": cursor}).items() if value}
    found = await listings.search(viewer.bus, viewer.caller, validated(requests.Search, {**given, "limit": PAGE}))
    terms = (quoted(text, 70), quoted(agent, 32), start and f"since {relative_time(int(start))}", outcome, state)
    messages = found["messages"]
    lines = [" · ".join(filter(None, ("**Search**", *terms))), *(_items(viewer, messages) or ["Nothing matches."])]
    return paged(lines, "search", (filters, text), cursor, found["next"], openers(messages, map(_own_step, messages)))


@command("thread", "A message's whole thread", ID)
async def thread(viewer: Viewer, id: str, cursor: str = "") -> Screen:
    request = validated(requests.Thread, {"id": id, "limit": PAGE, "cursor": cursor or None})
    found = await listings.thread(viewer.bus, viewer.caller, request)
    messages = found["messages"]
    lines = [item(message, _start_of(message) if viewer.payload else "") for message in messages]
    actions = openers(messages, map(_own_step, messages))
    cost = _cost(await thread_usage(viewer.bus, viewer.caller, requests.AboutMessage(id=request.id)))
    return paged([f"**Thread** of {quoted(id, 64)}", *cost, *lines], "thread", (id,), cursor, found["next"], actions)


def _cost(usage: wire.Usage | None) -> list[str]:
    return [f"Cost: {cost}"] if (cost := amounts.spent(usage)) else []


def _error(viewer: Viewer, text: str | None) -> list[str]:
    return [f"❗ {quoted(end_of(masked(text), _ERROR_SHOWN), 2 * _ERROR_SHOWN)}"] if text and viewer.payload else []


def _start_of(message: wire.Message) -> str:
    return preview(bytes(message["body"]).decode(), message["body_bytes"])


@command("show", "One message, with its history", ID)
async def show(viewer: Viewer, id: str) -> Screen:
    message = await listings.show(viewer.bus, viewer.caller, validated(requests.AboutMessage, {"id": id}))
    cause = message["error"] or message["held"]
    lines = [f"`{message['tracking_id']}` · {message['kind']}", item(message, cause["detail"] if cause else "")]
    lines += _cost(message.get("usage")) + _error(viewer, message.get("error_text"))
    if viewer.payload and (carried := [File(**file) for file in message.get("files", ())]):
        lines.append(render_within(Entry((("📎 ", *files.named(carried)),)), files.ROOM))
    earlier = len(message["events"][:-_EVENTS_SHOWN])
    history = [f"… {counted(earlier, 'earlier event')}"] if earlier else []
    for event in message["events"][-_EVENTS_SHOWN:]:
        when = relative_time(parse_iso(event["at"]))
        history.append(f"{when} {event['type'].replace('_', ' ')} · {quoted(event['actor'], 70)}")
    file = None
    if viewer.payload:
        within = partial(excerpt, room=POST_SIZE - size("\n".join([*lines, "", *history])))
        body = await viewer.bus.aside.if_long(viewer.caller.name, within, bytes(message["body"]).decode())
        lines += filter(None, [body.shown])
        file = (f"{message['tracking_id']}.{body.suffix}", encoded(body.whole)) if body.whole else None
    return Screen("\n".join([*lines, *history]), await _actions(viewer, message), file)


async def _actions(viewer: Viewer, message: wire.Envelope) -> list[Button]:
    """All that can be done about a message as it stands."""
    number, is_request = message["id"], message["kind"] == "request"
    stored = await access.look_up(viewer.bus, viewer.caller, number)
    asked = await viewer.bus.messages.one(stored.reply_to or 0) if stored.kind == "reply" else stored
    is_open = not stored.has_ended or stored.state == "FAILED"
    in_trouble = stored.state == "FAILED" or stored.late or (is_request and stored.outcome == "error")
    is_letter = stored.recipient == OPERATOR and stored.sender != BUS and not is_request
    possible = {
        "again": is_request
        and stored.state == "REPLIED"
        and stored.recipient != OPERATOR
        and not stored.details.monitored,
        "reassign": is_request and is_open and not (stored.is_approval or stored.details.broken_by),
        "cancel": is_open and stored.kind != "reply",
        "dismiss": (in_trouble or (stored.held not in (None, "delay", "after", "budget") and is_open))
        and not stored.details.dismissed,
        "rounds": rounds.may_have_rounds(viewer.bus, stored),
        "why": is_request and is_open,
        "thread": stored.reply_to or stored.details.reply_id,
    }
    step = standing_of(stored, viewer.bus.clock.now()).next_step if stored.state == "FAILED" or stored.held else None
    if stored.details.broken_by:
        step = (await diagnosis.why(viewer.bus, viewer.caller, requests.AboutMessage(id=number)))["next_step"]
    return _distinct(
        [
            reply_button(number) if is_letter else None,
            _own_step(message, in_list=False),
            _step(message, step and step.replace(stored.tracking_id, str(number))),
            button("show", "Its answer", id=stored.details.reply_id) if stored.details.reply_id else None,
            button("output", id=asked.id) if viewer.payload and asked and asked.details.output_bytes else None,
            *(button(name, id=number) for name, applies in possible.items() if applies),
        ]
    )


@command("output", "")
async def output(viewer: Viewer, id: str) -> Screen:
    """How a command stands, and the end of what it has written."""
    bus = viewer.bus
    request = await access.look_up(bus, viewer.caller, id)
    said = as_text(await bus.messages.body(request.details.reply_id)) if request.details.reply_id else ""
    who, actions = quoted(request.recipient, 64), []
    if not request.has_ended:
        head = f"⏳ Still running on {who}." if request.state == "PICKED_UP" else f"⏳ {who} has not started it yet."
        actions = [button("output", "Look again", id=request.id), button("cancel", id=request.id)]
    elif request.state != "REPLIED":
        head = f"🚫 {quoted(standing_of(request, bus.clock.now()).sentence, 400)}"
    else:
        head = {"done": f"✅ Ran on {who}", "declined": f"🚫 {who} declined"}.get(
            str(request.outcome), f"❗ Failed on {who}"
        )
        if code := re.match(r'\{"exit_code": ?(\d{1,3})[,}]', said):
            head += f": exit {code[1]}"
        elif viewer.payload and said:
            head += f": {worded(said[:300])}"
        actions = [button("again", "Run again", id=request.id)]
    lines = [head, f"✉ {quoted(request.subject, 150)}"]
    if request.details.output_bytes and not viewer.payload:
        lines.append("Its output is hidden, since discord.payload is off.")
    elif written := await _written(bus, request.id):
        shown = "\n".join(end_of(written, _OUTPUT_SHOWN).split("\n")[-_OUTPUT_LINES:])
        lines.append(fence_whole(shown if shown == written else f"…\n{shown.lstrip()}")[0])
    return Screen("\n".join(lines), actions)


async def _written(bus: Bus, number: int) -> str:
    """Both streams as one, as a terminal would show them."""
    ends, last = Ends(), await bus.log.end()
    events = await bus.log.of_message(number, ["output"], 0, last, diagnosis.OUTPUT_EVENTS_SHOWN, newest_first=True)
    for event in reversed(events):
        for piece in json.loads(event.data or "{}").get("output", ()):
            with suppress(ValueError):  # Not base64 after all.
                ends.add("stdout", encoded(piece.get("text", "")) + b64decode(piece.get("base64", "")))
    return masked(ends.of("stdout"))


@command("why", "What a request is waiting for", ID)
async def why(viewer: Viewer, id: str, cursor: str = "") -> Screen:
    found = await diagnosis.why(viewer.bus, viewer.caller, validated(requests.AboutMessage, {"id": id}))
    if cursor:
        start = int(cursor) - 1
        links, following = found["chain"][start : start + PAGE], found["chain"][start + PAGE :]
        lines = ["**The chain**", *(item(link, link["why"]) for link in links)]
        return paged(lines, "why", (id,), cursor, str(start + PAGE + 1) if following else None, _next_steps(links))
    lines = [f"**Why** {quoted(found['summary'], 1400)}"]
    lines += _cost(found["chain"][0].get("usage")) + _error(viewer, found.get("error_text"))
    last = found["chain"][-1]
    step = _own_step(last, in_list=False) if last["kind"] == "request" else None
    about = last["id"] if found["chain"][0]["error"] and found["chain"][1:] else None
    actions = _distinct([step or _step(last, found["next_step"], about), *openers([last])])
    return paged(lines, "why", (id,), cursor, "1" if len(found["chain"]) > 1 else None, actions)


LISTINGS: dict[str, Callable[..., Awaitable[Screen]]] = {
    listing.__name__: listing for listing in (status, inbox, search, thread, why)
}
