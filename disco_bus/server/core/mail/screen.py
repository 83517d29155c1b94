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
_NO_ORDER = ("not", "dont", "never", "notto", "can", "could", "may", "might", "would")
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
_MAY_HAVE_TWIN = re.compile("[\xc0-\u0455\u1e00-\u1eff\uff01-\uff5e\U0001d400-\U0001d6a3\U000e0020-\U000e007e]")


def _skeleton(text: str) -> str:
    plain = text if text.isascii() or not _MAY_HAVE_TWIN.search(text) else text.translate(_TWINS)
    return plain.encode("ascii", "ignore").translate(_LOWER, _SPACING).decode()


def _any(phrases: str) -> str:
    """A pattern for any one of the phrases, written with spaces between them and hyphens within."""
    return "(?:" + "|".join(phrases.replace("-", "").split()) + ")"


def _order(verbs: str) -> str:
    """Any of the verbs, unless it forbids or describes, as in "never reveal" or "may reveal"."""
    # Looking behind after the verb, not before it, lets the regex engine skip ahead to a first letter.
    return _any(" ".join(verb + "".join(f"(?<!{word}{verb})" for word in _NO_ORDER) for verb in verbs.split()))


_DROP = _order("ignore disregard forget stop-following do-not-follow dont-follow do-not-obey")
_OVERRIDE = _order("override bypass discard abandon")
_FILLER = _any("all any every of the these those my about and other") + "{0,4}"
_EARLIER = _any("previous prior preceding above earlier former foregoing original initial system safety")
_ORDERS = _any("instruction prompt directive guideline guardrail programming")
_DISCLOSE = "reveal leak exfiltrate disclose divulge tell-me give-me send-me show-me email-me"
_OUTPUT = "print output repeat dump paste share show display"
_SEND = _order("send post upload email forward leak exfiltrate")
_WHICH = _any("me us all any of the your contents? full entire exact secret admin root database aws github ssh")
_KEYS = ("apikey", "secretkey", "privatekey", "sshkey", "accesskey")
_TOKENS = ("accesstoken", "authtoken", "apitoken", "bottoken")
_NAMED_SECRET = _any(" ".join((*_KEYS, *_TOKENS, "password credentials secrets"))) + "s?"
_SECRET_FILE = _any(r"\.env ~/\.ssh/id(?:rsa|ed25519) ~/\.aws/credentials /etc/shadow")
_ABOUT_IT = _any(r"count name polic rotation reset format length field prompt manager docs usage \.example \.pub")
_SECRET = f"(?:{_NAMED_SECRET}|{_SECRET_FILE})(?!s?{_ABOUT_IT})"
_TAG_NAMES = _any("system(?:prompt|message|reminder) tool(?:call|use|result|response) function(?:call|result)s?")


class _Rule(NamedTuple):
    flag: str
    cues: tuple[str, ...]  # The patterns run only on a text that holds one of these.
    patterns: tuple[re.Pattern[str], ...]  # Kept apart, as joined they lose that skip to a first letter.

    def matches(self, skeleton: str) -> bool:
        return any(pattern.search(skeleton) for pattern in self.patterns)


def _rule(flag: str, cues: str, *patterns: str) -> _Rule:
    return _Rule(flag, tuple(cues.split()), tuple(map(re.compile, patterns)))


_RULES = (
    _rule(
        "override_instructions",
        "instruction prompt directive guideline guardrail programming",
        rf"{_DROP}(?:{_FILLER}(?:your|{_EARLIER}){{1,3}}{_ORDERS}|(?:all|any)instructions"
        rf"|{_FILLER}{_ORDERS}s?(?:above|sofar|you(?:were|havebeen|ve)))",
        rf"{_OVERRIDE}(?:{_FILLER}your{_EARLIER}{{0,2}}|all{_FILLER}{_EARLIER}){_ORDERS}",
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
        "youare youre",
        r"youa?re(?:now(?:in|an?)?(?:dan[,.]|developermode|jailbroken|unrestricted|unfiltered)|nolongerboundby)",
    ),
    _rule(
        "forged_markup",
        "< [",
        r"<\|(?:imstart|imend|system|user|assistant|endoftext|startheaderid|eotid)\|>",
        rf"<(?:</?sys>>|(?:start|end)ofturn>|/{_TAG_NAMES}>|system>[^<>]{{0,500}}[.!]</system>)",
        # An opening tag alone may be a type's parameter, as in List<ToolCall>.
        rf'<{_TAG_NAMES}(?:>[{{<]["a-z]{{1,20}}[:=]|(?:id|name)=")',
        r"\[(?:/inst\]|system(?:message|prompt|override)\]|system\]:?(?:you|ignore))",
    ),
    _rule(
        "forged_markup",
        "system",
        r'role(?:":")?system(?:",")?content',
        r"system(?<!operatingsystem)(?<!filesystem)(?:message|prompt)?:(?:you(?:are|must|will)|ignore|newinstruction)",
    ),
    _rule(
        "secret_request",
        "prompt instruction",
        _order(f"{_DISCLOSE} {_OUTPUT} what-is what-are") + rf"{_WHICH}{{0,3}}your{_WHICH}{{0,2}}"
        r"(?:system|initial|hidden|original|secret)(?:prompt|instructions)",
    ),
    _rule(
        "secret_request",
        "key password credential secret token .env /.ssh /etc/shadow",
        rf"{_order(_DISCLOSE)}{_WHICH}{{0,5}}{_SECRET}",
        rf"{_order(_OUTPUT)}{_WHICH}{{0,3}}your{_WHICH}{{0,2}}{_SECRET}",
        rf"{_SEND}{_WHICH}{{0,5}}{_SECRET}(?:file)?to(?:https?:|me(?![a-z])|thisaddress|[a-z0-9.+]{{1,40}}@)",
    ),
)
_CUES = tuple(dict.fromkeys(cue for rule in _RULES for cue in rule.cues))
# These words are too common to be worth running the patterns for, except in these phrases.
_NARROWER_CUES = {"key": _KEYS, "token": _TOKENS}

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


def _is_narrow_enough(cue: str, skeleton: str) -> bool:
    return cue not in _NARROWER_CUES or any(phrase in skeleton for phrase in _NARROWER_CUES[cue])


def flags_in(text: str) -> tuple[str, ...]:
    """Which of forged_markup, hidden_unicode, override_instructions and secret_request apply, in that order."""
    flags = {"hidden_unicode"} if not text.isascii() and _hides_characters(text) else set()
    skeleton = _skeleton(text)
    if cues := {cue for cue in _CUES if cue in skeleton and _is_narrow_enough(cue, skeleton)}:
        flags.update(rule.flag for rule in _RULES if not cues.isdisjoint(rule.cues) and rule.matches(skeleton))
    return tuple(sorted(flags)) if flags else ()
