import re

from disco_bus import Client


def test_a_diagram_too_long_for_mermaid_keeps_its_start_and_its_end_and_says_what_it_left_out(cli, watcher):
    with Client("alice") as alice:
        first = alice.ping("bob", "the start")
        for number in range(110):
            alice.ping("bob", f"step {number} " + ";\U00020000" * 90, kind="note", reply_to=first.id)
    text = cli("thread", first.id, "--mermaid").out
    lines = text.splitlines()

    assert 48_000 < len(text.encode("utf-16-le")) // 2 <= 50_000
    assert lines[1:3] == ["    participant p1 as alice", "    participant p2 as bob"]
    assert "the start" in lines[3]
    left_out, total = map(int, re.search(r"(\d+) of (\d+) steps left out", lines[4]).groups())
    assert total - left_out == len(lines) - 4
    assert "step 109 " in text
