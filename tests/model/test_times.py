import pytest

from disco_bus.cli.mail.work import delay
from disco_bus.cli.options import duration
from disco_bus.model.times import parse_age, parse_cutoff, parse_moment


@pytest.mark.parametrize("read", [duration, delay, lambda text: parse_moment(text, 0)])
def test_a_unit_that_may_mean_months_is_refused_with_what_to_write(read):
    with pytest.raises(ValueError, match="months or minutes: write 180d for months, or 6min"):
        read("6M")
    with pytest.raises(ValueError, match="write days"):
        read("6 months")


@pytest.mark.parametrize(("text", "seconds"), [("6m", 360), ("6min", 360), ("6 MIN", 360), ("1H30M", 5400)])
def test_what_can_only_be_minutes_is_minutes(text, seconds):
    assert parse_age(text) == seconds


def test_a_cutoff_takes_no_bare_m():
    for text in ("6m", "6M", "6m2w"):
        with pytest.raises(ValueError, match="months or minutes"):
            parse_cutoff(text, 0)
    assert [parse_cutoff(text, 0) for text in ("6min", "1h30m", "1970-01-01")] == [-360_000, -5_400_000, 0]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2 hours", "2h"),
        ("1 Day 30 mins ago", "1d30min"),
        ("90sec", "90s"),
        ("2026-04-22 07:00 UTC", "2026-04-22T07:00Z"),
    ],
)
def test_a_time_in_words_means_the_same_as_its_short_form(typed, clean):
    assert parse_cutoff(typed, 10**12) == parse_cutoff(clean, 10**12)


def test_ago_does_not_settle_whether_m_is_months():
    with pytest.raises(ValueError, match="months or minutes"):
        parse_cutoff("6m ago", 10**12)
