"""A file's contents as named columns of text, and the decimal mark that each is read with."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, islice, tee

from core.errors import InputError
from core.points.cells import is_number, is_word, marks_that_read, to_number, unguarded
from core.points.column import BLOCK, Column
from core.points.question import Question

LIMITS = {"rows": 2**20, "columns": 1000, "cells": 5_000_000}

Row = Sequence[str]
NumberedRows = Iterator[tuple[int, Row]]


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length, with the number that each row has in its file."""

    columns: Sequence[Column]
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
    def names(self) -> tuple[str, ...]:
        """For each column, the name that the file gives it, or else one such as "column 2"."""
        return tuple(column.name for column in self.columns)

    @property
    def numeric(self) -> tuple[bool, ...]:
        """For each column, whether it holds mostly numbers."""
        return tuple(column.is_numeric for column in self.columns)

    @property
    def has_header(self) -> bool:
        """Whether the file gives a name to any column."""
        return any(name != f"column {n}" for n, name in enumerate(self.names, 1))

    def first_rows(self, count: int = 6) -> list[Row]:
        """The first `count` rows, as text."""
        return list(islice(zip(*self.columns, strict=True), count))

    def decimal_question(self, j: int) -> Question | None:
        """The two readings of column j, if it has two, even where the file favours one."""
        column = self.columns[j]
        if column.proved_marks or ".," not in column.shapes.values():
            return None
        i, cell = next(pair for pair in enumerate(column) if marks_that_read(pair[1]) == ".,")
        sign = "comma" if "," in cell else "point"
        text = f"{column.place(i)}, where the {sign} could mark decimals or thousands."
        return Question(text, "decimal", {mark: f"{to_number(cell, mark):g}" for mark in ".,"})

    def decimal_mark(self, j: int) -> str:
        """The decimal mark of column j, by the rules in docs/files.md, or else a `Question`."""
        column = self.columns[j]
        if self.decimal or not (question := self.decimal_question(j)):
            return max(column.proved_marks, default=self.decimal or ".")  # "." comes after ","
        doubtful = " ".join(shape for shape, marks in column.shapes.items() if marks == ".,")
        if_thousands = "." if "," in doubtful else ","
        if if_thousands not in doubtful and self._writes_thousands(column, doubtful, if_thousands):
            return if_thousands
        plain = (other for other in self.columns if not any(map(is_word, other.sample)))
        if len(proved := {mark for other in plain for mark in other.proved_marks}) == 1:
            return proved.pop()
        if self.point_may_group or re.search("[,€]", doubtful) or column.continues_hundreds(","):
            raise question
        return "."

    def _writes_thousands(self, column: Column, doubtful: str, mark: str) -> bool:
        """As $1,200 does, or 1.010 beside 920: decimals would be 1.01, or else 920.000."""
        in_dollars = re.search(r"[$£¥] ?\d+,", doubtful)
        in_euros = self.point_may_group and re.search(r"\.\d+\s?€", doubtful)
        ends_in_zero = re.search(r"0(?![\d.,])", doubtful)
        return bool(in_dollars or in_euros or (ends_in_zero and column.continues_hundreds(mark)))


def filled_rows(grid: Iterable[Row]) -> NumberedRows:
    """The rows of `grid` that are not blank, each with its number from 1."""
    rows, again = tee(grid)
    return compress(enumerate(rows, 1), map(str.strip, map("".join, again)))


def table_of(header: Row, rows: NumberedRows, strict: bool = False) -> Table:
    """These `rows` as a table, less blank columns. A column with no name is numbered.

    If `strict`, nothing tells which value a short row lacks.
    """
    width = len(header)
    row_numbers = array("i")
    blocks = []
    while block := dict(islice(rows, BLOCK)):
        row_numbers.extend(block)
        check_size(len(row_numbers), width)
        cells = [r if len(r) == width else _at_width(width, n, r, strict) for n, r in block.items()]
        blocks.append(["\0".join(map(str.strip, part)) for part in zip(*cells, strict=True)])
    if not blocks:
        raise InputError("It names its columns but has no rows.")
    columns: list[Column] = []
    for name, parts in zip(header, zip(*blocks, strict=True), strict=True):
        if name or any(part.strip("\0") for part in parts):
            j = len(columns)
            columns.append(Column(unguarded(name) or f"column {j + 1}", j, row_numbers, parts))
    return Table(columns, row_numbers)


def _at_width(width: int, number: int, row: Row, strict: bool) -> Row:
    lacks_a_value = strict and 2 < len(row) < width and any(map(is_number, row))
    if lacks_a_value or "".join(row[width:]).strip():
        raise InputError(
            f"Row {number} has {len(row)} values where the table has {width} columns. "
            "Look for a missing name or value, or a separator inside a value."
        )
    return (*row[:width], *[""] * (width - len(row)))


def check_size(rows: int, columns: int) -> None:
    """Raises `InputError` if a table of so many `rows` and `columns` is past a limit."""
    for unit, count in {"rows": rows, "columns": columns, "cells": rows * columns}.items():
        if count > (limit := LIMITS[unit]):
            raise InputError(f"The table reaches {count:,} {unit}, and the limit is {limit:,}.")
