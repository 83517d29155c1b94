"""A child in a process of its own. Its token, in DISCO_BUS_TOKEN, is all that it knows of its parent."""

from disco_bus import Client

with Client() as me:
    text = me.ask_parent("What shall I count?", timeout=60)
    me.notify_parent({"words": len(text.split())})
