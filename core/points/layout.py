"""Finding the table in a grid of cells: its titles, header, units and body."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from statistics import mode
from typing import TypeVar

from core.errors import InputError
from core.points.cells import is_number, is_word, looks_numeric, mostly_numeric, to_number
from core.points.refusals import has_two_numbers, refuse_dates, refuse_prose, refuse_series_in_rows
from core.points.table import NumberedRows, Row, Table, check_size, filled_rows, table_of

MAX_PREAMBLE = 500
HEAD_CELLS = 10_000
"""The layout is judged by the rows that hold the first so many cells, or more if need be."""

Item = TypeVar("Item")

_RULE = re.compile(r"(?=.*(---|===))[-=+: ]+")
_UNIT = re.compile(
    r"[(\[].*[)\]]|-?|%|°.?|[$€£¥]|USD|EUR|sec|deg|rad|in \S+|ft|lbs?|mph|bar|atm|psi|[bpr]pm|kcal|"
    r"(year|month|day|hour|minute|second|met(er|re)|gram|dollar|euro|pound|degree|mile|volt|inche)s|"
    r"([nµμumcdk]?([msglLAM]|mol)|[mkM]?(Hz|Pa|[NVWJKΩ])|min|h)([/²³^].*)?"
)
_TYPE = re.compile(
    r"(?i)|[cdst]|<\w+>|continuous|discrete|nominal|numeric|number|real|double|(float|int)\d*|"
    r"integer|str|string|text|factor|categorical|class|meta|ignore"
)


def find_table(grid: Iterable[Row], caption: Row = (), aligned: bool = False) -> Table:
    """The table in `grid`, which has a row for each row of the file.

    `caption` is a comment that may hold the names. In an `aligned` grid, split at runs of spaces,
    an empty cell leaves no trace.
    """
    rest = filled_rows(grid)
    head = _take_head(rest)
    rows = list(head.values())
    start, header = _split_heading(rows, list(head))
    body = spread(rows[start:])
    width = mode(map(len, body))
    if not header and len(caption) == width and not any(map(is_number, caption)):
        header = caption
    lacks_one_name = len(header) == width - 1
    is_split = lacks_one_name and _has_split_numbers(body, aligned)
    if lacks_one_name and not is_split and _has_row_names(rows[start:]):
        header = ("", *header)
    if aligned and len(header) != width and not is_split:
        header = ()  # the words of a title
    refuse_prose(spread(rows), header, aligned)
    refuse_series_in_rows(spread(rows), header)
    return table_of(header or ("",) * width, chain([*head.items()][start:], rest), aligned)


def spread(items: Sequence[Item]) -> Sequence[Item]:
    """A few hundred of the `items`, from end to end."""
    return items[:: len(items) // 200 | 1]


def _take_head(rows: NumberedRows) -> dict[int, Row]:
    """The first rows by their numbers, less any that are ruled lines."""
    head: dict[int, Row] = {}
    cells = 0
    for number, row in rows:
        check_size(0, len(row))
        if not _RULE.fullmatch(" ".join(row)):
            head[number] = tuple(map(str.strip, row))
        cells += len(row)
        is_enough = cells > HEAD_CELLS and len(head) % 50 == 0 and has_two_numbers(row)
        if is_enough or cells > 20 * HEAD_CELLS:
            break
    return head


def _split_heading(rows: list[Row], numbers: list[int]) -> tuple[int, Row]:
    """Where the body starts, and the names above it, if there are any."""
    top = rows[:MAX_PREAMBLE]
    numeric = _numeric_columns([*top, *spread(rows), *rows[-1:]])
    # For each row, how many figures and how many words it has in the columns of numbers.
    measured = [[row[j] for j in numeric if j < len(row)] for row in top]
    figures = [sum(map(looks_numeric, cells)) for cells in measured]
    words = [sum(map(is_word, cells)) for cells in measured]
    point = next((i for i in range(len(top)) if figures[i] >= 2 and not words[i]), len(top) - 1)
    if point + 1 < len(rows) and _is_numbered_header(rows[point], rows[point + 1]):
        return point + 1, rows[point]
    for i in reversed(range(point)):
        is_heading = sum(map(bool, rows[i])) > 1 or (i > 0 and all(map(_UNIT.fullmatch, rows[i])))
        if is_heading and words[i] and not figures[i]:
            start = next((k for k in range(i + 1, point) if not _are_types(rows[k])), point)
            return start, _names(rows[: i + 1])
    body = top[point:]
    start = next((i for i in range(point) if figures[i] or not _is_title(top[i], body)), point)
    if not (figures[start] and words[start]):
        return start, ()
    if start < point and _is_mixed_header(rows[point - 1], body):
        return point, rows[point - 1]
    refuse_prose(spread(rows), (), aligned=False)
    raise InputError(
        f"Row {numbers[start]} mixes numbers and words, so it could be a header or a point. "
        "Give every column a name that is not a number, or mend the value."
    )


def _is_mixed_header(row: Row, body: list[Row]) -> bool:
    """Whether a row such as "dose, 450" names each column."""
    words = [j for j, cell in enumerate(row) if cell and not looks_numeric(cell)]
    are_names = all(row[j][0].isalpha() and not _recurs(row, j, body) for j in words)
    return are_names and len(row) == len(body[0])


def _is_title(row: Row, body: list[Row]) -> bool:
    filled = [j for j, cell in enumerate(row) if cell]
    return len(filled) == 1 and not _recurs(row, filled[0], body)


def _recurs(row: Row, j: int, body: list[Row]) -> bool:
    """Whether cell j of `row` comes again below, as a label does and a name does not."""
    return any(row[j] in below[j : j + 1] for below in body)


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Judged by the rows that hold two numbers, since titles and names hold none."""
    points = list(filter(has_two_numbers, set(rows)))
    columns = zip_longest(*points, fillvalue="")
    numeric = [j for j, cells in enumerate(columns) if mostly_numeric(cells)]
    if len(numeric) < 2:
        refuse_dates(rows)
    if not points:
        raise InputError("No row holds two numbers, so there is nothing to use as x and y.")
    return numeric


def _is_numbered_header(row: Row, below: Row) -> bool:
    """Whether a row names its columns 0, 1, 2, … as pandas does, or by years."""
    names = [n for cell in row if (n := to_number(cell)) is not None and is_number(cell)]
    values = [n for cell in below if (n := to_number(cell)) is not None]
    if len(names) < 2 or names != [names[0] + i for i in range(len(names))]:
        return False
    if names[0] == 0:
        return (len(names) > 2 or not row[0]) and any(value % 1 for value in values)
    return names[0] in range(1900, 2100) and not any(1800 < value < 2200 for value in values)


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


def _has_split_numbers(rows: Sequence[Row], aligned: bool) -> bool:
    """Whether the separator may also stand inside a number, as in 2016,1,200 for 2016 and 1200."""
    pair = r" \d{1,3} \d{3}\b" if aligned else r" \d+ \d+( |$|(?<=\d{3})\.)"
    is_counted = rows[0][0] in ("0", "1") or not is_number(rows[0][0])
    return not is_counted and all(re.search(pair, " ".join(row)) for row in rows)


def _has_row_names(rows: list[Row]) -> bool:
    """R writes a name before each row, and no heading above those names."""
    firsts = [row[0] for row in rows]
    named = all(cell.isdigit() or not is_number(cell) for cell in spread(firsts))
    return named and len(set(firsts)) == len(firsts) and bool(rows[0][-1])
