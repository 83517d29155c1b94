"""Sends the whole plan at once, answers with its last step, and exits. The bus holds that step until the others end."""

from disco_bus import Client

with Client("planner") as bus:
    checks = [bus.ping("tester", "Run the tests"), bus.ping("linter", "Lint")]
    print(bus.ping("summariser", "Sum up the checks", after=checks, always=True).id, end="")
