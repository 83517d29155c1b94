from disco_bus import Client


def test_subscribing_publishing_and_gathering_from_a_shell(start_watcher, cli):
    start_watcher({"agents": {"a": {}, "b": {}}})
    assert "b is subscribed to event.>" in cli("subscribe", "event.>", "--as", "b").out
    assert "to 1 agent: b" in cli("publish", "event.x", "built", "hello", "--as", "a").out
    assert "channel: event.x" in cli("inbox", "--as", "b").out
    assert "Channel: event.x" in cli("read", "--as", "b").out
    assert "No reply from b" in cli("publish", "--all", "there?", "--gather", "0", "--as", "a", code=3).err
    with Client("b") as b:
        b.subscribe(filter="from:a")
    cli("subscribe", "event.>", "--remove", "--as", "b")
    assert cli("subscribe", "--list", "--as", "b").out == "from:a\n"
