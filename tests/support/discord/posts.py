"""Waiting for the bot's posts, and making the trouble that they are about."""

PERSON = "700000000000000007"


async def showing(discord, text, channel="alerts"):
    """The newest post that has this text, once there is one."""
    return (await discord.until(lambda: [post for post in discord.posts(channel) if text in post.content]))[-1]


def incident_of(post):
    return int(post.buttons["Details"].rpartition(":")[2])


async def settled(rig):
    """Every post in #alerts, once the incidents have been read past all that has happened so far."""
    last = await showing(rig.discord, await rig.fail())
    return [post for post in rig.discord.posts("alerts") if post is not last and "To: leaver" not in post.content]
