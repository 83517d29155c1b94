"""Spend, stops and the report in a terminal."""

import json

from disco_bus import Client
from disco_bus.schema import approvals


def test_spend_is_given_by_flags_and_shown_on_the_request_its_thread_and_its_agent(start_watcher, cli):
    start_watcher({"agents": {"alice": {}, "bob": {"budget": {"usd": 2}}}})
    with Client("alice") as alice:
        alice.ping("bob", "job")
    cli("progress", 1, "--cost-usd", 0.25, "--output-tokens", 10, "--as", "bob")
    cli("reply", 1, "--cost-usd", "nan", "--as", "bob", code=2)
    cli("reply", 1, "ok", "--spool", "--input-tokens", 1000, "--cost-usd", 0.5, "--as", "bob")
    assert "Cost: $0.75, 1,010 tokens" in cli("why", 1).out
    assert cli("thread", 1).out.count("ost: $0.75, 1,010 tokens") == 2
    assert "$1.25" in cli("agent", "list").out


def test_every_agent_is_stopped_and_resumed_but_for_one_that_was_paused_before(watcher, cli, follow_hint):
    cli("agent", "pause", code=2)
    cli("agent", "pause", "alice")
    stopped = cli("agent", "pause", "--all", "--now").out
    assert cli("status").out.count("stopped") == 2
    assert follow_hint(stopped, "To resume: ").out.endswith("by name: alice\n")


def test_the_report_of_a_busy_night_fits_a_screen(watcher, cli):
    with Client("operator") as operator, Client("alice") as alice:
        for number in range(20):
            added = operator.add_agent(f"worker-{number}")
            asked = alice.pings([{"to": added.name, "subject": f"job {n} " + "long " * 30} for n in range(9)])
            with Client(token=added.token, url=watcher.url) as worker:
                usage = {"cost_usd": 0.1, "input_tokens": 5000}
                outcomes = ["error", *["done"] * 7]
                worker.pings(
                    [{"reply_to": a.id, "outcome": o, "usage": usage} for a, o in zip(asked, outcomes, strict=False)]
                )
        alice.ping("operator", "Ship it?")
    out = cli("report", "--since", "12h", COLUMNS="100").out
    assert out.startswith("Needs you: 1 question, 20 error")
    assert "181 requests: 140 done, 20 error, 21 open" in out and "Spend: $16.00, 800,000 tokens" in out
    assert len(out.splitlines()) <= 32


def test_doctor_and_the_list_of_schedules_show_a_stop(watcher, cli):
    cli("schedule", "add", "job", "bob", "Work", "--every", "1d", "--as", "alice")
    cli("ping", "bob", "Work", "--as", "alice")
    cli("agent", "pause", "bob", "--now")
    assert "stopped" in cli("schedule", "list").out
    report = cli("doctor").out
    assert "Stopped, so their mail is held: bob" in report and "Stuck: 1 message" in report
    cli("agent", "pause", "--all", "--now")
    assert "agent resume --all" in cli("doctor").out


def test_status_and_doctor_give_the_step_that_ends_a_schedules_fault(watcher, cli, follow_hint):
    cli("agent", "add", "gone")
    cli("schedule", "add", "Job", "gone", "Work", "--every", "1s", "--overlap", "allow", "--as", "alice")
    cli("agent", "remove", "gone")
    watcher.wait_for_output("could not send")
    assert "The schedule Job of alice could not send" in cli("doctor", code=1).out
    status = cli("status").out
    cli("agent", "add", "gone", "--restore")
    assert "Sent request" in follow_hint(status, "Next: ").out
    cli("doctor")


def test_status_and_why_lead_to_the_approval_that_holds_up_a_step(watcher, cli, follow_hint):
    with Client("alice") as alice, Client("bob") as bob:
        first = alice.ping("bob", "Build")
        step = alice.ping("bob", "Ship", after=[first])
        bob.ping_read()
        bob.ping("operator", "Allow Bash?", "make", reply_to=first.id, choices=approvals.CHOICES)
    assert "Allow Bash?" in follow_hint(cli("status").out, "1 question to answer. To see: ").out
    assert "To allow: " in follow_hint(cli("why", step.id).out, "Next: ").out


def test_the_step_for_a_schedule_of_a_suspended_agent_brings_that_agent_back(start_watcher, cli, follow_hint):
    watcher = start_watcher({"poll_interval_seconds": 0.2, "agents": {"alice": {}, "bob": {}}})
    cli("schedule", "add", "job", "bob", "Work", "--every", "1s", "--overlap", "allow", "--as", "alice")
    watcher.config_file.write_text(json.dumps(watcher.config | {"agents": {"bob": {}}}))
    watcher.wait_for_output("could not send")
    follow_hint(cli("status").out, "Next: ")
    assert "Sent request" in cli("schedule", "run", "job").out


def test_a_wait_for_several_gives_a_goals_answer_in_words(watcher, cli):
    report = {"summary": "It is reached.", "reached": True, "stopped": "reached", "branch": "b", "commit": "c"}
    with Client("alice") as alice, Client("bob") as bob:
        for _ in range(2):
            bob.reply(alice.ping("bob", "Goal").id, report | {"rounds": []})
    out = cli("wait", 1, 3, "--as", "alice").out
    assert out.count("It is reached.") == 2 and "{" not in out
