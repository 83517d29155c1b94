import sys

from tests.support.pages import ROOT, run


def test_a_parent_hears_from_both_children_and_closes_them(home):
    printed = run(sys.executable, ROOT / "examples/tree/run.py")

    assert printed == "lead--far counted 3 words\nlead--near counted 6 words\nChildren left: 0\n"
    assert not home.exists()
