import click
import pytest

from disco_bus import Client
from disco_bus.cli import main


def test_an_agent_can_be_exposed_as_it_is_added(watcher, cli):
    cli("agent", "add", "public", "--expose", "--anonymous")
    with Client("operator") as operator:
        assert operator.card("public")["supportedInterfaces"][0]["url"].endswith("/a2a/public")
    assert "goes with --expose" in cli("agent", "add", "half", "--anonymous", code=2).err


def test_the_command_named_for_an_unknown_id_runs_without_an_identity(watcher, cli):
    cli(cli("show", 999, code=1).err.split("`")[1])


@pytest.mark.parametrize(("word", "meant"), [("send", "ping"), ("start", "watch"), ("help", "--help")])
def test_a_guessed_command_leads_to_the_one_meant(cli, word, meant):
    assert f"Did you mean '{meant}'?" in cli(word, code=2).err


def test_an_identity_before_the_command_is_told_where_it_goes(cli):
    assert "after the command" in cli("--as", "alice", "read", code=2).err


def test_every_option_has_help():
    context = click.Context(main)
    commands = [main.get_command(context, name) for name in main.list_commands(context)]
    commands += [inner for group in commands if isinstance(group, click.Group) for inner in group.commands.values()]
    for command in commands:
        options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
        assert [each.name for each in options if not each.help] == [], command.name


def test_the_discord_commands_are_listed_uncut(cli):
    assert "..." not in cli("discord", "--help").out.partition("Commands:")[2]
