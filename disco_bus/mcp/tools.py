"""The six tools. Each one's docstring is the description that a model reads."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from disco_bus.client import results
from disco_bus.client.asynchronous import AsyncClient
from disco_bus.client.errors import RequestNotDone
from disco_bus.client.mail import Ending
from disco_bus.mcp import arguments
from disco_bus.mcp.results import ROOM, SHARE, Letter, Mail, Page, Standing, header, letter, summary
from disco_bus.model.errors import BusError, Invalid
from disco_bus.model.text import cut

_MOST_LISTED = 100
_FURTHER_READS_SECONDS = 1
# Past the longest wait, and still before the server gives up on the call.
_GRACE_SECONDS = 3


async def ping(bus: AsyncClient, given: arguments.Ping) -> Standing:
    """Send a request or a note, or answer a request with `reply_to`. `wait` also waits for the answer."""
    until = _now() + _bounded(given.wait)
    receipt = await bus.ping(**{name: value for name, value in given if name != "wait"})
    standing = Standing.model_validate({**header(receipt), "status": "sent"})
    if receipt.kind == "request":
        standing.next_step = f'For the answer, wait(id="{receipt.tracking_id}"). Do not send it again.'
        if given.wait:
            # It was sent, so whatever befalls the wait, an error would only invite a second copy.
            with suppress(BusError, TimeoutError):
                async with asyncio.timeout_at(until + _GRACE_SECONDS):
                    standing = _standing(await bus.wait(receipt, timeout=max(until - _now(), 0)))
    standing.duplicate, standing.warnings = receipt.duplicate, [cut(each, 300) for each in receipt.warnings]
    return standing


async def wait(bus: AsyncClient, given: arguments.Wait) -> Standing:
    """Wait for the answer to a request that you sent. On "still working", call it again: it never resends."""
    return _standing(await bus.wait(given.id, timeout=_bounded(given.timeout)))


async def ping_read(bus: AsyncClient, given: arguments.PingRead) -> Mail:
    """Pick up your unread mail, or one message by `id`; its sender sees that you did. `wait` waits for some."""
    if given.id is not None:
        remaining = (await bus.inbox(limit=1)).total
        message = await bus.ping_read(given.id)
        return _mail([letter(message, ROOM, given.offset)], max(remaining - bool(message.first_read), 0))
    if given.offset:
        raise Invalid("offset: give it with the `id` of the message whose body was cut.")
    deadline = _now() + arguments.MAX_WAIT_SECONDS + _GRACE_SECONDS
    # One at a time, so that nothing is picked up that there is no room to show.
    mail = await bus.ping_read(limit=1, wait=_bounded(given.wait))
    letters = [letter(message, SHARE) for message in mail]
    if not letters and not mail.remaining:
        owed = (await bus.inbox("owed", limit=1)).total
        return _mail([], 0, f'Requests still owed an answer: {owed}. inbox(filter="owed") lists them.' if owed else "")
    try:
        last_start = _now() + _FURTHER_READS_SECONDS
        async with asyncio.timeout_at(deadline):
            while mail.remaining and len(letters) < given.limit and _now() < last_start:
                if sum(each.size() for each in letters) + SHARE > ROOM:
                    break
                mail = await bus.ping_read(limit=1)
                letters += [letter(message, SHARE) for message in mail]
    except (BusError, TimeoutError):  # What is already picked up must be shown.
        return _mail(letters, mail.remaining, 'One more may have been picked up unseen: see inbox(filter="all").')
    return _mail(letters, mail.remaining)


async def inbox(bus: AsyncClient, given: arguments.Inbox) -> Page:
    """List your mail with previews and the true total. It picks nothing up."""
    return await _page(partial(bus.inbox, given.filter, cursor=given.cursor), given.limit)


async def search(bus: AsyncClient, given: arguments.Search) -> Page:
    """Find mail that you sent or received, newest first. It picks nothing up."""
    return await _page(partial(bus.search, **given.model_dump(exclude={"limit"})), given.limit)


async def thread(bus: AsyncClient, given: arguments.Thread) -> Page:
    """Show the conversation that a message belongs to, oldest first. It picks nothing up."""
    if given.cursor and not given.cursor.isdecimal():
        raise Invalid("cursor: give the `next` of the previous page of this same thread.")
    rest = [message for message in await bus.thread(given.id) if message.id > int(given.cursor or 0)]
    letters = _fitting(letter(message, SHARE) for message in rest[: given.limit])
    return Page(messages=letters, next=str(letters[-1].id) if len(letters) < len(rest) else None)


async def _page(fetch: Callable[..., Awaitable[results.Page]], limit: int) -> Page:
    """The bus makes the cursor, so a page that is too large is asked for again, shorter."""
    limit = min(limit, _MOST_LISTED)
    while True:
        page = await fetch(limit=limit)
        letters = _fitting(map(summary, page))
        if len(letters) == len(page):
            return Page(messages=letters, total=page.raw.get("total"), next=page.next)
        limit = len(letters)


def _fitting(letters: Iterable[Letter]) -> list[Letter]:
    kept: list[Letter] = []
    room = ROOM
    for each in letters:
        room -= each.size()
        if kept and room < 0:
            break
        kept.append(each)
    return kept


def _mail(letters: list[Letter], remaining: int, remark: str = "") -> Mail:
    steps = [remark] if remark else []
    if any(each.kind == "request" and each.first_read for each in letters):
        steps.append("Each request owes an answer: ping(reply_to=TRACKING_ID, body=…).")
    if remaining:
        steps.append(f"{remaining} more unread: call ping_read again.")
    return Mail(messages=letters, remaining=remaining, next_step=" ".join(steps) or None)


def _standing(ending: Ending) -> Standing:
    message, reply = ending.message, ending.reply
    standing = Standing.model_validate({**header(message), "status": "still working"})
    if not ending.ended:
        standing.next_step = f'It stays open. Call wait(id="{message.tracking_id}") again; do not send it again.'
    elif reply:
        standing.status = reply.outcome or "done"
        standing.reply = letter(reply, ROOM - standing.size())
    elif message.state == "PICKED_UP":
        standing.status = "read"
    else:
        standing.status = "reply held" if message.state == "REPLIED" else message.state.lower()
        try:
            ending.result()
        except RequestNotDone as error:
            standing.next_step = cut(str(error), 300)
    return standing


def _bounded(seconds: float) -> float:
    return min(seconds, arguments.MAX_WAIT_SECONDS)


def _now() -> float:
    return asyncio.get_running_loop().time()
