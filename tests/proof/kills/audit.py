"""Holding what the agents were told against the record and the feed. Each finding is (kind, what happened)."""

import re
from collections import Counter, defaultdict

_DIGEST = re.compile(r"events (\d+) to (\d+)\nCounts: (.*)")
_TRACKING = re.compile(r"^Tracking: (\S+)$", re.MULTILINE)
_WORD_BY_MARK = {"📬": "delivered", "✅": "picked up", "🔄": "replied"}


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
        tried = ledger.tried.get(subject, {})
        if any(copies[0].get(name) != tried.get(name) for name in ("from", "to", "kind", "body")):
            yield "changed", f"{subject} was sent as {tried}, and stored as {copies[0]}"
    for batch in ledger.batches:
        if len({subject in record.by_subject for subject in batch}) > 1:
            yield "torn", f"only some of the batch {batch} are there"


def check_pickups(ledger, record):
    """The fleet read and answered everything before it stopped, so each message has its whole history."""
    reads = Counter(message["subject"] for message in ledger.handed)
    yield from (("doubled", f"{subject} was handed to {n} reads") for subject, n in reads.items() if n > 1)
    for read in ledger.handed:
        stored = record.messages.get(read["id"], {})
        if [stored.get(name) for name in ("subject", "body", "to")] != [read["subject"], read["body"], read["reader"]]:
            yield "lost", f"{read['reader']} picked up {read['subject']} as {read['id']}, which is not that message"
    replies = Counter(message.get("reply_to") for message in record.messages.values() if message["kind"] == "reply")
    for number, message in record.messages.items():
        if message["subject"] not in reads:
            yield "lost", f"{message['tracking_id']} is {message['state']}, and no read was given it"
        owed = int(message["kind"] == "request")
        history = record.history[number]
        if history != ["sent", "delivered", "picked_up", *["replied"] * owed] or replies[number] != owed:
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


def reaches(entry, seq, tracking_id):
    """Whether an entry shows or counts the delivery that has this seq."""
    digest = _DIGEST.search(entry)
    return int(digest[2]) >= seq if digest else tracking_id in _TRACKING.findall(entry)


def _entries_owed(record):
    owed = []
    for event in record.events:
        message = record.messages.get(event["message_id"], {"kind": None})
        words = (
            {"sent": "replied"} if message["kind"] == "reply" else {"delivered": "delivered", "picked_up": "picked up"}
        )
        if event["event"] in words:
            owed.append((event["seq"], words[event["event"]], message.get("tracking_id")))
    return owed
