"""The tools for mail. Each one's docstring is the description that a model reads."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from disco_bus.client import results
from disco_bus.client.asynchronous import AsyncClient
from disco_bus.client.errors import RequestNotDone
from disco_bus.client.mail import Ending
from disco_bus.mcp import arguments, files
from disco_bus.mcp.project import Project
from disco_bus.mcp.results import (
    ROOM,
    SHARE,
    Ended,
    Letter,
    Mail,
    Page,
    Standing,
    Standings,
    fitting,
    header,
    letter,
    summary,
    with_inputs,
)
from disco_bus.model.errors import BusError, Invalid, NotFound
from disco_bus.model.text import cut

_MOST_LISTED = 100
_FURTHER_READS_SECONDS = 1
# Past the longest wait, and still before the server gives up on the call.
_GRACE_SECONDS = 3
_LEAST_SHARE = 1500  # Of each answer, in a wait for several.


async def ping(bus: AsyncClient, given: arguments.Ping, project: Project | None) -> Standing:
    """Send a request or a note, or answer a request with `reply_to`. `wait` also waits for the answer."""
    until = _now() + _bounded(given.wait)
    sending = {name: value for name, value in given if name != "wait"}
    sending["files"] = await files.attached(bus, project, given.files or ())
    if given.reply_to is not None and given.kind in (None, "reply"):
        sending["attempt"] = await _attempt_in_hand(bus, given.reply_to)
    receipt = await bus.ping(**sending)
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


async def _attempt_in_hand(bus: AsyncClient, id: int | str) -> int | None:
    """Each retry is a new attempt, and over HTTP nothing remembers a pickup. One under a lease is a listener's."""
    with suppress(NotFound):
        request = await bus.show(id)
        if request.retries and request.attempt > 1 and not request.lease_until:
            return request.attempt
    return None


async def wait(bus: AsyncClient, given: arguments.Wait) -> Standing | Standings:
    """Wait for the answer to a request that you sent. On "still working", call it again: it never resends."""
    if given.id is not None and not given.ids:
        return _standing(await bus.wait(given.id, timeout=_bounded(given.timeout)))
    if given.id is not None or not given.ids:
        raise Invalid("Give either `id` or `ids`.")
    until = _now() + _bounded(given.timeout)
    endings = await bus.wait_all(given.ids, timeout=0)  # A wrong id is refused at once.
    for index, ending in enumerate(endings):
        if not ending.ended:
            endings[index] = await bus.wait(ending.message, timeout=max(until - _now(), 0))
    return _standings(endings)


async def ping_read(bus: AsyncClient, given: arguments.PingRead) -> Mail:
    """Pick up your unread mail, or one message by `id`; its sender sees that you did. `wait` waits for some."""
    if given.id is not None:
        remaining = (await bus.inbox(limit=1)).total
        message = await bus.ping_read(given.id)
        if given.input and given.input <= len(message.inputs or ()):
            shown = with_inputs(summary(message), message, ROOM, given.input, given.offset)
        elif given.input and not message.first_read:  # What was picked up just now must be shown.
            raise Invalid(f"input: {message.tracking_id} has {len(message.inputs or ())} inputs.")
        else:
            shown = letter(message, ROOM, given.offset)
        return _mail([shown], max(remaining - bool(message.first_read), 0))
    if given.offset or given.input:
        raise Invalid("Give `offset` or `input` with the `id` of the message that was cut.")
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
                if sum(each.size_as_json() for each in letters) + SHARE > ROOM:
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
    letters = fitting(letter(message, SHARE) for message in rest[: given.limit])
    return Page(messages=letters, next=str(letters[-1].id) if len(letters) < len(rest) else None)


async def _page(fetch: Callable[..., Awaitable[results.Page]], limit: int) -> Page:
    """The bus makes the cursor, so a page that is too large is asked for again, shorter."""
    limit = min(limit, _MOST_LISTED)
    while True:
        page = await fetch(limit=limit)
        letters = fitting(map(summary, page))
        if len(letters) == len(page):
            return Page(messages=letters, total=page.raw.get("total"), next=page.next)
        limit = len(letters)


def _mail(letters: list[Letter], remaining: int, remark: str = "") -> Mail:
    steps = [remark] if remark else []
    if any(each.kind == "request" and each.first_read for each in letters):
        steps.append("Each request owes an answer: ping(reply_to=TRACKING_ID, body=…).")
    if any(holder.files for each in letters for holder in (each, *each.inputs)):
        steps.append("get_file(id=…) fetches a file.")
    if remaining:
        steps.append(f"{remaining} more unread: call ping_read again.")
    return Mail(messages=letters, remaining=remaining, next_step=" ".join(steps) or None)


def _status(ending: Ending) -> str:
    if not ending.ended:
        return "still working"
    if ending.reply:
        return ending.reply.outcome or "done"
    return {"PICKED_UP": "read", "REPLIED": "reply held"}.get(ending.message.state, ending.message.state.lower())


def _standing(ending: Ending) -> Standing:
    message, reply = ending.message, ending.reply
    standing = Standing.model_validate({**header(message), "status": _status(ending)})
    if not ending.ended:
        standing.next_step = f'It stays open. Call wait(id="{message.tracking_id}") again; do not send it again.'
    elif reply:
        standing.reply = letter(reply, ROOM - standing.size_as_json())
    elif message.state != "PICKED_UP":
        try:
            ending.result()
        except RequestNotDone as error:
            standing.next_step = cut(str(error), 300)
    return standing


def _standings(endings: list[Ending]) -> Standings:
    """Every request's status, and an even share of the room that is left for its answer or its problem."""
    requests = [Ended(id=each.message.id, status=_status(each)) for each in endings]
    room, steps, is_short = ROOM - sum(each.size_as_json() for each in requests), [], False
    for index, (brief, ending) in enumerate(zip(requests, endings, strict=True)):
        share = max(room // (len(requests) - index), _LEAST_SHARE)
        more = {"problem": header(ending.message)["problem"], "reply": ending.reply and letter(ending.reply, share)}
        full = brief.model_copy(update=more)
        if (cost := full.size_as_json() - brief.size_as_json()) <= room:
            requests[index], room = full, room - cost
        else:
            is_short = True
    if is_short:
        steps.append("Some answers did not fit: wait(id=…) shows each.")
    if unfinished := [each.message.id for each in endings if not each.ended]:
        steps.append(f"Call wait(ids={unfinished}) again; do not send them again.")
    status = "still working" if unfinished else "ended"
    return Standings(status=status, requests=requests, next_step=" ".join(steps) or None)


def _bounded(seconds: float) -> float:
    return min(seconds, arguments.MAX_WAIT_SECONDS)


def _now() -> float:
    return asyncio.get_running_loop().time()
