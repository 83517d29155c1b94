"""Trouble, grouped by agent and cause: one notifying post for each incident, however many messages join it.

An incident that is resolved stays live for a quiet spell. Trouble that returns within it reopens the same post by an
edit, and notifies again only if it lasts for another such spell.

A suspension is an incident with no messages, open for as long as its agent is suspended. A restore is only told.
"""

import time
from typing import TypedDict, cast, get_args

from disco_bus.model import feed
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.names import OPERATOR
from disco_bus.schema import wire
from disco_bus.server.core.history.log import follow
from disco_bus.server.discord.api.poster import Button
from disco_bus.server.discord.mirror import memory
from disco_bus.server.discord.mirror.board import every_agent
from disco_bus.server.discord.mirror.controls import Action, Control
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.markdown import WITHHELD, render_bare, render_within
from disco_bus.server.discord.mirror.memory import GONE, INCIDENT, MUTE, Cause, Mute
from disco_bus.server.discord.mirror.outbox import Draft, Setting

QUIET_SECONDS = 900
REVIEW_SECONDS = 1.0
# Past this many, an incident stops listing its messages and asks the store for the oldest.
MOST_LISTED = 2000
_KEPT_SECONDS = 86400
_PAGE = 500
_ALERT_SIZE, _STATUS_SIZE = 1450, 350
# Ends an alert's facts and starts its commands. The recipient's line is "To:".
_COMMAND_LINES_START = "\nTo "
_TOLD_ONCE = feed.ALERT_TYPES - {"replied", *get_args(Cause)}  # No incident follows these to an end.


class Record(TypedDict):
    """An incident as it is stored. Its id is the `seq` of its first event, whose alert is in `alert`, full and bare."""

    id: int
    agent: str
    cause: Cause
    alert: list[str]
    total: int
    message_ids: list[int]
    unlisted: int
    retrying: int
    post_at: int | None
    posted: bool
    notified_at: int | None
    resolved_at: int | None


class Incidents(Follower):
    def __init__(self, setting: Setting, name: str) -> None:
        super().__init__(setting, name, setting.config.alerts_channel)
        self._records: dict[int, Record] = {}
        self._latest: dict[tuple[str, Cause], Record] = {}
        self._mutes: dict[str, Mute] = {}
        self._review_at = 0.0

    async def run(self) -> None:
        stored: list[Record] = list((await self._leader.recall_all(INCIDENT)).values())
        self._records = {record["id"]: record for record in sorted(stored, key=lambda record: record["id"])}
        self._latest = {(record["agent"], record["cause"]): record for record in self._records.values()}
        await super().run()

    def park_seconds(self) -> float:
        return REVIEW_SECONDS if self._open() else super().park_seconds()

    async def read(self, cursor: int) -> wire.Events:
        # An error is resolved by sending its request again, which only the copy's `sent` shows.
        types = feed.ALERT_TYPES | {"sent"} if self._open("error") else feed.ALERT_TYPES
        return await follow(self._bus, cursor, types=types, limit=_PAGE)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        if page["events"] and (first := page["events"][0])["type"] in _TOLD_ONCE:
            return Step(first["seq"], _told_once(first))
        now = self._bus.clock.now()
        gone: list[str] = []
        if self._records:
            self._mutes, gone = await self._leader.recall_all(MUTE), list(await self._leader.recall_all(GONE))
        cursor, changed = self._absorb(page, now)
        changed |= self._post_again(gone, now)
        if time.monotonic() >= self._review_at:
            started = time.monotonic()
            changed |= {record["id"] for record in self._open() if await self._review(record, now)}
            # However much is open, reviewing it takes a small share of the watcher's time.
            self._review_at = started + max(REVIEW_SECONDS, 10 * (time.monotonic() - started))
        draft = None
        if due := next((record for record in self._records.values() if self._is_due(record, now)), None):
            await self._review(due, now)
            draft = self._announce(due, now) if self._is_due(due, now) else None
            changed.add(due["id"])
        forgotten = self._forget(now)
        put = {f"{INCIDENT}{number}": self._records[number] for number in changed if number in self._records}
        return Step(cursor, draft, put, [*forgotten, *gone])

    def _open(self, cause: Cause | None = None) -> list[Record]:
        return [each for each in self._latest.values() if not each["resolved_at"] and cause in (None, each["cause"])]

    def _mute(self, record: Record) -> Mute | None:
        return self._mutes.get(f"{MUTE}{record['id']}")

    def _absorb(self, page: wire.Events, now: int) -> tuple[int, set[int]]:
        """The cursor after the events taken in, and the incidents that they changed."""
        changed: set[int] = set()
        errors = self._open("error")
        for event in page["events"]:
            if event["type"] in _TOLD_ONCE:
                return event["seq"] - 1, changed  # It has a step of its own.
            if event["type"] == "sent":
                original = event["message"].get("replay_of") if "message" in event else None
                for record in errors:
                    if original is not None and original in record["message_ids"]:
                        record["message_ids"].remove(original)
                        changed.add(record["id"])
            elif alert := feed.entry_for(event):
                record = self._join(event, alert, now)
                changed.add(record["id"])
                if record["cause"] == "error" and record not in errors:
                    return event["seq"], changed  # The rest of the page was read without its `sent` events.
        return page["next"], changed

    def _post_again(self, gone: list[str], now: int) -> set[int]:
        """With its post deleted, an incident would grow unseen. So it counts as one that nobody was told of."""
        numbers = {int(key.removeprefix(GONE)) for key in gone} & self._records.keys()
        for record in map(self._records.__getitem__, numbers):
            record["notified_at"], record["post_at"] = None, None if record["resolved_at"] else now
        return numbers

    def _join(self, event: wire.Event, alert: Entry, now: int) -> Record:
        message = event.get("message")
        group = (message["to"] if message else event["data"]["agent"], _cause_of(event))
        record = self._latest.get(group)
        if record is None or not is_live(record, self._mute(record), now):
            record = self._records[event["seq"]] = self._latest[group] = _opened(event["seq"], *group, alert)
        again = message is not None and message["id"] in record["message_ids"]
        if record["notified_at"] is None:
            record["post_at"] = now
        elif again or record["resolved_at"]:
            record["post_at"] = record["post_at"] or now + QUIET_SECONDS * 1000
        record["resolved_at"] = None
        if message and not again:
            record["total"] += 1
            if len(record["message_ids"]) < MOST_LISTED:
                record["message_ids"].append(message["id"])
            else:
                record["unlisted"] += 1
        return record

    async def _review(self, record: Record, now: int) -> bool:
        """Bring an incident up to date with its messages, and say whether that changed it."""
        before, agent, cause = dict(record), record["agent"], record["cause"]
        messages = await self._bus.messages.many(record["message_ids"])
        if record["unlisted"] and cause != "error":
            count, oldest = await self._bus.messages.in_trouble(cause, agent, MOST_LISTED)
            messages = {message.id: message for message in oldest} if count else messages
            record["unlisted"] = count - len(oldest)
        stuck = [number for number, each in messages.items() if memory.has_trouble(each, agent, cause, now)]
        # A retry resolves nothing until it is delivered.
        retrying = [
            number
            for number, each in messages.items()
            if cause == "failed" and each.recipient == agent and each.state == "SENT" and not each.held
        ]
        record["message_ids"], record["retrying"] = sorted(stuck + retrying), len(retrying)
        if not (await self._is_suspended(agent) if cause == "suspended" else record["message_ids"]):
            record["resolved_at"], record["unlisted"] = record["resolved_at"] or now, 0
            record["post_at"] = None if record["posted"] else record["post_at"]
        return record != before

    async def _is_suspended(self, name: str) -> bool:
        return any(agent.get("suspended") for agent in await every_agent(self._bus) if agent["name"] == name)

    def _is_due(self, record: Record, now: int) -> bool:
        muted_until, post_at = _muted_until(self._mute(record)), record["post_at"]
        mute_ran_out = not record["resolved_at"] and muted_until > (record["notified_at"] or 0)
        return now >= muted_until and (mute_ran_out or (post_at is not None and post_at <= now))

    def _announce(self, record: Record, now: int) -> Draft:
        """One that was resolved before it could be posted is posted all the same, but wakes nobody."""
        resolved = bool(record["resolved_at"])
        record["post_at"], record["posted"] = None, True
        if not resolved:
            record["notified_at"] = now
        texts, rows = appearance(record, None, self._setting.has_buttons)
        return Draft(texts=texts, silent=resolved, extras={"rows": rows}, about={"incident": record["id"]})

    def _forget(self, now: int) -> list[str]:
        """Drop what was resolved long ago, and give the keys that it was stored under."""
        before = now - _KEPT_SECONDS * 1000
        old = [each for each in self._records.values() if each["posted"] and (each["resolved_at"] or now) < before]
        for record in old:
            del self._records[record["id"]]
            if self._latest.get(group := (record["agent"], record["cause"])) is record:
                del self._latest[group]
        return [f"{prefix}{record['id']}" for record in old for prefix in (INCIDENT, MUTE)]


def is_live(record: Record, mute: Mute | None, now: int) -> bool:
    """Whether more trouble would join this incident, rather than open another."""
    resolved_at = record["resolved_at"]
    return not resolved_at or now < max(resolved_at + QUIET_SECONDS * 1000, _muted_until(mute))


def _muted_until(mute: Mute | None) -> int:
    return mute["until"] if mute else 0


def _cause_of(event: wire.Event) -> Cause:
    if event["type"] == "held":
        return "paused" if event["data"]["reason"] == "paused" else "held"
    return "error" if event["type"] == "replied" else cast(Cause, event["type"])


def _told_once(event: wire.Event) -> Draft | None:
    alert = feed.entry_for(event)
    return alert and Draft(texts=[render_within(alert, _ALERT_SIZE)], silent=False, extras={}, about={})


def _opened(number: int, agent: str, cause: Cause, alert: Entry) -> Record:
    return Record(
        id=number,
        agent=agent,
        cause=cause,
        alert=[render_within(alert, _ALERT_SIZE), render_bare(alert)],
        total=0,
        message_ids=[],
        unlisted=0,
        retrying=0,
        post_at=None,
        posted=False,
        notified_at=None,
        resolved_at=None,
    )


def appearance(record: Record, mute: Mute | None, has_buttons: bool) -> tuple[list[str], list[list[Button]]]:
    """An incident's text, what to show if Discord refuses that, and its buttons."""
    total, left = record["total"], len(record["message_ids"]) + record["unlisted"]
    retrying = f", {record['retrying']:,} being retried" if record["retrying"] else ""
    lines: list[Line] = [
        (f"Count: {total:,} {'message' if total == 1 else 'messages'}",),
        (f"Status: OPEN — {left:,} unresolved{retrying}" if left else "Status: RESOLVED ✅",),
    ]
    is_open = bool(left)
    if record["cause"] == "suspended":
        is_open = not record["resolved_at"]
        lines = [("Status: OPEN" if is_open else "Status: RESOLVED ✅",)]
    if mute:
        lines.append((f"Muted until <t:{mute['until'] // 1000}:t> by ", Theirs(mute["by"])))
    status = Entry(tuple(lines))
    full, bare = (text if is_open else text.partition(_COMMAND_LINES_START)[0] for text in record["alert"])
    texts = [f"{full}\n{render_within(status, _STATUS_SIZE)}", f"{bare}\n{render_bare(status)}\n{WITHHELD}"]
    return texts, [_buttons(record, left)] if left and has_buttons else []


def _buttons(record: Record, left: int) -> list[Button]:
    cause = record["cause"]
    retry = {"failed": "Retry" if left == 1 else "Retry all", "held": "Release", "paused": "Release"}
    labels: dict[Action, str] = {"retry": retry.get(cause, "Send again")}
    if record["agent"] == OPERATOR and cause not in retry:  # A question needs its answer, not a copy.
        labels.clear()
    if cause != "error":  # A request that was answered can be neither moved nor withdrawn.
        labels |= {"reassign": "Reassign", "cancel": "Cancel"}
    labels |= {"details": "Details", "mute": "Mute for an hour"}
    return [
        Button(label=label, custom_id=Control(action, record["id"]).custom_id, primary=action == "retry")
        for action, label in labels.items()
    ]
