"""Notices: notes from `bus`, in the thread of the request that they are about."""

from disco_bus.model.limits import SUBJECT_CHARACTERS
from disco_bus.model.names import BUS, DEFAULT_RANK
from disco_bus.schema.body import encode_body
from disco_bus.server.core.mail.screen import flags_in
from disco_bus.server.entities.message import Details, Message
from disco_bus.server.store.transaction import Transaction


def write(
    tx: Transaction, about: Message, to: str, cause: str, text: str, next_step: str | None, stops_work: bool
) -> Message:
    """Store a notice as SENT. No gate or limit stops it, but it may quote others, so it carries the screen's flags."""
    body = encode_body({"notice": cause, "about": about.tracking_id, "text": text, "next_step": next_step})
    subject = f"{cause.replace('_', ' ')}: {about.subject}"[:SUBJECT_CHARACTERS]
    notice = Message(
        id=tx.next_id(),
        sender=BUS,
        recipient=to,
        subject=subject,
        kind="note",
        state="SENT",
        priority=about.priority,
        rank=DEFAULT_RANK,
        thread_id=about.thread_id,
        size=body.size,
        created_at=tx.now,
        reply_to=about.id,
        details=Details(depth=about.details.depth, flags=flags_in(f"{subject}\n{text}"), stops_work=stops_work),
    )
    tx.send(notice, body.json, BUS, {"kind": "note", "to": to, "notice": cause})
    return notice
