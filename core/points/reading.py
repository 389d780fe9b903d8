"""From the bytes of a file to a table, and from a table to points."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import Literal

import numpy as np

from core.errors import InputError
from core.points.arff_libsvm import read_arff, read_libsvm
from core.points.cells import NO_LABEL, unguarded
from core.points.choice import Choice, Columns, choose_columns
from core.points.delimited import read_delimited
from core.points.labels import meaning
from core.points.points import Names, Points
from core.points.question import Question
from core.points.refusals import refuse_misspelling, refuse_summary
from core.points.structured import read_structured, structured_format
from core.points.table import Table, check_size

MAX_FILE_BYTES = 10 * 2**20


def read_points(
    data: bytes,
    name: str = "the file",
    x: Choice = None,
    y: Choice = None,
    label: Choice | Literal[False] = None,
    *,
    decimal: str | None = None,
    sheet: str | int | None = None,
) -> Points:
    """The points in a file.

    `x`, `y` and `label` are columns, by name or by index from 0. Each that is None is chosen, and
    `label=False` asks for no label. The other arguments are those of `read_table`.
    """
    table = read_table(data, name, decimal=decimal, sheet=sheet)
    return table_points(table, choose_columns(table, x, y, label))


def read_table(
    data: bytes,
    name: str = "the file",
    *,
    decimal: str | None = None,
    sheet: str | int | None = None,
) -> Table:
    """The table in a file's bytes. They tell the format; `name` only serves the messages.

    `decimal` is "." or ",", and settles numbers such as 1,250. `sheet` is a name or an index from
    0. Where one of the two is needed and not given, the `InputError` names it.
    """
    if decimal not in (None, ".", ","):
        raise InputError('The decimal mark must be "." or ",".')
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError("It is over 10 MB, which is the limit.")
        if kind := structured_format(data):
            table = read_structured(data, kind, sheet)
        else:
            text = decoded(data)
            table = read_arff(text) or read_libsvm(text) or read_delimited(text, decimal)
    except Question:
        raise
    except InputError as error:
        raise InputError(f"Cannot read {name}. {error}") from None
    return replace(table, decimal=decimal)


def table_points(table: Table, columns: Columns) -> Points:
    """The points in these `columns` of `table`. Rows that lack one of the values are left out."""
    x, y, label = choose_columns(table, *columns[:2], False if columns[2] is None else columns[2])
    xy = np.column_stack([table.columns[j].numbers(table.decimal_mark(j)) for j in (x, y)])
    lacks = {x: np.isnan(xy[:, 0]), y: np.isnan(xy[:, 1])}
    complete = ~(lacks[x] | lacks[y])
    end = len(xy) - complete[::-1].argmax()  # notes may follow
    for i, axis in np.argwhere(np.isinf(xy[:end]))[:1]:
        raise InputError(
            f"{table.columns[(x, y)[axis]].place(i)}, which is not a plain, finite number. "
            "Mend or empty that cell, or choose another column."
        )
    if label is not None:
        refuse_misspelling(table.columns[label])
        lacks.setdefault(label, complete & [cell in NO_LABEL for cell in table.columns[label]])
        complete &= ~lacks[label]
    if not complete.any():
        raise InputError("Every row lacks a value in one of the chosen columns.")
    xy = xy[complete]
    refuse_summary(table, np.flatnonzero(complete), xy)
    labels = None if label is None else _labels(compress(table.columns[label], complete))
    names = Names(*(table.names[j] for j in (x, y, label) if j is not None))
    lacking = tuple(table.names[j] for j, rows in lacks.items() if rows.any())
    return Points(xy, labels, names, len(table) - len(xy), lacking)


def decoded(data: bytes) -> str:
    """The text in `data`, each of its lines ended by a line feed."""
    import chardet

    data = data.removesuffix(b"\x1a")  # Ctrl-Z, with which DOS programs close a text
    encoding = chardet.detect(data, max_bytes=MAX_FILE_BYTES, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("It is a binary file, in none of the formats that are read.")
    text = data.decode(encoding, errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text.strip():
        raise InputError("It is empty.")
    check_size(text.count("\n"), 1)
    return text


def _labels(cells: Iterable[str]) -> tuple[str, ...]:
    """Each class is spelt as it first is."""
    first: dict[float | str, str] = {}
    spelt = cache(lambda cell: first.setdefault(meaning(unguarded(cell)), unguarded(cell)))
    return tuple(map(spelt, cells))
