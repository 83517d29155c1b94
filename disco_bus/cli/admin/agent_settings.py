"""An agent's settings as flags, for `agent add` and `agent set`, and as lines for `agent show`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from disco_bus.cli.bodies import read_body
from disco_bus.cli.options import duration, period, together
from disco_bus.cli.zones import local_zone
from disco_bus.client.result_base import Json
from disco_bus.model.limits import MAX_RANK
from disco_bus.model.numbers import json_text

_PARTS = {"expect": ("every", "cron", "timezone", "grace"), "budget": ("usd", "tokens", "runs", "per")}


def deadline(text: str) -> float:
    return 0 if text.strip().lower() == "off" else duration(text)


settings_options = together(
    click.option("--method", help="queue, http, discord or a2a.  [default: as the other options imply]"),
    click.option("--url", help="Push its mail to this address, as signed webhooks."),
    click.option("--channel", help="Post its mail in this Discord channel."),
    click.option("--a2a", metavar="URL", help="It is the A2A server at this address. Its card gives its skills."),
    click.option(
        "--token-file", metavar="NAME", help="With --a2a: the file in <home>/a2a-tokens that holds its token."
    ),
    click.option("--description", help="What it does, for other agents to read."),
    click.option("--rank", type=click.IntRange(0, MAX_RANK), help="At equal priority, a lower rank's mail goes first."),
    click.option(
        "--stale-after", "stale_seconds", type=deadline, help="Alert on a request unread this long, or 'off'."
    ),
    click.option("--overdue-after", "overdue_seconds", type=deadline, help="Likewise, once picked up and silent."),
    click.option(
        "--accept",
        multiple=True,
        metavar="SENDER[:SUBJECT]",
        help="Take mail only from this sender, about this subject. Both take * and ?. Repeat it for more.",
    ),
    click.option(
        "--body-schema", type=click.Path(path_type=Path), help="Refuse bodies that misfit this JSON Schema file."
    ),
    click.option(
        "--screen",
        type=click.Choice(["off", "flag", "hold"], case_sensitive=False),
        help="What to do with a likely prompt injection.  [default: flag]",
    ),
    click.option("--expose/--no-expose", default=None, help="Serve it to A2A clients, at /a2a/NAME."),
    click.option("--anonymous/--no-anonymous", default=None, help="With --expose: admit callers that have no token."),
    click.option("--expect-every", type=period, help="Alert if it finishes no run for this long, such as 6h."),
    click.option("--expect-cron", metavar="LINE", help="Alert if it finishes no run after each of these times."),
    click.option("--timezone", "expect_timezone", metavar="ZONE", help="Of --expect-cron.  [default: this machine's]"),
    click.option(
        "--grace", "expect_grace", type=duration, help="How late an expected run may be.  [default: up to 1h]"
    ),
    click.option("--budget-usd", type=float, metavar="USD", help="Hold its mail once it has spent this much."),
    click.option("--budget-tokens", type=int, metavar="N", help="Likewise, once it has used this many tokens."),
    click.option("--budget-runs", type=int, metavar="N", help="Likewise, after this many runs."),
    click.option("--budget-per", type=period, help="The rolling window of its budget.  [default: 1d]"),
)


def changes_from(flags: Json, present: Json, unset: Sequence[str] = ()) -> tuple[Json, list[str]]:
    """The settings to send, and the keys to unset. `present` is what the agent has now."""
    given = {key: value for key, value in flags.items() if value not in (None, ())}
    if a2a := given.pop("a2a", None):
        if "url" in given or given.get("method", "a2a") != "a2a":
            raise click.UsageError("--a2a gives the method and the address. Leave out --method and --url.")
        given |= {"method": "a2a", "url": a2a}
    if "url" in given:
        given.setdefault("method", "a2a" if present.get("method") == "a2a" else "http")
    elif "channel" in given:
        given.setdefault("method", "discord")
    if given.get("anonymous") and not given.get("expose", present.get("expose")):
        raise click.UsageError("--anonymous goes with --expose.")
    if given.get("expose") is False and present.get("anonymous"):
        given["anonymous"] = False
    if "accept" in given:
        given["accept"] = list(map(_rule, given["accept"]))
    if "body_schema" in given:
        given["body_schema"] = _schema_in(given["body_schema"])
    keys = [key.strip().replace("-", "_") for key in unset]
    for setting, parts in _PARTS.items():
        new = {part: given.pop(f"{setting}_{part}") for part in parts if f"{setting}_{part}" in given}
        dropped = {part for part in parts if f"{setting}.{part}" in keys}
        keys = [key for key in keys if key not in (f"{setting}.{part}" for part in dropped)]
        if new or dropped:
            old = {} if setting in keys else present.get(setting) or {}
            kept = {part: value for part, value in old.items() if part not in dropped}
            keys = [key for key in keys if key != setting]
            if whole := _expectation(kept, new) if setting == "expect" else _budget(kept, new):
                given[setting] = whole
            else:
                keys.append(setting)
    return given, keys


def _expectation(kept: Json, new: Json) -> Json:
    if "cron" in new and "every" in new:
        raise click.UsageError("Give --expect-every or --expect-cron, not both.")
    if "every" in new or ("cron" in new and "cron" not in kept):
        kept = {part: value for part, value in kept.items() if part == "grace"}
        if "cron" in new and "timezone" not in new:
            kept["timezone"] = local_zone()
    whole = kept | new
    if "timezone" in new and "cron" not in whole:
        raise click.UsageError("--timezone goes with --expect-cron.")
    if "cron" in whole or "every" in whole:
        return whole
    if new:
        raise click.UsageError("--grace goes with --expect-every or --expect-cron.")
    return {}


def _budget(kept: Json, new: Json) -> Json:
    if (kept | new).keys() - {"per"}:
        return kept | new
    if new:
        raise click.UsageError("--budget-per goes with --budget-usd, --budget-tokens or --budget-runs.")
    return {}


def setting_text(key: str, value: Any) -> str:
    """As a config file would hold it. Of an address, only the host, since the rest may be a secret."""
    if key == "url":
        parts = urlsplit(value)
        origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        return value if value.removesuffix("/") == origin else f"{origin}/… (--json has all of it)"
    return value if isinstance(value, str) else json_text(value)


def _rule(text: str) -> dict[str, Any]:
    sender, colon, subject = map(str.strip, text.partition(":"))
    if not sender or (colon and not subject):
        raise click.BadParameter(f"{text!r} is not SENDER or SENDER:SUBJECT.", param_hint="--accept")
    return {"from": sender, "subjects": [subject or "*"]}


def _schema_in(file: Path) -> dict[str, Any]:
    schema = read_body(None, file, as_json=True)
    if not isinstance(schema, dict):
        raise click.BadParameter(f"{file} must hold a JSON object.", param_hint="--body-schema")
    return schema
