"""Keeping secrets out of what is posted and logged. What is stored, and what its recipient reads, is never masked.

Mask before cutting and before escaping. Some text was cut before it was stored, so the start of a secret counts too.
No shape looks far past a place where it fails, which keeps the time linear.
"""

import json
import re
from collections.abc import Iterator
from itertools import takewhile
from operator import eq
from urllib.parse import quote, quote_plus

MASK = "•••"

# What follows text that was cut short.
_CUT = r"(?=…|[.”]?\Z)"
# Random characters, as against the words of a name such as `dbt_project` or `sk-learn`.
_RANDOM = r"(?=[\w-]{0,40}[A-Z])(?=[\w-]{0,40}[a-z0-9])"
# The end of a URL's or a setting's value. `$NAME`, `{name}` and `<name>` stand for one.
_VALUE = r"""(?![$<{])[^\s&"'`\\<>…]++"""
_NAME = r"(?:password|passwd|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)"


def _word(start: str) -> str:
    """`start` where a word begins, which may be just after an escape. Leading with it lets the search skip ahead."""
    after = (r"(?<![A-Za-z0-9]{})", r"(?<=\\[nrt]{})", r"(?<=%\w\w{})", r"(?<=\\u\w\w\w\w{})", r"(?<=[\d\[]m{})")
    return f"{start}(?:{'|'.join(each.format(start) for each in after)})"


# Each shape's group is masked, or all of it if it has none.
_SHAPES = [
    re.compile(shape, re.ASCII | re.DOTALL)
    for shape in (
        # The bus's own tokens, invite codes and webhook secrets.
        rf"dbt_(?:[\w-]{{40,}}|{_RANDOM}[\w-]{{6,}})",
        r"dbi_[0-9a-f]{6,}",
        r"whsec_[\w+/=]{6,}",
        # Anthropic, OpenAI and their like; Stripe; GitHub; GitLab; Slack; AWS; Google; Hugging Face; npm; PyPI.
        rf"{_word('sk-')}(?:(?:ant|proj|or-v1)-[\w-]{{6,}}|\w{{32}}[\w-]*|{_RANDOM}[\w-]{{8,}})",
        r"[sr]k_(?:live|test)_(?![a-z]{1,20}\b)[A-Za-z0-9]{6,}",
        r"gh[pousr]_(?![a-z]{1,20}(?:\b|_))[A-Za-z0-9]{6,}",
        r"github_pat_\w{6,}",
        r"glpat-[\w.-]{6,}",
        r"x(?:ox[abeprs]|app)-\d[\w-]{5,}",
        r"A(?:KIA[A-Z0-9]{6,}|SIA[A-Z0-9]{16})",
        r"AIza[\w-]{6,}",
        r"ya29\.[\w.-]{6,}",
        rf"{_word('hf_')}(?![A-Z]?[a-z]{{1,20}}\b){_RANDOM}[A-Za-z0-9]{{8,}}",
        rf"{_word('npm_')}{_RANDOM}[A-Za-z0-9]{{8,}}",
        r"pypi-AgE[\w-]{6,}",
        # A JSON Web Token's claims and signature, a Discord bot's token, and webhooks whose address is their secret.
        r"\.(eyJ[\w.-]{6,})",
        r"[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{6,}",
        r"/api/(?:v\d{1,2}/)?webhooks/\d{1,20}/([\w-]+)",
        r"hooks\.slack\.com/[a-z]{1,12}/([\w/-]+)",
        r"-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----.*?(?:-----END [A-Z0-9 ]{1,40}-----|\Z)",
        # A URL's password, which people leave unescaped; one cut before its '@'; a key in a user's place.
        r"""://[^\s/:"\[]*+:([^\s/"]+)@""",
        r"""://[^\s/:"\[]*+:(?!\d*+/)((?:[^\s@":]|:(?!//))++)@""",
        rf"""://[^\s/:@"\[]*+:(?![$<{{]|(?:\d*+|(?i:port))(?!\w))([^\s/@"…”]++){_CUT}""",
        r"://([\w-]{20,}+)@",
        # Headers, a URL's query, and settings as a shell or JSON has them.
        r"""(?i:authorization\\?["']?: ?\\?["']?(?:basic|bearer|bot|token) )([\w.~+/=-]{8,})""",
        r"[Bb]earer (?=[\w.~+/=-]{1,40}[A-Z0-9])([\w.~+/=-]{8,})",
        rf"[?&](?i:key|sig|auth|pass|pwd|jwt|[\w-]{{0,20}}(?:signature|credential))=({_VALUE})",
        rf"[?&]code=(?=[\w%-]{{16}})({_VALUE})",
    )
]
# A search that ignores case is slow, so this one runs on lowered text. A quoted value runs to its closing quote. After
# a space, a bare one must hold more than letters, or "the password: ask" would be taken for a setting.
_SETTING = re.compile(
    rf"""{_NAME}(?:(?:\\?["'])? ?[=:] ?\\?["'](?![$<{{])([^"'\\\n…]{{1,200}}+)"""
    r"""|(?:=(?!=)|(?<=[_-]key): |(?<=[_-]token): )"""
    rf"""({_VALUE})|(?: = |: |(?<=--password) |(?<=--token) |(?<=--api-key) )(?=[a-z]*+[\d/+!#%*@^])"""
    rf"""(?=\S{{8}})({_VALUE}))""",
    re.ASCII,
)
_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}  # `str.lower` can change a text's length.
_IS_CUT = re.compile(_CUT)
_ORIGIN = re.compile(r"\w+://[^/]*/?")
_TELLING_CHARACTERS = 6
_ORDINARY = re.compile(r".{0,7}|[a-z]{8,11}", re.DOTALL)

# Each configured secret, with as much of its start as tells it from ordinary text.
_registered: dict[str, str] = {}


def register(*secrets: str | None) -> None:
    """Mask these too, whatever their shape, for the life of the process.

    One under 8 characters, or a short plain word, is left to the shapes: masking it everywhere would give it away.
    """
    global _registered
    found = dict(_registered)  # Another thread may be logging.
    for secret in secrets:
        if secret and not _ORDINARY.fullmatch(secret):
            for form in _spellings(secret):
                origin = _ORIGIN.match(form)
                found[form] = form[: (origin.end() if origin else 0) + _TELLING_CHARACTERS]
    _registered = found


def _spellings(secret: str) -> Iterator[str]:
    """As it stands, and as JSON, a URL or a form has it."""
    yield secret
    yield from (json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (True, False))
    yield from (quote(secret, safe, errors="replace") for safe in ("", "/"))
    yield quote_plus(secret, errors="replace")


def masked(text: str) -> str:
    """The text with MASK in place of each secret."""
    pieces: list[str] = []
    done = 0
    for start, end in sorted(_secrets_in(text)):
        if start > done or not pieces:
            pieces += (text[done:start], MASK)
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def end_of(text: str, most: int) -> str:
    """At most the last `most` characters. A secret that lost its start could not be masked, so no word is split."""
    return text if len(text) <= most else re.sub(r"^\S{1,300}", "", text[-most - 1 :], count=1)[-most:]


def _secrets_in(text: str) -> Iterator[tuple[int, int]]:
    for shape in _SHAPES:
        for match in shape.finditer(text):
            yield match.span(shape.groups)
    for match in _SETTING.finditer(text.translate(_LOWER)):
        yield match.span(match.lastindex or 0)
    for secret, start in _registered.items():
        at = text.find(start)
        while at >= 0:
            end = at + sum(takewhile(bool, map(eq, secret, text[at : at + len(secret)])))
            if end - at == len(secret) or _IS_CUT.match(text, end):
                yield at, end
            at = text.find(start, at + 1)
