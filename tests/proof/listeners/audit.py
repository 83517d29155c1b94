"""Holding the export against the handlers' journal. Each finding is (kind, what happened)."""

import re
from collections import defaultdict

from tests.proof.listeners.handlers import ASSISTANT

_SUBJECT = re.compile(r"(?:quick|slow|fail|hang)-(?:request|note)-\d+")


def is_for_nobody(message):
    """An assistant takes no notes, so they stay owed to whoever reads them by hand."""
    return (message["to"], message["kind"]) == (ASSISTANT, "note")


def is_open(message, history):
    """Whether the bus will still offer it to a listener, at once or when a lease runs out."""
    if message["state"] != "PICKED_UP":
        return message["state"] in ("SENT", "DELIVERED") and not is_for_nobody(message)
    return "lease_ms" in message.get("details", {}) and "acknowledged" not in history


def check(sent, record, journal, counts):
    """`sent` has the id of each subject. The faults are over, and the listeners have had time to empty their mail."""
    answers = defaultdict(list)
    for message in record.messages.values():
        if "reply_to" in message and message["from"] != "bus":
            answers[message["reply_to"]].append(message)
    for subject in journal.started.keys() - sent.keys():
        yield "stray", f"a handler was started for {subject!r}, which nobody sent"
    for subject, number in sent.items():
        message, history = record.messages[number], record.history[number]
        for kind, text in _check_one(message, history, answers[number], journal, counts):
            yield kind, f"{subject} to {message['to']} {text}; its events: {' '.join(history)}"


def _check_one(message, history, answers, journal, counts):
    subject, state = message["subject"], message["state"]
    starts, pickups = journal.started[subject], history.count("picked_up")
    if starts > pickups:
        yield "doubled", f"was started {starts} times"
    # Late answers, which the bus keeps as notes, count too. An assistant's lists its conversation, newest last.
    for answer in answers:
        named = _SUBJECT.findall(str(answer["body"]))[-1:]
        if named != [subject] and (named or answer.get("outcome") == "done"):
            yield "misdirected", f"got the answer {str(answer['body'])[-200:]!r}"
    replies = [answer for answer in answers if answer["kind"] == "reply"]
    alerts = history.count("failed")
    if len(replies) != (state == "REPLIED") or alerts != (state == "FAILED"):
        yield "history", f"is {state}, with {len(replies)} replies and {alerts} alerts"
    elif is_open(message, history):
        yield "stuck", f"is still {state}"
    elif is_for_nobody(message) and not pickups:
        counts["notes still owed"] += 1
    elif alerts:
        yield from _check_complaint(subject, message.get("details", {}).get("remark", ""), starts, counts)
    elif replies and replies[0]["outcome"] != "done":
        yield from _check_complaint(subject, str(replies[0]["body"]), starts, counts)
    elif not journal.finished[subject]:
        yield "lost", f"is {state} and unreported, and its handler never {'finished' if starts else 'started'}"
    elif message["kind"] == "request" and not replies:
        yield "lost", f"is {state} and unreported, and its answer never came"
    else:
        counts[f"{message['kind']}s run by the {message['to']}"] += 1


def _check_complaint(subject, complaint, starts, counts):
    """Any work that began may time out, on a frozen or busy machine. No other error is the job's unless it failed."""
    timed_out = "timed out" in complaint
    if starts and (timed_out or (subject.startswith("fail-") and subject in complaint)):
        counts["timeouts reported" if timed_out else "failures reported"] += 1
    else:
        ran = "was started" if starts else "never started"
        yield "false timeout" if timed_out else "false error", f"{ran}, and ended with {complaint[:300]!r}"
