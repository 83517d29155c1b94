import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from disco_bus.model.feed import entry_for
from disco_bus.server.discord.mirror.markdown import POST_SIZE, render, render_bare, size
from tests.support.discord.examples import event, exchange_entries, exchange_events, reply_event

TRICKS = [
    *"`\\*_~|[]()<>@#-: \n\r\t\0\x1b\x85\u2028\u202e\u2066😀a1",
    *("```", "@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<t:1>", "</bus:1>", "[a](https://example.com)"),
    *("https://example.com/", "\nStatus: LOOP CLOSED ✅", "\n\n📬 [Bus] a → b", "\n# ", "\n> ", "\n1. "),
]
pieces = st.lists(st.sampled_from(TRICKS) | st.text(max_size=3), max_size=12).map("".join)
hostile = st.builds(lambda text, times: text * times, pieces, st.sampled_from([1, 1, 1, 300]))
LONGEST_NAME = "a" + "_" * 63


def test_an_ordinary_exchange_comes_out_exactly():
    assert [render(entry_for(logged), payload=False) for logged in exchange_events()] == exchange_entries()


@pytest.mark.parametrize(
    "subject",
    ["re: fix PR #7 (urgent) - a < b > c", "run_tests for me@example.com", "café 漢字"],
)
def test_an_ordinary_subject_gains_no_backslash(subject):
    assert f"\nSubject: {subject}\n" in render(entry_for(event("delivered", subject=subject)), payload=False)


@pytest.mark.parametrize("address", ["https://example.com/_a_?c=*1", "HTTP://example.com", "discord.gg/abc"])
def test_an_address_in_a_subject_can_be_copied_and_is_no_link(address):
    assert f"\nSubject: see `{address}` now\n" in render(
        entry_for(event("delivered", subject=f"see {address} now")), False
    )


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("Find *three* styles", "Find *three* styles"),
        ("x" * 5000, "x" * 399 + "…"),
        ("line\n" * 50, "line\n" * 11 + "line…"),
    ],
)
def test_a_preview_is_fenced_and_marked_when_cut(body, shown):
    text = render(entry_for(event("delivered", preview=body)), payload=True)
    assert text == f"{exchange_entries()[0]}\n```\n{shown}\n```"


def test_an_empty_body_has_no_fence():
    assert render(entry_for(event("delivered", preview="")), payload=True) == exchange_entries()[0]


@settings(max_examples=300)
@given(field=hostile, body=hostile)
@example(field="😀" * 999, body="😀" * 999)
@example(field="<" * 999, body="<@" * 999)
def test_hostile_text_cannot_mention_forge_a_line_leave_its_fence_or_pass_a_limit(field, body):
    message = {"subject": field[:200], "preview": body, "from": LONGEST_NAME, "to": LONGEST_NAME}
    cause = {"reason": field or "reason", "detail": field}
    for logged in (
        event("delivered", **message),
        event("failed", data=cause, **message),
        event("cancelled", LONGEST_NAME, cause, **message),
        reply_event(**message),
    ):
        entry = entry_for(logged)
        text = render(entry, payload=True)
        assert size(render_bare(entry)) <= size(text) + 1
        assert size(text) <= POST_SIZE
        assert not re.search("@everyone|@here|<[@#]|[\0\r\x1b\u202e\u2066]", text)
        assert text.count("[Bus]") == 1

        head, _, fenced = text.partition("\n```\n")
        assert not fenced or (fenced.endswith("\n```") and fenced.count("`") == 3)
        for line, ours in zip(head.splitlines(), entry.lines, strict=True):
            assert line.startswith(ours[0])
            unescaped = re.sub(r"\\.|`https?://[^`]*`", "", line.removeprefix(ours[0]))
            assert not re.search(r"[\\*~|`\[\]]|__|https?://", unescaped)
            assert not re.search("<[^ \u200b]", line)
