"""Workbooks, MATLAB and NumPy files and JSON, which their libraries read in a child process.

A small file of these kinds can ask for gigabytes, and a failed allocation or a damaged file can
abort a compiled reader. A child process can be limited, and can die without harm.
"""

import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from core.errors import InputError
from core.points.cells import has_two_numbers, quoted, spread
from core.points.decimals import has_two_readings
from core.points.layout import find_table
from core.points.question import Question
from core.points.table import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, Table, table_of

MAX_SECONDS = 20


def read_structured(data: bytes, kind: str, sheet: str | int | None) -> Table:
    """The table on one sheet of `data`, whose format `structured_format` has named as `kind`.

    `sheet` is a name or an index from 0. None stands for the only sheet that holds points.
    """
    grids = _read_in_child(data, kind)
    if not grids:
        raise InputError(f"This {kind} holds no table. Save the points as CSV.")
    sheets = {name: about for name, grid in grids.items() if (about := _description(name, grid))}
    if sheet is None and len(sheets) > 1:
        raise sheet_question(sheets)
    if sheet is None:
        sheet = max(sheets or grids, key=lambda name: len(grids[name]))
    name = next((name for i, name in enumerate(grids) if sheet in (i, name)), None)
    if name is None:
        names = ", ".join(map(quoted, grids))
        raise InputError(f"There is no sheet {quoted(str(sheet))}. The sheets are {names}.")
    grid = grids[name]
    table = find_table(grid) if kind == "workbook" else table_of(grid[0], enumerate(grid[1:], 1))
    return replace(table, sheet=name, sheets=sheets)


def sheet_question(sheets: Mapping[str, str]) -> Question:
    """The choice among `sheets`, which are described by name."""
    return Question(f"There are {len(sheets)} sheets of data.", "sheet", sheets)


def _read_in_child(data: bytes, kind: str) -> dict[str, list[Row]]:
    script = Path(__file__).with_name("structured_child.py")
    command = [sys.executable, "-P", str(script), kind, str(MAX_CELLS)]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(
            f"The {kind} is too large to read: the limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Delete what lies outside the table, or save as CSV."
        ) from None
    sheets = json.loads(child.stdout)
    if isinstance(sheets, str):
        raise InputError(sheets)
    return {name: [tuple(map(_as_text, row)) for row in grid] for name, grid in sheets.items()}


def _as_text(cell: str | float) -> str:
    """A stored 1.234 becomes "1.2340", which cannot be taken for thousands."""
    if isinstance(cell, str):
        return cell.replace("\0", "")
    text = str(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and has_two_readings(text) else text


def _description(name: str, grid: list[Row]) -> str:
    """A sheet's name and first row, or "" if no row of it holds two numbers."""
    if not any(map(has_two_numbers, [*grid[:50], *spread(grid)])):
        return ""
    rows = [row for row in grid if sum(map(bool, row)) >= 2]
    first = ", ".join(filter(None, rows[0]))
    return f"{quoted(name)}, which begins {quoted(first)}"
