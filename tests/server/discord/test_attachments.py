"""Files to the operator come with their post, and the operator's photos and files reach agents."""

import hashlib

import pytest
from yarl import URL

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Caller
from disco_bus.server.core.files import store_bytes
from disco_bus.server.discord.api import rest
from disco_bus.server.discord.console import attachments
from disco_bus.server.discord.mirror import editor, files
from disco_bus.server.discord.mirror.bodies import masked_file
from disco_bus.server.discord.service import WebhookService
from disco_bus.server.entities.file import File
from tests.server.discord.phone import OPERATORS, ask, written_by_operator
from tests.server.discord.test_operator_page import assert_on_the_page
from tests.support.discord.posts import showing

PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 3000  # More than one chunk.
MIB = 2**20


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(attachments, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.1)


async def send(rig, contents, kind="note"):
    caller = Caller("agent-a", "agent-a")
    ids = [(await store_bytes(rig.bus, caller, name, "", content))["id"] for name, content in contents.items()]
    return await showing(rig.discord, await rig.ping("The report", to="operator", kind=kind, files=ids))


async def received(rig, agent):
    mail = (await rig.call(agent, "ping_read"))["messages"]
    return [(each["body"], [(f["name"], f["media_type"], f["sha256"]) for f in each["files"]]) for each in mail]


def photo(name="IMG_1.png"):
    return name, "image/png", hashlib.sha256(PHOTO).hexdigest()


@pytest.mark.parametrize("way", ["bot", "webhook"])
async def test_files_come_with_their_post_with_their_secrets_masked(rig, discord, way):
    if way == "bot":
        await rig.start()
    else:
        await rig.run(
            WebhookService(rig.bus, DiscordConfig(dispatch_webhook=discord.webhooks.url("alerts"), feed="off"))
        )
    caller, contents = (
        Caller("agent-a", "agent-a"),
        {"chart.png": PHOTO, '../a "b".log': b"caf\xe9 PGPASSWORD=hunter22\n"},
    )
    ids = [(await store_bytes(rig.bus, caller, name, "", content))["id"] for name, content in contents.items()]
    await rig.ping(to="operator", kind="note", files=ids)
    post = await showing(discord, "📎 2 files")
    assert post.files == {"chart.png": PHOTO, ".._a__b_.log": b"caf\xe9 PGPASSWORD=" + "•••\n".encode()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_file_is_masked_in_its_own_encoding(encoding):
    assert masked_file("é\r\ntoken=abc123def\r\n".encode(encoding)) == "é\r\ntoken=•••\r\n".encode(encoding)


@pytest.mark.parametrize(
    ("sizes", "body", "taken"),
    [([20 * MIB + 1, 20 * MIB], 0, [1]), ([15 * MIB, 15 * MIB, 1], 0, [0, 2]), ([1] * 10, 1, list(range(9)))],
)
def test_a_post_takes_no_more_than_discord_does(sizes, body, taken):
    carried = [File(str(place), "f", "", size, "") for place, size in enumerate(sizes)]
    assert [int(file.id) for file in files.fitting(carried, body)] == taken


async def test_a_file_that_is_too_large_is_named_and_the_rest_come(rig, discord, oncall):
    post = await send(rig, {"chart.png": PHOTO, "dump.sql": bytes(21 * MIB)})
    assert list(post.files) == ["chart.png"]
    assert_on_the_page(post)
    assert "📎 chart.png (750 KiB), dump.sql (21.0 MiB)" in (await oncall.command("show", id=1)).content


async def test_with_payload_off_a_post_only_counts_its_files(rig):
    await rig.start(payload=False)
    post = await send(rig, {"plans.png": PHOTO})
    assert (post.files, post.content.splitlines()[-1]) == ({}, "📎 1 file, left out since discord.payload is off")
    assert "plans" not in post.content


@pytest.mark.parametrize("kind", ["note", "request"])
async def test_a_post_whose_files_were_refused_says_so_even_after_an_edit(rig, discord, oncall, kind):
    discord.channel("alerts").can_attach = False
    post = await send(rig, {"chart.png": PHOTO}, kind)
    assert (post.files, post.content.endswith(files.LEFT_OFF)) == ({}, True)
    await rig.call("operator", "ping", reply_to=1, kind="reply")
    await discord.until(lambda: post.edits)
    assert post.content.endswith(files.LEFT_OFF)


async def test_a_line_too_slow_for_the_files_does_not_hold_up_their_post_for_ever(rig, discord, monkeypatch):
    monkeypatch.setattr(rest, "CALL_SECONDS", 0.5)
    await rig.start(operators=OPERATORS, feed="off")
    discord.faults.extend(["stall"] * 2)
    assert (await send(rig, {"chart.png": PHOTO})).content.endswith(files.LEFT_OFF)


async def test_a_photo_on_ping_reaches_the_agent_through_a_cut_download(rig, discord, oncall):
    discord.attachment_faults.append("cut")
    told = await oncall.command("ping", to="agent-b", subject="Why?", file=discord.attach("IMG_1.png", PHOTO))
    assert "📎 With 1 file." in told.content
    assert await received(rig, "agent-b") == [(None, [photo()])]


async def test_a_photo_with_no_words_answers_a_question(rig, discord, oncall):
    _, post = await ask(rig)
    await oncall.reply(post, "", files=[discord.attach("IMG_1.png", PHOTO)])
    await showing(discord, "✅ Answered agent-a\n📎 With 1 file.")
    assert await received(rig, "agent-a") == [("", [photo()])]


async def test_the_files_on_a_remark_go_with_it_when_it_is_sent_as_a_request(rig, discord, oncall):
    post = await showing(discord, await rig.ping(to="operator", kind="note"))
    await oncall.reply(post, "See these", files=[discord.attach(name, PHOTO) for name in ("a.png", "b.png")])
    await oncall.tap(await showing(discord, "📎 With 2 files."), "Send as a request")
    assert await received(rig, "agent-a") == [("See these", [photo("a.png"), photo("b.png")])] * 2


@pytest.mark.parametrize(("faults", "cause"), [([404], "HTTP 404"), ([302], "HTTP 302"), ([503] * 3, "HTTP 503")])
async def test_a_file_that_cannot_be_fetched_sends_nothing_and_says_why(rig, discord, oncall, faults, cause):
    discord.attachment_faults.extend(faults)
    told = await oncall.command("ping", to="agent-b", subject="Why?", file=discord.attach("IMG_1.png", PHOTO))
    assert f"Nothing was sent: Discord did not hand over IMG_1.png ({cause})" in told.content
    assert await written_by_operator(rig) == []


async def test_a_file_on_another_server_is_not_fetched(rig, discord, oncall):
    file = discord.attach("IMG_1.png", PHOTO) | {"url": f"{rig.served.url}/health"}
    assert (
        "not on one of Discord's own hosts"
        in (await oncall.command("ping", to="agent-b", subject="s", file=file)).content
    )
    assert await written_by_operator(rig) == []


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://cdn.discordapp.com/attachments/1/2/a.png", True),
        ("https://media.discordapp.net/attachments/1/2/a.png", True),
        ("http://cdn.discordapp.com/a.png", False),
        ("https://cdn.discordapp.com:8443/a.png", False),
        ("https://cdn.discordapp.com.invalid/a.png", False),
        ("https://cdn.discordapp.com@host.invalid/a.png", False),
    ],
)
def test_only_discords_own_hosts_count_as_its_own(url, allowed):
    assert attachments.is_discords(URL(url), DiscordConfig()) is allowed
