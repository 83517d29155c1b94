import base64
import json
import random
import re
import string
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.model import masking
from disco_bus.model.masking import MASK, end_of, masked, register

ALNUM = string.ascii_letters + string.digits
# Each is what comes before the secret part, that part's characters and length, and what follows it.
SHAPES = [
    ("dbt_", ALNUM + "-_", 43, ""),
    ("dbi_", "0123456789abcdef", 32, ""),
    ("whsec_", ALNUM + "+/", 43, "="),
    ("sk-ant-api03-", ALNUM + "-_", 95, ""),
    ("sk-proj-", ALNUM + "-_", 120, ""),
    ("sk-", ALNUM, 48, ""),
    ("sk_live_", ALNUM, 24, ""),
    ("ghp_", ALNUM, 36, ""),
    ("github_pat_", ALNUM + "_", 82, ""),
    ("glpat-", ALNUM, 20, ""),
    ("xoxb-1234-", ALNUM, 24, ""),
    ("AKIA", string.ascii_uppercase + "234567", 16, ""),
    ("AIza", ALNUM + "-_", 35, ""),
    ("hf_", string.ascii_letters, 34, ""),
    ("npm_", ALNUM, 36, ""),
    ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.", ALNUM + "-_", 43, ""),
    (base64.b64encode(b"123456789012345678").decode() + ".GabcDE.", ALNUM + "-_", 38, ""),
    ("https://discord.com/api/webhooks/123456789/", ALNUM + "-_", 68, ""),
    ("https://hooks.slack.com/services/T01/B02/", ALNUM, 24, ""),
    ("-----BEGIN OPENSSH PRIVATE KEY-----\n", ALNUM + "+/", 70, "\n-----END OPENSSH PRIVATE KEY-----"),
    ("postgresql://app:p", ALNUM + "!%*#?", 20, "@db/prod"),
    ("redis://:p", ALNUM, 20, "@cache:6379"),
    ("Authorization: Basic ", ALNUM, 24, ""),
    ("Bearer ", ALNUM, 32, ""),
    ("https://example.com/a?page=2&access_token=", ALNUM, 24, "&b=1"),
    ("https://example.com/a?X-Amz-Signature=", ALNUM, 24, ""),
    ("AWS_SECRET_ACCESS_KEY=", ALNUM + "+/", 40, ""),
    ('{"password": "', ALNUM, 16, '"}'),
    ("X-Api-Key: ", ALNUM, 24, ""),
]


@pytest.fixture(autouse=True)
def nothing_registered(monkeypatch):
    monkeypatch.setattr(masking, "_registered", {})


@pytest.mark.parametrize("seed", range(5))
def test_no_secret_survives_whatever_surrounds_it_and_wherever_it_was_cut(seed):
    chance = random.Random(seed)
    configured = "".join(chance.choices(ALNUM + '"é', k=30))
    register(configured)
    for _ in range(20):
        made = [(start, "".join(chance.choices(letters, k=size)), end) for start, letters, size, end in SHAPES]
        for start, secret, end in [*made, ("", configured, "")]:
            before = chance.choice(["", "see ", "İ\n", "(", "x=", "`", "\t", "\x1b[31m", "日本語"])
            whole = f"{before}{start}{secret}{end} and more"
            cut = f"{before}{start}{secret[: chance.randint(14, len(secret))]}"
            for text in (whole, json.dumps([whole]), cut, f"“{cut}…” is stuck"):
                shown = masked(text)
                assert MASK in shown, text
                assert not any(secret[at : at + 6] in shown for at in range(len(secret) - 5)), text
                assert masked(shown) == shown, text
            assert masked(whole).startswith(before)
            assert masked(whole).endswith(" and more")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("psql: postgresql://app:hunter2@db/prod failed", "psql: postgresql://app:•••@db/prod failed"),
        ("amqp://app:p@ss@mq, or amqp://app:a/b@mq", "amqp://app:•••@mq, or amqp://app:•••@mq"),
        ("https://example.com/?key=abc&page=2", "https://example.com/?key=•••&page=2"),
        ("host=db password='hunter2' user=app", "host=db password='•••' user=app"),
        ("aws_secret_access_key = wJalrXUt/K7MDENG", "aws_secret_access_key = •••"),
        ("password: hunter2xyz9\nuser: app", "password: •••\nuser: app"),
        ('{"password" : "correct horse battery"}', '{"password" : "•••"}'),
        ('api_key = "abcd1234", apiKey: "efgh"', 'api_key = "•••", apiKey: "•••"'),
        ("login --password hunter2xyz now", "login --password ••• now"),
    ],
)
def test_only_the_secret_part_is_masked(text, shown):
    assert masked(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "Run dbt_project.yml through sk-learn, then task-Runner-For-Everything and disk-Usage2024.",
        "The bearer of this token knows the password: ask. Use Bearer Authentication.",
        "Send `Authorization: Bearer $TOKEN`, with DISCO_BUS_TOKEN=$(cat file) or ?token={token}",
        "ssh://git@example.com:22/a and https://example.com:8443/@ada?page=2&code=404&monkey=1",
        "hf_hub_download npm_config_cache highs_summary max_tokens=100 if token==other",
        "commit 77c1c7b0a1d2e3f405162738495a6b7c8d9e0f1a, id 123e4567-e89b-12d3-a456-426614174000",
        "token = tokens.pop(); secret: nothing at all",
        "It listens on http://127.0.0.1:9191.",
        "http://[::1]:9191",
        "http://localhost:PORT",
        "-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQ\n-----END PUBLIC KEY-----",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert masked(text) == text


def test_a_configured_secret_masks_nothing_else():
    register("postgres", "bus", None, "https://example.com/ping/5f3a9c1e7b")
    assert (
        masked("the bus is on postgres; see https://example.com/") == "the bus is on postgres; see https://example.com/"
    )
    assert masked("GET https://example.com/ping/5f3a9c1e7b failed") == "GET ••• failed"


def test_the_end_of_a_text_never_starts_inside_a_secret():
    text = "key sk-ant-api03-" + "Zq7" * 12 + " was refused"
    ends = {masked(end_of(text, most)) for most in range(1, len(text) + 2)}
    assert [end for end in ends if "q7" in end] == []
    assert " was refused" in ends


SPELLINGS = [
    str,
    lambda secret: json.dumps(secret)[1:-1],
    lambda secret: json.dumps(secret, ensure_ascii=False)[1:-1],
    lambda secret: quote(secret, safe=""),
    quote,
    quote_plus,
]
scraps = st.sampled_from([*(shape[0] for shape in SHAPES), *"\"'\\:@/=&…İ \n", "password", "Zq7Zq7Zq7"])
surroundings = st.lists(scraps | st.text(max_size=3), max_size=8).map("".join)


@given(st.text('aZ7é"\\/ +%@.*', min_size=4, max_size=20), surroundings, surroundings)
def test_a_configured_secret_is_masked_as_json_or_a_url_spells_it(start, before, after):
    masking._registered = {}
    register(secret := f"{start}Kx93Vb")
    for spell in SPELLINGS:
        assert "Kx93Vb" not in masked(before + spell(secret) + after)


@given(surroundings)
def test_masking_only_takes_text_away(text):
    kept = masked(text).split(MASK)
    assert re.fullmatch(".+".join(map(re.escape, kept)), text, re.DOTALL)
