from disco_bus import Client
from disco_bus.model.home import Home


def test_read_raw_picks_up_one_message_and_prints_only_its_exact_body(watcher, cli):
    body = "a\r\n\x1b[1mé"
    with Client("alice") as alice:
        first, second = alice.ping("bob", "one", body), alice.ping("bob", "two", "next")
    done = cli("read", "--raw", "--as", "bob")
    assert done.out == body
    assert f"reply {first.tracking_id}" in done.err
    assert "1 more unread" in done.err
    assert cli("read", second.tracking_id, "--raw", "--as", "bob").out == "next"
    assert cli("read", "--raw", "--as", "bob").out == ""
    assert "one body" in cli("read", "--raw", "-n", 2, "--as", "bob", code=2).err


def test_pasted_settings_and_a_token_saved_by_powershell_work_as_clean_ones(watcher, cli):
    token = Home().token("bob")
    pasted = {"DISCO_BUS_URL": f"<{watcher.url}>", "DISCO_BUS_TOKEN": f'"Bearer {token}"\r'}
    assert "bob is online" in cli("heartbeat", **pasted).out
    Home().token_file("bob").write_text(f"{token}\r\n", encoding="utf-16")
    assert "bob is online" in cli("heartbeat", DISCO_BUS_AGENT="'bob'").out


def test_a_fenced_json_body_is_refused_as_fenced(cli):
    done = cli("ping", "bob", "s", "-", "--json-body", "--as", "alice", stdin=b"```json\n{}\n```", code=1)
    assert "a Markdown fence" in done.err
