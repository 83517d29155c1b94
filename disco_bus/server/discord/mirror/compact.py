"""The compact feed: one short post for each exchange, edited as it moves."""

from functools import partial

from disco_bus.model import feed
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.model.times import span
from disco_bus.schema import amounts, wire
from disco_bus.schema.goals import is_round
from disco_bus.server.core import views
from disco_bus.server.core.history.log import count, follow
from disco_bus.server.discord import rounds
from disco_bus.server.discord.mirror.bodies import error_line, opening
from disco_bus.server.discord.mirror.entries import DIGEST_OVER, ENTRY_TYPES, digest, is_a_wait, shared_post
from disco_bus.server.discord.mirror.follower import Step
from disco_bus.server.discord.mirror.markdown import (
    WITHHELD,
    clock_time,
    numbered,
    relative_time,
    render_bare,
    render_within,
)
from disco_bus.server.discord.mirror.outbox import Draft, Stage
from disco_bus.server.discord.mirror.revisions import Reviser
from disco_bus.server.entities.message import Message

# Exchanges cannot share a post. So just after a digest, far fewer make another, or a flood would trail off in dozens.
_FLOOD_OVER, _FLOOD_SECONDS = 5, 10
_ANSWER_CHARACTERS = 120
_HEAD_SIZE = 400
_TYPES = feed.FEED_TYPES - feed.BUS_ALERT_TYPES - {"sent"} | {"retried", "released", "progress"}
_ROUNDS_SHOWN = 5
_OUTCOMES = {"done": "✅ Done in", "declined": "🙅 Declined after", "error": "❗ Error after"}


class Compact(Reviser):
    _flood_until = 0

    async def read(self, cursor: int) -> wire.Events:
        return await follow(self._bus, cursor, types=_TYPES)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        events = [event for event in page["events"] if event["type"] != "progress" or rounds.is_a_round(event)]
        posted = await self.posted({event["message_id"] for event in events if event["message_id"]})
        new = {event["message_id"] for event in events if _is_an_exchange(event)} - posted
        others = [(event, entry) for event in events if _stands_alone(event) and (entry := feed.entry_for(event))]
        most = _FLOOD_OVER if self._bus.clock.steady() < self._flood_until else DIGEST_OVER
        if page["more"] or len(new) > most:
            waiting = await count(self._bus, cursor, ENTRY_TYPES)
            # An exchange takes each kind of step about once.
            if max([len(new), *(number for kind, number in waiting.by_type.items() if kind != "sent")]) > most:
                self._flood_until = self._bus.clock.steady() + _FLOOD_SECONDS * 1000
                return await self.marking(
                    await digest(self._setting, cursor, waiting, events), await self.moved_unseen()
                )
        first = next((event for event in events if event["message_id"] in new and _is_an_exchange(event)), None)
        upto = first["seq"] - 1 if first else page["next"]
        step = shared_post(self._setting, [(event, entry) for event, entry in others if event["seq"] <= upto], upto)
        if first and not step.draft:
            message = await self._bus.messages.one(first["message_id"] or 0)
            step = Step(first["seq"], await self.write(message) if message else None)
        passed = {event["message_id"] or 0 for event in events if event["seq"] <= step.cursor}
        return await self.marking(step, posted & passed)

    def stage(self, message: Message) -> Stage:
        is_final = message.state in ("REPLIED", "CANCELLED")  # What failed can be retried.
        stage = f"{_standing(message)} {message.recipient}"
        if (progress := message.details.progress) and rounds.may_have_rounds(self._bus, message):
            stage += f" {progress.at} {progress.text if is_round(progress.text) else ''}"
        return Stage(message_id=message.id, stage=stage, is_final=is_final)

    async def write(self, message: Message) -> Draft:
        details = message.details
        reply = await self._bus.messages.one(details.reply_id) if details.reply_id else None
        lines: list[Line] = [
            (f"{_standing(message)}: ", Theirs(message.subject)),
            _parties(reply if reply and message.kind == "reply" else message),
        ]
        if details.fallen_back and details.former_recipients:
            lines.append(("Tried first: ", Theirs(", ".join(details.former_recipients))))
        if cause := _cause(message):
            lines.append(("Cause: ", Theirs(cause)))
        if message.has_ended and (cost := amounts.spent(views.envelope(message).get("usage"))):
            lines.append((f"Cost: {cost}",))
        if flags := [*details.flags, *(reply.details.flags if reply else ())]:
            lines.append(("Flagged: ", Theirs(", ".join(dict.fromkeys(flags)))))
        entry, words = Entry(tuple(lines)), ""
        head = [render_within(entry, _HEAD_SIZE)]
        if rounds.may_have_rounds(self._bus, message):
            head += await rounds.latest(self._bus, message, _ROUNDS_SHOWN)
        if self._setting.config.payload and (reply or message.kind == "note"):
            body = await self._bus.messages.body((reply or message).id)
            part = error_line if message.outcome == "error" and message.kind == "request" else opening
            words = await self._bus.aside.if_long(OPERATOR, partial(part, most=_ANSWER_CHARACTERS), body)
        texts = ["\n".join([*head, words]).rstrip(), f"{render_bare(entry)}\n{WITHHELD}"]
        # Whoever replies to the post of an answered exchange means the answer.
        return Draft(
            texts=texts,
            silent=True,
            extras={},
            about={"messages": [(reply or message).id]},
            follows=self.stage(message),
        )


def _stands_alone(event: wire.Event) -> bool:
    return event["type"] == "published" or not event["message_id"]


def _is_an_exchange(event: wire.Event) -> bool:
    """Whether its message should have a post. A reply is shown with its request, and a publication has one entry."""
    message = event.get("message")
    if message is None or _stands_alone(event) or (event["data"].get("quiet") and not is_a_wait(event)):
        return False
    is_shown_elsewhere = message["kind"] == "reply" or message["from"] == BUS or "publication" in message
    return event["type"] == "replied" or not is_shown_elsewhere


def _parties(message: Message) -> Line:
    to: Line = () if message.details.monitored else (" → ", Theirs(message.recipient))
    return f"#{message.id} ", Theirs(message.sender), *to


def _standing(message: Message) -> str:
    if message.kind == "reply":
        return "💬 Remark"  # An answer to an answer ends no job.
    details = message.details
    if details.monitored:  # It was reported when it was over, so its times say nothing.
        return "✅ Ran" if message.outcome == "done" else "❗ Run failed"
    if details.error and details.error.reason == "dependency":
        return "⛓️ Did not run"
    began = details.released_at or message.created_at
    took = span(((message.ended_at or began) - began) / 1000)
    if message.state == "REPLIED":
        return f"{_OUTCOMES[message.outcome or 'done']} {took}"
    if message.state in ("FAILED", "CANCELLED"):
        return f"{'⚠️ Failed' if message.state == 'FAILED' else '🚫 Cancelled'} after {took}"
    if message.held == "delay":
        return f"🕒 Due {clock_time(details.not_until)}"
    if message.held == "after":
        return f"🔗 Waits for {numbered(details.after)}"
    if message.held == "budget":
        return "💳 Waits for the budget"
    if message.held:
        return "↪️ Falling back" if message.held == "fallback" else "✋ Held"
    if message.available_at and details.after_error:
        return f"🔁 Error on try {details.errors}, next try {relative_time(message.available_at)}"
    if message.available_at:
        mark = "💤 Deferred until" if message.details.same_attempt else "⌛ Went silent, next try"
        return f"{mark} {clock_time(message.available_at)}"
    if message.kind != "request":
        return "📝 Note"  # That it was read is not worth an edit.
    if message.state == "PICKED_UP":
        mark = "⏰ Overdue, started" if message.late == "overdue" else "🔧 Started"
        return f"{mark} {relative_time(message.picked_up_at or message.created_at)}"
    return f"{'⏳ Still unread, sent' if message.late == 'stale' else '📬 Sent'} {relative_time(began)}"


def _cause(message: Message) -> str:
    details = message.details
    if message.state == "FAILED" and details.error:
        return details.error.detail
    if message.state == "CANCELLED" or (message.available_at and details.same_attempt):
        return details.remark
    if message.held == "fallback" and details.falling_from:
        return details.falling_from.detail
    return details.held_because if message.held not in (None, "delay", "after") else ""
