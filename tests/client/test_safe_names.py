"""Whatever a sender calls a file, it is saved as one ordinary file in the folder that was asked for."""

from pathlib import PurePosixPath, PureWindowsPath

from hypothesis import example, given, settings
from hypothesis import strategies as st

from disco_bus.client.files import NAME_BYTES, safe_name
from disco_bus.model.text import harmless

DEVICES = {
    "CON",
    "PRN",
    "AUX",
    "NUL",
    "CONIN$",
    "CONOUT$",
    *(port + n for port in ("COM", "LPT") for n in "123456789¹²³"),
}
SCRAPS = [*"./\\ -~:*\0\n\u00a0\u200f\u202e\ud800", "..", "C:", ".txt", "con", "Nul", "COM¹", "conin$"]
LONG = ["a" * 179, "界" * 61, " " * 180, "." * 180]
names = st.lists(st.sampled_from(SCRAPS + LONG) | st.text(max_size=3), max_size=6).map("".join)


@settings(max_examples=300)
@given(names)
@example("." + "a" * 179)
@example("con .txt")
@example("COM¹")
@example("a\u00a0.")
@example("a\u200f")
def test_any_name_becomes_one_visible_name_that_every_system_takes(name):
    safe = safe_name(name)
    assert PurePosixPath(safe).parts == PureWindowsPath(safe).parts == (safe,)
    assert len(safe.encode()) <= NAME_BYTES
    assert not set(safe) & set('<>:"|?*\t\n')
    assert safe[0] not in ".-~ "
    assert safe[-1] not in ". "
    assert safe.partition(".")[0].rstrip(" ").upper() not in DEVICES
    assert harmless(safe) == safe
    assert safe_name(safe) == safe


@given(st.text("aé界_", min_size=1, max_size=10), st.integers(1, 100), st.sampled_from([".txt", ".jpeg", ".7z"]))
def test_an_ordinary_name_is_kept_and_a_long_one_keeps_its_start_and_its_type(word, times, suffix):
    name = word * times + suffix
    safe = safe_name(name)
    assert safe.endswith(suffix)
    assert name.startswith(safe.removesuffix(suffix))
    assert (safe == name) == (len(name.encode()) <= NAME_BYTES)
