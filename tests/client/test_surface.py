import inspect
import time
from pathlib import Path

import pytest

import disco_bus
from disco_bus.client import results
from disco_bus.client.calls import new_key
from disco_bus.model.operations import OPERATIONS
from disco_bus.schema import wire
from tools.results import source

MANUAL = (Path(__file__).parents[2] / "docs/reference/python.md").read_text()


def methods(client):
    return {name: method for name, method in inspect.getmembers(client, callable) if not name.startswith("_")}


def test_every_public_name_loads_and_is_in_the_manual():
    for name in set(disco_bus.__all__) - {"__version__"}:
        assert getattr(disco_bus, name).__name__ == name
        assert f"`{name}" in MANUAL
    assert not hasattr(disco_bus, "Session")


def test_both_clients_have_the_same_documented_methods():
    blocking, asynchronous = methods(disco_bus.Client), methods(disco_bus.AsyncClient)
    assert blocking.keys() == asynchronous.keys()
    assert inspect.signature(disco_bus.Client) == inspect.signature(disco_bus.AsyncClient)
    for name, method in blocking.items():
        if name in ("spawn_child", "drain_asks", "on_ask"):  # Each client has its own types for children and asks.
            assert list(inspect.signature(method).parameters) == list(inspect.signature(asynchronous[name]).parameters)
        else:
            assert inspect.signature(method) == inspect.signature(asynchronous[name])
        assert method.__doc__
        assert not inspect.iscoroutinefunction(method)
        assert f"`{name}(" in MANUAL
    assert next(iter(inspect.signature(disco_bus.ping).parameters)) == "to"


@pytest.mark.parametrize(
    "name",
    [
        *("Receipt", "Summary", "Message", "Event", "Inbox", "Replayed", "Agent", "Verdict"),
        *("Cancelled", "Stuck", "Why", "Status", "Paused", "Invite"),
    ],
)
def test_results_have_every_field_of_the_wire(name):
    on_the_wire = {"sender" if field == "from" else field for field in getattr(wire, name).__annotations__}
    assert on_the_wire <= getattr(results, name).__dataclass_fields__.keys()


def test_the_results_are_those_that_the_wire_declares():
    assert Path(results.__file__).read_text() == source(), "run tools/results.py"


def test_a_results_repr_shows_no_secret():
    for kind in (results.Token, results.Invite, results.WebhookSecret):
        assert (
            repr(kind.from_wire({"name": "a", "token": "t", "code": "c", "secret": "s"}))
            == f"{kind.__name__}(name='a')"
        )


def test_keys_start_with_the_time_and_do_not_repeat():
    keys = [new_key() for _ in range(1000)]
    assert len(set(keys)) == 1000
    assert abs(int(keys[0][:12], 16) / 1000 - time.time()) < 600


def test_showing_a_secret_can_be_repeated_but_rotating_it_cannot():
    assert OPERATIONS["webhook_secret"].is_repeatable({"name": "a", "rotate": False})
    assert not OPERATIONS["webhook_secret"].is_repeatable({"name": "a", "rotate": True})


@pytest.mark.parametrize("operation", ["heartbeat", "pause", "resume"])
def test_setting_a_state_can_be_repeated_without_a_key(operation):
    assert OPERATIONS[operation].is_repeatable({})
