"""What the console's tests share: two operators, a stranger, and ways to find what the bot posted."""

from tests.support.discord.interactions import Person, controls_on

OPERATORS = [700000000000000001, 700000000000000002]


def people(discord):
    ids = [*OPERATORS, 700000000000000003]
    return [Person(discord, *each) for each in zip(ids, ("oncall", "backup", "stranger"), strict=True)]


async def post_with(discord, text, channel="alerts"):
    return (await discord.until(lambda: [post for post in discord.posts(channel) if text in post.content]))[0]


async def incident_post(discord):
    return (await discord.until(lambda: [post for post in discord.posts("alerts") if controls_on(post)]))[0]


async def ask(rig, subject="Ship it?", **more):
    """A question from agent-a, and its post."""
    question = await rig.ping(subject, to="operator", choices=["ship", "wait"], **more)
    return question, await post_with(rig.discord, question)


async def written_by_operator(rig):
    found = (await rig.call("operator", "search", from_="operator"))["messages"]
    return [(message["kind"], message["to"], message["preview"]) for message in reversed(found)]
