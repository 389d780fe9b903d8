"""LIBSVM's format: a label, then `index:value` pairs. A feature that a row omits is 0."""

import re
from collections.abc import Sequence

from core.errors import InputError
from core.points.cells import quoted
from core.points.table import MAX_CELLS, Table, filled_rows, table_of

MAX_FEATURES = 100

_COMMENT = re.compile(r"#.*")
_INDEX = re.compile(r"\s(\d{1,19}):")


def is_libsvm(text: str) -> bool:
    """Whether the first rows hold pairs, and nothing else after their labels."""
    top = _COMMENT.sub("", text[:100_000]).strip().split("\n")[:3]
    words = [word for line in top for word in line.split()[1:20]]
    return bool(words) and all(re.fullmatch(r"(\d+|qid):[^\s:,;]+", word) for word in words)


def read_libsvm(text: str) -> Table:
    """The lowest-numbered features as columns, and the label last."""
    text = _COMMENT.sub("", text)
    room = min(MAX_FEATURES, MAX_CELLS // (text.count("\n") + 1) - 1)
    indices = sorted({int(found[1]) for found in _INDEX.finditer(text)})[:room]
    lines = filled_rows(line[0].split() for line in re.finditer(r"(?m)^.*", text))
    rows = ((number, _cells(words, number, indices)) for number, words in lines)
    return table_of([*(f"feature {i}" for i in indices), "label"], rows)


def _cells(words: Sequence[str], number: int, indices: list[int]) -> list[str]:
    label, *pairs = words
    if ":" in label:
        raise InputError(f"Row {number} starts with {quoted(label)} where its label should be.")
    features: dict[int, str] = {}
    for pair in pairs:
        index, _, value = pair.partition(":")
        if index == "qid":
            continue
        if not (value and index.isdecimal() and len(index) < 20) or int(index) in features:
            raise InputError(f"Row {number} has {quoted(pair)} where a new index:value should be.")
        features[int(index)] = value
    return [*(features.get(i, "0") for i in indices), label]
