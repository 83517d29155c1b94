"""An answer is shown as wrapped text, in its own characters."""

import json
import re

import pytest
from hypothesis import example, given, settings

from disco_bus.server.discord.mirror.bodies import excerpt, opening
from disco_bus.server.discord.mirror.markdown import size
from tests.server.discord.phone import OPERATORS
from tests.server.discord.test_markdown import hostile
from tests.support.discord.posts import showing

# What Discord reads from left to right: an escape, or a span of code.
_ESCAPE_OR_CODE = re.compile(r"\\([^A-Za-z0-9\s])|`([^`]+)`")


def as_read(content):
    quoted = [line[2:] for line in content.split("\n") if line.startswith(">")]
    return "\n".join(_ESCAPE_OR_CODE.sub(lambda match: match[1] or match[2], line) for line in quoted)


def assert_inert(shown):
    assert not re.search(r"@everyone|@here|<[@#]|[\0\r\x1b\u202e\u2066]", shown)
    for line in shown.splitlines():
        if not re.fullmatch(r"✂️ [\d,]+ characters left out", line):
            assert line.startswith(">")
            live = _ESCAPE_OR_CODE.sub("x", line[2:])
            assert not re.search(r"[\\*~|`\[\]]|__|<[^ ]|https?://|^\s*([#>+-]|\d+\.\s)", live), line


async def posted(rig, body):
    await rig.start(operators=OPERATORS)
    sent = await rig.ping(to="operator", kind="note", body=body)
    return sent, await showing(rig.discord, sent)


@pytest.mark.parametrize(
    "body",
    [
        "Run `make test`, then ```git push```.",
        "# Done\n\n- **a_b** is List<int>\n1. see https://example.com/a_(b)?c=*1 or [this](http://example.com)",
        "A sentence of some length. " * 60 + "Shall I?",
    ],
    ids=["backticks", "markdown", "long"],
)
async def test_a_body_that_fits_is_shown_whole_in_its_own_characters_with_no_file(rig, body):
    _, post = await posted(rig, body)
    assert (as_read(post.content), post.files) == (body, {})


async def test_a_long_answer_keeps_its_start_and_its_closing_question(rig):
    body = "I found the cause. " + "Then I tried another thing. " * 136 + "\n\nShall I also update the tests?"
    sent, post = await posted(rig, body)
    start, _, end = post.content.partition("✂️")
    assert body.startswith(as_read(start))
    assert body.endswith(as_read(end))
    assert as_read(end).endswith("\nShall I also update the tests?")
    assert end.startswith(f" {len(body) - len(as_read(start) + as_read(end)):,} characters left out\n")
    assert size(post.content) > 1750
    assert post.files == {f"{sent}.md": body.encode()}


@pytest.mark.parametrize(
    ("body", "suffix"),
    [
        ("diff --git a/x b/x\n" + "+line\n" * 999, "diff"),
        ({"rows": [1] * 2000}, "json"),
        (json.dumps([1] * 2000), "json"),
    ],
    ids=["diff", "object", "json text"],
)
async def test_a_file_is_named_for_what_it_holds(rig, body, suffix):
    sent, post = await posted(rig, body)
    assert list(post.files) == [f"{sent}.{suffix}"]


async def test_an_object_reads_as_a_line_for_each_field_with_its_secrets_masked(rig):
    _, post = await posted(rig, {"exit_code": 0, "stdout": "one\ntwo\n", "password": "swordfish", "error": None})
    assert as_read(post.content) == "exit_code: 0\nstdout:\none\ntwo\npassword: •••\nerror: null"


@settings(max_examples=150, deadline=None)
@given(body=hostile)
@example(body="😀" * 999)
@example(body="\n" * 999 + "x" + "\n" * 999 + "y")
@example(body="https://a`https://b\\` <@1>" * 99)
def test_a_hostile_body_cannot_mention_forge_a_line_become_a_link_or_pass_its_room(body):
    for stored in (json.dumps(body), json.dumps({body[:20]: body})):
        shown = excerpt(stored, 600).shown
        assert size(shown) <= 600
        assert_inert(shown)
        assert_inert(opening(stored, 120))
