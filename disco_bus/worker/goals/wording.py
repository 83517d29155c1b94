"""What a round is told of the last one, and what the sender is told at the end."""

from disco_bus.schema.goals import RESULTS, Report, Stopped, line_for
from disco_bus.worker.goals.record import Record

_ENDINGS: dict[Stopped, str] = {
    "reached": "The goal is reached, after {rounds}.",
    "rounds": "The goal is not reached: it has had its {rounds}.",
    "no_progress": "The goal is not reached: two rounds in a row changed nothing.",
    "budget": "The goal is not reached: its budget ran out after {rounds}.",
    "time": "The goal is not reached: its time ran out after {rounds}.",
}


def feedback(record: Record) -> str:
    parts = []
    if record.rounds:
        last = record.rounds[-1]
        gone = " None of its changes are here." if last["commit"] and not last["kept"] else ""
        parts.append(f"Round {last['n']}: {RESULTS[last['result']]}.{gone}\n{record.last_said}".strip())
    return "\n\n".join([*parts, record.check_said])


def report(record: Record, stopped: Stopped, branch: str, note: str = "") -> Report:
    count, reached = len(record.rounds), stopped == "reached"
    ending = _ENDINGS[stopped].format(rounds=f"{count} round{'s' * (count != 1)}")
    lines = [
        "The check passes already, so no round was run." if reached and not count else ending,
        f"Branch: {branch}, at {record.checkpoint[:12]}",
        *(f"{line_for(each)} {(each['commit'] or '')[:12]}".strip() for each in record.rounds),
    ]
    parts = ["\n".join(lines), note, record.last_said, "" if reached else record.check_said]
    summary = "\n\n".join(filter(None, parts))
    return Report(
        summary=summary, reached=reached, stopped=stopped, branch=branch, commit=record.checkpoint, rounds=record.rounds
    )
