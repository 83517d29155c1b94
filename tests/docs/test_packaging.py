"""Disco-Bus works away from its checkout. Nothing here needs the network."""

import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.pages import copy_from_checkout, page, run

PIP = sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"
OFFLINE = "--no-deps", "--no-index", "--no-build-isolation"


def as_wheel(source):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.com"
    for command in (["init"], ["add", "."], ["commit", "--message", "Test"]):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_the_demo_closes_a_loop_once_installed(tmp_path, monkeypatch, packaged):
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):  # Set in a git hook, where they name the real checkout.
        monkeypatch.delenv(name, raising=False)
    files = "pyproject.toml", "README.md", "LICENSE", ".gitignore", "disco_bus"
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--target", site, packaged(copy_from_checkout(tmp_path / "source", *files)))
    monkeypatch.setenv("PYTHONPATH", str(site))

    assert run(sys.executable, "-c", "import disco_bus; print(disco_bus.__file__)").startswith(str(site))
    assert (site / "disco_bus" / "py.typed").exists()
    assert "LOOP CLOSED" in run(site / "bin" / "disco-bus", "demo")


INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


def pins_for(machine):
    listed = [Requirement(line) for line in page("constraints.txt").splitlines() if not line.startswith("#")]
    applying = [pin for pin in listed if not pin.marker or pin.marker.evaluate(machine)]
    pins = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in applying}
    assert len(pins) == len(applying), "a package is pinned twice"
    return pins


def test_only_an_intel_mac_is_held_to_the_last_cryptography_with_a_wheel_for_it():
    others = [INTEL_MAC | {"platform_machine": "arm64"}, INTEL_MAC | {"sys_platform": "linux"}]
    majors = [int(pins_for(machine)["cryptography"].partition(".")[0]) for machine in [INTEL_MAC, *others]]
    assert majors[0] < 49 <= majors[1] == majors[2]


@pytest.mark.parametrize("machine", [{}, INTEL_MAC], ids=["here", "Intel Mac"])
def test_every_direct_and_indirect_dependency_has_a_pin_that_fits(machine):
    pins = pins_for(machine)
    project = tomllib.loads(page("pyproject.toml"))["project"]
    peers = project["optional-dependencies"].pop("peers")  # Not installed, so what they need cannot be followed.
    assert {Requirement(text).name for text in peers} <= pins.keys()
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    waiting, seen = [(text, "") for group in groups for text in group], set()

    while waiting:
        text, extra = waiting.pop()
        needed = Requirement(text)
        name = canonicalize_name(needed.name)
        if name == project["name"] or (needed.marker and not needed.marker.evaluate({"extra": extra})):
            continue
        assert name in pins, f"constraints.txt does not pin {name}"
        assert needed.specifier.contains(pins[name], prereleases=True), text
        new = {(text, extra) for text in metadata.requires(name) or [] for extra in ("", *needed.extras)} - seen
        seen |= new
        waiting += new
