"""What goes back to a request's reply subject."""

import json
from contextlib import suppress
from urllib.parse import quote

from disco_bus.model.errors import BusError, Conflict, TooLarge
from disco_bus.model.text import valid
from disco_bus.schema.body import json_bytes
from disco_bus.server.core import access, units, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message
from disco_bus.server.nats.link import Link, Packet

REPLY_SUBJECTS = "nats"  # The space of the records, each under its request's id.
FILE = "Disco-File"  # On a payload that is a file: its name, percent-encoded.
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
    files, is_whole = list(map(views.file, reply.details.files)), not reply.details.files
    if files:
        packet.headers["Disco-Files"] = json.dumps(files, separators=(",", ":"))
    too_large = TooLarge(f"The answer is past NATS's {link.max_payload:,} bytes. Read {reply.tracking_id} on the bus.")
    if len(files) == 1 and not packet.payload:  # The file is the answer.
        (file,) = files
        if file["size"] > link.max_payload:
            await link.publish(refusal(subject, too_large))
            return None
        with suppress(Conflict):  # Its bytes are gone, which must not stop the bridge.
            about = {FILE: quote(file["name"]), "Content-Type": file["media_type"]}
            packet, is_whole = Packet(subject, await units.bytes_of(bus, request.sender, file), headers | about), True
    await link.publish(packet, refusal(subject, too_large))
    return reply if is_whole and packet.size <= link.max_payload else None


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
