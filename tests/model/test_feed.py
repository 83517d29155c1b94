import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.model import feed
from disco_bus.model.text import harmless
from tests.support.discord.examples import REPLY, REQUEST, event, exchange_entries, exchange_events, reply_event


def shown(logged, payload=False):
    return feed.plain(feed.entry_for(logged), payload)


def test_an_exchange_reads_as_three_entries_whatever_state_the_message_is_in_now():
    events = exchange_events()
    assert [shown(logged) for logged in events] == exchange_entries()
    assert not any(feed.entry_for(logged).alert for logged in events)
    assert {logged["type"] for logged in events} <= feed.FEED_TYPES - feed.ALERT_TYPES


@pytest.mark.parametrize(
    "logged",
    [
        *(
            event(kind)
            for kind in ("sent", "replied", "attempt_failed", "retried", "progress", "released", "a_later_type")
        ),
        *(event(step, kind="note", **{"from": "bus"}) for step in ("delivered", "picked_up", "cancelled")),
        event("replied", data={"outcome": "declined"}),
        event("held", data={"reason": "paused", "detail": "agent-b is paused", "quiet": True}),
        event("failed", data={"reason": "expired", "detail": "too late", "quiet": True}),
        reply_event("delivered"),
        reply_event("picked_up"),
        {"seq": 1, "type": "delivered", "actor": "bus", "data": {}},
    ],
)
def test_other_events_add_no_entry(logged):
    assert feed.entry_for(logged) is None


@pytest.mark.parametrize("outcome", ["declined", "error"])
def test_only_done_closes_the_loop(outcome):
    assert shown(reply_event(outcome=outcome)).endswith(f"\nStatus: {outcome.upper()}")


def test_a_delivery_names_the_recipient_at_the_time():
    assert shown(event("delivered", data={"to": "first"}, to="second")).startswith("📬 [Bus] agent-a → first\n")


def test_a_failure_is_an_alert_that_says_how_to_clear_it():
    failed = event("failed", "bus", {"reason": "push_failed", "detail": "HTTP 500"})
    assert feed.entry_for(failed).alert
    assert shown(failed, payload=True).split("\n") == [
        f"⚠️ [Bus] DELIVERY FAILED: {REQUEST}",
        "From: agent-a",
        "To: agent-b",
        "Subject: research-art-styles-2026",
        "Cause: HTTP 500",
        f"To clear it: disco-bus retry {REQUEST}",
    ]


@pytest.mark.parametrize(
    ("step", "data", "title", "cause", "verb"),
    [
        ("stale", {"seconds": 3600}, "STALE", "not picked up in 1h", "why"),
        ("overdue", {"seconds": 14400}, "OVERDUE", "silent for 4h", "why"),
        ("held", {"reason": "guardian", "detail": "hidden Unicode"}, "HELD", "hidden Unicode", "retry"),
        ("held", {"reason": "depth", "detail": "51 deep"}, "HELD", "51 deep", "retry"),
        ("replied", {"outcome": "error"}, "ANSWERED WITH AN ERROR", "outcome 'error'", "why"),
    ],
)
def test_every_alert_says_who_what_why_and_what_to_run(step, data, title, cause, verb):
    logged = event(step, "bus", data)
    first, *parties, reason = (lines := shown(logged).split("\n"))[:5]
    assert feed.entry_for(logged).alert
    assert step in feed.ALERT_TYPES
    assert first.endswith(f" [Bus] {title}: {REQUEST}")
    assert parties == ["From: agent-a", "To: agent-b", "Subject: research-art-styles-2026"]
    assert reason.endswith(cause)
    assert lines[-1].endswith(f": disco-bus {verb} {REQUEST}")


@pytest.mark.parametrize(
    ("step", "data", "status"),
    [
        ("lease_expired", {"attempt": 1, "retry_in": 5}, "LEASE EXPIRED — offered again in 5s"),
        ("picked_up", {"attempt": 2}, "PICKED UP — attempt 2"),
        ("deferred", {"until": "2026-04-22T10:00Z", "reason": "quota"}, "DEFERRED until 2026-04-22T10:00Z — quota"),
        ("reassigned", {"from": "agent-b", "to": "agent-c"}, "REASSIGNED — agent-b → agent-c"),
        ("refused", {"to": "b", "reason": "no", "skipped": 3}, "REFUSED — no (and 3 more that were not logged)"),
        ("paused", {"agent": "agent-b"}, "PAUSED — its mail is held"),
        ("resumed", {"agent": "agent-b"}, "RESUMED — its mail is released"),
    ],
)
def test_a_change_of_course_is_one_entry_and_one_in_a_digest(step, data, status):
    logged = event(step, "operator", data)
    if step in ("refused", "paused", "resumed"):
        del logged["message"]
    assert shown(logged).endswith(f"\nStatus: {status}")
    assert not feed.entry_for(logged).alert
    assert step in feed.FEED_TYPES - feed.ALERT_TYPES
    assert feed.entries_among({step: 1}) == 1


@pytest.mark.parametrize(
    ("step", "data", "said", "alert"),
    [
        ("suspended", {"agent": "b"}, "disco-bus agent remove b", True),
        ("reinstated", {"agent": "b"}, "b is back", False),
        ("restored", {"lost_from": 5, "lost_to": 9}, "Missing: any messages numbered 5 to 9,", True),
        ("restored", {"lost_from": 5, "lost_to": 5}, "Missing: message 5,", True),
        ("restored", {"lost_from": 5, "lost_to": 4}, "but no message", True),
        ("clock_set_back", {"seconds": 7200}, "set back by 2h", False),
    ],
)
def test_what_befalls_the_bus_itself_has_an_entry(step, data, said, alert):
    logged = {"seq": 7, "type": step, "actor": "bus", "data": data}
    assert said in shown(logged)
    assert feed.entry_for(logged).alert == alert == (step in feed.ALERT_TYPES)
    assert feed.entries_among({step: 1}) == 1


def test_the_guardians_flags_show_on_a_delivery_and_a_reply():
    for logged in (event("delivered", flags=["override", "markup"]), reply_event(flags=["override", "markup"])):
        assert shown(logged).endswith("\nFlagged: override, markup")


def test_a_failed_reply_is_an_alert_too():
    failed = {**reply_event("failed"), "data": {"reason": "push_failed", "detail": "HTTP 500"}}
    assert shown(failed).startswith(f"⚠️ [Bus] DELIVERY FAILED: {REPLY}\n")


def test_a_cancellation_says_who_and_why():
    lines = shown(event("cancelled", "operator", {"reason": "no longer needed"})).split("\n")
    assert lines[0] == "🚫 [Bus] operator cancelled message to agent-b"
    assert lines[2] == "Status: CANCELLED — no longer needed"


def test_a_body_is_shown_only_with_payload_on_and_cannot_pass_for_our_line():
    delivered = event("delivered", preview="one\r\nStatus: PICKED UP\x1b[2J")
    assert shown(delivered, payload=True) == shown(delivered) + "\n│ one\n│ Status: PICKED UP␛[2J"


def test_harmless_keeps_ordinary_text():
    text = "café\t漢字\nשלום 👩‍💻"
    assert harmless(text) == text


def test_harmless_leaves_no_control_or_bidi_character_in_all_of_unicode():
    bidi_controls = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    left = {
        character
        for character in harmless("".join(map(chr, range(0x110000))))
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in bidi_controls
    }
    assert left == {"\n", "\t"}


@given(st.text(st.sampled_from("a \n\r\v\f\x1c\x85\u2028\u2029")))
def test_no_field_can_add_a_line(text):
    failed = event("failed", data={"reason": "push_failed", "detail": text}, subject=text)
    assert len(shown(failed).splitlines()) == 6


def test_a_digest_counts_entries_and_its_command_lists_the_first_event_too():
    counts = {"sent": 1300, "delivered": 1200, "picked_up": 7, "reply": 3, "replied": 3}
    assert feed.entries_among(counts) == 1210
    assert feed.digest(counts, 11, 2523).split("\n") == [
        "📚 [Bus] Too many to show: events 11 to 2523",
        "Counts: 1,200 delivered, 7 picked up, 3 replied",
        "List them: disco-bus log --after 10",
    ]
