"""Workbooks, MATLAB and NumPy files and JSON, which their libraries read in a child process.

A small file of these kinds can ask for gigabytes, and a failed allocation or a damaged file can
abort a compiled reader. A child process can be limited, and can die without harm.
"""

import subprocess
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from core.errors import InputError
from core.points.cells import has_two_numbers, quoted
from core.points.delimited import split
from core.points.layout import find_table
from core.points.question import Question
from core.points.table import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Table, filled_rows, table_of

MAX_SECONDS = 20
MAX_CELL_LENGTH = 1000


def read_structured(data: bytes, kind: str, sheet: str | int | None) -> Table:
    """The table on one sheet of `data`, whose format `structured_format` has named as `kind`.

    `sheet` is a name or an index from 0. None stands for the only sheet that holds points.
    """
    texts = read_in_child(data, kind, MAX_CELL_LENGTH)
    sheets = {name: about for name, text in texts.items() if (about := _description(name, text))}
    if sheet is None and len(sheets) > 1:
        raise sheet_question(sheets)
    if sheet is None:
        sheet = max(sheets or texts, key=lambda name: len(texts[name]))
    name = sheet_name(texts, sheet)
    grid = split(texts.pop(name), ",")
    table = find_table(grid) if kind == "workbook" else table_of(next(grid), enumerate(grid, 1))
    return replace(table, sheet=name, sheets=sheets)


def sheet_name(names: Collection[str], sheet: str | int) -> str:
    """The one of these `names` that `sheet` is, or is the index of."""
    for i, name in enumerate(names):
        if sheet in (i, name):
            return name
    known = ", ".join(map(quoted, names))
    raise InputError(f"There is no sheet {quoted(str(sheet))}. The sheets are {known}.")


def sheet_question(sheets: Mapping[str, str]) -> Question:
    """The choice among `sheets`, which are described by name."""
    return Question(f"There are {len(sheets)} sheets of data.", "sheet", sheets)


def read_in_child(data: bytes, kind: str, cell_length: int) -> dict[str, str]:
    """Each sheet of `data`, a file of that `kind`, as CSV by name. Cells end at `cell_length`."""
    script = Path(__file__).with_name("structured_child.py")
    command = [sys.executable, "-P", str(script), kind, str(MAX_CELLS), str(cell_length)]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(
            f"The {kind} is too large to read: the limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Delete what lies outside the table, or save as CSV."
        ) from None
    refusal, *parts = (part.decode() for part in child.stdout.split(b"\0"))
    if not parts:
        raise InputError(refusal or f"This {kind} holds no table. Save the table as CSV.")
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _description(name: str, text: str) -> str:
    """A sheet's name and first row, or "" if none of its first rows holds two numbers."""
    rows = (row for _, row in islice(filled_rows(split(text, ",")), 10_000))
    first = next((row for row in rows if sum(map(bool, row)) >= 2), [])
    if not (has_two_numbers(first) or any(map(has_two_numbers, rows))):
        return ""
    return f"{quoted(name)}, which begins {quoted(', '.join(filter(None, first)))}"
