"""Any bytes give points or an `InputError`."""

import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core

PIECES = [
    *"0123,,;;\t  \n\n\n.-\"'#%:{e",
    "1.5",
    "2,500",
    "NA",
    "1e308",
    "sep=",
    "x",
    " 1:2",
    "2020",
]
OPENINGS = ["", "x,y\n1,2\n", "1 2 3\n", "1 1:2\n", "@attribute a real\n@attribute b {1}\n"]
tables = st.builds(
    lambda opening, pieces: (opening + "".join(pieces)).encode(),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(PIECES), max_size=40),
)


@settings(max_examples=600)
@given(tables | st.binary())
def test_any_bytes(data):
    with suppress(core.InputError):
        points = core.read_points(data)
        assert np.isfinite(points.xy).all()
        assert len(points) + points.left_out == len(core.read_table(data))


@pytest.mark.parametrize(
    ("piece", "times", "message"),
    [
        (b"1,2\n", 3_000_000, "over 10 MB"),
        (b"1,2\n", 2_000_000, "2,000,000 rows"),
        (b"1,", 1_000_000, "columns"),
        (b"1", 1_000_000, "too long"),
    ],
)
def test_limits(piece, times, message):
    with pytest.raises(core.InputError, match=message):
        core.read_points(piece * times)


def test_every_row_is_returned_past_the_limit_of_a_fit():
    assert len(core.read_points(b"1.5,2\n" * 20_000)) == 20_000


def test_a_long_file_is_read_exactly_and_in_a_few_times_its_size():
    xy = np.random.default_rng(0).normal(size=(40_000, 2)) * [1e-3, 1e9]
    rows = [f"{x!r};{y!r};{'ab'[i % 2]}" for i, (x, y) in enumerate(xy.tolist())]
    data = "\n".join([*rows[:300], "", "NA;1;a", *rows[300:]]).replace(".", ",").encode()
    core.read_points(b"1,2")  # imports are not to count
    tracemalloc.start()
    points = core.read_points(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (points.xy.tolist(), points.left_out) == (xy.tolist(), 1)
    assert points.labels == ("a", "b") * 20_000
    assert peak < 6 * len(data)


def test_points_may_begin_after_thousands_of_rows_that_lack_a_value():
    points = core.read_points(b"t,v\n" + b"1,NA\n" * 8000 + b"2,3.5\n" * 10)
    assert (len(points), points.left_out, points.names[:2]) == (10, 8000, ("t", "v"))
