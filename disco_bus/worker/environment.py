"""The variables that a confined program is given."""

from collections.abc import Iterable, Mapping

# A list of what is safe, because no list of secrets could be complete.
SHORT_LIST = ("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR")


def confined(env: Mapping[str, str], also: Iterable[str]) -> dict[str, str]:
    return {name: env[name] for name in (*SHORT_LIST, *also) if name in env}
