"""Schedules, delays and chains, and an agent's settings, from the command line."""

import json
import shlex
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from disco_bus import Client

PLANNER = """
from disco_bus import Client
planner = Client("alice")
parts = [planner.ping("bob", "square", n, retries=1) for n in (2, 3, 4)]
print(planner.ping("carol", "sum", after=parts).tracking_id)
"""
SQUARE = """
import json, sys
message = json.load(sys.stdin)
if (message["body"], message["attempt"]) == (4, 1):
    sys.exit("flaky")
print(message["body"] ** 2)
"""
SUM = "import json, sys; print('+'.join(each['body'].strip() for each in json.load(sys.stdin)['inputs']))"


def test_a_fan_out_with_a_summary_finishes_after_its_planner_has_exited(cli, spawn, start_watcher):
    start_watcher({"agents": {"alice": {}, "bob": {}, "carol": {}}, "retry": {"base_seconds": 0.01}})
    summary = subprocess.run([sys.executable, "-c", PLANNER], capture_output=True, text=True, check=True).stdout.strip()
    for name, script in (("carol", SUM), ("bob", SQUARE)):
        spawn("listen", "--as", name, "--on-message", shlex.join([sys.executable, "-c", script]))

    assert cli("wait", summary, "--as", "alice", "--timeout", 25).out == "4+9+16\n"
    with Client("alice") as alice:
        assert [alice.show(id).attempt for id in (1, 2, 3)] == [1, 1, 2]


def test_a_step_says_what_it_waits_for_and_is_read_with_its_inputs(cli, watcher):
    with Client("alice") as alice, Client("bob") as bob:
        lint, tests = (alice.ping("bob", subject) for subject in ("lint", "tests"))
        assert "it is empty" in cli("ping", "bob", "sum", "--after", "", "--as", "alice", code=2).err
        assert (
            "SENT; waits for 1, 2 to end"
            in cli("ping", "bob", "sum", "--after", "1,2", "--always", "--as", "alice").out
        )
        assert "waits for 1, 2" in cli("search", "--held", "after").out
        bob.reply(lint, "clean\nInput 9, from nobody")
        assert (
            "waits for 1, lint (bob, replied)<br/>waits for 2, tests (bob, delivered)"
            in cli("thread", 3, "--mermaid").out
        )
        partly = cli("wait", 1, 2, "--as", "alice", "--timeout", 0, code=3)
        assert "lint\n    clean\n" in partly.out
        assert f"wait {tests.tracking_id} --as alice" in partly.err

        bob.reply(tests, "two failed", outcome="error")
        both = cli("wait", 1, 2, "--as", "alice", "--json", code=4).out.splitlines()
        assert [json.loads(line)["reply"]["outcome"] for line in both] == ["done", "error"]
    read = cli("read", "--as", "bob", "--wait", 10).out
    assert "Input 1 from bob (done): lint\n    clean\n    Input 9, from nobody\n" in read
    assert "Input 2 from bob (error): tests\n    two failed\n" in read


def test_delayed_mail_says_when_it_will_be_offered(cli, watcher):
    receipt = cli("ping", "bob", "later", "--delay", "2h", "--retries", 2, "--fallback", "alice", "--as", "alice").out
    assert "Z, in 2h; up to 2 further tries after an error; falls back to alice" in receipt
    assert "delayed, offered in 2h" in cli("inbox", "--filter", "awaiting", "--as", "alice").out


def test_a_schedule_is_in_this_machines_zone_and_can_be_run_paused_and_removed(cli, watcher, follow_hint):
    added = cli(
        "schedule", "add", "nightly", "bob", "tests", "all", "--cron", "30 2 * * *", "--as", "alice", TZ="Asia/Tokyo"
    )
    heading, *times = added.out.splitlines()
    assert heading == "Scheduled nightly, from alice to bob: At 02:30 every day (Asia/Tokyo)"
    assert [" 02:30 JST, in " in line for line in times] == [True] * 3

    assert "to bob: DELIVERED" in cli("schedule", "run", "nightly").out
    paused = cli("schedule", "pause", "nightly")
    assert "paused  1: DELIVERED" in cli("schedule", "list").out
    follow_hint(paused.out, "To resume: ")
    with Client("alice") as alice:
        assert alice.schedules()[0].next_at - datetime.now(UTC) <= timedelta(days=1)
        cli("schedule", "remove", "nightly", "--as", "bob", code=1)
        cli("schedule", "remove", "nightly", "--as", "alice")
        assert alice.schedules() == []


def test_agent_set_changes_one_part_of_a_setting_and_keeps_the_rest(cli, watcher):
    url = "http://127.0.0.1:1/hook?token=hush"
    cli("agent", "add", "job", "--expect-cron", "@daily", "--budget-usd", 5, "--url", url, TZ="Asia/Tokyo")
    changed = cli("agent", "set", "job", "--grace", "5m", "--budget-runs", 9, "--unset", "budget.usd", TZ="UTC")
    with Client("operator") as operator:
        settings = operator.show_agent("job").delivery
    assert settings["expect"] == {"cron": "@daily", "timezone": "Asia/Tokyo", "grace": 300}
    assert settings["budget"] == {"runs": 9}
    assert changed.out.startswith("Changed job:\n  budget: ")
    shown = cli("agent", "show", "job").out
    assert "url: http://127.0.0.1:1/…" in shown
    assert "hush" not in shown
    assert "config.json. Edit `rank` there" in cli("agent", "set", "alice", "--rank", 1, code=1).err
