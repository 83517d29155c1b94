"""`discord setup`: from a bot's token to a test post."""

import os
import re
from pathlib import Path
from typing import Any, get_args

import click

from disco_bus.cli.discord.checkup import usable
from disco_bus.cli.output import one_line, say
from disco_bus.client.hints import command
from disco_bus.model.home import EXAMPLE_CONFIG, Home, write_private
from disco_bus.schema.config import DiscordConfig, config_in_use, default_token_file, load_config
from disco_bus.schema.config_edit import set_keys
from disco_bus.server.discord.api.survey import Bot, Channel, Survey
from disco_bus.server.discord.api.trouble import BadChannel, BadToken, Trouble

_TOKEN_TRIES = 3
_USER = re.compile(r"(?:<@!?)?([0-9]{1,19})>?")


def set_up(given: Path | None) -> None:
    home = Home()
    source = config_in_use(given, home) or home.path / "config.json"
    # The example is under version control, and its relative paths work only from its own folder.
    target = source.with_name("config.json") if source.name == EXAMPLE_CONFIG else source
    source = target if target.exists() else source
    settings = load_config(source if source.exists() else None).discord
    say(f"The settings will go in {target}" + (f", a copy of {EXAMPLE_CONFIG}." if source != target else "."))
    try:
        survey, bot, changes = _sign_in(settings, home)
        server = _choose_server(survey, bot, settings.guild_id)
        dispatch, dispatch_name = _choose_channel(survey, server, "the feed", settings.dispatch_channel)
        alerts, alerts_name = _choose_channel(survey, server, "alerts", settings.alerts_channel)
        operator = _choose_operator(survey, server, next(iter(settings.operators), str(bot.owner_id or "")))
        changes |= {"guild_id": server, "dispatch_channel": dispatch_name, "alerts_channel": alerts_name}
        changes["operators"] = list(dict.fromkeys([*settings.operators, operator]))
        changes["feed"] = _choose_feed(settings.feed)
        if target.parent == home.path:
            home.create()
        set_keys(source, target, "discord", changes)
        say(f"Saved {', '.join(f'discord.{key}' for key in changes)} in {target}.")
        what = "board" if changes["feed"] == "off" else "feed"
        survey.post(dispatch, f"Disco-Bus test post: the {what} will show here.")
        survey.post(alerts, "Disco-Bus test post: alerts and questions will show here.", mention=operator)
    except Trouble as trouble:
        raise click.ClickException(one_line(f"{trouble.detail}.")) from None
    say(f"Sent test posts to #{dispatch.name} and #{alerts.name}. The second mentions you.")
    if bot.has_endpoint:
        say("Clear the Interactions Endpoint URL in the Developer Portal, or no button or command will work.")
    start = command("watch", "--config", target)
    if not home.has_watcher():
        say(f"No watcher is running. To start one: {start}")
    elif home.watcher_config() == target and home.is_watcher_newer_than(target, settings.token_file_in(home)):
        say("The running watcher already has these settings, so it needs no restart.")
    else:
        say(f"Restart the watcher, which reads these settings only at start-up: {start}")


def _sign_in(settings: DiscordConfig, home: Home) -> tuple[Survey, Bot, dict[str, Any]]:
    """A token is saved only once Discord has accepted it."""
    saved = settings.token(home)
    if saved and os.environ.get("DISCORD_BOT_TOKEN", "").strip():
        say("Using DISCORD_BOT_TOKEN, which wins over the token file. The watcher needs it too.")
        survey = Survey(settings, saved)
        return survey, survey.bot(), {}
    say("At https://discord.com/developers/applications, create an application. Under Installation, set Install Link")
    say("to None and save. Then, under Bot, untick Public Bot, press Reset Token and copy the token.")
    question = "Bot token (not shown; Enter keeps the saved one)" if saved else "Bot token (not shown)"
    for _ in range(_TOKEN_TRIES):
        typed = click.prompt(question, hide_input=True, default="" if saved else None, show_default=False)
        token = typed.strip().strip("\"'").removeprefix("Bot ").strip() or saved or ""
        survey = Survey(settings, token)
        try:
            bot = survey.bot()
        except BadToken:
            say("Discord refused that token. It is the one under Bot, not the client secret or the public key.")
            continue
        return survey, bot, {} if token == saved else _save_token(settings, home, token)
    raise click.ClickException("No token was accepted, and nothing was changed.")


def _save_token(settings: DiscordConfig, home: Home, token: str) -> dict[str, Any]:
    in_use = settings.token_file_in(home)
    file = in_use or default_token_file(home) or home.path / "discord-token"
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_private(file.resolve(), f"{token}\n")
    say(f"Saved the token in {file}, which only you can read.")
    return {} if in_use else {"token_file": str(file)}


def _choose_server(survey: Survey, bot: Bot, configured: str | None) -> str:
    say(f"The bot is {one_line(bot.name)}. To invite it to a server, open:\n{bot.invite}")
    while not bot.servers:
        click.prompt("It is in no server yet. Press Enter once you have invited it", default="", show_default=False)
        bot = survey.bot()
    ids = list(bot.servers)
    number = 1
    if len(ids) > 1:
        for position, name in enumerate(bot.servers.values(), 1):
            say(f"  {position}. {one_line(name)}")
        default = ids.index(configured) + 1 if configured in ids else None
        number = click.prompt("Which server", type=click.IntRange(1, len(ids)), default=default)
    say(f"Server: {one_line(bot.servers[ids[number - 1]])}")
    return ids[number - 1]


def _choose_channel(survey: Survey, server: str, purpose: str, wanted: str) -> tuple[Channel, str]:
    while True:
        channels = survey.channels(server)
        try:
            channel = usable(channels, wanted)
        except BadChannel as trouble:
            say(one_line(f"For {purpose}: {trouble.detail}."))
            if others := [f"#{each.name}" for each in channels if each.is_text and not each.missing]:
                say(one_line(f"The bot can use {', '.join(others[:20])}."))
            wanted = click.prompt("Fix that and press Enter, or name another channel", default=wanted).strip()
        else:
            say(f"Channel for {purpose}: #{one_line(channel.name)}")
            return channel, wanted


def _choose_feed(configured: str) -> str:
    say("The feed can be 'entries' (three for each exchange), 'compact' (one short post, best on a phone) or 'off'.")
    styles = click.Choice(get_args(DiscordConfig.model_fields["feed"].annotation), case_sensitive=False)
    return str(click.prompt("Which feed", type=styles, default=configured))


def _choose_operator(survey: Survey, server: str, likely: str) -> str:
    say(
        "Only operators may act from Discord. For your id, turn on Developer Mode, right-click your name, Copy User ID."
    )
    name = survey.person(server, likely) if likely else None
    question = "Your user id" + (f" (Enter for {one_line(name)})" if name else "")
    while True:
        typed = _USER.fullmatch(click.prompt(question, default=likely if name else None, show_default=False).strip())
        if typed and (person := survey.person(server, typed[1])):
            say(f"Operator: {one_line(person)}")
            return typed[1]
        say("No person in that server has this id." if typed else "An id is all digits; a user name will not do.")
