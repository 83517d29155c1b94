"""A run that cron or a timer started, on record as a request that its agent made to itself and answered."""

from disco_bus.model.times import span
from disco_bus.schema import requests, wire
from disco_bus.schema.body import encode_body
from disco_bus.server.core import views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import guardian, moves, sends
from disco_bus.server.entities.message import Details
from disco_bus.server.store.batch import Needs
from disco_bus.server.store.transaction import Transaction

_MONITORED = Details(monitored=True)


async def report(bus: Bus, caller: Caller, request: requests.ReportRun) -> wire.Receipt:
    """Record a finished run. A failure alerts with its output, and neither leaves mail to read."""
    facts = encode_body({"seconds": request.seconds, "exit_code": request.exit_code})
    ending = (
        f"was ended by signal {-request.exit_code}"
        if request.exit_code < 0
        else f"exited with code {request.exit_code}"
    )
    said = encode_body(f"It {ending} after {span(request.seconds)}.\n{request.output}".strip())

    async def decide(tx: Transaction) -> wire.Receipt:
        ping = requests.Ping(to=caller.name, subject=request.subject, key=request.key, written_at=request.written_at)
        run = await sends.send(bus, tx, caller, ping, facts, _MONITORED)
        if not run["duplicate"]:
            answer = requests.Ping(reply_to=run["id"], kind="reply", outcome="error" if request.exit_code else "done")
            reply = await sends.send(bus, tx, caller, answer, said, _MONITORED, limited=False)
            moves.pick_up(bus, tx, tx.latest(reply["id"]), caller.actor)
        return views.receipt(tx.latest(run["id"]), run["duplicate"])

    return await guardian.commit(bus, caller, decide, Needs(keys=[request.key] if request.key else []))
