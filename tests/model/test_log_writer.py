import logging
import os

import pytest

from disco_bus.model import log_writer


@pytest.fixture
def logged(tmp_path):
    """A logger, and a function that gives all that it has written."""
    with (file := tmp_path / "log").open("w") as output:
        log, writer = logging.Logger("test"), log_writer.LogWriter(output.fileno())
        log.addHandler(writer)
        yield log, lambda: writer.flush() or file.read_text()
        writer.flush()


def test_a_fault_that_repeats_is_written_once_with_a_count(logged):
    log, written = logged
    for number in range(5000):
        try:
            raise OSError(f"connection {number}")
        except OSError:
            log.exception("A request failed.")
        log.warning("The disk is full.")
    log.warning("Something else.")
    assert written().count("Traceback") == 1
    assert written().splitlines()[-4:] == [
        "The disk is full.",
        "Something else.",
        "4,999 more times: A request failed.",
        "4,999 more times: The disk is full.",
    ]


def test_a_warning_is_news_again_after_a_recovery(logged):
    log, written = logged
    for level, text in [(logging.WARNING, "Lost."), (logging.WARNING, "Lost."), (logging.INFO, "Back.")]:
        log.log(level, text)
    log.warning("Lost.")
    assert written().splitlines() == ["Lost.", "Once more: Lost.", "Back.", "Lost."]


def test_a_count_is_written_without_waiting_for_another_record(monkeypatch):
    monkeypatch.setattr(log_writer, "REPEAT_SECONDS", 0.01)
    monkeypatch.setattr(log_writer.time, "monotonic", lambda: 0)
    reading, writing = os.pipe()
    log = logging.Logger("test")
    log.addHandler(log_writer.LogWriter(writing))
    log.warning("Lost.")
    log.warning("Lost.")
    with os.fdopen(reading) as lines, os.fdopen(writing, "w"):
        assert [lines.readline(), lines.readline()] == ["Lost.\n", "Once more: Lost.\n"]
