"""The two text formats of machine learning's benchmark sets: ARFF and LIBSVM."""

import re
from dataclasses import replace

from core.errors import InputError
from core.points.cells import quoted
from core.points.delimited import split
from core.points.table import LIMITS, Row, Table, filled_rows, table_of

MAX_FEATURES = 100

_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute[ \t]+('[^'\n]*'|"[^"\n]*"|[^\s{]+)[ \t]*(\{?)""")


def read_arff(text: str) -> Table | None:
    """The table in `text`, or None unless `@` lines declare its columns, as in Weka and KEEL.

    The label is the output, or else the last nominal attribute.
    """
    if not ("@" in text and (attributes := _ATTRIBUTE.findall(text))):
        return None
    names = [name.strip("'\"") or name for name, _ in attributes]
    body = re.sub(r"(?m)^[ \t]*[@%].*", "", text)
    if body.lstrip().startswith("{"):
        raise InputError("This ARFF file is in sparse form. Save it with every value written out.")
    grid = split(body, "," if "," in body else " ", quote=max("'\"", key=body.count))
    table = table_of(names, filled_rows(grid), strict=True)
    nominal = [j for j, (_, brace) in enumerate(attributes) if brace]
    outputs = set(re.findall(r"(?im)^[ \t]*@outputs?[ \t]+(\S+)", text))
    classes = [j for j in nominal if names[j] in outputs] or nominal
    return replace(table, label=classes[-1]) if classes and len(names) > 2 else table


def read_libsvm(text: str) -> Table | None:
    """The table in `text`, or None unless its rows begin as `label index:value …`.

    The columns are the lowest-numbered features, then the label. An omitted feature is 0.
    """
    text = re.sub("#.*", "", text)
    words = [word for line in text[:100_000].strip().split("\n")[:3] for word in line.split()[1:20]]
    if not (words and all(re.fullmatch(r"(\d+|qid):[^\s:,;]+", word) for word in words)):
        return None
    room = min(MAX_FEATURES, LIMITS["cells"] // (text.count("\n") + 1) - 1)
    indices = sorted({int(found[1]) for found in re.finditer(r"\s(\d{1,19}):", text)})[:room]
    lines = filled_rows(line[0].split() for line in re.finditer(r"(?m)^.*", text))
    rows = ((number, _cells(words, number, indices)) for number, words in lines)
    return table_of([*(f"feature {i}" for i in indices), "label"], rows)


def _cells(words: Row, number: int, indices: list[int]) -> list[str]:
    label, *pairs = words
    if ":" in label:
        raise InputError(f"Row {number} starts with {quoted(label)} where its label should be.")
    features: dict[int, str] = {}
    for pair in (pair for pair in pairs if not pair.startswith("qid:")):
        index, _, value = pair.partition(":")
        if not (value and index.isdecimal() and len(index) < 20) or int(index) in features:
            raise InputError(f"Row {number} has {quoted(pair)} where a new index:value should be.")
        features[int(index)] = value
    return [*(features.get(i, "0") for i in indices), label]
