"""Another program may use the bot's application."""

from tests.server.discord.phone import OPERATORS, people


async def test_another_programs_commands_are_kept_and_its_interactions_are_left_to_it(rig, discord):
    discord.interactions.commands = [{"name": "weather"}]
    await rig.start(operators=OPERATORS)
    operator, _, stranger = people(discord)
    theirs = [*await operator.use_another_program(), *await stranger.use_another_program()]
    await operator.command("status")

    assert [command["name"] for command in discord.interactions.commands] == ["weather", "bus"]
    assert [interaction.first for interaction in theirs] == [None] * 10
