import pytest

from disco_bus import Client, UnknownAgent


def test_a_stranger_with_a_childs_name_is_not_family(watcher):
    with Client("operator") as operator, Client("alice") as alice:
        stranger = Client(token=operator.add_agent("alice--ci").token)
        child, closed = alice.spawn_child("w1"), alice.spawn_child("W0")
        for sender in (stranger, child):
            sender.ping("alice", "question")
            sender.ping("alice", "note", kind="note")
        stranger.ping(child.name, "note", kind="note")
        closed.notify_parent("last words")
        closed.notify_sibling("W1", "last words")
        closed.close()

        assert [ask.sender for ask in alice.drain_asks()] == [child.name]
        assert [note.sender for note in alice.drain_notes()] == [child.name, closed.name]
        assert [note.sender for note in child.drain_notes()] == [closed.name]
        for notify in (alice.notify_child, child.notify_sibling):
            with pytest.raises(UnknownAgent, match="no child of alice"):
                notify("CI", "a secret")
        assert stranger.inbox().total == 0
        assert {message.sender for message in alice.inbox()} == {"alice--ci"}
