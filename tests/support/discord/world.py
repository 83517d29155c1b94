"""What the stand-in's Discord holds, and the faults that it has been told to have."""

import mimetypes
import re
import time
from collections import deque
from dataclasses import dataclass, field

BOT_ID = 900000000000000001
GUILD_ID = 800000000000000001
BOT_USER = {"id": str(BOT_ID), "username": "disco-bus", "discriminator": "0", "avatar": None, "bot": True}

_DISCORD_EPOCH = 1420070400000
_SILENT = 4096
_ENTRY_START = re.compile(r"\n\n(?=\S+ \[Bus\] )")


@dataclass
class Post:
    id: int
    at: float
    content: str
    flags: int = 0
    nonce: str | None = None
    allowed_mentions: dict | None = None
    author_id: int = BOT_ID
    deleted: bool = False
    components: list[dict] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    edits: int = 0
    as_seen: dict = field(default_factory=dict)  # For a person's message: the fields that the bot is given.

    @property
    def buttons(self):
        """Each button's `custom_id`, by its label."""
        return {button["label"]: button["custom_id"] for row in self.components for button in row["components"]}

    @property
    def mentioned(self):
        """The users whom it notifies: those that it names and also allows."""
        named, allowed = re.findall(r"<@!?(\d+)>", self.content), self.allowed_mentions or {"parse": ["users"]}
        return [user for user in named if "users" in allowed["parse"] or user in map(str, allowed.get("users", []))]

    @property
    def silent(self):
        return bool(self.flags & _SILENT)

    @property
    def entries(self):
        return _ENTRY_START.split(self.content) if "[Bus]" in self.content else []


@dataclass
class Bucket:
    resets_at: float = 0
    used: int = 0


@dataclass
class Channel:
    id: int
    name: str
    guild_id: int = GUILD_ID
    type: int = 0
    can_send: bool = True
    can_read_history: bool = True
    posts: list[Post] = field(default_factory=list)
    can_attach: bool = True
    can_view: bool = True
    buckets: dict[str, Bucket] = field(default_factory=lambda: {"post": Bucket(), "edit": Bucket()})


@dataclass
class RateLimit:
    """A 429. Without `via` it looks like Cloudflare's ban."""

    retry_after: float
    is_global: bool = False
    via: bool = True


class World:
    """Tests may set any of these at any time."""

    def __init__(self):
        self.token = "stand-in.bot.token"
        self.channels: list[Channel] = []
        # None, an HTTP status for every request, or "drop" to close each connection unanswered.
        self.outage: int | str | None = None
        # One for each of the next posts: a status, a RateLimit, "stall", "store_then_drop" or "store_then_stall".
        self.faults: deque[int | str | RateLimit] = deque()
        # One for each of the next edits: a status or a RateLimit.
        self.edit_faults: deque[int | RateLimit] = deque()
        self.blocked_words: set[str] = set()
        self.gateway_down = False
        self.gateway_close_code: int | None = None
        self.nonce_seconds = 120
        # How every file is refused, as (status, code). With no code, the answer is a proxy's page.
        self.file_refusal: tuple[int, int | None] | None = None
        # What people have attached, by its path and signed query; and a status or "cut" for each of the next fetches.
        self.attachments: dict[str, bytes] = {}
        self.attachment_faults: deque[int | str] = deque()
        self.invalidates_sessions = False
        self.sign_ins_left = 1000
        self.sign_ins_reset_after = 86400.0

        # Each REST request as (method, path, status), once answered. The status is None if there was no answer.
        self.requests: list[tuple[str, str, int | None]] = []
        # Whatever a well-behaved bot never does: posts over a limit, or too fast.
        self.violations: list[str] = []
        # The text of every post, edit and answer that the bot has offered, and whether a config had `payload` off.
        self.said: list[str] = []
        self.hides_bodies = False
        self.stalled = 0
        self.gateway_connections = 0
        self.identifies: list[dict] = []
        self.resumes = 0

        self._skipped = 0.0
        self._last_id = 0

    def now(self):
        return time.time() + self._skipped

    def skip(self, seconds):
        """Move Discord's clock on, so that nonces expire and buckets refill."""
        self._skipped += seconds

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - _DISCORD_EPOCH) << 22)
        return self._last_id

    def attach(self, name, content):
        """Discord's description of a file that a person has attached."""
        id = str(self.new_id())
        self.attachments[path := f"/attachments/{id}/file?ex=6a0&hm=a%2Fb&"] = content
        url = self.api_url.partition("/api")[0] + path
        described = {"id": id, "filename": name, "size": len(content), "url": url, "proxy_url": url}
        return described | {"content_type": mimetypes.guess_type(name)[0]}

    def add_channel(self, name, **details):
        self.channels.append(Channel(self.new_id(), name, **details))
        return self.channels[-1]

    def channel(self, name):
        return next(channel for channel in self.channels if channel.name == name)

    def remove_channel(self, name):
        self.channels.remove(self.channel(name))

    def posts(self, name):
        return [post for post in self.channel(name).posts if not post.deleted]

    def entries(self, name):
        return [entry for post in self.posts(name) for entry in post.entries]

    def guild_ids(self):
        return sorted({GUILD_ID} | {channel.guild_id for channel in self.channels})
