from unicodedata import category

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from disco_bus.model.names import check_channel, check_filter, check_pattern, patterns_matching

words = st.sampled_from(["a", "b", "bus"])


def plainly_matches(pattern, channel):
    if not pattern or not channel:
        return pattern == channel
    return pattern[0] == ">" or (pattern[0] in ("*", channel[0]) and plainly_matches(pattern[1:], channel[1:]))


@given(
    st.lists(words | st.just("*"), max_size=3),
    st.sampled_from(["a", "b", "*", ">"]),
    st.lists(words, min_size=1, max_size=5),
)
@example(["a"], ">", ["a"])
@example([], ">", ["bus", "a"])
@example(["bus"], ">", ["bus", "a", "b"])
def test_the_matcher_agrees_with_a_plain_reference(start, end, channel):
    pattern = [*start, end]
    expected = plainly_matches(pattern, channel) and (channel[0] != "bus" or pattern[0] == "bus")
    assert (check_pattern(".".join(pattern)) in patterns_matching(check_channel(".".join(channel)))) == expected


@pytest.mark.parametrize("pattern", ["", "a..b", "a.", "a*", "a.>.b", "a b", "a:b", "a.b>", ".".join("a" * 11)])
def test_a_bad_pattern_is_refused_with_the_rule(pattern):
    with pytest.raises(ValueError, match="one whole part"):
        check_pattern(pattern)


@pytest.mark.parametrize("text", ["to:a", "from:", "id:2048", "id:x"])
def test_a_bad_filter_is_refused_with_the_rule(text):
    with pytest.raises(ValueError, match="from:NAME"):
        check_filter(text)


def is_taken(check, text):
    try:
        return check(text) == text
    except ValueError:
        return False


def is_a_word(part):
    return part != "" and not any(each in "*>:" or each.isspace() or category(each) == "Cc" for each in part)


@given(
    st.lists(
        st.sampled_from(["a", "é", "*", ">"]) | st.text("a*>: \n\0\x85\u2003", max_size=2), min_size=1, max_size=12
    )
)
@example(["a"] * 10)
@example(["a"] * 10 + [">"])
@example(["a\n"])
def test_a_channel_or_a_pattern_is_taken_exactly_if_it_keeps_the_rule(parts):
    text, fits = ".".join(parts), len(parts) <= 10
    open_ended = parts[:-1] if parts[-1] == ">" else parts
    assert is_taken(check_channel, text) == (fits and all(map(is_a_word, parts)))
    assert is_taken(check_pattern, text) == (fits and all(part == "*" or is_a_word(part) for part in open_ended))
