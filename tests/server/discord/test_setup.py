"""`discord setup` at a real terminal, and `discord check`."""

import json
import os
import pty
import select
import subprocess
import sys
from contextlib import ExitStack

import pytest

from disco_bus.schema.config import load_config
from disco_bus.schema.config_edit import set_keys
from tests.support.discord import BOT_ID, GUILD_ID
from tests.support.discord.guilds import ATTACH_FILES, OWNER_ID, READ_HISTORY
from tests.support.discord.webhooks import FORUM

PROGRAM = [sys.executable, "-m", "disco_bus", "discord"]


class Terminal:
    def __init__(self, stack):
        self._ours, theirs = pty.openpty()
        stack.callback(os.close, self._ours)
        # In a session of its own, so that the prompt cannot open the terminal of whoever runs the tests.
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = stack.enter_context(subprocess.Popen([*PROGRAM, "setup"], start_new_session=True, **streams))
        stack.callback(self.process.kill)
        os.close(theirs)
        self.screen, self._read = b"", 0

    def shows(self, text):
        while (at := self.screen.find(text.encode(), self._read)) < 0:
            assert select.select([self._ours], [], [], 40)[0], self.screen
            try:
                self.screen += os.read(self._ours, 4096) or pytest.fail(self.screen.decode())
            except OSError:
                pytest.fail(self.screen.decode())
        self._read = at + len(text)

    def answer(self, prompt, line=""):
        self.shows(prompt)
        self.shows(":")
        os.write(self._ours, f"{line}\n".encode())

    def ends(self, text, code=0):
        self.shows(text)
        assert self.process.wait(40) == code


@pytest.fixture
def setup():
    with ExitStack() as stack:
        yield lambda: Terminal(stack)


def check(discord, tmp_path, token=None, **settings):
    (tmp_path / "config.json").write_text(json.dumps({"discord": discord.config(**settings)}))
    env = os.environ | {"DISCORD_BOT_TOKEN": discord.token if token is None else token}
    done = subprocess.run([*PROGRAM, "check"], capture_output=True, text=True, env=env)
    assert done.stderr == ""
    assert discord.token not in done.stdout
    assert done.returncode == ("PROBLEM" in done.stdout)
    return [line.removeprefix("PROBLEM").strip() for line in done.stdout.splitlines() if line.startswith("PROBLEM")]


def test_setup_connects_the_running_watcher_and_never_shows_the_token(start_watcher, discord, setup, tmp_path):
    watcher = start_watcher({"_note": "mine", "agents": {"a": {}}, "discord": discord.config()})
    before = json.loads(watcher.config_file.read_text())
    discord.guilds.invited = False
    discord.remove_channel("alerts")

    terminal = setup()
    terminal.shows("set Install Link")
    terminal.shows("untick Public Bot")
    terminal.answer("Bot token", "mistyped-secret")
    terminal.answer("Bot token", f' "{discord.token}" ')
    terminal.shows(f"client_id={BOT_ID}&scope=bot+applications.commands&permissions=117760")
    discord.guilds.invited = True
    terminal.answer("in no server yet")
    terminal.shows("there is no text channel #alerts")
    discord.add_channel("pager")
    terminal.answer("name another channel", "#pager")
    terminal.answer("Your user id", "123")
    terminal.answer("Your user id (Enter for owner)")
    terminal.answer("Which feed", "Compact")
    terminal.ends("Restart the watcher")

    token_file = watcher.home / "discord-token"
    assert (token_file.read_text(), token_file.stat().st_mode & 0o777) == (f"{discord.token}\n", 0o600)
    assert discord.token.encode() not in terminal.screen
    assert b"mistyped-secret" not in terminal.screen
    added = {"guild_id": str(GUILD_ID), "dispatch_channel": "dispatch", "alerts_channel": "#pager"}
    before["discord"] |= added | {"feed": "compact", "operators": [str(OWNER_ID)], "token_file": str(token_file)}
    assert json.loads(watcher.config_file.read_text()) == before
    (quiet,), (loud,) = discord.posts("dispatch"), discord.posts("pager")
    assert (quiet.silent, loud.silent) == (True, False)
    assert list(map(int, loud.allowed_mentions["users"])) == [OWNER_ID]

    watcher.stop()
    watcher.config = before
    watcher.start().wait_for_output("Discord only")
    terminal = setup()
    terminal.answer("Enter keeps the saved one")
    terminal.answer("Your user id")
    terminal.answer("Which feed")
    terminal.ends("needs no restart")


def test_setup_copies_the_example_instead_of_editing_it(discord, setup, tmp_path, monkeypatch):
    text = json.dumps({"discord": discord.config()})
    (example := tmp_path / "config.example.json").write_text(text)
    monkeypatch.setenv("DISCO_BUS_CONFIG", str(example))

    terminal = setup()
    terminal.answer("Bot token", discord.token)
    terminal.answer("Your user id", f"<@{OWNER_ID}>")
    terminal.answer("Which feed")
    terminal.ends("No watcher is running")

    assert example.read_text() == text
    assert load_config(tmp_path / "config.json").discord.operators == [str(OWNER_ID)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_edit_leaves_every_other_byte_and_the_link_and_mode(tmp_path, encoding):
    text = '{\r\n\t"_": "é }",\r\n\t"_": {"discord": 1},\r\n\t"discord": {\r\n\t\t"guild_id": %s\r\n\t}\r\n}\r\n'
    (real := tmp_path / "real.json").write_bytes((text % "null").encode(encoding))
    real.chmod(0o640)
    (link := tmp_path / "config.json").symlink_to(real)

    set_keys(link, link, "discord", {"guild_id": "7", "operators": ["8"]})

    assert real.read_bytes() == (text % '"7",\r\n\t\t"operators": ["8"]').encode(encoding)
    assert real.stat().st_mode & 0o777 == 0o640


def test_an_edit_makes_a_missing_file(tmp_path):
    set_keys(file := tmp_path / "config.json", file, "discord", {"guild_id": "7", "payload": True})

    assert file.read_text() == json.dumps({"discord": {"guild_id": "7", "payload": True}}, indent=2) + "\n"


def test_check_passes_a_sound_set_up_and_posts_nothing(discord, tmp_path):
    assert check(discord, tmp_path, operators=[OWNER_ID], alerts_channel=discord.channel("alerts").id) == []
    assert {method for method, _, _ in discord.requests} == {"GET"}


def test_check_names_each_missing_channel_permission_and_operator(discord, tmp_path):
    discord.remove_channel("dispatch")
    discord.guilds.bot_role &= ~ATTACH_FILES
    discord.guilds.denied["alerts"] = READ_HISTORY

    assert check(discord, tmp_path, operators=[5]) == [
        "The feed: there is no text channel #dispatch that the bot can see; "
        "create it, or if it is private give the bot View Channel.",
        "Alerts: in #alerts the bot lacks Read Message History, Attach Files.",
        "Operator 5 is not a person in the server.",
    ]


@pytest.mark.parametrize(("token", "said"), [("", "no bot token"), ("wrong", "refused"), (None, "not in server 9")])
def test_check_names_what_keeps_the_bot_out(discord, tmp_path, token, said):
    (problem,) = check(discord, tmp_path, token, guild_id=9)

    assert said in problem


def test_check_names_a_dead_webhook_by_its_key(discord, tmp_path):
    url = discord.webhooks.url("dispatch")
    (problem,) = check(discord, tmp_path, "", dispatch_webhook=url, alerts_webhook=f"{url}-revoked")

    assert problem.startswith("discord.alerts_webhook: Discord does not know")
    assert discord.webhooks.secret not in problem


def test_check_names_a_forums_webhook_and_posts_nothing(discord, tmp_path):
    discord.channel("alerts").type = FORUM
    urls = {f"{name}_webhook": discord.webhooks.url(name) for name in ("dispatch", "alerts")}
    (problem,) = check(discord, tmp_path, "", **urls)

    assert problem.startswith("discord.alerts_webhook: the webhook is a forum's")
    assert discord.posts("dispatch") == []


def test_check_says_that_an_unlisted_channel_may_be_private(discord, tmp_path):
    discord.channel("alerts").can_view = False
    (problem,) = check(discord, tmp_path)

    assert "private give the bot View Channel" in problem
