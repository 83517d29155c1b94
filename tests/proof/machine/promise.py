"""The promise itself, judged from the real bus's messages and log with no help from the model."""

from collections import Counter, defaultdict


def broken_promises(messages, events, orphans):
    """For a bus whose clock has run on, with nobody paused or suspended. `orphans` had no sender to tell."""
    by_id = {message["id"]: message for message in messages}
    causes, withdrawn = defaultdict(Counter), set()
    for event in events:
        if not (message := by_id.get(event["message_id"])):
            continue
        if event["type"] in ("retried", "reassigned"):
            causes[message["id"]].clear()
        elif event["type"] == "cancelled" and event["actor"] == message["from"]:
            withdrawn.add(message["id"])
        elif event["type"] == "sent" and message["from"] == "bus":
            about, cause = by_id[message["reply_to"]], event["data"]["notice"]
            # "reassigned" tells a worker to stop, and says nothing of how the request will end.
            if message["to"] == about["from"] and cause != "reassigned" and not message["held"]:
                causes[about["id"]][cause] += 1
                if causes[about["id"]][cause] > 1 and cause != "deferred":  # Each long deferral names a new time.
                    yield f"{about['id']} has two notices that it is {cause}"
    # An answer that is still held has told its asker nothing.
    answered = {m["reply_to"] for m in messages if m["kind"] == "reply" and m["id"] not in withdrawn and not m["held"]}
    for number, message in by_id.items():
        if message["kind"] == "request" and not causes[number] and number not in answered | withdrawn | orphans:
            yield f"{number} is {message['state']}, and its sender was never told"
