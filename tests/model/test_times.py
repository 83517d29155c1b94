from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.cli.mail.work import delay
from disco_bus.cli.options import duration, moment, period
from disco_bus.model.times import iso, parse_age, parse_cutoff, parse_iso, parse_moment, span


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


UNITS = {604800: "w week weeks", 86400: "d day days", 3600: "h hr hours", 60: "min mins minute", 1: "s sec seconds"}
SECONDS = {name: seconds for seconds, names in UNITS.items() for name in names.split()}
gaps = st.sampled_from(["", " "])
parts = st.tuples(st.integers(0, 10**6).map(lambda quarters: quarters / 4), gaps, st.sampled_from(list(SECONDS)), gaps)
SCRAPS = [*SECONDS, *"019.-+:, mMTZe_٣²", "999999999", "mo", " ago", "inf", "nan", "0001-01-01", "9999-12-31", " UTC"]


@given(st.lists(parts, min_size=1, max_size=4), st.sampled_from([str.lower, str.upper, str.title]))
def test_a_length_of_time_is_the_sum_of_its_parts_however_it_is_spelt(parts, case):
    text = case("".join(f"{amount}{gap}{unit}{after}" for amount, gap, unit, after in parts))
    seconds = sum(amount * SECONDS[unit] for amount, _, unit, _ in parts)
    assert parse_age(text) == duration(text) == delay(text) == seconds
    assert parse_cutoff(f"{text} ago", 0) == -seconds * 1000
    assert [parse_age(spoilt) for spoilt in (f"-{text}", f"{text}x", f"{text} 5", f"1,{text}")] == [None] * 4


@given(st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join) | st.text(max_size=12))
def test_any_text_is_a_time_or_is_refused_as_a_bad_value(text):
    for read in (duration, delay, period):
        with suppress(ValueError):
            assert read(text) >= 0
    with suppress(ValueError):
        assert moment(text).endswith("Z")


@given(st.integers(0, 10**9), st.integers(parse_iso("0001-01-01"), parse_iso("9999-12-31")))
def test_a_time_that_the_bus_prints_can_be_typed_back(seconds, at):
    assert seconds / 2 <= duration(span(seconds)) <= seconds
    assert parse_moment(iso(at), 0) == at
