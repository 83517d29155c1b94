"""All that the mirror needs of Discord, so that webhooks can stand in for the bot."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, NotRequired, Protocol, TypedDict


class Button(TypedDict):
    label: str
    custom_id: str
    primary: bool


class Attachment(TypedDict):
    name: str
    text: str


class Upload(NamedTuple):
    name: str
    content: bytes


class Extras(TypedDict):
    """What a post has beside its text. `mentions` are the only users that it may notify."""

    rows: NotRequired[list[list[Button]]]
    mentions: NotRequired[list[str]]
    file: NotRequired[Attachment]  # The outbox makes an `Upload` of it.


class Poster(Protocol):
    """A channel is named as the config names it. Methods raise `Trouble`."""

    # False for webhooks, which get no buttons and no board.
    is_bot: bool

    async def post(
        self,
        channel: str,
        content: str,
        *,
        key: str,
        silent: bool,
        check: Callable[[], None],
        extras: Extras,
        files: Sequence[Upload] = (),
    ) -> int | None:
        """The post's id, if it is known. `check` runs after all waiting, and stops the post by raising."""

    async def edit(
        self, channel: str, post_id: int, content: str, *, rows: Sequence[Sequence[Button]], check: Callable[[], None]
    ) -> bool:
        """Replace a post's text and buttons, notifying nobody. False if the post is gone."""

    async def room(self, channel: str) -> None:
        """Wait until a post need not wait."""

    async def own_posts(self, channel: str, after: int, most: int = ...) -> dict[int, str]:
        """The text of our posts that follow `after`, by id, as far as they can be read."""
