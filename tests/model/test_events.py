import json
import re

import pytest

from disco_bus.model import feed
from disco_bus.model.events import EVENTS, Row
from disco_bus.model.lifecycle import MOVING_EVENTS
from tests.compat.answers import V1
from tests.support.discord.examples import REQUEST, event
from tests.support.events import assert_fits


def test_every_event_of_a_released_export_fits_its_row():
    """The state machine does the same for what the core logs today."""
    lines = map(json.loads, (V1 / "export.jsonl").read_text(encoding="utf-8").splitlines())
    events = [line | {"type": line["event"]} for line in lines if line["type"] == "event"]
    assert len({logged["type"] for logged in events}) > 15
    for logged in events:
        assert_fits(logged)


@pytest.mark.parametrize("name", EVENTS)
def test_a_rows_wording_names_only_what_its_event_has(name):
    row = EVENTS[name]
    own = {*row.data, *row.optional}
    assert set(re.findall(r"\{(\w+)", row.saying)) <= own
    if isinstance(row.entry, str):
        about = {"id", "sender", "to", "subject"} if row.has_message else set()
        assert set(re.findall(r"\{(\w+)", row.entry)) <= {"actor", *own, *about}
    assert row.has_message or name not in MOVING_EVENTS


def test_a_row_with_no_entry_of_its_own_reads_as_its_saying(monkeypatch):
    row = Row("notable", "snoozed for {seconds:span}[: {reason}]", {"seconds": float, "reason": str | None})
    monkeypatch.setitem(EVENTS, "snoozed", row)
    monkeypatch.setattr(feed, "FEED_TYPES", {"snoozed"})
    for reason, ending in [(None, ""), ("[{id}]", ": <[{id}]>")]:
        entry = feed.entry_for(event("snoozed", "b", {"seconds": 120, "reason": reason}))
        assert entry.text("<{}>".format) == f"🔔 [Bus] <b>: snoozed for 2m{ending}\nTracking: {REQUEST}"
