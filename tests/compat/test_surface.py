"""The public Python names, routes, config keys and commands are those of surface.txt."""

from tests.compat.surface import present, promised


def test_nothing_promised_is_changed_or_gone():
    gone = sorted(promised() - present())
    assert not gone, "\n".join(["Users' programs depend on these:", *gone])


def test_nothing_becomes_public_by_accident():
    new = sorted(present() - promised())
    assert not new, "\n".join(["Make these private, or promise them with `python -m tests.compat.surface`:", *new])
