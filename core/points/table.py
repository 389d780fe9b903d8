"""A file's contents as named columns of text, and the reading of a column as numbers."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, islice, tee

from core.errors import InputError
from core.points.cells import (
    is_missing,
    is_number,
    looks_numeric,
    mostly_numeric,
    quoted,
    to_number,
    unguarded,
)
from core.points.decimals import continues_hundreds, has_two_readings, proved_marks
from core.points.packed import BLOCK, PackedColumn
from core.points.question import Question

MAX_ROWS = 2**20
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000

Row = tuple[str, ...]
NumberedRows = Iterator[tuple[int, Sequence[str]]]


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length, with the number that each row has in its file."""

    names: tuple[str, ...]
    columns: Sequence[PackedColumn]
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

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def has_header(self) -> bool:
        """Whether the file gives a name to any column."""
        return any(name != f"column {n}" for n, name in enumerate(self.names, 1))

    @cached_property
    def numeric(self) -> tuple[bool, ...]:
        """For each column, whether it holds mostly numbers."""
        return tuple(mostly_numeric(column.sample) for column in self.columns)

    def first_rows(self, count: int = 6) -> list[Row]:
        """The first `count` rows, as text."""
        return list(islice(zip(*self.columns, strict=True), count))

    def place(self, i: int, j: int) -> str:
        """The opening of a message about the cell in row i of column j."""
        cell = quoted(self.columns[j][i])
        return f"Row {self.row_numbers[i]} has {cell} in the column {quoted(self.names[j])}"

    def is_free_of_words(self, j: int) -> bool:
        """Whether a few hundred cells of column j hold nothing but numbers and missing values."""
        return all(looks_numeric(cell) or is_missing(cell) for cell in self.columns[j].sample)

    def decimal_mark(self, j: int) -> str:
        """The decimal mark of column j, by the rules in docs/files.md, or else a `Question`."""
        column = self.columns[j]
        if proved := proved_marks(column):
            return "." if "." in proved else ","
        doubtful = " ".join(filter(has_two_readings, column.shapes))
        if self.decimal or not doubtful:
            return self.decimal or "."
        if_thousands = "." if "," in doubtful else ","
        if if_thousands not in doubtful and self._writes_thousands(column, doubtful, if_thousands):
            return if_thousands
        plain = filter(self.is_free_of_words, range(len(self.names)))
        others = {mark for k in plain for mark in proved_marks(self.columns[k])}
        if len(others) == 1:
            return others.pop()
        if self.point_may_group or re.search("[,€]", doubtful) or continues_hundreds(column, ","):
            raise self._question(j)
        return "."

    def decimal_question(self, j: int) -> Question | None:
        """The two readings of column j, if it has two, even where the file favours one."""
        column = self.columns[j]
        is_open = not proved_marks(column) and any(map(has_two_readings, column.shapes))
        return self._question(j) if is_open else None

    def _writes_thousands(self, column: PackedColumn, doubtful: str, mark: str) -> bool:
        """As $1,200 does, or 1.010 beside 920: decimals would be 1.01, or else 920.000."""
        if re.search(r"[$£¥] ?\d+,", doubtful):
            return True
        if self.point_may_group and re.search(r"\.\d+\s?€", doubtful):
            return True
        return bool(re.search(r"0(?![\d.,])", doubtful)) and continues_hundreds(column, mark)

    def _question(self, j: int) -> Question:
        i, cell = next(pair for pair in enumerate(self.columns[j]) if has_two_readings(pair[1]))
        sign = "comma" if "," in cell else "point"
        text = f"{self.place(i, j)}, where the {sign} could mark decimals or thousands."
        return Question(text, "decimal", {mark: f"{to_number(cell, mark):g}" for mark in ".,"})


def filled_rows(grid: Iterable[Sequence[str]]) -> NumberedRows:
    """The rows of `grid` that are not blank, each with its number from 1."""
    rows, again = tee(grid)
    return compress(enumerate(rows, 1), map(str.strip, map("".join, again)))


def table_of(header: Sequence[str], rows: NumberedRows, strict: bool = False) -> Table:
    """These `rows` as a table, less blank columns. A column with no name is numbered.

    If `strict`, nothing tells which value a short row lacks.
    """
    width = len(header)
    columns = [PackedColumn() for _ in header]
    row_numbers = array("i")
    while block := list(islice(rows, BLOCK)):
        numbers, cells = zip(*block, strict=True)
        if {*map(len, cells)} != {width}:
            cells = tuple(_at_width(width, number, row, strict) for number, row in block)
        row_numbers.fromlist(list(numbers))
        check_size(len(row_numbers), width)
        for column, part in zip(columns, zip(*cells, strict=True), strict=True):
            column.add_block(part)
    if not row_numbers:
        raise InputError("It names its columns but has no rows.")
    kept = [j for j in range(width) if header[j] or any(columns[j])]
    names = tuple(unguarded(header[j]) or f"column {n}" for n, j in enumerate(kept, 1))
    return Table(names, [columns[j] for j in kept], row_numbers)


def _at_width(width: int, number: int, row: Sequence[str], strict: bool) -> Row:
    lacks_a_value = strict and 2 < len(row) < width and any(map(is_number, row))
    if lacks_a_value or "".join(row[width:]).strip():
        raise InputError(
            f"Row {number} has {len(row)} values where the table has {width} columns. "
            "Look for a missing name or value, or a separator inside a value."
        )
    return (*row[:width], *[""] * (width - len(row)))


def check_size(rows: int, columns: int) -> None:
    """Raises `InputError` if a table of so many `rows` and `columns` is past a limit."""
    for count, limit, unit in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise InputError(f"The table reaches {count:,} {unit}, and the limit is {limit:,}.")
