import subprocess

import pytest

from disco_bus import Client
from tests.cli.conftest import PROGRAM


def unprinted(redirection, *words):
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", *PROGRAM, *words]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


# Standard output that is open only for reading, and none at all.
@pytest.mark.parametrize("redirection", ["1</dev/null", ">&-"])
def test_notes_that_read_could_not_print_come_back_with_its_hint(watcher, follow_hint, redirection):
    Client("alice").pings([{"to": "bob", "subject": f"news {number}", "kind": "note"} for number in range(25)])
    said = unprinted(redirection, "read", "--limit", "25", "--as", "bob")
    assert follow_hint(said, "To see the mail: ").out.count("Subject: news") == 25


def test_an_answer_that_could_not_be_printed_comes_back_with_the_hint(watcher, follow_hint):
    Client("bob").reply(Client("alice").ping("bob", "sum"), "five")
    assert follow_hint(unprinted("1</dev/null", "wait", "1", "--as", "alice"), "To see it: ").out == "five\n"


def test_with_no_unread_mail_read_mentions_the_requests_still_owed(watcher, cli, follow_hint):
    assert cli("read", "--as", "bob").out == "No unread mail.\n"
    Client("bob").ping_read(Client("alice").ping("bob", "forgotten"))
    assert "forgotten" in follow_hint(cli("read", "--as", "bob").out, "1 request still owed a reply: ").out
