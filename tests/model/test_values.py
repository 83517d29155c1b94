import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.model.times import iso, parse_moment
from disco_bus.schema.body import PREVIEW_CHARACTERS, encode_body, parse_json, preview
from disco_bus.schema.settings import Retry

NOON = 1776859200000  # 2026-04-22T12:00Z
any_text = st.text(st.characters())
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | any_text,
    lambda inner: st.lists(inner) | st.dictionaries(any_text, inner),
    max_leaves=10,
)


@given(json_values)
def test_any_json_value_is_stored_as_itself(value):
    sent = json.dumps(value)
    assert json.loads(encode_body(parse_json(sent)).json) == json.loads(sent)


@given(any_text, st.integers(1, 60))
def test_a_preview_is_valid_text_and_marked_when_cut(text, repeats):
    body = encode_body(text * repeats)
    shown = preview(body.json[: 2 * PREVIEW_CHARACTERS], body.size)
    whole = json.loads(body.json).encode(errors="replace").decode()
    assert len(shown) <= PREVIEW_CHARACTERS
    assert shown == whole or (shown.endswith("…") and whole.startswith(shown[:-2]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2h", "2026-04-22T10:00:00.000Z"),
        ("1h30m", "2026-04-22T10:30:00.000Z"),
        (" 1.5 D ", "2026-04-21T00:00:00.000Z"),
        ("2026-04-01", "2026-04-01T00:00:00.000Z"),
        ("2026-04-01 07:00", "2026-04-01T07:00:00.000Z"),
        ("2026-04-01t07:00z", "2026-04-01T07:00:00.000Z"),
        ("2026-04-01T07:00+02:00", "2026-04-01T05:00:00.000Z"),
    ],
)
def test_times_are_read_as_people_type_them(typed, meant):
    assert iso(parse_moment(typed, NOON)) == meant


@pytest.mark.parametrize("typed", ["", "2", "01/02/2026", "yesterday", "-2h"])
def test_an_ambiguous_time_is_refused(typed):
    with pytest.raises(ValueError, match="ISO date"):
        parse_moment(typed, NOON)


def test_backoff_doubles_up_to_its_cap_with_jitter():
    retry = Retry(base_seconds=4, max_seconds=30)
    for failures, ceiling in [(1, 4), (2, 8), (3, 16), (4, 30), (1000, 30)]:
        pauses = {retry.backoff(failures) for _ in range(20)}
        assert len(pauses) > 1
        assert all(0.75 * ceiling <= pause <= ceiling for pause in pauses)
