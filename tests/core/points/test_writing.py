"""CSV that is safe in a spreadsheet and reads back the same."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

import core
from core.points.labels import class_indices, ordered_classes
from core.points.points import Names, Points

AWKWARD = [
    "=1+1",
    "<b>a</b>",
    "$x$",
    '"); print(1',
    "NA",
    "#1",
    "'a",
    "a\nb",
    "a;b",
    "2020",
    "-",
    "%",
]
texts = st.sampled_from(AWKWARD) | st.text("ab1,;\t '\"=-#é密", min_size=1).map(str.strip).filter(
    bool
)
floats = st.floats(allow_nan=False, allow_infinity=False)


def test_formulas_become_text_and_negative_numbers_stay_numbers():
    data = core.write_csv(["=a", "é"], [["=1+1", -2.5], ["-1", np.float64(0.1)], ["-1+A1", None]])
    lines = ['\ufeff"\'=a","é"', '"\'=1+1",-2.5', '"-1",0.1', '"\'-1+A1",""', ""]
    assert data.decode().split("\r\n") == lines


@settings(max_examples=150)
@given(st.lists(st.tuples(floats, floats, texts), min_size=1), st.tuples(texts, texts, texts))
@example([(1.0, 0.5, "0.25"), (2.0, 0.7, "0.75")], ("id", "class", "k"))
@example([(1.0, 1.0, "1"), (2.0, 0.0, "2"), (3.0, 1.0, "3")], ("y", "x", "k"))
def test_points_read_back_the_same(rows, names):
    xy, labels = np.array([row[:2] for row in rows]), [row[2] for row in rows]
    classes = ordered_classes(labels)
    for labelled in (tuple(classes[k] for k in class_indices(labels)), None):
        back = core.read_points(core.write_points(Points(xy, labelled, Names(*names))))
        assert (back.xy.tobytes(), back.labels, back.left_out) == (xy.tobytes(), labelled, 0)
        assert back.names[: 3 if labelled else 2] == names[: 3 if labelled else 2]
