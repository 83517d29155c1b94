"""A pytest plugin: with CI=true a skip is a failure, so that a missing tool cannot pass for a green run."""

import os

import pytest


def _refuse_skip(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        file, line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"{file}:{line}: {reason}\nNothing may be skipped when CI=true: install it in .ci/run."
    return report


# These run where the report is made, which under xdist is the worker.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
