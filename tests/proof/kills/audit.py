"""Holding what the agents were told against the record and the feed. Each finding is (kind, what happened)."""

import re
from collections import Counter, defaultdict

from tests.proof.kills.fleet import LEASED

_DIGEST = re.compile(r"events (\d+) to (\d+)\nCounts: (.*)")
_COUNT = re.compile(r"^Count: ([\d,]+)", re.MULTILINE)
_TRACKING = re.compile(r"^Tracking: (\S+)$", re.MULTILINE)
_WORD_BY_MARK = {"📬": "delivered", "✅": "picked up", "🔄": "replied", "⌛": "lease expired"}


class Record:
    """An export's messages and events."""

    def __init__(self, lines):
        self.messages = {line["id"]: line for line in lines if line["type"] == "message"}
        self.events = [line for line in lines if line["type"] == "event"]
        self.by_subject, self.history = defaultdict(list), defaultdict(list)
        for message in self.messages.values():
            self.by_subject[message["subject"]].append(message)
        for event in self.events:
            self.history[event["message_id"]].append(event["event"])


def check_sends(ledger, record):
    """Replies are sends too."""
    yield from (("refused", refusal) for refusal in ledger.refusals)
    for subject, receipt in ledger.receipts.items():
        if receipt["tracking_id"] not in [message["tracking_id"] for message in record.by_subject.get(subject, [])]:
            yield "lost", f"{subject} was acknowledged as {receipt['tracking_id']}, and is not there"
    for subject, copies in record.by_subject.items():
        if len(copies) > 1:
            yield "doubled", f"{subject} is there {len(copies)} times"
        if copies[0]["from"] == "bus":
            continue
        tried = ledger.tried.get(subject, {})
        if _was_overtaken(tried, record):
            tried = {**tried, "kind": "note"}
        if any(copies[0].get(name) != tried.get(name) for name in ("from", "to", "kind", "body")):
            yield "changed", f"{subject} was sent as {tried}, and stored as {copies[0]}"
    for batch in ledger.batches:
        if len({subject in record.by_subject for subject in batch}) > 1:
            yield "torn", f"only some of the batch {batch} are there"


def _was_overtaken(ping, record):
    """Whether this is the reply of an attempt that a later one took the request from."""
    request = "reply_to" in ping and record.messages.get(int(ping["reply_to"].split("-")[1]))
    return request and ping["attempt"] < request["attempt"]


def check_pickups(ledger, record):
    """The fleet read and answered everything before it stopped, so each message has its whole history."""
    attempts = Counter((message["subject"], message["attempt"]) for message in ledger.handed)
    for (subject, attempt), n in attempts.items():
        if n > 1:
            yield "doubled", f"attempt {attempt} of {subject} was handed to {n} reads"
    notices = Counter(message["reply_to"] for message in record.messages.values() if message["from"] == "bus")
    for read in ledger.handed:
        stored = record.messages.get(read["id"], {})
        if [stored.get(name) for name in ("subject", "body", "to")] != [read["subject"], read["body"], read["reader"]]:
            yield "lost", f"{read['reader']} picked up {read['subject']} as {read['id']}, which is not that message"
    replies = Counter(message.get("reply_to") for message in record.messages.values() if message["kind"] == "reply")
    for number, message in record.messages.items():
        if (message["subject"], message["attempt"]) not in attempts:
            yield "lost", f"{message['tracking_id']} is {message['state']}, and no read was given it"
        owed = int(message["kind"] == "request")
        history = record.history[number]
        lapses = (
            ["lease_expired", "delivered", "picked_up"] * history.count("lease_expired") * (message["to"] == LEASED)
        )
        steps = [event for event in history if event != "overdue"]
        if not history.count("overdue") == notices[number] <= 1:
            yield "history", f"{message['tracking_id']} has the events {history} and {notices[number]} notices"
        if steps != ["sent", "delivered", "picked_up", *lapses, *["replied"] * owed] or replies[number] != owed:
            yield "history", f"{message['tracking_id']} has the events {history} and {replies[number]} replies"
    if [event["seq"] for event in record.events] != list(range(1, len(record.events) + 1)):
        yield "history", "the log's seq has a gap or a repeat"


def check_feed(entries, record, counts):
    """Read in order, the entries and digests must use up the log's events exactly."""
    owed = _entries_owed(record)
    place = 0
    for entry in entries:
        if digest := _DIGEST.search(entry):
            first, last, start = int(digest[1]), int(digest[2]), place
            while place < len(owed) and first <= owed[place][0] <= last:
                place += 1
            claimed = {word: int(n.replace(",", "")) for n, word in re.findall(r"([\d,]*\d) ([a-z ]+)", digest[3])}
            if claimed != (true := dict(Counter(word for _, word, _ in owed[start:place]))):
                yield "feed", f"the digest of {first} to {last} counts {claimed}, where {true} were still to show"
                return
            counts["feed events counted in digests"] += place - start
            continue
        shown = _WORD_BY_MARK.get(entry[0]), *_TRACKING.findall(entry)
        if place == len(owed) or shown != owed[place][1:]:
            yield "feed", f"{shown} was posted where {owed[place : place + 1]} was due"
            return
        counts["feed events shown"] += 1
        place += 1
    if place < len(owed):
        yield "feed", f"{len(owed) - place} events were never posted, from {owed[place]}"


def alerts_owed(record):
    overdue = [record.messages[event["message_id"]] for event in record.events if event["event"] == "overdue"]
    return [("⏰", message["tracking_id"]) for message in overdue]


def alerts_counted(entries):
    """The count of each incident, by its mark and first message. An incident that was posted again shows it twice."""
    return {(entry[0], *_TRACKING.findall(entry)): int(_COUNT.search(entry)[1].replace(",", "")) for entry in entries}


def check_alerts(entries, record):
    counted, owed = alerts_counted(entries), alerts_owed(record)
    if not counted.keys() <= set(owed) or sum(counted.values()) != len(owed):
        yield "feed", f"the incidents were {counted}, where {owed} were due"


def reaches(entry, seq, tracking_id):
    """Whether an entry shows or counts the delivery that has this seq."""
    digest = _DIGEST.search(entry)
    return int(digest[2]) >= seq if digest else tracking_id in _TRACKING.findall(entry)


def _entries_owed(record):
    owed = []
    for event in record.events:
        message = record.messages.get(event["message_id"])
        if not message or message["from"] == "bus":
            continue
        words = {"delivered": "delivered", "picked_up": "picked up", "lease_expired": "lease expired"}
        if message["kind"] == "reply":
            words = {"sent": "replied"}
        if event["event"] in words:
            owed.append((event["seq"], words[event["event"]], message.get("tracking_id")))
    return owed
