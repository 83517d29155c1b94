import json
import signal
import subprocess
import sys

from disco_bus import Client


def test_an_exchange_runs_on_printed_hints_alone(watcher, cli, follow_hint):
    assert "DELIVERED" in cli("ping", "bob", "styles", "Find three", "--as", "alice").out
    read = cli("read", DISCO_BUS_AGENT="bob").out
    assert "Find three" in read
    follow_hint(read, "To answer alice: ")

    assert cli("wait", 1, "--as", "alice").out == "TEXT\n"
    assert json.loads(cli("read", 1, "--as", "bob", "--json").out)["messages"][0]["first_read"] is False
    assert "Did you mean 'bob'" in cli("ping", "bobb", "typo", "--as", "alice", code=1).err


def test_inbox_says_how_many_it_shows_of_how_many(watcher, cli, follow_hint):
    with Client("alice") as alice:
        for number in range(25):
            alice.ping("bob", f"job-{number:02}")

    first = cli("inbox", "--as", "bob", "--limit", 5).out
    assert "5 of 25" in first
    assert first.count("job-") == 5
    third = follow_hint(follow_hint(first, "More: ").out, "More: ").out
    assert "job-10" in third
    assert "20 more unread" in cli("read", "--as", "bob", "-n", 5).out


def test_ask_prints_the_body_alone_and_its_exit_code_tells_the_outcome(watcher, cli, spawn, follow_hint):
    with Client("bob") as bob:
        for outcome, code in (("done", 0), ("declined", 4), ("error", 4)):
            asking = spawn("ask", "bob", "review", "--as", "alice")
            bob.reply(bob.ping_read(wait=60)[0], "two\nlines\n", outcome=outcome)
            assert (asking.communicate()[0], asking.returncode) == ("two\nlines\n", code)

        late = cli("ask", "bob", "slow", "--as", "alice", "--timeout", 0.05, code=3)
        assert late.out == ""
        bob.reply(bob.ping_read()[0], {"ok": True})
        assert json.loads(follow_hint(late.err, "To go on waiting: ").out) == {"ok": True}

        asking = spawn("ask", "bob", "interrupted", "--as", "alice")
        bob.ping_read(wait=60)
        asking.send_signal(signal.SIGINT)
        assert "Traceback" not in asking.communicate()[1]
        assert asking.returncode == 130


def test_bodies_arrive_as_they_were_saved(watcher, cli, tmp_path):
    file = tmp_path / "body"

    def send(content, *options, code=0):
        file.write_bytes(content)
        return cli("ping", "bob", "saved", "--as", "alice", "--body-file", file, *options, code=code)

    send("é\r\nline\r\n".encode("utf-8-sig"))
    send('{"a": "é"}'.encode("utf-16"), "--json-body")
    cli("ping", "bob", "piped", "-", "--as", "alice", "--note", stdin=b"a\r\nb")
    assert "not UTF-8" in send("é".encode("utf-16"), code=1).err
    assert "not UTF-8" in cli("ping", "bob", "typed", "caf\udce9", "--as", "alice", code=1).err
    assert "line 2" in send(b'{"a":\n}', "--json-body", code=1).err
    assert "4,300 digits" in send(b"9" * 5000, "--json-body", code=1).err

    assert "has not read" in cli("wait", 3, "--as", "alice", "--timeout", 0, code=3).err

    with Client("bob") as bob:
        mail = bob.ping_read()
    assert [message.body for message in mail] == ["é\r\nline\r\n", {"a": "é"}, "a\r\nb"]
    assert mail[2].kind == "note"
    assert cli("wait", 3, "--as", "alice").out == ""


def test_others_text_cannot_drive_the_terminal_or_forge_a_line(watcher, cli):
    hostile = "\x1b[2J\x9b[red]:smile:\nSubject: forged"
    with Client("alice") as alice, Client("bob") as bob:
        bob.reply(alice.ping("bob", "\x1b]0;title\x07[/bold]", hostile), hostile)

    for words in (["inbox"], ["search"], ["show", 1], ["thread", 1], ["log", "--all"], ["read"], ["wait", 1]):
        out = cli(*words, "--as", "alice").out
        assert "[red]:smile:" in out
        assert not set(out) & set("\x1b\x07\x9b")
        assert words[0] == "wait" or "\nSubject: forged" not in out
    assert cli("wait", 1, "--as", "alice", "--raw").out == hostile
    assert "alice" in cli("show", 1, PYTHONIOENCODING="ascii").out


def test_sending_and_reading_need_an_identity(cli):
    for words in (["ping", "bob", "hello"], ["read"], ["inbox"]):
        assert "--as NAME" in cli(*words, code=2).err


def test_a_bus_that_is_down_exits_5_and_says_how_to_start_it(cli):
    assert " watch`" in cli("ping", "bob", "hello", "--as", "alice", code=5).err


def test_ping_and_read_load_no_heavy_library(watcher):
    script = """
import sys
from disco_bus.cli import main
main(["ping", "bob", "light", "--as", "alice"], standalone_mode=False)
main(["read", "--as", "bob"], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Subject: light" in done.stdout
    assert not {"asyncio", "aiohttp", "pydantic", "msgspec", "typing_extensions", "rich"} & set(done.stderr.split())
