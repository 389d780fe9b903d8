"""Finding the table in a grid of cells: its titles, header, units and body."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, zip_longest

from core.errors import InputError
from core.points.cells import is_missing, is_number, looks_numeric, to_number, unguarded
from core.points.table import Row, Table, check_size, mostly_numeric, spread

MAX_PREAMBLE = 500

_UNIT = re.compile(r"[(\[].*[)\]]|-?|%|°.?|([nµμmcdk]?[msgl]|k?(Hz|Pa|[NVWJK])|min|h)([/²³].*)?")


def find_table(
    grid: list[Row], marks: frozenset[str], caption: Row = (), aligned: bool = False
) -> Table:
    """The table in `grid`, which has a row for each row of the file.

    `caption` is a comment that may hold the names. In an `aligned` grid, split at runs of spaces,
    an empty cell leaves no trace.
    """
    rows, numbers = filled_rows(grid)
    check_size(len(rows), max(map(len, rows), default=0))
    start, header = _split_heading(rows, numbers)
    rows, numbers = rows[start:], numbers[start:]
    width = Counter(map(len, spread(rows))).most_common(1)[0][0]
    if not header and len(caption) == width and not any(map(is_number, caption)):
        header = caption
    if len(header) == width - 1 and _has_row_names(rows):
        header = ("", *header)
    if aligned and len(header) != width:
        header = ()  # the words of a title
    width = len(header) or width
    return _without_blank_columns(header, squared(rows, numbers, width, aligned), numbers, marks)


def filled_rows(grid: list[Row]) -> tuple[list[Row], list[int]]:
    """The rows that are not blank, and their numbers in the file."""
    filled = list(map(any, grid))
    return list(compress(grid, filled)), list(compress(count(1), filled))


def squared(rows: list[Row], numbers: Sequence[int], width: int, strict: bool) -> list[Row]:
    """The rows at one width. If `strict`, nothing tells which value a short row lacks."""
    rows = rows.copy()
    for i in [i for i, row in enumerate(rows) if len(row) != width]:
        row = rows[i]
        if any(row[width:]) or (strict and 2 < len(row) < width and any(map(is_number, row))):
            raise InputError(
                f"Row {numbers[i]} has {len(row)} values where the table has {width} columns. "
                "Look for a missing name or value, or a separator inside a value."
            )
        rows[i] = (row + ("",) * width)[:width]
    return rows


def _split_heading(rows: list[Row], numbers: list[int]) -> tuple[int, Row]:
    """Where the body starts, and the names above it, if there are any."""
    top = rows[:MAX_PREAMBLE]
    numeric = _numeric_columns([*top, *spread(rows)])
    counts = []  # for each row down to the first clean point, its figures and its words
    for row in top:
        cells = [row[j] for j in numeric if j < len(row) and not is_missing(row[j])]
        figures = sum(map(looks_numeric, cells))
        counts.append((figures, len(cells) - figures))
        if figures == len(cells) >= 2:
            break
    first = len(counts) - 1
    if _is_numbered_header(rows[first : first + 2]):
        return first + 1, rows[first]
    for i in reversed(range(first)):
        is_heading = sum(map(bool, rows[i])) > 1 or (i > 0 and all(map(_UNIT.fullmatch, rows[i])))
        if is_heading and counts[i][0] == 0 < counts[i][1]:
            return i + 1, _with_units(rows[i - 1] if i else (), rows[i])
    untitled = (i for i in range(first) if counts[i][0] or not _is_title(top[i], top[first:]))
    start = next(untitled, first)
    if all(counts[start]):
        raise InputError(
            f"Row {numbers[start]} mixes numbers and words, so it could be a header or a point. "
            "Give every column a name that is not a number, or mend the value."
        )
    return start, ()


def _is_title(row: Row, body: list[Row]) -> bool:
    """A title is one cell, and not a label that comes again in the body."""
    filled = [(j, cell) for j, cell in enumerate(row) if cell]
    if len(filled) != 1:
        return False
    j, cell = filled[0]
    return not any(cell in below[j : j + 1] for below in body)


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Judged by the rows that hold two numbers, since titles and names hold none."""
    points = [row for row in set(rows) if sum(map(looks_numeric, row)) >= 2]
    if not points:
        raise InputError("No row holds two numbers, so there is nothing to use as x and y.")
    return [
        j for j, cells in enumerate(zip_longest(*points, fillvalue="")) if mostly_numeric(cells)
    ]


def _is_numbered_header(rows: list[Row]) -> bool:
    """Whether the first of two rows names its columns 0, 1, 2, … as pandas does, or by years."""
    if len(rows) < 2:
        return False
    names, below = ([n for cell in row if (n := to_number(cell)) is not None] for row in rows)
    names = [name for name in names if not math.isnan(name)]
    if len(names) < 2 or names != [names[0] + i for i in range(len(names))]:
        return False
    if names[0] == 0:
        return (len(names) > 2 or not rows[0][0]) and any(value % 1 for value in below)
    return names[0] in range(1900, 2100) and not any(1800 < value < 2200 for value in below)


def _with_units(above: Row, header: Row) -> Row:
    """`header`, unless it is a row of units: then the names above it, with those units."""
    names, units = sum(map(bool, above)), sum(map(bool, header))
    if len(above) < len(header) or names < units:
        return header
    if not (all(map(_UNIT.fullmatch, header)) or (names > units and len(above) == len(header))):
        return header
    pairs = zip_longest(above, (unit.strip("()[]-") for unit in header), fillvalue="")
    return tuple(f"{name.removesuffix(f' ({u})')} ({u})" if u else name for name, u in pairs)


def _has_row_names(rows: list[Row]) -> bool:
    """R writes a name before each row, and no heading above those names."""
    firsts = [row[0] for row in rows]
    named = all(cell.isdigit() or not is_number(cell) for cell in spread(firsts))
    return named and len(set(firsts)) == len(firsts) and all(row[-1] for row in spread(rows)[:1])


def _without_blank_columns(
    header: Row, rows: list[Row], numbers: list[int], marks: frozenset[str]
) -> Table:
    width = len(rows[0])
    headings = header or ("",) * width
    kept = [j for j in range(width) if headings[j] or any(row[j] for row in rows)]
    if len(kept) < width:
        rows = [tuple([row[j] for j in kept]) for row in rows]
    names = tuple(unguarded(headings[j]) or f"column {n}" for n, j in enumerate(kept, 1))
    return Table(names, rows, numbers, marks)
