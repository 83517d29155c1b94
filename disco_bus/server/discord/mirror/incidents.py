"""Trouble, grouped by tree and failure: one notifying post for each incident, however many messages join it.

An incident that is resolved stays live for a quiet spell. Trouble that returns within it reopens the same post by an
edit, and notifies again only if it lasts for another such spell.

A suspension is open for as long as its agent is suspended, and a fault until it ends. A restore is only told.
"""

import time
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, cast, get_args

from disco_bus.model import feed
from disco_bus.model.feed import Entry
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import parse_iso
from disco_bus.schema import wire
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.history.log import follow
from disco_bus.server.core.mail.diagnosis import error_text
from disco_bus.server.discord.mirror import alerts, failures, memory
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.memory import DISMISSED, GONE, INCIDENT, MUTE, Cause, Ending, Mute, Record
from disco_bus.server.discord.mirror.outbox import Draft, Setting
from disco_bus.server.entities.message import Message

QUIET_SECONDS = 900
REVIEW_SECONDS = 1.0
# Past this many, an incident only counts its messages, and finds them in the log as it has room.
MOST_LISTED = 2000
# An error whose last line is never the same must not notify without end.
MOST_KINDS = 10
_KEPT_SECONDS = 86400
_PAGE = 500
_JOBS_NAMED = 3
_TYPES = feed.ALERT_TYPES | {"fault_ended"}
_TOLD_ONCE = feed.ALERT_TYPES - {"replied", *get_args(Cause)}  # No incident follows these to an end.


class _Kind(NamedTuple):
    """What the trouble in one incident has in common."""

    agent: str
    cause: Cause
    signature: str = ""


class Incidents(Follower):
    def __init__(self, setting: Setting, name: str) -> None:
        super().__init__(setting, name, setting.config.alerts_channel)
        self._records: dict[int, Record] = {}
        self._latest: dict[_Kind, Record] = {}
        self._mutes: dict[str, Mute] = {}
        self._review_at = 0.0

    async def run(self) -> None:
        stored: list[Record] = list((await self._leader.recall_all(INCIDENT)).values())
        self._records = {record["id"]: record for record in sorted(stored, key=lambda record: record["id"])}
        self._latest = {_kind_of(record): record for record in self._records.values()}
        await super().run()

    def park_seconds(self) -> float:
        return REVIEW_SECONDS if self._open() else super().park_seconds()

    async def read(self, cursor: int) -> wire.Events:
        return await follow(self._bus, cursor, types=_TYPES, limit=_PAGE)

    async def step(self, cursor: int, page: wire.Events) -> Step:
        if page["events"] and (first := page["events"][0])["type"] in _TOLD_ONCE:
            return Step(first["seq"], _told_once(first))
        now = self._bus.clock.now()
        gone: list[str] = []
        dismissed: dict[str, int] = {}
        if self._records:
            self._mutes, gone = await self._leader.recall_all(MUTE), list(await self._leader.recall_all(GONE))
            dismissed = await self._leader.recall_all(DISMISSED)
        changed = self._dismiss(dismissed, now)
        cursor = await self._absorb(page, now, changed)
        changed |= self._post_again(gone, now)
        if time.monotonic() >= self._review_at:
            started = time.monotonic()
            changed |= {record["id"] for record in self._open() if await self._review(record, cursor, now)}
            # However much is open, reviewing it takes a small share of the watcher's time.
            self._review_at = started + max(REVIEW_SECONDS, 10 * (time.monotonic() - started))
        draft = None
        if due := self._next_due(now):
            await self._review(due, cursor, now)
            draft = self._announce(due, now) if self._is_due(due, now) else None
            changed.add(due["id"])
        forgotten = self._forget(now)
        put = {f"{INCIDENT}{number}": self._records[number] for number in changed if number in self._records}
        return Step(cursor, draft, put, [*forgotten, *gone, *dismissed])

    def _open(self) -> list[Record]:
        return [each for each in self._latest.values() if not each["resolved_at"]]

    def _mute(self, record: Record) -> Mute | None:
        return self._mutes.get(f"{MUTE}{record['id']}")

    async def _absorb(self, page: wire.Events, now: int, changed: set[int]) -> int:
        """The cursor after the events taken in. The incidents that they changed are added to `changed`."""
        for event in page["events"]:
            if event["type"] in _TOLD_ONCE:
                return event["seq"] - 1  # It has a step of its own.
            if event["type"] == "fault_ended":
                ending: Ending = "dismissed" if event["data"]["how"] == "dismissed" else "resolved"
                changed |= self._end_fault(event["data"]["fault"], ending, now)
            elif logged := feed.entry_for(event):
                if event["type"] == "fault":
                    changed |= self._end_fault(event["data"]["fault"], "replaced", now)
                record = await self._record_for(event, logged, now)
                changed |= {record["id"], *self._take_from_others(record, event["message_id"])}
                _join(record, event, now)
        return page["next"]

    async def _classify(self, event: wire.Event) -> tuple[_Kind, str | None]:
        """Which trouble it is, and the error's text if a handler failed."""
        step, data = event["type"], event["data"]
        if step == "fault":
            return _Kind(data["agent"] or "", "fault", failures.digest(data["fault"], data["text"])), None
        if step == "suspended":
            return _Kind(data["agent"], "suspended"), None
        root, reason = self._bus.payer(event["message"]["to"]), data.get("reason", "")
        if step == "replied" or reason == "handler":
            message = await self._bus.messages.one(event["message"]["id"])
            error = await error_text(self._bus, Caller(OPERATOR, OPERATOR), message) if message else ""
            reason = "monitored" if message and message.details.monitored else reason
            cause: Cause = "error" if step == "replied" else "failed"
            return _Kind(root, cause, failures.signature(reason, error, root)), error
        if step == "failed":
            return _Kind(root, "failed", failures.signature(reason, data.get("detail", ""), root)), None
        return _Kind(root, "paused") if reason == "paused" else _Kind(root, cast(Cause, step), reason), None

    async def _record_for(self, event: wire.Event, logged: Entry, now: int) -> Record:
        kind, error = await self._classify(event)
        if not self._is_live(kind, now) and kind.cause != "fault":
            others = sum(other[:2] == kind[:2] and self._is_live(other, now) for other in self._latest)
            kind = kind if others < MOST_KINDS else kind._replace(signature=alerts.ASSORTED)
        if not self._is_live(kind, now):
            self._records[event["seq"]] = self._latest[kind] = _opened(event, kind, logged, error)
        return self._latest[kind]

    def _is_live(self, kind: _Kind, now: int) -> bool:
        return (record := self._latest.get(kind)) is not None and is_live(record, self._mute(record), now)

    def _take_from_others(self, record: Record, number: int | None) -> list[int]:
        """A retry that fails in a new way leaves the incident of its old failure."""
        if record["cause"] != "failed" or number is None:
            return []
        others = [each for each in self._open() if each is not record and _kind_of(each)[:2] == _kind_of(record)[:2]]
        former = [each for each in others if number in each["message_ids"]]
        for each in former:
            each["message_ids"].remove(number)
            each["ending"] = "replaced"
        return [each["id"] for each in former]

    def _end_fault(self, name: str, ending: Ending, now: int) -> set[int]:
        ended = [record for record in self._open() if record.get("fault") == name]
        for record in ended:
            _resolve(record, ending, now)
        return {record["id"] for record in ended}

    def _dismiss(self, dismissed: dict[str, int], now: int) -> set[int]:
        changed = set()
        for key, shown in dismissed.items():
            if (record := self._records.get(int(key.removeprefix(DISMISSED)))) and not record["resolved_at"]:
                record["message_ids"] = sorted({*record["message_ids"]} - {*memory.joined_by(record, shown)})
                if record["cause"] == "suspended" or not (record["message_ids"] or record["unlisted"]):
                    _resolve(record, "dismissed", now)
                changed.add(record["id"])
        return changed

    def _post_again(self, gone: list[str], now: int) -> set[int]:
        """With its post deleted, an incident would grow unseen. So it counts as one that nobody was told of."""
        numbers = {int(key.removeprefix(GONE)) for key in gone} & self._records.keys()
        for record in map(self._records.__getitem__, numbers):
            record["notified_at"], record["post_at"] = None, None if record["resolved_at"] else now
        return numbers

    async def _review(self, record: Record, cursor: int, now: int) -> bool:
        """Bring an incident up to date with its messages, and say whether that changed it."""
        if record["resolved_at"] or record["cause"] == "fault":
            return False
        before = dict(record)
        if record["cause"] == "suspended":
            await self._review_suspension(record, now)
            return record != before
        messages = await self._bus.messages.many(record["message_ids"])
        if record["unlisted"] and len(record["message_ids"]) < MOST_LISTED:
            messages |= await self._bus.messages.many(await self._list_more(record, cursor))
        stuck = await memory.in_trouble(self._bus, record, messages.values())
        # A retry resolves nothing until it is delivered.
        retrying = [
            each
            for each in messages.values()
            if record["cause"] == "failed" and each.state == "SENT" and not each.held
            if memory.is_for(self._bus, record, each)
        ]
        _list(record, stuck + retrying)
        record["retrying"] = len(retrying)
        if not (record["message_ids"] or record["unlisted"]):
            # Read again, or one that was dismissed or sent again since the first look would count as having worked.
            last = await self._bus.messages.many(messages) if messages else {}
            _resolve(record, _ending(record, last.values(), memory.errors_since(self._bus)), now)
        return record != before

    async def _review_suspension(self, record: Record, now: int) -> None:
        agent = self._bus.directory.on_file(record["agent"])
        if agent and agent.suspended and agent.removed_at is None:
            count, waiting = await self._bus.messages.in_trouble("suspended", agent.name, MOST_LISTED)
            record["message_ids"], record["unlisted"] = [each.id for each in waiting], count - len(waiting)
        else:
            _resolve(record, "resolved", now)

    async def _list_more(self, record: Record, cursor: int) -> list[int]:
        """The next of its unlisted messages, as many as it has room for."""
        own, after = _kind_of(record), record.get("unlisted_after", record["id"] - 1)
        found: list[int] = []
        while after < cursor:
            page = await follow(self._bus, after, types=[_event_type(own.cause)], limit=_PAGE)
            for event in (each for each in page["events"] if each["seq"] <= cursor and feed.entry_for(each)):
                kind, _ = await self._classify(event)
                takes_any = own.signature in ("", alerts.ASSORTED) and kind[:2] == own[:2] and kind not in self._latest
                if kind != own and not takes_any:
                    continue
                if len(record["message_ids"]) + len(found) >= MOST_LISTED:
                    record["unlisted"] = max(1, record["unlisted"] - len(found))
                    record["unlisted_after"] = event["seq"] - 1
                    return found
                found.append(event["message"]["id"])
            after = page["next"] if page["more"] else cursor
        record["unlisted"] = 0
        return found

    def _next_due(self, now: int) -> Record | None:
        """The agents take turns, so that none waits behind all of another's incidents."""
        told: dict[str, int] = {}
        for record in self._records.values():
            told[record["agent"]] = max(told.get(record["agent"], 0), record["notified_at"] or 0)
        due = (record for record in self._records.values() if self._is_due(record, now))
        return min(due, key=lambda record: told[record["agent"]], default=None)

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
        texts, rows = alerts.appearance(record, None, self._setting)
        silent = record.pop("has_rung", False) or resolved
        return Draft(texts=texts, silent=silent, extras={"rows": rows}, about={"incident": record["id"]})

    def _forget(self, now: int) -> list[str]:
        """Drop what was resolved long ago, and give the keys that it was stored under."""
        before = now - _KEPT_SECONDS * 1000
        old = [each for each in self._records.values() if each["posted"] and (each["resolved_at"] or now) < before]
        for record in old:
            del self._records[record["id"]]
            if self._latest.get(kind := _kind_of(record)) is record:
                del self._latest[kind]
        return [f"{prefix}{record['id']}" for record in old for prefix in (INCIDENT, MUTE)]


def is_live(record: Record, mute: Mute | None, now: int) -> bool:
    """Whether more trouble would join this incident, rather than open another."""
    resolved_at = record["resolved_at"]
    if resolved_at and record.get("ending") == "replaced":
        return False  # Its post points to a newer one, so nobody would look at it again.
    return not resolved_at or now < max(resolved_at + QUIET_SECONDS * 1000, _muted_until(mute))


def _muted_until(mute: Mute | None) -> int:
    return mute["until"] if mute else 0


def _kind_of(record: Record) -> _Kind:
    return _Kind(record["agent"], record["cause"], record.get("signature", ""))


def _event_type(cause: Cause) -> str:
    return {"error": "replied", "paused": "held"}.get(cause, cause)


def _told_once(event: wire.Event) -> Draft | None:
    logged = feed.entry_for(event)
    return logged and Draft(texts=alerts.top(event, logged, None), silent=False, extras={}, about={})


def _opened(event: wire.Event, kind: _Kind, logged: Entry, error: str | None) -> Record:
    record = Record(
        id=event["seq"],
        agent=kind.agent,
        cause=kind.cause,
        signature=kind.signature,
        alert=alerts.top(event, logged, error),
        total=0,
        message_ids=[],
        unlisted=0,
        retrying=0,
        post_at=None,
        posted=False,
        notified_at=None,
        resolved_at=None,
    )
    if message := event.get("message"):
        record["subject"] = alerts.short(message["subject"])
        if kind.signature != alerts.ASSORTED and (message.get("monitored") or alerts.breaks_a_chain(event)):
            record["job"] = "monitored" if message.get("monitored") else "step"
        if error:
            record["with_error"] = alerts.top_with_error(message, error)
    elif kind.cause == "fault":
        record["fault"], record["fault_kind"] = event["data"]["fault"], event["data"]["kind"]
    return record


def _join(record: Record, event: wire.Event, now: int) -> None:
    number = event["message_id"]
    again = number in record["message_ids"]
    if record["notified_at"] is None:
        record["post_at"], record["has_rung"] = now, record.get("has_rung", not record["total"]) and _rings(event)
    elif again or record["resolved_at"]:
        record["post_at"] = record["post_at"] or now + QUIET_SECONDS * 1000
    record["resolved_at"], record["last_at"] = None, parse_iso(event["at"])
    record.pop("ending", None)
    if number is None or again:
        return
    record["total"] += 1
    if len(record["message_ids"]) < MOST_LISTED and not record["unlisted"]:
        record["message_ids"].append(number)
        record.setdefault("joined", {})[str(number)] = record["total"]
        _name(record, alerts.short(event["message"]["subject"]))
    else:
        if not record["unlisted"]:
            record["unlisted_after"] = event["seq"] - 1
        record["unlisted"] += 1


def _rings(event: wire.Event) -> bool:
    """The answer to a request from Discord notifies by itself, even where its failure is a repeat."""
    return event["type"] == "replied" and event["message"]["from"] == OPERATOR and "written_by" in event["message"]


def _name(record: Record, subject: str) -> None:
    """The post can be edited before the next review, and must not offer to act on a job that it does not name."""
    jobs = dict(record.get("jobs", []))
    if not jobs and (named := record.get("subject", subject)) != subject:
        jobs = {named: earlier} if (earlier := len(record["message_ids"]) - 1) else {}
    elif not jobs:
        return
    jobs[subject] = jobs.get(subject, 0) + 1
    record["jobs"] = list(jobs.items())[:_JOBS_NAMED]


def _list(record: Record, left: list[Message]) -> None:
    joined, subjects = record.get("joined", {}), Counter[str]()
    for subject, count in Counter(each.subject for each in left).items():
        subjects[alerts.short(subject)] += count
    record["message_ids"] = sorted(each.id for each in left)
    record["joined"] = {key: joined[key] for key in map(str, record["message_ids"]) if key in joined}
    record["recipients"] = len({each.recipient for each in left})
    record["jobs"] = [] if list(subjects) == [record.get("subject")] else subjects.most_common(_JOBS_NAMED)


def _ending(record: Record, last: Collection[Message], errors_since: int) -> Ending:
    """From what became of the messages that were the last to leave it."""
    if not last:
        return record.get("ending", "resolved")
    if any(each.details.dismissed for each in last):
        return "dismissed"
    if record["cause"] != "error":
        return "resolved"
    if any(each.details.replayed_as for each in last):
        return "sent_again"
    return "lapsed" if any((each.ended_at or 0) < errors_since for each in last) else "succeeded"


def _resolve(record: Record, ending: Ending, now: int) -> None:
    record["resolved_at"], record["ending"], record["message_ids"], record["unlisted"] = now, ending, [], 0
    record["post_at"] = None if record["posted"] else record["post_at"]
