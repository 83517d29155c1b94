"""`why` and `status`: what a request is waiting for, and everything that is stuck."""

import json
from base64 import b64decode
from contextlib import suppress
from typing import cast, get_args

from disco_bus.model.ends import Ends, Stream
from disco_bus.model.limits import ERROR_CHARACTERS
from disco_bus.model.masking import end_of
from disco_bus.model.text import encoded, valid
from disco_bus.model.times import span
from disco_bus.schema import requests, wire
from disco_bus.server.core import access, faults, views
from disco_bus.server.core.agents import profiles
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.core.mail.explanations import Standing, fallback_of, standing_of, step_to_run_again
from disco_bus.server.entities.message import Message

MAX_HOPS = 20
MAX_LOOKS = 60
FAN_OUT = 20
OUTPUT_EVENTS_SHOWN = 16
ERRORS_SHOWN_SECONDS = 86400


async def why(bus: Bus, caller: Caller, request: requests.AboutMessage) -> wire.Why:
    """Who holds a request, since when, what it waits on in turn, and the command that would move it."""
    asked = await access.look_up(bus, caller, request.id)
    if asked.held == "after" or asked.details.broken_by:
        return await _why_not_run(bus, caller, asked)
    path = await _delegations(bus, asked)
    if _is_with_its_recipient(path[-1]) and not _cycle_in(path):
        path += await _way_round(bus, path)
    seen = [message for message in path if access.may_see(bus.directory, caller, message)]
    chain = await _explained(bus, caller, seen)
    cycle = _cycle_in(path) if _is_with_its_recipient(path[-1]) else []
    last, summary, next_step = seen[-1], chain[-1]["why"], chain[-1]["next_step"]
    waits = f"{path[0].sender} waits on " + ", which waits on ".join(_hops(seen, path))
    if path[-1].is_approval and _is_with_its_recipient(path[-1]):
        cycle = []
        if last is not path[-1]:
            summary = f"{summary} It waits for the operator to allow or deny a call."
    elif len(path) == 2 and path[1].reply_to == path[0].id and cycle:
        summary = f"{last.sender} is waiting for {last.recipient} to answer its question, {last.tracking_id}."
        step = f"disco-bus reply {last.tracking_id} TEXT --as {last.recipient}"
        next_step, cycle = Standing(summary, step, last.recipient).step_for(caller.name), []
    elif cycle and last is path[-1]:
        summary = f"{waits}: a cycle, so none of them can finish until one answers or cancels."
        own = next((message for message in reversed(seen) if caller.name == message.sender), last)
        step = f"disco-bus cancel {own.tracking_id} --as {own.sender}"
        next_step = Standing(summary, step, own.sender).step_for(caller.name)
    elif last is not path[-1]:
        summary = f"{summary} {last.recipient} is waiting in turn on a request that you cannot see."
    elif len(path) > 1:
        summary = f"{waits}. {summary}"
    known = {name for message in seen for name in (message.sender, message.recipient)}
    cycle = [name for name in cycle if name in known] if last is path[-1] else []
    answer: wire.Why = {"summary": summary, "chain": chain, "next_step": next_step, "cycle": cycle}
    if text := await error_text(bus, caller, last):
        answer["error_text"] = text
    return answer


async def _why_not_run(bus: Bus, caller: Caller, step: Message) -> wire.Why:
    """A step, and the input that holds it up, and so on to the root."""
    path = [step]
    while len(path) < MAX_HOPS and (path[-1].held == "after" or path[-1].details.broken_by):
        wanted = [root] if (root := path[-1].details.broken_by) else path[-1].details.after
        tries = [await _latest_try(bus, each) for each in (await bus.messages.many(wanted)).values()]
        inputs = [each for each in tries if access.may_see(bus.directory, caller, each)]
        if not inputs:
            break
        path.append(min(inputs, key=lambda each: (each.has_ended, each.late is None, each.id)))
    if (asked := (await _delegations(bus, path[-1]))[-1]).is_approval and asked is not path[-1]:
        path += [asked] if not asked.has_ended and access.may_see(bus.directory, caller, asked) else []
    chain = await _explained(bus, caller, path)
    summary = " ".join(dict.fromkeys((chain[0]["why"], chain[-1]["why"])))
    step_to_take = chain[0]["next_step"] if step.details.broken_by else chain[-1]["next_step"]
    answer: wire.Why = {"summary": summary, "chain": chain, "next_step": step_to_take, "cycle": []}
    if text := await error_text(bus, caller, path[-1]):
        answer["error_text"] = text
    return answer


async def _latest_try(bus: Bus, request: Message) -> Message:
    """A step waits for the copy of an input that was sent again."""
    for _ in range(MAX_HOPS):
        again = request.has_ended and request.outcome != "done" and request.details.replayed_as
        if not again or (copy := await bus.messages.one(again)) is None:
            break
        request = copy
    return request


async def error_text(bus: Bus, caller: Caller, message: Message) -> str:
    """What a failed handler said, if the caller may see that."""
    if message.details.error and message.details.error.reason == "handler":
        return message.details.remark
    reply = await bus.messages.one(number) if (number := await _error_reply_id(bus, message)) else None
    if reply is None or not access.may_see(bus.directory, caller, reply):
        return ""
    text = await bus._store.reader.body(reply.id)
    said = "" if text == "null" else valid(json.loads(text)) if text.startswith('"') else text
    ends = Ends()
    if message.details.output_bytes:  # A shell's reply holds none of its output.
        for piece in await bus._store.reader.latest_output_of(message.id, OUTPUT_EVENTS_SHOWN):
            with suppress(ValueError):  # Not base64 after all.
                content = encoded(piece.get("text", "")) + b64decode(piece.get("base64", ""))
                ends.add(cast(Stream, piece["stream"]), content)
    return end_of(ends.after(said), ERROR_CHARACTERS)


async def _error_reply_id(bus: Bus, message: Message) -> int | None:
    """Of its final error or, while it waits for its next try, of the last."""
    if message.details.after_error and not message.has_ended:
        last = await bus.log.of_message(message.id, ["errored"], 0, await bus.log.end(), 1, newest_first=True)
        return next((json.loads(event.data or "{}").get("reply_id") for event in last), None)
    return message.details.reply_id if message.outcome == "error" and message.kind == "request" else None


def _hops(seen: list[Message], path: list[Message]) -> list[str]:
    """The agents along a path, with a stretch that the caller may not see as one step."""
    hops: list[str] = []
    for message, following in zip(path, [*path[1:], None], strict=True):
        shown = message in seen or following in seen
        name = message.recipient if shown else "others"
        if shown or hops[-1:] != [name]:
            hops.append(name)
    return hops


def _is_with_its_recipient(message: Message) -> bool:
    """An agent is not to blame for a request that is held, put off or still on its way: that is the nearer cause."""
    return message.kind == "request" and message.state in ("DELIVERED", "PICKED_UP")


def _cycle_in(path: list[Message]) -> list[str]:
    senders, last = [message.sender for message in path], path[-1]
    return (
        senders[senders.index(last.recipient) :]
        if len(path) > 1 and last.recipient in senders and not last.has_ended
        else []
    )


async def _delegations(bus: Bus, message: Message) -> list[Message]:
    """The message, and each request that its recipient made because of it. A failed one is the likeliest cause."""
    path = [message]
    while len(path) < MAX_HOPS and not (message.has_ended or message.held or _cycle_in(path)):
        found = await bus._store.reader.listing("delegated", id=message.id, agent=message.recipient, limit=FAN_OUT)
        if not found:
            break
        message = min(found, key=lambda each: (each.state != "FAILED", each.late is None, each.id))
        path.append(message)
    return path


async def _way_round(bus: Bus, path: list[Message]) -> list[Message]:
    """The shortest run of open requests, in any thread, from the end of a path back into it; or none."""
    waiting = {message.sender for message in path}
    ways: dict[str, list[Message]] = {path[-1].recipient: []}
    queue = [path[-1].recipient]
    for looks, agent in enumerate(queue):
        if looks == MAX_LOOKS or path[-1].recipient in waiting:
            break
        for message in await bus._store.reader.listing("awaiting", agent=agent, after=0, limit=FAN_OUT):
            if message.recipient in waiting:
                return [*ways[agent], message]
            if message.recipient not in ways and _is_with_its_recipient(message):
                ways[message.recipient] = [*ways[agent], message]
                queue.append(message.recipient)
    return []


async def _explained(bus: Bus, caller: Caller, messages: list[Message]) -> list[wire.Explained]:
    now, explained = bus.clock.now(), []
    answered = [message.details.reply_id for message in messages if message.details.reply_id]
    roots = [message.details.broken_by for message in messages if message.details.broken_by]
    related = await bus._store.reader.messages([*answered, *roots]) if answered or roots else {}
    for message, summary in zip(messages, await views.summaries(bus._store.reader, messages), strict=True):
        standing = standing_of(message, now)
        sentence = standing.sentence
        if message.details.broken_by:
            standing = Standing(sentence, _step_to_mend(related.get(message.details.broken_by), now))
        reply = related.get(message.details.reply_id or 0)
        if reply and (reply.held or reply.state in ("FAILED", "CANCELLED")):
            standing = standing_of(reply, now)
            sentence = f"{sentence} But the answer has not arrived: {standing.sentence}"
        if not (message.has_ended or message.held) and (to := bus.directory.recipient_of(message)) and to.suspended:
            sentence = f"{sentence} {why_suspended(to.name)}."
        if message.is_unread and not message.is_approval and not bus.presence.is_online(message.recipient):
            seen = bus.presence.last_seen.get(message.recipient)
            away = f"was last seen {span((now - seen) / 1000)} ago" if seen else "has never been seen"
            sentence = f"{sentence[:-1]}; {message.recipient} {away}." if message.state == "DELIVERED" else sentence
        sentence = f"{sentence} {fallback_of(message)}".rstrip()
        if standing.next_step and not standing.step_for(caller.name) and (message.has_ended or message.held):
            sentence = f"{sentence} Only the operator can take it further."
        view: wire.Explained = {**summary, "why": sentence, "next_step": standing.step_for(caller.name)}
        explained.append(view)
    return explained


def _step_to_mend(root: Message | None, now: int) -> str | None:
    """What brings back the steps behind the root of a broken chain."""
    if root is None or not root.has_ended:
        return None
    return standing_of(root, now).next_step if root.state == "FAILED" else step_to_run_again(root)


async def status(bus: Bus, caller: Caller, request: requests.Status) -> wire.Status:
    """The fleet, and everything stuck that the caller may see, worst first and then oldest first."""
    only, since = access.seen_by(bus.directory, caller), bus.clock.now() - ERRORS_SHOWN_SECONDS * 1000
    stuck: list[wire.Stuck] = []
    counts: dict[str, int] = {}
    for trouble in get_args(wire.Trouble):
        counts[trouble], found = await bus._store.reader.in_trouble(trouble, only, since, request.limit - len(stuck))
        stuck += [{**view, "trouble": trouble} for view in await _explained(bus, caller, found)]
    fleet = await profiles.list_agents(bus, caller, requests.ListAgents())
    shown = await faults.shown(bus) if caller.is_operator else []
    return {"agents": fleet["agents"], "stuck": stuck, "counts": counts, "faults": shown}
