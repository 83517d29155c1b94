import sys

import pytest

from tests.support.pages import ROOT, run

SKIPPING = """
import pytest

@pytest.mark.skip(reason="marked")
def test_marked(): pass

def test_inside(): pytest.skip("inside")

def test_passing(): pass
"""


@pytest.mark.parametrize(
    ("ci", "code", "summary"), [("true", 1, "1 failed, 1 passed, 2 errors"), ("", 0, "1 passed, 3 skipped")]
)
def test_a_skip_of_any_kind_fails_the_run_only_in_ci(tmp_path, ci, code, summary):
    (tmp_path / "test_skipping.py").write_text(SKIPPING)
    (tmp_path / "test_whole_file.py").write_text("import pytest; pytest.importorskip('not_installed')")
    options = "-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "--basetemp", tmp_path / "inner", "-n", "1"

    assert summary in run(sys.executable, "-m", "pytest", *options, tmp_path, env={"CI": ci}, code=code)
