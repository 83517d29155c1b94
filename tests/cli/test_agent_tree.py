import sys

from disco_bus import Client
from tests.support.pages import run


def test_agent_list_draws_children_under_their_parents(start_watcher):
    start_watcher({"agents": {"a": {}, "b": {}}})
    with Client("a") as parent:
        for name in ("one", "two"):
            parent.spawn_child(name).spawn_child("x")

    lines = run(sys.executable, "-m", "disco_bus", "agent", "list").splitlines()

    drawn = ["a", "├─ a--one", "│  └─ a--one--x", "└─ a--two", "   └─ a--two--x", "b"]
    assert [line[: lines[0].index("SEEN")].rstrip() for line in lines[1:7]] == drawn
