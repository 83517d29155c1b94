import os
import pty
import subprocess
import sys
from contextlib import suppress

from disco_bus import Client, __version__


def test_open_hands_the_link_to_a_browser_or_prints_it(cli, watcher, tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "TERM"):
        monkeypatch.delenv(name, raising=False)
    browser, start = tmp_path / "browser", f"{watcher.url}/#sign-in=dbi_"
    browser.write_text('#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o700)
    assert cli("open", "--print", BROWSER=str(browser)).out.startswith(start)
    assert not (tmp_path / "opened").exists()
    assert cli("open", BROWSER=str(browser)).out == ""
    assert (tmp_path / "opened").read_text().startswith(start)
    assert cli("open", BROWSER="false", PATH=str(tmp_path)).out.startswith(start)


def test_a_diagram_keeps_others_text_inert_and_a_prune_is_a_dry_run_first(cli, watcher, follow_hint):
    with Client("alice") as alice, Client("bob") as bob:
        sent = alice.ping("bob", "a; <b>%%{x}")
        assert "bob" in cli("thread", sent.id, "--mermaid").out.splitlines()[-1]
        bob.reply(bob.ping_read()[0], "fine")
        alice.ping_read()
    lines = [line.strip() for line in cli("thread", sent.id, "--mermaid").out.splitlines()]
    assert lines[:4] == [
        "sequenceDiagram",
        "participant p1 as alice",
        "participant p2 as bob",
        "p1->>p2: a#59; #60;b#62;#37;#37;#123;x#125; (replied)",
    ]
    assert any(line.startswith("Note over p2: picked up") for line in lines)
    assert any(line.startswith("p2-->>p1: ") for line in lines)

    dry = cli("prune", "--before", "0s", "--export", "old.jsonl")
    assert dry.out.startswith("Would remove 1 thread (2 messages)")
    assert dry.err == ""
    assert follow_hint(dry.out, "To do it: ").out.startswith("Removed 1 thread (2 messages)")
    cli("thread", sent.id, "--mermaid", code=1)


def test_a_terminal_is_shown_progress_and_the_version_includes_a_running_watchers(cli, watcher):
    screen, terminal = pty.openpty()
    line = [sys.executable, "-m", "disco_bus", "backup", "copy"]
    with (
        subprocess.Popen(line, stderr=terminal, env=os.environ | {"TERM": "xterm"}),
        os.fdopen(screen, "rb", 0) as output,
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux's way of saying that the terminal has closed.
            while chunk := output.read(4096):
                shown += chunk
    assert b"Backing up" in shown
    assert b"Backed up to" in shown

    assert cli("--version").out == f"disco-bus, version {__version__}\nwatcher, version {__version__}\n"
    watcher.kill()
    assert cli("--version").out == f"disco-bus, version {__version__}\n"
