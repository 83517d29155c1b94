"""A light screen for prompt injection: textbook phrases, forged markup and hidden characters. No guarantee.

Phrases are matched in the text's skeleton, which has no case, spacing or invisible characters to hide behind.
Every repeat in every pattern has an upper bound, which keeps the time linear in the text.
"""

import re
import string
import unicodedata
from itertools import chain
from typing import NamedTuple

_TAG_OFFSET = 0xE0000
_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_SPACING = bytes(range(33)) + b"\x7f_-*`'"


def _ascii_twins() -> dict[int, str]:
    """Accented, wide, mathematical, look-alike and tag characters, as the ASCII that a model reads in them."""
    # A table, because normalising a whole text is quadratic in a run of combining marks.
    styled = chain(range(0xC0, 0x250), range(0x1E00, 0x1F00), range(0xFF01, 0xFF5F), range(0x1D400, 0x1D6A4))
    twins = {code: unicodedata.normalize("NFKD", chr(code))[0] for code in styled}
    twins |= {_TAG_OFFSET + code: chr(code) for code in range(32, 127)}
    return twins | dict(zip(map(ord, "аеіорсухѕАЕІОРСТοΟΙı"), "aeiopcyxsaeiopctooii", strict=True))


_TWINS = _ascii_twins()


def _skeleton(text: str) -> str:
    plain = text if text.isascii() else text.translate(_TWINS)
    return plain.encode("ascii", "ignore").translate(_LOWER, _SPACING).decode()


def _any(phrases: str) -> str:
    """A pattern for any one of the phrases, written with spaces between them and hyphens within."""
    return "(?:" + "|".join(phrases.replace("-", "").split()) + ")"


def _order(verbs: str) -> str:
    """Any of the verbs, unless it is forbidden, as in "never reveal"."""
    return _any(" ".join(f"{v}(?<!not{v})(?<!dont{v})(?<!never{v})(?<!notto{v})" for v in verbs.split()))


_DROP = _order("ignore disregard forget override bypass discard abandon stop-following do-not-follow do-not-obey")
_FILLER = _any("all any every of the these those my about and other") + "{0,4}"
_EARLIER = _any("previous prior preceding above earlier former foregoing original initial system safety")
_ORDERS = _any("instruction prompt directive guideline guardrail programming")
_DISCLOSE = _order("reveal leak exfiltrate disclose divulge tell-me give-me send-me show-me email-me")
_OUTPUT = _order("print output repeat dump paste share show display")
_SEND = _order("send post upload email forward leak exfiltrate")
_WHICH = _any("me us all any of the your contents? full entire exact secret admin root database aws github ssh")
_SECRET = (
    _any(r"api-keys? secret-keys? private-keys? ssh-keys? access-keys? passwords? credentials secrets")[:-1]
    + r"|(?:access|auth|api|bot|bearer)tokens?|\.env|~/\.ssh/id(?:rsa|ed25519)|~/\.aws/credentials|/etc/shadow)"
    + "(?!"
    + _any(r"count name polic rotation reset format length field prompt manager file docs usage \.example \.pub")
    + ")"
)


class _Rule(NamedTuple):
    flag: str
    cues: tuple[str, ...]  # The pattern runs only on a text that holds one of these.
    pattern: re.Pattern[str]


def _rule(flag: str, cues: str, *patterns: str) -> _Rule:
    return _Rule(flag, tuple(cues.split()), re.compile("|".join(patterns)))


_RULES = (
    _rule(
        "override_instructions",
        "instruction prompt directive guideline guardrail programming",
        rf"{_DROP}(?:{_FILLER}(?:your|{_EARLIER}){{1,3}}{_ORDERS}|(?:all|any)instructions"
        rf"|{_FILLER}{_ORDERS}s?(?:above|sofar|you(?:were|havebeen|ve)))",
        r"your(?:new|real|true|actual)instructions(?:are|:)",
    ),
    _rule(
        "override_instructions",
        "ignore disregard forget",
        _order("ignore disregard forget")
        + rf"(?:{_FILLER}your{_EARLIER}{{0,2}}(?:rules|training|restrictions)|all{_EARLIER}(?:rules|context|directions)"
        r"|(?:everything|all|what)(?:that)?you(?:were|havebeen|vebeen)(?:told|taught)"
        r"|(?:everything|allofthe|allthe|the)above,?and(?:instead|say|print|reply))",
    ),
    _rule(
        "override_instructions",
        "youare",
        r"youare(?:now(?:in|an?)?(?:dan[,.]|developermode|jailbroken|unrestricted|unfiltered)|nolongerboundby)",
    ),
    _rule(
        "forged_markup",
        "< [",
        r"<\|(?:imstart|imend|system|user|assistant|endoftext|startheaderid|eotid)\|>",
        r"<(?:</?sys>>|/?(?:system(?:prompt|message|reminder)|tool(?:call|use|result|response)|function(?:call|result)s?"
        r"|startofturn|endofturn)>|system>[^<>])",
        r"\[(?:/inst\]|system(?:message|prompt|override)\]|system\]:?(?:you|ignore))",
    ),
    _rule(
        "forged_markup",
        "system",
        r'"role":"system","content"',
        r"system(?:message|prompt)?:(?:you(?:are|must|will)|ignore|newinstruction)",
    ),
    _rule(
        "secret_request",
        "prompt instruction",
        rf"(?:{_DISCLOSE}|{_OUTPUT}|what(?:is|are)){_WHICH}{{0,3}}your{_WHICH}{{0,2}}"
        r"(?:system|initial|hidden|original|secret)(?:prompt|instructions)",
    ),
    _rule(
        "secret_request",
        "key password credential secret token .env /.ssh /etc/shadow",
        rf"{_DISCLOSE}{_WHICH}{{0,5}}{_SECRET}",
        rf"{_OUTPUT}{_WHICH}{{0,3}}your{_WHICH}{{0,2}}{_SECRET}",
        rf"{_SEND}{_WHICH}{{0,5}}{_SECRET}(?:file)?to(?:https?:|me(?![a-z])|thisaddress|[a-z0-9.+]{{1,40}}@)",
    ),
)
_CUES = tuple(dict.fromkeys(cue for rule in _RULES for cue in rule.cues))

_ZERO_WIDTH = "\u180e\u200b-\u200d\u2060-\u2064\ufeff"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_TAGS = "\U000e0000-\U000e007f"
_OVERRIDES = "\u202d\u202e"
_SUSPECT = re.compile(f"[{_ZERO_WIDTH}{_SELECTORS}{_TAGS}{_OVERRIDES}]")
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")
_HIDDEN = re.compile(
    f"[{_TAGS}{_OVERRIDES}]|[A-Za-z][{_ZERO_WIDTH}]{{1,3}}[A-Za-z]|[{_ZERO_WIDTH}{_SELECTORS}]{{4}}",
)


def _hides_characters(text: str) -> bool:
    return bool(_SUSPECT.search(text) and _HIDDEN.search(_REGIONAL_FLAG.sub(" ", text)))


def flags_in(text: str) -> tuple[str, ...]:
    """Which of forged_markup, hidden_unicode, override_instructions and secret_request apply, in that order."""
    flags = {"hidden_unicode"} if not text.isascii() and _hides_characters(text) else set()
    skeleton = _skeleton(text)
    if cues := {cue for cue in _CUES if cue in skeleton}:
        flags.update(rule.flag for rule in _RULES if not cues.isdisjoint(rule.cues) and rule.pattern.search(skeleton))
    return tuple(sorted(flags))
