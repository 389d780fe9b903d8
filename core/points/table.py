"""A file's contents as named columns of text, and the reading of a column as numbers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.points.cells import decimal_marks, is_missing, looks_numeric, to_number

MAX_ROWS = 2**20
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000
SAMPLED_ROWS = 200

Row = tuple[str, ...]
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of equal length, with the number that each has in its file.

    `marks` are the decimal marks that the file is known to use, and `label` is the column that
    the file itself declares to be the class.
    """

    names: tuple[str, ...]
    rows: Sequence[Row]
    row_numbers: Sequence[int]
    marks: frozenset[str] = frozenset(".")
    label: int | None = None

    @cached_property
    def numeric(self) -> tuple[bool, ...]:
        """For each column, whether it holds mostly numbers."""
        return tuple(mostly_numeric(self.column(j)) for j in range(len(self.names)))

    def first_rows(self, count: int = 6) -> list[Row]:
        return list(self.rows[:count])

    def column(self, j: int) -> list[str]:
        return [row[j] for row in self.rows]

    def numbers(self, j: int) -> Array:
        """Column j, with NaN where a value is missing and infinity where it is no number."""
        cells = self.column(j)
        mark = self._decimal_mark(j, cells)
        if mark == "." and "_" not in "".join(cells):
            with suppress(ValueError):  # most columns hold nothing but plain numbers
                return np.array(cells, dtype=float)
        values = (to_number(cell, mark) for cell in cells)
        return np.array([np.inf if value is None else value for value in values], dtype=float)

    def place(self, i: int, j: int) -> str:
        """The opening of a message about one cell."""
        row, name, cell = self.row_numbers[i], self.names[j], self.rows[i][j]
        return f"Row {row} has {quoted(cell)} in the column {quoted(name)}"

    def _decimal_mark(self, j: int, cells: list[str]) -> str:
        """The column's own evidence decides, then the file's. "1,500" is never guessed at."""
        with_comma = [cell for cell in cells if "," in cell]
        if not with_comma and self.marks != {","}:
            return "."
        marks = decimal_marks(spread(cells)) or decimal_marks(set(cells)) or self.marks
        if "." in self.marks and any("." in cell for cell in cells):
            marks = {".", *marks}  # in such a file, "1.500" is not safely 1500
        if len(marks) == 1:
            return next(iter(marks))
        doubtful = next((cell for cell in with_comma if looks_numeric(cell)), None)
        if doubtful is None:
            return "."
        raise InputError(
            f"{self.place(cells.index(doubtful), j)}, where the comma could mark decimals or "
            "thousands. Write the column with one decimal mark and no thousands separators."
        )


def mostly_numeric(cells: Sequence[str]) -> bool:
    present = [cell for cell in spread([cell for cell in cells if cell]) if not is_missing(cell)]
    return 2 * sum(map(looks_numeric, present)) >= max(len(present), 1)


def spread(items: Sequence[Item]) -> Sequence[Item]:
    """A few hundred of the items, from end to end."""
    return items[:: len(items) // SAMPLED_ROWS | 1]


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def check_size(rows: int, columns: int) -> None:
    for count, limit, unit in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(f"The table has {count:,} {unit}, and the limit is {limit:,}.")
