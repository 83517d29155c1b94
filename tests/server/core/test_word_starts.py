"""A long word of a search also finds the words that start with it."""

from tests.server.core.test_audit import subjects

BODIES = {
    "long": "raised errors.ConnectionRefusedError in 12345678",
    "exact": "ConnectionRefused",
    "other": "ConnectionReset, catalogue",
    "cyrillic": "соединение",
    "many": " ".join(f"warning{number}x" for number in range(40)),
    "last": "warningz",
}
SEARCHES = {
    "ConnectionRefused": ["exact", "long"],
    "connectionrefused": ["exact", "long"],
    "errors.ConnectionRefused": ["long"],
    "raised.ConnectionRefused": [],
    "connection catalog": ["other"],
    '"ConnectionRefused"': ["exact"],
    "ConnectionRefusedErrors": [],
    "соединен": ["cyrillic"],
    "warning": ["last", "many"],
    "cat": [],
    "1234567": [],
}


async def test_a_long_word_finds_the_words_that_it_starts_and_the_rest_stay_exact(serve, database):
    bus = await serve({"agents": {"a": {}, "b": {}}, **database()})
    for subject, body in BODIES.items():
        await bus.call("a", "ping", to="b", subject=subject, body=body)
    for agent in ("operator", "b"):
        assert {text: await subjects(bus, agent, q=text) for text in SEARCHES} == SEARCHES


async def test_the_longest_search_of_long_words_is_answered(serve, database):
    bus = await serve({"agents": {"a": {}, "b": {}}, **database()})
    words = [f"w{number:05}x" for number in range(62)]
    await bus.call("a", "ping", to="b", subject="all", body="yz ".join(words))
    assert await subjects(bus, q=" ".join(words)) == ["all"]
