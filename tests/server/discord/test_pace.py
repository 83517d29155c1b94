from disco_bus.server.discord.api.channels import Channels
from disco_bus.server.discord.api.rest import Rest


class StillClock:
    """Moves only when slept on."""

    at = 0

    def steady(self):
        return self.at

    async def sleep(self, seconds):
        self.at += round(seconds * 1000)


async def test_a_sixth_post_waits_five_seconds_even_if_discords_bucket_has_just_refilled(discord):
    clock = StillClock()
    rest = Rest(discord.token, clock)
    channels = Channels(rest, clock, None)
    times = []
    for number, channel in enumerate(["dispatch"] * 5 + ["alerts", "#dispatch"]):
        discord.skip(5)
        await channels.post(channel, "text", key=str(number), silent=True)
        times.append(clock.at)
    await rest.close()
    assert times == [0, 0, 0, 0, 0, 0, 5000]
