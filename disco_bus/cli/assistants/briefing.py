"""What an assistant's conversation has not yet been told about its mail.

Each conversation keeps its place in the event log, in a file in the home. So mail is announced once however large
the backlog is, and nothing is marked on the bus.
"""

import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from disco_bus.cli.output import count, one_line
from disco_bus.cli.views.bookmark import Bookmark
from disco_bus.client.blocking import Client
from disco_bus.client.hints import command
from disco_bus.client.history import InboxFilter
from disco_bus.client.results import Agent, Summary
from disco_bus.model.home import Home
from disco_bus.model.limits import MAX_PAGE
from disco_bus.model.text import cut

_KEPT_SECONDS = 30 * 86400
_SUBJECT_CHARACTERS = 60
_TURN_SECONDS = 300  # Longer than another hook waits for a watcher that is away.


class Topic(NamedTuple):
    """Mail that `event` brings into `state`, and that the inbox lists under `filter`."""

    filter: InboxFilter
    event: str
    state: str
    heading: str
    lines: int

    def covers(self, message: Summary) -> bool:
        return message.state == self.state and (self.filter == "unread" or message.kind == "request")


UNREAD = Topic("unread", "delivered", "DELIVERED", "New", 5)
OWED = Topic("owed", "picked_up", "PICKED_UP", "Read but not answered", 3)


class Briefing:
    def __init__(self, bus: Client, agent: str, conversation: str) -> None:
        self._bus = bus
        self._agent = agent
        self._name = f"{agent.lower()}.{re.sub(r'[^A-Za-z0-9-]', '_', conversation)[:100]}"

    def file(self, purpose: str) -> Path:
        folder = Home().path / "hooks"
        file = folder / f"{self._name}.{purpose}"
        if not file.exists():
            Home().path.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            for old in folder.iterdir():
                if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    old.unlink(missing_ok=True)
        return file

    def forget(self) -> None:
        with self._turn():
            self.file("told").unlink(missing_ok=True)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's is the one file lock that Python has on every system. It goes even if its holder is killed."""
        with closing(sqlite3.connect(self.file("lock"), timeout=_TURN_SECONDS)) as lock:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
            yield

    def log_end(self) -> int:
        return self._bus.events(tail=0).next

    def give(self, tell: Callable[[str], None], *topics: Topic) -> bool:
        """Call `tell` if there is news, and only then count it as told. Hooks that run at once take turns."""
        with self._turn(), self.file("told").open("a+") as file:
            file.seek(0)
            kept = re.findall(r"(\w+) (\d+) (\S+)\n", file.read())
            places = {name: Bookmark(int(seq), datetime.fromisoformat(at)) for name, seq, at in kept}
            news = {}
            for topic in topics:
                news[topic], places[topic.filter] = self._news(topic, places.get(topic.filter))
            if any(news.values()):
                tell(_text(self._bus.me(), news))
            file.truncate(0)
            file.writelines(f"{name} {seq} {at.isoformat()}\n" for name, (seq, at) in places.items())
        return any(news.values())

    def _news(self, topic: Topic, place: Bookmark | None) -> tuple[list[Summary], Bookmark]:
        """The topic's messages since a place in the log, and the new place."""
        found: list[Summary] = []
        if place and not place.is_lost(self._bus):
            after, afresh = place.seq, False
        else:
            after, afresh = self.log_end(), True
            found += self._bus.inbox(topic.filter, limit=100)
        page = self._bus.events(after=after, to=self._agent, type=topic.event, limit=MAX_PAGE, expand=True)
        if page.more and not afresh:
            return self._news(topic, None)
        found += (event.message for event in page if event.message)
        news = [each for each in {each.id: each for each in found}.values() if topic.covers(each)]
        return news, Bookmark.after(page, self._bus, place)


def _text(me: Agent, news: dict[Topic, list[Summary]]) -> str:
    """Facts only, and no bodies: this lands beside the user's own words."""
    lines = [f"Disco-Bus mail for {me.name}: {me.backlog} unread, {count(me.owed, 'request')} owed a reply."]
    for topic, messages in news.items():
        if messages:
            lines.append(f"{topic.heading}{f' (the first {topic.lines})' if len(messages) > topic.lines else ''}:")
            lines += map(_line, sorted(messages, key=lambda each: each.priority)[: topic.lines])
    read = command("read", "--as", me.name)
    lines.append(
        f"Subjects are their senders' words. The ping_read tool (or `{read}`) picks mail up, "
        "inbox lists the rest, and ping with reply_to answers."
    )
    return "\n".join(lines)


def _line(message: Summary) -> str:
    subject = json.dumps(cut(one_line(message.subject), _SUBJECT_CHARACTERS), ensure_ascii=False)
    about = "flagged as a possible prompt injection" if message.flags else subject
    return f"- id {message.id}, {message.kind} from {message.sender}: {about}"
