"""A file's contents as named columns of text, and the reading of a column as numbers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.points.cells import is_date, is_missing, looks_numeric, to_number
from core.points.decimals import has_two_readings, implied_mark, proved_marks
from core.points.question import Question

MAX_ROWS = 2**20
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000
SAMPLED_ROWS = 200

Row = tuple[str, ...]
Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of equal length, with the number that each has in its file."""

    names: tuple[str, ...]
    rows: Sequence[Row]
    row_numbers: Sequence[int]
    label: int | None = None
    """The column that the file itself declares to be the class."""
    in_order: bool = False
    """The file declares that x and y are its first columns."""
    decimal: str | None = None
    """The decimal mark that the user has given."""
    point_may_group: bool = False
    """The format is one in which 1.250 is as likely to be thousands as decimals."""
    sheet: str = ""
    sheets: Mapping[str, str] = field(default_factory=dict)
    """A description of each sheet of data in the file, by name."""

    @property
    def has_header(self) -> bool:
        """Whether the file gives a name to any column."""
        return any(name != f"column {n}" for n, name in enumerate(self.names, 1))

    @cached_property
    def numeric(self) -> tuple[bool, ...]:
        """For each column, whether it holds mostly numbers."""
        return tuple(mostly_numeric(self.column(j)) for j in range(len(self.names)))

    def first_rows(self, count: int = 6) -> list[Row]:
        """The first `count` rows, as text."""
        return list(self.rows[:count])

    def column(self, j: int) -> list[str]:
        """The cells of column j, as text."""
        return [row[j] for row in self.rows]

    def numbers(self, j: int) -> Array:
        """Column j, with NaN where a value is missing and infinity where it is no number."""
        cells = self.column(j)
        mark = self.decimal_mark(j)
        if mark == "." and "_" not in "".join(cells):
            with suppress(ValueError):  # most columns hold nothing but plain numbers
                return np.array(cells, dtype=float)
        values = (to_number(cell, mark) for cell in cells)
        return np.array([np.inf if value is None else value for value in values], dtype=float)

    def place(self, i: int, j: int) -> str:
        """The opening of a message about one cell."""
        row, name, cell = self.row_numbers[i], self.names[j], self.rows[i][j]
        return f"Row {row} has {quoted(cell)} in the column {quoted(name)}"

    def is_free_of_words(self, j: int) -> bool:
        """Whether a few hundred cells of column j hold nothing but numbers and missing values."""
        return all(looks_numeric(row[j]) or is_missing(row[j]) for row in spread(self.rows))

    def decimal_mark(self, j: int) -> str:
        """The decimal mark of column j. Raises `Question` if nothing settles it.

        The column's own proof comes first, then the user's word, then the way the column writes
        thousands, and then the proof of the other columns.
        """
        if proved := self._proved_marks(j):
            return "." if "." in proved else ","
        cells = self.column(j)
        doubtful = list(filter(has_two_readings, dict.fromkeys(cells)))
        if not doubtful:
            return "."
        if mark := self.decimal or implied_mark(cells, doubtful):
            return mark
        plain = filter(self.is_free_of_words, range(len(self.names)))
        others = {mark for k in plain if k != j for mark in self._proved_marks(k)}
        if len(others) == 1:
            return others.pop()
        if self.point_may_group or any("," in cell for cell in doubtful):
            raise self._question(j, doubtful[0])
        return "."

    def decimal_question(self, j: int) -> Question | None:
        """The two readings of column j, if it has two, even where the file favours one."""
        cells = () if self._proved_marks(j) else self.column(j)
        doubtful = next(filter(has_two_readings, cells), None)
        return self._question(j, doubtful) if doubtful else None

    def _proved_marks(self, j: int) -> set[str]:
        cells = self.column(j)
        return proved_marks(spread(cells)) or proved_marks(set(cells))

    def _question(self, j: int, cell: str) -> Question:
        place = self.place(self.column(j).index(cell), j)
        sign = "comma" if "," in cell else "point"
        readings = {mark: f"{to_number(cell, mark):g}" for mark in ".,"}
        text = f"{place}, where the {sign} could mark decimals or thousands."
        return Question(text, "decimal", readings)


def refuse_dates(rows: Sequence[Row]) -> None:
    """Raises `InputError` at the first date in `rows`, and names its column by the cell above."""
    for above, row in zip([(), *rows], rows, strict=False):
        for j, cell in enumerate(row):
            if is_date(cell) and sum(map(bool, row)) > 1:
                column = quoted(above[j]) if j < len(above) and above[j] else j + 1
                raise InputError(
                    f"The column {column} holds dates such as {quoted(cell)}, and points need two "
                    "columns of numbers. Write the dates as years, or as days since the first."
                )


def mostly_numeric(cells: Sequence[str]) -> bool:
    """Whether at least half of the `cells` that hold anything look like numbers."""
    present = [cell for cell in spread([cell for cell in cells if cell]) if not is_missing(cell)]
    return 2 * sum(map(looks_numeric, present)) >= max(len(present), 1)


def spread(items: Sequence[Item]) -> Sequence[Item]:
    """A few hundred of the items, from end to end."""
    return items[:: len(items) // SAMPLED_ROWS | 1]


def quoted(text: str) -> str:
    """`text` in quotation marks for a message, cut short if it is long."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def check_size(rows: int, columns: int) -> None:
    """Raises `InputError` if a table of so many rows and columns is past a limit."""
    for count, limit, unit in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(f"The table has {count:,} {unit}, and the limit is {limit:,}.")
