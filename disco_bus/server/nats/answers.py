"""What goes back to a request's reply subject."""

import json

from disco_bus.model.errors import BusError, TooLarge
from disco_bus.model.text import valid
from disco_bus.schema.body import json_bytes
from disco_bus.server.core import access
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message
from disco_bus.server.nats.link import Link, Packet

REPLY_SUBJECTS = "nats"  # The space of the records, each under its request's id.
JSON = {"Content-Type": "application/json"}
_STATUS = {"declined": 403, "cancelled": 410, "expired": 504}


def refusal(subject: str, error: BusError) -> Packet:
    return _error(subject, error.code, error.message, error.status)


async def answer(bus: Bus, link: Link, subject: str, request: Message) -> Message | None:
    """Say how a request ended. Returns its reply if that went out whole."""
    headers = {"Disco-Tracking-Id": request.tracking_id}
    reply = await bus.messages.one(request.details.reply_id) if request.details.reply_id else None
    if reply is None or not access.may_see(bus.directory, Caller(request.sender, request.sender), reply):
        code, text = _why_unanswered(request)
        packet = _error(subject, code, text, _STATUS.get(code, 502))
        await link.publish(packet._replace(headers=packet.headers | headers))
        return None
    body = await bus.messages.body(reply.id)
    headers["Disco-Outcome"] = outcome = reply.outcome or "done"
    if outcome != "done":
        headers |= _error_headers(outcome, _STATUS.get(outcome, 500))
    if body.startswith('"') or body == "null":
        packet = Packet(subject, valid(json.loads(body) or "").encode(), headers | {"Content-Type": "text/plain"})
    else:
        packet = Packet(subject, body.encode(), headers | JSON)
    too_large = TooLarge(f"The answer is past NATS's {link.max_payload:,} bytes. Read {reply.tracking_id} on the bus.")
    await link.publish(packet, refusal(subject, too_large))
    return reply if packet.size <= link.max_payload else None


def _why_unanswered(request: Message) -> tuple[str, str]:
    if request.state == "FAILED" and (cause := request.details.error):
        return cause.reason, cause.detail
    if request.state == "CANCELLED":
        return "cancelled", f"{request.tracking_id} was cancelled."
    return "held", f"{request.recipient} answered {request.tracking_id}, but the Guardian holds the answer."


def _error(subject: str, code: str, text: str, status: int) -> Packet:
    return Packet(subject, json_bytes({"error": {"code": code, "message": text}}), _error_headers(code, status) | JSON)


def _error_headers(code: str, status: int) -> dict[str, str]:
    """The headers by which NATS's own service framework marks an error."""
    return {"Nats-Service-Error": code, "Nats-Service-Error-Code": str(status)}
