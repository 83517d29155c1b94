"""`discord check`: a line for each thing that the watcher needs from Discord."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from disco_bus.cli.output import one_line, say
from disco_bus.client.hints import command
from disco_bus.model.home import Home
from disco_bus.schema.config import Config, config_in_use, load_config
from disco_bus.server.discord.api.survey import Bot, Channel, Survey, find
from disco_bus.server.discord.api.trouble import BadChannel, BadToken, Trouble
from disco_bus.server.discord.api.webhook import probe

Finding = tuple[bool, str]
_MOST_SERVERS = 10


def is_sound(given: Path | None) -> bool:
    config = load_config(config_in_use(given, Home()))
    say(f"Config: {config.file or 'none, so the defaults'}")
    sound = True
    for good, text in findings(config):
        say(f"{'ok     ' if good else 'PROBLEM'}  {one_line(text)}", fg="green" if good else "red")
        sound &= good
    return sound


def usable(channels: list[Channel], wanted: str) -> Channel:
    """Raises BadChannel, naming what is missing."""
    channel = find(channels, wanted)
    if channel.missing:
        raise BadChannel(f"in #{channel.name} the bot lacks {', '.join(channel.missing)}")
    return channel


def findings(config: Config) -> Iterator[Finding]:
    try:
        if token := config.discord.token(Home()):
            survey = Survey(config.discord, token)
            yield from _about_bot(config, survey, survey.bot())
        elif config.discord.dispatch_webhook:
            yield from _about_webhooks(config)
        else:
            yield False, f"There is no bot token. To add one: {command('discord', 'setup')}"
    except BadToken:
        yield False, f"Discord refused the bot's token. To replace it: {command('discord', 'setup')}"
    except Trouble as trouble:
        yield False, f"{trouble.detail}."


def _about_webhooks(config: Config) -> Iterator[Finding]:
    for key in ("dispatch_webhook", "alerts_webhook"):
        if url := getattr(config.discord, key):
            try:
                asyncio.run(probe(url))
                yield True, f"Discord knows discord.{key}."
            except Trouble as trouble:
                yield False, f"discord.{key}: {trouble.detail}."


def _about_bot(config: Config, survey: Survey, bot: Bot) -> Iterator[Finding]:
    settings = config.discord
    yield True, f"The token is that of {bot.name}."
    if bot.has_endpoint:
        yield False, "Clear the Interactions Endpoint URL in the Developer Portal, or no button or command will work."
    servers = [id for id in bot.servers if settings.guild_id in (None, id)]
    if not servers:
        where = f"not in server {settings.guild_id}" if settings.guild_id else "in no server"
        yield False, f"The bot is {where}. To invite it: {bot.invite}"
        return
    if len(servers) > _MOST_SERVERS:
        yield False, "The bot is in too many servers to search; set discord.guild_id."
        return
    yield True, f"It is in {', '.join(bot.servers[id] for id in servers)}."
    channels = [channel for id in servers for channel in survey.channels(id)]
    wanted = {"The feed": settings.dispatch_channel, "Alerts": settings.alerts_channel}
    for agent in config.declarations():
        if agent.settings.method == "discord" and agent.settings.channel:
            wanted[f"Mail for {agent.name}"] = agent.settings.channel
    for purpose, name in wanted.items():
        try:
            yield True, f"{purpose}: #{usable(channels, name).name}."
        except BadChannel as trouble:
            yield False, f"{purpose}: {trouble.detail}."
    for user_id in settings.operators:
        person = next(filter(None, (survey.person(id, user_id) for id in servers)), None)
        yield bool(person), f"Operator {user_id} is {person or 'not a person in the server'}."
    if not settings.operators:
        yield True, "discord.operators is empty, so the bot is read-only."
