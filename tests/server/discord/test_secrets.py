"""Made-up secrets go into every place that takes text, and come out of no post, log line or metric."""

import asyncio
import json
import random
import re
import string
import subprocess
import sys

import aiohttp
import pytest

from disco_bus.model.home import Home
from tests.server.discord.phone import OPERATORS, people
from tests.support.discord.posts import showing
from tests.support.watcher import call

IN_MAIL = ["subject", "body", "deep", "progress", "output", "defer", "cancel", "reply", "edge", "choice"]
PLACES = [*IN_MAIL, "status", "answer"]
CONFIGURED = "url_password", "url_query"
_chance = random.Random(12)
SECRET = {place: "Zq7" + "".join(_chance.choices(string.ascii_letters, k=40)) for place in (*PLACES, *CONFIGURED)}
# Markdown escaping would break the first two shapes.
TEXT = {
    place: ("dbt_{}", "sk-ant-api03-_{}", "postgresql://app:{}@db")[number % 3].format(SECRET[place])
    for number, place in enumerate(PLACES)
}


def leaked(text, places=SECRET):
    """Eight characters in a row are a leak, whatever escapes come between them."""
    text = re.sub(r"[\\\u200b]", "", text)
    return [place for place in places if any(SECRET[place][at : at + 8] in text for at in range(36))]


async def plant(do):
    """Returns the ids of the messages, each of which has secrets in it."""
    await do("b", "heartbeat", status=TEXT["status"])
    # The subject is cut in a notice, and the body in its preview, each in mid-secret.
    subject, body = f"{TEXT['subject']} {'s' * 125} {TEXT['subject']}"[:200], f"{'b' * 270} {TEXT['edge']}"
    worked = await do("a", "ping", to="b", subject=subject, body=body)
    await do("b", "ping_read")
    output = [{"stream": "stderr", "text": TEXT["output"]}]
    await do("b", "progress", id=worked["id"], text=TEXT["progress"], output=output)
    await do("b", "ping", reply_to=worked["id"], outcome="error", body={"log": f"failed\n{TEXT['reply']}"})
    deferred = await do("a", "ping", to="b", subject=TEXT["subject"], body=TEXT["body"])
    await do("b", "ping_read")
    await do("b", "defer", id=deferred["id"], seconds=600, reason=TEXT["defer"])
    cancelled = await do("a", "ping", to="b", subject=subject)
    await do("operator", "cancel", id=cancelled["id"], reason=TEXT["cancel"])
    failed = await do("a", "ping", to="hooked", subject=subject, body=TEXT["body"])
    await do("a", "wait", id=failed["id"], timeout=30)
    long = f"{TEXT['body']} {'word ' * 400}{TEXT['deep']}"
    question = await do("a", "ping", to="operator", subject=subject, body=long, choices=[TEXT["choice"], "no"])
    return [each["id"] for each in (worked, deferred, cancelled, failed, question)]


async def every_answer(person, ids):
    seen = [await person.command(name, id=number) for number in ids for name in ("show", "thread", "why")]
    seen += [await person.command(name) for name in ("status", "inbox", "search")]
    seen.append(await person.command("ping", to=TEXT["subject"][:64], subject="to nobody"))
    assert await person.suggestions("show", id="")
    assert [answer.content for answer in seen if "That failed" in answer.content] == []
    assert any(answer.files for answer in seen)


@pytest.mark.parametrize("way", ["bot", "webhook", "text", "json"])
async def test_no_secret_reaches_a_post_a_log_line_a_metric_or_a_plain_export(way, new_watcher, discord, dead_url):
    url = f"{dead_url.replace('//', '//hook:' + SECRET['url_password'] + '@')}?token={SECRET['url_query']}"
    config = {"agents": {"a": {}, "b": {}, "hooked": {"method": "http", "url": url}}, "retry": {"attempts": 1}}
    hooks = {f"{name}_webhook": discord.webhooks.url(name) for name in ("dispatch", "alerts")}
    config["discord"] = discord.config(operators=OPERATORS, **(hooks if way == "webhook" else {}))
    config["log_format"] = "json" if way == "json" else "text"
    watcher = new_watcher(config, env=discord.env if way == "bot" else {}).launch()
    watcher.wait_for_output("Home: ")
    watcher.url = Home(watcher.home).url_file.read_text().strip()
    posted = []
    async with aiohttp.ClientSession() as session:

        async def do(agent, operation, /, **arguments):
            return await call(session, watcher.url, watcher.token(agent), operation, **arguments)

        async def download(path):
            headers = {"Authorization": f"Bearer {watcher.token('operator')}"}
            async with session.get(watcher.url + path, headers=headers, raise_for_status=True) as response:
                return await response.text()

        ids = await plant(do)
        last = (await do("a", "ping", to="b", subject="last", body=watcher.token("a")))["tracking_id"]
        if way in ("bot", "webhook"):
            question = await showing(discord, "WAITING")
            assert question.files
            posted.append(repr(question))
            if way == "bot":
                await every_answer(people(discord)[0], ids)
            await do("operator", "ping", reply_to=ids[-1], body=TEXT["answer"])
            for text in ("ANSWERED ELSEWHERE", "DELIVERY FAILED", "❗ b failed"):
                await showing(discord, text)
            await showing(discord, last, "dispatch")
        else:
            await asyncio.to_thread(watcher.wait_for_output, last)
        metrics, export = await download("/metrics"), await download("/v1/export")

    posted += map(repr, [*discord.posts("dispatch"), *discord.posts("alerts"), *discord.interactions.by_token.values()])
    shown = "\n".join([*posted, watcher.output(), metrics])
    assert "postgresql://app:" in shown, "the text around a secret is shown"
    assert leaked(shown) == []
    assert leaked(export, IN_MAIL) == IN_MAIL, "mail is kept whole"
    for secret in (watcher.token("operator"), discord.token, discord.webhooks.secret, "whsec_"):
        assert secret not in shown + export
    assert watcher.token("a") not in shown
    assert leaked(export, CONFIGURED) == []


@pytest.mark.parametrize("as_json", [False, True])
def test_a_traceback_in_the_log_is_masked(as_json):
    program = f"""
import logging, sys
from disco_bus.server.logs import log_to_stdout
log_to_stdout({as_json})
try:
    raise OSError(sys.argv[1])
except OSError as error:
    logging.getLogger("a.library").exception("It failed: %s.", error)
"""
    text = f"first line\n{TEXT['subject']}"
    printed = subprocess.run([sys.executable, "-c", program, text], capture_output=True, text=True, check=True).stdout
    assert leaked(printed) == []
    assert "OSError: first line\n•••" in (json.loads(printed)["traceback"] if as_json else printed)
