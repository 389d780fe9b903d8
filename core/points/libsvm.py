"""LIBSVM's format: a label, then `index:value` pairs. A feature that a row omits is 0."""

import re

from core.errors import InputError
from core.points.cells import quoted
from core.points.table import MAX_CELLS, Table, table_of

MAX_FEATURES = 100

_COMMENT = re.compile(r"#.*")


def is_libsvm(text: str) -> bool:
    """Whether the first rows hold pairs, and nothing else after their labels."""
    top = _COMMENT.sub("", text[:100_000]).strip().split("\n")[:3]
    words = [word for line in top for word in line.split()[1:20]]
    return bool(words) and all(re.fullmatch(r"(\d+|qid):[^\s:,;]+", word) for word in words)


def read_libsvm(text: str) -> Table:
    """The lowest-numbered features as columns, and the label last."""
    lines = _COMMENT.sub("", text).split("\n")
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    room = min(MAX_FEATURES, MAX_CELLS // len(filled) - 1)
    indices = sorted({i for number, line in filled.items() for i in _parse(line, number)[1]})[:room]

    def row(number: int) -> tuple[int, list[str]]:
        label, features = _parse(filled[number], number)
        return number, [*(features.get(i, "0") for i in indices), label]

    return table_of([*(f"feature {i}" for i in indices), "label"], map(row, filled))


def _parse(line: str, number: int) -> tuple[str, dict[int, str]]:
    label, *pairs = line.split()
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
    return label, features
