"""The mirror with no bot."""

import json

import pytest

from disco_bus import Client
from disco_bus.model.errors import SetupError
from disco_bus.schema.config import load_config
from tests.support.discord import RateLimit


@pytest.fixture
def start(start_watcher, discord):
    def start(**more):
        urls = {f"{name}_webhook": discord.webhooks.url(name) for name in ("dispatch", "alerts")}
        return start_watcher({"agents": {"a": {}, "b": {}}, "discord": discord.config(**urls | more)})

    return start


def test_webhooks_carry_the_feed_and_alerts_through_a_rate_limit_and_an_error(start, discord):
    watcher = start()
    discord.faults.extend([RateLimit(0.2), 503])
    with Client("a") as a, Client("b") as b:
        a.ping("b", "@everyone review", "text")
        b.reply(b.ping_read()[0], "done")
        entries = discord.wait_for_entries("dispatch", 3)
        a.ping("b", "doomed", expires_in=0.05)
    discord.wait_for(lambda: discord.posts("alerts"))

    assert [entry[0] for entry in entries] == ["📬", "✅", "🔄"]
    assert all(post.silent and post.allowed_mentions["parse"] == [] for post in discord.posts("dispatch"))
    assert "DELIVERY FAILED" in discord.posts("alerts")[0].content
    assert not discord.posts("alerts")[0].silent
    assert discord.gateway_connections == 0
    assert "Discord webhooks only — payload in notifications" in watcher.output()
    assert "Read Message History" not in watcher.output()
    assert discord.webhooks.secret not in watcher.output()


def test_a_long_note_to_the_operator_is_attached(start, discord):
    start()
    with Client("a") as a:
        a.ping("operator", "report", "word " * 2000, kind="note")

    (post,) = discord.wait_for(lambda: discord.posts("alerts"))
    assert list(post.files.values()) == [b"word " * 2000]


def test_a_question_has_no_buttons_and_is_edited_when_it_ends(start, discord):
    start(operators=[7])
    with Client("a") as a:
        question = a.ping("operator", "Ship it?", choices=["ship", "wait"])
        (post,) = discord.wait_for(lambda: discord.posts("alerts"))
        asked = post.content
        a.cancel(question)

    discord.wait_for(lambda: post.content != asked)
    assert (post.components, post.edits) == ([], 1)


def test_a_dead_webhook_is_named_without_its_url_and_the_other_carries_on(start, discord):
    watcher = start(dispatch_webhook=discord.webhooks.url("dispatch") + "-revoked")
    with Client("a") as a:
        a.ping("b", "doomed", expires_in=0.05)
    watcher.wait_for_output("does not know the webhook")
    discord.wait_for(lambda: discord.posts("alerts"))

    assert [status for _, _, status in discord.requests].count(404) == 1
    assert discord.webhooks.secret not in watcher.output()


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"dispatch_webhook": "http://discord.invalid/hush"}, "loopback only"),
        ({"dispatch_webhook": "wss://discord.invalid/hush"}, "https://"),
        ({"dispatch_webhook": "https://discord.invalid:hush/"}, "https://"),
        ({"alerts_webhook": "https://discord.invalid/hush"}, "dispatch_webhook"),
    ],
)
def test_a_bad_webhook_setting_is_refused_without_being_repeated(tmp_path, settings, said):
    (file := tmp_path / "config.json").write_text(json.dumps({"discord": settings}))

    with pytest.raises(SetupError, match=said) as refusal:
        load_config(file)
    assert "hush" not in str(refusal.value)
