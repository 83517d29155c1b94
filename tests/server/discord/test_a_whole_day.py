"""A day of running the fleet with no terminal. The operator does nothing but type, reply and tap in Discord."""

from pathlib import Path

from disco_bus.server.discord.mirror import editor, incidents
from tests.server.discord.phone import OPERATORS, people
from tests.support.assistant_runs import runs
from tests.support.discord.posts import showing

BACKUP = "if [ -e trouble ]; then cat trouble >&2; exit 1; fi; echo run >> ran; echo 12 files saved"
REFUSED = "Traceback (most recent call last):\nConnectionRefusedError: db.internal:5432"


async def test_a_whole_day_needs_only_a_phone(rig, discord, worker, tmp_path, monkeypatch):
    monkeypatch.setattr(incidents, "REVIEW_SECONDS", 0.05)
    monkeypatch.setattr(editor, "LOOK_SECONDS", 0.2)
    for name in ("backup", "box"):
        await rig.call("operator", "add_agent", name=name)
    (repo := tmp_path / "web").mkdir()
    await worker("claude", repos={"web": repo})
    await worker("script", "backup", command=BACKUP)
    await worker("shell", "box", allow_from=["operator"], folders=[tmp_path])
    await rig.start(operators=OPERATORS, feed="compact")
    me = people(discord)[0]

    await me.command("ping", to="agent-b", subject="fix the login", body="It fails on Safari.", repo="web")
    answer = await showing(discord, "> fix the login")
    assert answer.mentioned == [str(me.id)]
    await me.reply(answer, "yes please")
    await showing(discord, "Sent to agent-b as a request")
    follow_up = await showing(discord, "> fix the login + re: fix the login")  # It lists its conversation's subjects.
    assert [bool(run["flags"]["resume"]) for run in runs()] == [False, True]
    assert "yes please" in runs()[1]["prompt"]

    await me.command("ping", to="backup", subject="back up now")
    result = await showing(discord, "12 files saved")
    await me.reply(result, "thanks")
    await showing(discord, "Sent to backup as a remark")

    Path("trouble").write_text(REFUSED)
    await rig.ping("nightly backup", to="backup")
    refused = await showing(discord, '❗ backup failed "nightly backup": ConnectionRefusedError: db.internal:5432\n')
    assert Path("ran").read_text() == "run\n"  # The listener has passed the thanks by.
    assert "🔴 backup · 1 error" in (await me.tap(await me.command("status"), "Next")).content
    Path("trouble").unlink()
    await me.tap(refused, "Send again")
    assert await showing(discord, "RESOLVED ✅") is refused
    await discord.until(lambda: sum("> 12 files saved" in post.content for post in discord.posts("dispatch")) == 2)
    assert Path("ran").read_text() == "run\nrun\n"

    Path("trouble").write_text("OSError: No space left on device")
    await rig.ping("nightly backup", to="backup")
    full = await showing(discord, "No space left on device")
    ran = await me.command("run", agent="box", command="echo $((6 * 7))% free")
    assert ran.content.startswith("✅ Ran on box: exit 0\n")
    assert "42% free" in ran.content
    output = await showing(discord, "Reply from box")
    await me.tap(full, "Dismiss")
    assert await showing(discord, "DISMISSED") is full

    await showing(discord, "💬 Remark: re: back up now\n#7 operator → backup\n> thanks", "dispatch")
    await showing(discord, "agent-a → backup\n> OSError: No space left on device", "dispatch")

    await me.command("read")
    assert "nothing is stuck" in (await me.command("status")).content
    assert (await me.command("inbox")).content.endswith("unread: 0")
    rang = [post for post in discord.posts("alerts") if not post.silent and post.author_id != me.id]
    assert rang == [answer, follow_up, result, refused, full, output]
