"""The stand-in's REST API, with Discord's limits."""

import asyncio
import json
import math
from datetime import UTC, datetime

from aiohttp import web

from tests.support.discord.world import BOT_ID, BOT_USER, Post, RateLimit

BASE = "/api/v10"
_POSTS_PER_WINDOW = 5
_WINDOW_SECONDS = 5
_POST_FIELDS = {
    "content",
    "nonce",
    "enforce_nonce",
    "flags",
    "tts",
    "allowed_mentions",
    "embeds",
    "components",
    "attachments",
}


class Refusal(Exception):
    def __init__(self, status, code, message):
        page = web.Response(status=status, text=f"<html>{message}</html>", content_type="text/html")
        self.answer = page if code is None else answer({"code": code, "message": message}, status)


class HangUp(Exception):
    """Close the connection without an answer."""


def answer(body, status=200, headers=None):
    # discord.py parses JSON only under this exact type, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Rest:
    def __init__(self, world):
        self.world = world

    def routes(self):
        handlers = {
            ("GET", "/users/@me"): self.user,
            ("GET", "/oauth2/applications/@me"): self.application,
            ("GET", "/gateway/bot"): self.gateway,
            ("GET", "/users/@me/guilds"): self.guilds,
            ("GET", "/guilds/{id}/channels"): self.channels,
            ("GET", "/channels/{id}/messages"): self.history,
            ("POST", "/channels/{id}/messages"): self.post,
            ("PATCH", "/channels/{id}/messages/{post}"): self.edit,
            ("DELETE", "/channels/{id}/messages/{post}"): self.delete,
        }
        handlers |= self.world.interactions.handlers()
        api = [web.route(method, BASE + path, self._guarded(handler)) for (method, path), handler in handlers.items()]
        return [*api, web.get("/attachments/{rest:.*}", self.attachment)]

    async def attachment(self, request):
        if "Authorization" in request.headers:
            self.world.violations.append("a token sent to the host of attachments")
        content = self.world.attachments.get(request.raw_path)
        fault = self.world.attachment_faults.popleft() if self.world.attachment_faults else None
        if fault == "cut":
            await (response := web.StreamResponse(headers={"Content-Length": str(len(content))})).prepare(request)
            await response.write(content[:-1])
            request.transport.close()
            return response
        if fault or content is None:
            return web.Response(status=fault or 404, headers={"Location": request.raw_path})
        return web.Response(body=content)

    def _guarded(self, handler):
        async def serve(request):
            status = None
            try:
                self._admit(request)
                response = await handler(request)
                status = response.status
            except Refusal as refusal:
                response = refusal.answer
                status = response.status
            except HangUp:
                request.transport.abort()
                response = web.Response()
            finally:
                self.world.requests.append((request.method, request.path.removeprefix(BASE), status))
                self.world.changed()
            return response

        return serve

    def _admit(self, request):
        if (outage := self.world.outage) == "drop":
            raise HangUp
        if outage:
            raise Refusal(outage, 0, "Outage")
        if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {self.world.token}":
            raise Refusal(401, 0, "401: Unauthorized")

    async def user(self, request):
        return answer(BOT_USER)

    async def application(self, request):
        details = {"description": "", "icon": None, "bot_public": False, "bot_require_code_grant": False}
        return answer({"id": str(BOT_ID), "name": "disco-bus", "owner": BOT_USER, "verify_key": "0", **details})

    async def gateway(self, request):
        left, reset_after = self.world.sign_ins_left, int(self.world.sign_ins_reset_after * 1000)
        limit = {"total": 1000, "remaining": left, "reset_after": reset_after, "max_concurrency": 1}
        return answer({"url": self.world.gateway_url, "shards": 1, "session_start_limit": limit})

    async def guilds(self, request):
        return answer([{"id": str(guild_id), "name": "Fleet"} for guild_id in self.world.guild_ids()])

    async def channels(self, request):
        guild_id = int(request.match_info["id"])
        if guild_id not in self.world.guild_ids():
            raise Refusal(404, 10004, "Unknown Guild")
        here = [channel for channel in self.world.channels if channel.guild_id == guild_id and channel.can_view]
        return answer([{"id": str(channel.id), "name": channel.name, "type": channel.type} for channel in here])

    async def history(self, request):
        channel = self._channel(request)
        limit = int(request.query.get("limit", 50))
        if not 1 <= limit <= 100:
            raise self._violation(f"a history page of {limit}")
        posts = [post for post in channel.posts if channel.can_read_history and not post.deleted]
        after = request.query.get("after")
        page = [post for post in posts if post.id > int(after)][:limit] if after else posts[-limit:]
        return answer([message_payload(channel, post) for post in reversed(page)])

    async def post(self, request):
        body, files = await body_and_files(request)
        channel = self._channel(request)
        if not channel.can_send or (files and not channel.can_attach):
            raise Refusal(403, 50013, "Missing Permissions")
        refuse_files(self.world, files)
        fault = self.world.faults.popleft() if self.world.faults else None
        if isinstance(fault, RateLimit):
            return _too_many(fault)
        if isinstance(fault, int):
            raise Refusal(fault, 0, "Injected")
        if fault == "stall":
            await self._stall()
        if (limit := self._spend(channel, "post")) is not None:
            return _too_many(limit)
        self._check(body)
        if len(files) > 10 or any(len(data) > 20 * 2**20 for data in files.values()):
            raise self._violation("too many files, or too large a one", code=40005)
        post = self._repeated(body) or self._store(channel, body, files)
        if fault == "store_then_drop":
            raise HangUp
        if fault == "store_then_stall":
            await self._stall()
        return answer(
            {**message_payload(channel, post), "nonce": post.nonce}, headers=self._bucket_headers(channel, "post")
        )

    async def edit(self, request):
        body, (channel, post) = await request.json(), self._post(request)
        fault = self.world.edit_faults.popleft() if self.world.edit_faults else None
        if isinstance(fault, int):
            raise Refusal(fault, 0, "Injected")
        if post.author_id != BOT_ID:
            raise Refusal(403, 50005, "Cannot edit a message authored by another user")
        if limit := fault or self._spend(channel, "edit"):
            return _too_many(limit)
        self._check({"content": post.content, **body})
        post.content = body.get("content", post.content).strip()
        post.components = body.get("components", post.components)
        post.allowed_mentions = body.get("allowed_mentions")
        post.edits += 1
        return answer(message_payload(channel, post), headers=self._bucket_headers(channel, "edit"))

    async def delete(self, request):
        self._post(request)[1].deleted = True
        return web.Response(status=204)

    def _post(self, request):
        channel = self._channel(request)
        for post in channel.posts:
            if str(post.id) == request.match_info["post"] and not post.deleted:
                return channel, post
        raise Refusal(404, 10008, "Unknown Message")

    def _channel(self, request):
        for channel in self.world.channels:
            if str(channel.id) == request.match_info["id"]:
                if not channel.can_view:
                    raise Refusal(403, 50001, "Missing Access")
                return channel
        raise Refusal(404, 10003, "Unknown Channel")

    async def _stall(self):
        """Until the caller goes away."""
        self.world.stalled += 1
        self.world.changed()
        await asyncio.Event().wait()

    def _spend(self, channel, action):
        now, bucket = self.world.now(), channel.buckets[action]
        if now >= bucket.resets_at:
            bucket.resets_at, bucket.used = now + _WINDOW_SECONDS, 0
        if bucket.used == _POSTS_PER_WINDOW:
            self.world.violations.append(f"a sixth {action} within five seconds in #{channel.name}")
            return RateLimit(bucket.resets_at - now)
        bucket.used += 1
        return None

    def _bucket_headers(self, channel, action):
        bucket = channel.buckets[action]
        return {
            "X-RateLimit-Bucket": action,
            "X-RateLimit-Limit": str(_POSTS_PER_WINDOW),
            "X-RateLimit-Remaining": str(_POSTS_PER_WINDOW - bucket.used),
            "X-RateLimit-Reset": f"{bucket.resets_at:.3f}",
            "X-RateLimit-Reset-After": f"{max(0, bucket.resets_at - self.world.now()):.3f}",
        }

    def _check(self, body):
        self.world.said.append(content := body.get("content") or "")
        if unknown := body.keys() - _POST_FIELDS:
            raise self._violation(f"unknown fields {sorted(unknown)}")
        if not content.strip():
            raise self._violation("an empty post", code=50006)
        if len(content) > 2000:
            raise self._violation(f"content of {len(content)} characters")
        if len(str(body.get("nonce", ""))) > 25:
            raise self._violation("a nonce of over 25 characters")
        if fault := components_fault(body.get("components") or []):
            raise self._violation(fault)
        if len((body.get("allowed_mentions") or {}).get("users", [])) > 100:
            raise self._violation("over 100 allowed users")
        if any(word in content for word in self.world.blocked_words):
            raise Refusal(400, 200000, "Message was blocked by automatic moderation")

    def _violation(self, what, code=50035):
        self.world.violations.append(what)
        return Refusal(400, code, "Invalid Form Body")

    def _repeated(self, body):
        """A nonce belongs to its author, not to a channel."""
        if not body.get("enforce_nonce"):
            return None
        since = self.world.now() - self.world.nonce_seconds
        posts = (post for channel in self.world.channels for post in channel.posts)
        first = next((post for post in posts if post.nonce == body["nonce"] and post.at > since), None)
        if first and first.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        return first

    def _store(self, channel, body, files):
        kept = {name: body[name] for name in ("flags", "nonce", "allowed_mentions", "components") if name in body}
        channel.posts.append(Post(self.world.new_id(), self.world.now(), body["content"].strip(), files=files, **kept))
        return channel.posts[-1]


async def body_and_files(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = await request.post()
    files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
    return json.loads(form["payload_json"]), files


def refuse_files(world, files):
    if files and world.file_refusal:
        raise Refusal(*world.file_refusal, "File refused")


def components_fault(rows):
    """Which of Discord's limits these rows of buttons break, if any."""
    buttons = [button for row in rows for button in row["components"]]
    if len(rows) > 5 or any(not 1 <= len(row["components"]) <= 5 for row in rows):
        return "more than five rows, or a row that is empty or has over five buttons"
    labels = [button.get("label", "") for button in buttons if "options" not in button]
    if any(not label.strip() or len(label) > 80 for label in labels):
        return "a label that is empty or over 80 characters"
    if any(not 1 <= len(button["custom_id"]) <= 100 for button in buttons):
        return "a custom_id that is empty or over 100 characters"
    if len({button["custom_id"] for button in buttons}) < len(buttons):
        return "a repeated custom_id"
    return None


def _too_many(limit):
    headers = {"Retry-After": str(math.ceil(limit.retry_after)), **({"Via": "1.1 google"} if limit.via else {})}
    body = {"message": "You are being rate limited.", "retry_after": limit.retry_after, "global": limit.is_global}
    return answer(body, 429, headers)


def message_payload(channel, post):
    """As history gives it: with no nonce."""
    return {
        "id": str(post.id),
        "channel_id": str(channel.id),
        "author": {**BOT_USER, "id": str(post.author_id)},
        "content": post.content,
        "timestamp": datetime.fromtimestamp(post.at, UTC).isoformat(),
        "edited_timestamp": None,
        "type": 0,
        "flags": post.flags,
        "components": post.components,
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds")},
        **post.as_seen,
    }
