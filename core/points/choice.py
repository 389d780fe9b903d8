"""Which columns of a table are x, y and the label."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Indices
from core.errors import InputError
from core.points.cells import NO_LABEL, is_date, is_word, quoted, to_number
from core.points.column import Column
from core.points.labels import ordered_classes
from core.points.refusals import refuse_dates
from core.points.table import Table

FEW_CLASSES = 10
WIDE = 6
"""A table of so many columns usually has one of identifiers."""

Choice = str | int | None

_LABEL_NAME = re.compile(r"(?i)(.*[ _.])?(labels?|class|target|category|group|cluster)")
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|no\.?|nr\.?|#)|index|idx|rownames|unnamed: 0)|.*[a-z](Id|ID|No)"
)
_NUMBERED_NAME = re.compile(
    r"(?i)(subject|patient|participant|student|person|customer|sample|specimen|case|record|row|"
    r"obs|observation|serial|item|animal|probe|versuch)?[ _.]?(number|nummer|code|key)?"
)
_NOTE_NAME = re.compile(
    r"(?i)(.*[ _.])?(not(e|a|iz)|remar(k|que)|[ck]omm?ent(ar|aire|ario)?|description|"
    r"(be|an)merkung|hinweis|opmerking|observa[cçt]\w+|备注|備考|примечание)(s|e|en)?"
)
_QUANTITY_NAME = re.compile(
    r"(?i)[xt]\d?|.*[(\[].*|(.*[ _.])?(year|month|week|day|hour|minute|second|time|age|epoch|step|"
    r"dose|size|temp|temperature|height|weight|mass|length|distance|area|sqft|speed|voltage|price|"
    r"date|timestamp|mile|mileage|km|rpm|altitude|elevation|frequency|income|salary|cost|sale|"
    r"revenue|budget|gdp|population|jahr|monat|woche|tag|zeit|alter|größe|preis|année|año)s?"
    r"([ _.].*)?"
)
_UNCERTAINTY_NAME = re.compile(r"(?i)(.*[ _.]|[xy])?(sd|std|stdev|sem?|sigma|err|error|fehler)|dy")
_AXIS_SUFFIX = re.compile(r"[ _.(\[].*")


class Columns(NamedTuple):
    """Places in `Table.names`. A label of None means that the points have none."""

    x: int
    y: int
    label: int | None = None


def choose_columns(
    table: Table, x: Choice = None, y: Choice = None, label: Choice | Literal[False] = None
) -> Columns:
    """The places in `table` of the columns `x`, `y` and `label`, given by name or by index.

    Each that is None is chosen as docs/files.md describes. `label=False` asks for no label.
    """
    given = [_find(table, x), _find(table, y)]
    classes = None if label is False else _find(table, label)
    needed = given.count(None)
    free = [column for column in table.columns if column.index not in (*given, classes)]
    if label is None:
        is_declared = table.label is not None and table.label not in given
        classes = table.label if is_declared else _choose_label(table, free, needed)
    numeric = [column for column in free if column.index != classes and column.is_numeric]
    if len(numeric) < needed:
        refuse_dates([table.names, *table.first_rows()])
        raise InputError("Points need two columns of numbers, and the table has too few.")
    axes = numeric if table.in_order else _choose_axes(table, numeric, needed)
    x_index, y_index = (axes.pop(0).index if j is None else j for j in given)
    return Columns(x_index, y_index, classes)


def are_years(values: ArrayLike) -> bool:
    """Whether all the `values` are whole numbers from 1700 to 2100."""
    return bool(np.isin(values, np.arange(1700, 2101)).all())


def _find(table: Table, choice: Choice) -> int | None:
    if choice is None:
        return None
    found = [j for j, name in enumerate(table.names) if choice in (j, name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"{len(found)} columns are called {quoted(str(choice))}. Give an index.")
    names = ", ".join(map(quoted, table.names[:12]))
    raise InputError(f"There is no column {quoted(str(choice))}. The columns begin {names}.")


def _without(columns: list[Column], needed: int, *kinds: Callable[[Column], bool]) -> list[Column]:
    """`columns` less those of each kind in turn, provided that enough numeric ones remain."""
    for is_unwanted in kinds:
        rest = [column for column in columns if not is_unwanted(column)]
        columns = rest if sum(column.is_numeric for column in rest) >= needed else columns
    return columns


def _is_named_as_id(column: Column) -> bool:
    is_numbered = column.is_numeric and _NUMBERED_NAME.fullmatch(column.name)
    return bool(is_numbered or _ID_NAME.fullmatch(column.name))


def _is_intercept(column: Column) -> bool:
    return column.index == 0 and _levels(column) == {1}


def _is_indicator(column: Column) -> bool:
    """Whether a column is constant, or holds nothing but 0 and 1, or −1 and 1."""
    return len(levels := _levels(column)) == 1 or levels in ({0, 1}, {-1, 1})


def _levels(column: Column) -> set[float]:
    """The distinct numbers of a column that has very few."""
    values = map(to_number, column.counts if len(column.counts) <= 3 <= len(column) else ())
    return {value for value in values if value is not None and not np.isnan(value)}


def _choose_axes(table: Table, numeric: list[Column], needed: int) -> list[Column]:
    named = {column.name.lower(): column for column in reversed(numeric)}
    if needed == 2 and "x" in named and "y" in named:
        return [named["x"], named["y"]]
    numeric = _without(numeric, needed, _is_named_as_id, _is_intercept, _is_indicator)
    axes = _without(numeric[:12], needed, lambda column: _numbers_rows(table, column))[:needed]
    place = {"x": -1, "y": 1}  # a column named like x comes first, and one named like y last
    return sorted(axes, key=lambda axis: place.get(_AXIS_SUFFIX.sub("", axis.name.lower()), 0))


def _numbers_rows(table: Table, column: Column) -> bool:
    """Whether a column counts the rows or, if it is the first, identifies them in any order."""
    cells = [cell.removesuffix(".0") for cell in islice(column, 1000) if cell]
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return False
    values = np.array(list(map(int, cells)))
    has_error_bars = len(table.names) == 3 and _UNCERTAINTY_NAME.fullmatch(table.names[2])
    if are_years(values) or _QUANTITY_NAME.fullmatch(column.name) or has_error_bars:
        return False
    if column.name == "column 1" and table.has_header:
        return len({*cells}) == len(cells)  # as R and pandas write them
    counts_rows = bool((np.diff(values) == 1).all())
    return counts_rows or (column.index == 0 and _are_identifiers(table, values))


def _are_identifiers(table: Table, values: Indices) -> bool:
    """Whether the whole numbers in the first column are spread as no measurements would be."""
    steps = np.diff(values)
    is_sorted = steps.min() >= 0
    count = len(np.unique(values))
    is_grid = np.gcd.reduce(steps) > 1
    is_ladder = steps.min() > 0 and (np.diff(steps) >= 0).all() and steps[-1] > 2 * steps[0]
    if is_grid or is_ladder:  # 10, 20, 30 and 1, 2, 5, 10 are an experiment's settings
        return False
    if is_sorted and np.median(steps) <= 5:
        return True
    if count < len(values) and not is_sorted:
        return False
    are_crowded = count**2 > 5 * np.ptp(values) and not is_sorted  # measurements would repeat
    are_codes = values.min() >= 10**5 and len(str(values.min())) == len(str(values.max()))
    beside = [column for column in table.columns[1:4] if column.is_numeric][:2]
    are_large = values.min() >= 1000 and len(beside) == 2 and all(map(_has_fractions, beside))
    are_wide_codes = len(table.columns) >= WIDE and values.max() >= 10**5 and not is_sorted
    return bool(are_crowded or ((table.has_header or are_wide_codes) and (are_codes or are_large)))


def _has_fractions(column: Column) -> bool:
    return any(re.search(r"\d[.,]0*[1-9]", cell) for cell in column.sample)


def _choose_label(table: Table, free: list[Column], needed: int) -> int | None:
    free = [c for c in _without(free, needed, _is_named_as_id, _is_intercept) if not _is_note(c)]
    spare_numbers = sum(column.is_numeric for column in free) > needed
    candidates = [column for column in free if spare_numbers or not column.is_numeric]
    has_x = "x" in map(str.lower, table.names)
    merits = {c.index: merit for c in candidates if (merit := _merit_as_label(c, free, has_x))}
    return max(merits, key=merits.__getitem__, default=None)


def _is_note(column: Column) -> bool:
    """Whether a column holds remarks, names or dates, and neither classes nor measurements."""
    if _LABEL_NAME.fullmatch(column.name):
        return False
    if column.is_numeric:
        return bool(_NOTE_NAME.fullmatch(column.name)) and any(map(is_word, column.sample))
    counts = {cell: n for cell, n in column.counts.items() if cell not in NO_LABEL}
    if _NOTE_NAME.fullmatch(column.name) or not 0 < len(counts) <= FEW_CLASSES:
        return True
    filled = sum(counts.values())
    lacking = len(column) - filled
    is_sparse = lacking > max(1, len(column) / 5) or lacking == filled == 1
    are_phrases = len(counts) == filled > 3 and any(" " in cell for cell in counts)
    return is_sparse or are_phrases or is_date(next(iter(counts)))


def _merit_as_label(column: Column, free: list[Column], has_x: bool) -> tuple[bool, ...]:
    """Empty if the column cannot be the class. Otherwise its merits, the weightiest first."""
    is_named = bool(_LABEL_NAME.fullmatch(column.name))
    is_y = column.name.lower() == "y" and not has_x
    is_last = column is free[-1]
    values = column.counts.keys() - NO_LABEL
    count = len(ordered_classes(values))
    repeats = 2 <= count <= len(column) / 2
    is_expected = is_named or is_y or (is_last and len(free) == 3)
    is_coded = True
    if column.is_numeric:
        if not (is_named or (count <= FEW_CLASSES and (is_y or is_last or column is free[0]))):
            return ()
        numbers = [to_number(value) or to_number(value, ",") or 0.0 for value in values]
        is_whole = not any(number % 1 > 0 for number in numbers)
        is_coded = is_whole and not any(abs(number) > 3 for number in numbers)
        fits = (is_whole and (is_named or repeats)) or (is_expected and (repeats or is_coded))
    else:
        fits = is_expected or repeats or (is_last and count > 1)
    is_complete = len(values) == len(column.counts)
    return (is_named, is_y, repeats, is_complete, is_coded, is_last) if values and fits else ()
