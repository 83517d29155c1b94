"""Search text: whatever is typed is words to look for, and never an engine's own syntax."""

import random
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from disco_bus.server.store.words import phrases_in, words_in

SCRAPS = [
    *"\"“”'*^:(){}-+\\%_§,.&|!  \n",
    " AND ",
    " OR ",
    " NOT ",
    "NEAR(",
    "words:",
    "é",
    "ß",
    "İ",
    "世",
    "界",
    "🙂",
    "7",
]
SCRAPS += [" connect", "ion", " Crème ", "creme", "ﬁ", "한"]
texts = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=8).map("".join)


@given(texts, texts)
def test_a_text_has_the_same_words_in_whatever_slices_it_is_indexed(start, end):
    assert words_in(start + end) == words_in(start) + words_in(end)


@given(st.characters(max_codepoint=0x24FF) | st.characters())
def test_case_and_composition_make_no_difference(character):
    for other in (character.upper(), character.lower(), unicodedata.normalize("NFD", character)):
        assert words_in(f"a{other}z").split() == words_in(f"a{character}z").split()


@given(texts)
def test_a_search_keeps_each_of_its_words_and_no_punctuation(text):
    words = [word for phrase in phrases_in(text) for word in phrase.words.split(" ")]
    assert set(words) == set(words_in(text).split())
    assert all(each.isalnum() for each in "".join(words) if each.isascii())


def plainly_matches(search, text):
    words, phrases = f" {' '.join(words_in(text).split())} ", phrases_in(search)
    return bool(phrases) and all(f" {each.words}{'' if each.runs_on else ' '}" in words for each in phrases)


async def test_each_engine_finds_what_a_plain_scan_finds(serve, database):
    bus, chance = await serve({"agents": {"a": {}, "b": {}}, **database()}), random.Random(1)
    bodies = [chance.choices(SCRAPS, k=14) for _ in range(30)]
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "s", "body": "".join(body)} for body in bodies])
    sent = (await bus.call("a", "search"))["messages"]
    whole = {each["id"]: f"{each['tracking_id']} s {''.join(bodies[each['id'] - 1])}" for each in sent}
    hits = 0
    for _ in range(100):
        start = chance.randrange(12)
        search = "".join(chance.choice(bodies)[start : start + chance.randint(2, 6)]).strip() or "?"
        found = [each["id"] for each in (await bus.call("b", "search", q=search))["messages"]]
        assert found == [id for id, text in whole.items() if plainly_matches(search, text)], search
        hits += bool(found)
    assert hits > 30
