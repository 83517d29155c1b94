"""Expanded events, and the entries that the design gives for one exchange."""

REQUEST = "bus-42-20260422T070000"
REPLY = "bus-reply-43-20260422T071500"


def event(kind_of_event, actor="agent-a", data=None, **changes):
    message = {
        "id": 42,
        "tracking_id": REQUEST,
        "from": "agent-a",
        "to": "agent-b",
        "subject": "research-art-styles-2026",
        "kind": "request",
        "state": "REPLIED",
        "preview": "Find three styles",
        **changes,
    }
    return {"seq": 7, "type": kind_of_event, "actor": actor, "data": data or {}, "message": message}


def reply_event(kind_of_event="sent", outcome="done", **changes):
    data = {"kind": "reply", "to": "agent-a", "closes": REQUEST, "outcome": outcome}
    reply = {"tracking_id": REPLY, "from": "agent-b", "to": "agent-a", "kind": "reply", "preview": "Done", **changes}
    return event(kind_of_event, "agent-b", data, **reply)


def exchange_events():
    return [event("delivered", data={"to": "agent-b"}), event("picked_up", "agent-b", {"attempt": 1}), reply_event()]


def exchange_entries(request=REQUEST, reply=REPLY):
    return [
        "📬 [Bus] agent-a → agent-b\n"
        "Subject: research-art-styles-2026\n"
        f"Tracking: {request}\n"
        "Status: DELIVERED — awaiting pickup",
        f"✅ [Bus] agent-b picked up message from agent-a\nTracking: {request}\nStatus: PICKED UP",
        f"🔄 [Bus] agent-b replied to agent-a\nTracking: {reply}\nOriginal: {request}\nStatus: LOOP CLOSED ✅",
    ]
