"""A worker that is a plain script: the message comes on stdin, and what it prints is the reply."""

import json
import sys

notes = json.load(sys.stdin)["body"]["notes"]
if unfinished := [line for line in notes.splitlines() if "TODO" in line]:
    sys.exit(f"Unfinished: {unfinished[0]}")
print(f"{len(notes.split())} words, nothing unfinished", end="")
