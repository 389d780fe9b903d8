"""Finding the table in a grid of cells: its titles, header, units and body."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, zip_longest

from core.errors import InputError
from core.points.cells import is_missing, is_number, looks_numeric, to_number, unguarded
from core.points.table import Row, Table, check_size, mostly_numeric, refuse_dates, spread

MAX_PREAMBLE = 500

_UNIT = re.compile(
    r"[(\[].*[)\]]|-?|%|°.?|[$€£¥]|USD|EUR|sec|deg|"
    r"(year|month|day|hour|minute|second|met(er|re)|gram|dollar|euro|pound|degree|mile|volt)s|"
    r"([nµμumcdk]?([msglLAM]|mol)|[mkM]?(Hz|Pa|[NVWJKΩ])|min|h)([/²³^].*)?"
)
_TYPE = re.compile(
    r"(?i)|[cdst]|<\w+>|continuous|discrete|nominal|numeric|number|real|double|(float|int)\d*|"
    r"integer|str|string|text|factor|categorical|class|meta|ignore"
)


def find_table(grid: list[Row], caption: Row = (), aligned: bool = False) -> Table:
    """The table in `grid`, which has a row for each row of the file.

    `caption` is a comment that may hold the names. In an `aligned` grid, split at runs of spaces,
    an empty cell leaves no trace.
    """
    rows, numbers = filled_rows(grid)
    check_size(len(rows), max(map(len, rows), default=0))
    start, header = _split_heading(rows, numbers)
    body = rows[start:]
    width = Counter(map(len, spread(body))).most_common(1)[0][0]
    if not header and len(caption) == width and not any(map(is_number, caption)):
        header = caption
    if len(header) == width - 1 and _has_row_names(body):
        header = ("", *header)
    if aligned and len(header) != width:
        header = ()  # the words of a title
    _refuse_prose(rows, header, aligned)
    _refuse_series_in_rows(rows, header)
    body = squared(body, numbers[start:], len(header) or width, aligned)
    return named_table(header, body, numbers[start:])


def named_table(header: Row, rows: list[Row], numbers: Sequence[int]) -> Table:
    """The table of these `rows`, less blank columns. A column that `header` omits is numbered."""
    width = len(rows[0])
    check_size(len(rows), width)
    headings = header or ("",) * width
    kept = [j for j in range(width) if headings[j] or any(row[j] for row in rows)]
    if len(kept) < width:
        rows = [tuple([row[j] for j in kept]) for row in rows]
    names = tuple(unguarded(headings[j]) or f"column {n}" for n, j in enumerate(kept, 1))
    return Table(names, rows, numbers)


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


def _refuse_prose(rows: list[Row], header: Row, aligned: bool) -> None:
    """Sentences can hold two numbers as well."""
    points = _rows_with_two_numbers(spread(rows))
    if not points or (header and (len(points) > 2 or not aligned)):
        return
    cells = [cell for row in points for cell in row if not is_missing(cell)]
    words = sum(len(cell.split()) for cell in cells if not looks_numeric(cell))
    is_wordy = words >= sum(map(looks_numeric, cells))
    is_stray = len(points) == 1 and words > 0 and len(rows) > 1 + bool(header)
    is_ragged = aligned and words > len(points) and len({*map(len, points)}) > 1
    if is_stray or (is_ragged and not header) or (is_wordy and (aligned or len(points) == 1)):
        raise InputError("It reads as sentences, not as a table. Put each point on a row.")


def _refuse_series_in_rows(rows: list[Row], header: Row) -> None:
    """A few long rows of numbers are series, and not a few points."""
    series = _rows_with_two_numbers(spread(rows))
    are_named = not any(looks_numeric(row[0]) for row in series)
    if not 2 <= len(series) <= (5 if are_named else 3):
        return
    length = min(sum(map(looks_numeric, row)) for row in series)
    names_series = [row[0].lower() for row in series[:2]] == ["x", "y"]
    is_cross_table = len(series) == 2 and are_named and header[:1] == ("",)
    has_names = header and header not in series and not (names_series or is_cross_table)
    if length + are_named >= len(series) + 2 and not has_names:
        raise InputError("Its series run along the rows. Put each of them in a column.")


def _rows_with_two_numbers(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if sum(map(looks_numeric, row)) >= 2]


def _split_heading(rows: list[Row], numbers: list[int]) -> tuple[int, Row]:
    """Where the body starts, and the names above it, if there are any."""
    top = rows[:MAX_PREAMBLE]
    numeric = _numeric_columns([*top, *spread(rows)])
    figures: list[int] = []  # for each row down to the first clean point
    words: list[list[str]] = []
    for row in top:
        cells = [row[j] for j in numeric if j < len(row) and not is_missing(row[j])]
        words.append([cell for cell in cells if not looks_numeric(cell)])
        figures.append(len(cells) - len(words[-1]))
        if figures[-1] >= 2 and not words[-1]:
            break
    first = len(figures) - 1
    if _is_numbered_header(rows[first : first + 2]):
        return first + 1, rows[first]
    for i in reversed(range(first)):
        is_heading = sum(map(bool, rows[i])) > 1 or (i > 0 and all(map(_UNIT.fullmatch, rows[i])))
        if is_heading and words[i] and not figures[i]:
            body = next(k for k in range(i + 1, first + 1) if k == first or not _are_types(rows[k]))
            return body, _names(rows[: i + 1])
    untitled = (i for i in range(first) if figures[i] or not _is_title(top[i], top[first:]))
    start = next(untitled, first)
    if not (figures[start] and words[start]):
        return start, ()
    if start < first and _is_mixed_header(rows[first - 1], top[first:]):
        return first, rows[first - 1]
    _refuse_prose(rows, (), aligned=False)
    raise InputError(
        f"Row {numbers[start]} mixes numbers and words, so it could be a header or a point. "
        "Give every column a name that is not a number, or mend the value."
    )


def _is_mixed_header(row: Row, body: list[Row]) -> bool:
    """Whether a row such as "dose, 450" names each column, with no word that comes again below."""
    words = {(j, cell) for j, cell in enumerate(row) if cell and not looks_numeric(cell)}
    recurs = any(cell in below[j : j + 1] for j, cell in words for below in body)
    return len(row) == len(body[0]) and not recurs and all(c[0].isalpha() for _, c in words)


def _is_title(row: Row, body: list[Row]) -> bool:
    """A title is one cell, and not a label that comes again in the body."""
    filled = [(j, cell) for j, cell in enumerate(row) if cell]
    if len(filled) != 1:
        return False
    j, cell = filled[0]
    return not any(cell in below[j : j + 1] for below in body)


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Judged by the rows that hold two numbers, since titles and names hold none."""
    points = _rows_with_two_numbers(list(set(rows)))
    if not points:
        refuse_dates(rows)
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


def _are_types(row: Row) -> bool:
    return all(map(_TYPE.fullmatch, row))


def _names(heading: list[Row]) -> Row:
    """The last row of `heading`, unless it holds types or units: then the names above it."""
    *above, last = heading
    if not above or len(above[-1]) < len(last):
        return last
    filled = list(filter(None, last))
    spare_names = sum(map(bool, above[-1])) - len(filled)
    repeats = len({*filled}) < len(filled)  # as types and units do, and names do not
    units = [cell for cell in filled if _UNIT.fullmatch(cell)]
    are_units = len(units) == len(filled) or any(cell.isalpha() and cell[1:] for cell in units)
    if spare_names >= 0 and _are_types(last) and (repeats or len(filled[0]) > 1):
        return _names(above)
    is_as_wide = len(above[-1]) == len(last)
    if spare_names < 0 or not (are_units or (is_as_wide and (spare_names or repeats))):
        return last
    pairs = zip_longest(_names(above), (unit.strip("()[]-") for unit in last), fillvalue="")
    return tuple(f"{name.removesuffix(f' ({u})')} ({u})" if u else name for name, u in pairs)


def _has_row_names(rows: list[Row]) -> bool:
    """R writes a name before each row, and no heading above those names."""
    firsts = [row[0] for row in rows]
    named = all(cell.isdigit() or not is_number(cell) for cell in spread(firsts))
    return named and len(set(firsts)) == len(firsts) and all(row[-1] for row in spread(rows)[:1])
