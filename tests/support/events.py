"""Holding an event to its row, more strictly than an import does."""

import msgspec

from disco_bus.model.events import EVENTS


def assert_fits(event):
    row, data = EVENTS[event["type"]], event["data"]
    fields = {"quiet": bool, **row.data, **row.optional}
    assert row.data.keys() <= data.keys() <= fields.keys(), event
    assert row.has_message == (event["message_id"] is not None), event
    for name, value in data.items():
        msgspec.convert(value, fields[name])
