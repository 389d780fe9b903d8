"""Which columns of a table are x, y and the label."""

import re
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Indices
from core.errors import InputError
from core.points.cells import NO_LABEL, is_date, quoted, to_number
from core.points.labels import ordered_classes
from core.points.packed import PackedColumn
from core.points.refusals import refuse_dates
from core.points.table import Table

FEW_CLASSES = 10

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
_AXIS_NAME = re.compile(r"(?i)([xy])([ _.(\[].*)?")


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
    class_column = None if label is False else _find(table, label)
    needed = given.count(None)
    free = [j for j in range(len(table.names)) if j not in (*given, class_column)]
    if label is None and table.label in free:
        class_column = table.label
    elif label is None:
        class_column = _choose_label(table, _without_ids(table, free, needed), needed)
    axes = _choose_axes(table, [j for j in free if j != class_column], needed) if needed else []
    x_column, y_column = (axes.pop(0) if j is None else j for j in given)
    return Columns(x_column, y_column, class_column)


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


def _without(table: Table, free: list[int], unwanted: list[int], needed: int) -> list[int]:
    """`free` less the unwanted columns, provided that enough numeric ones remain."""
    rest = [j for j in free if j not in unwanted]
    return rest if sum(table.numeric[j] for j in rest) >= needed else free


def _without_ids(table: Table, free: list[int], needed: int) -> list[int]:
    """`free` less the columns named as identifiers, and a first one that is all ones."""
    ids = [j for j in free if _ID_NAME.fullmatch(table.names[j])]
    ids += [j for j in free if table.numeric[j] and _NUMBERED_NAME.fullmatch(table.names[j])]
    ones = [0] if len(table) > 2 and _numbers(table, 0) == {1} else []
    return _without(table, _without(table, free, ids, needed), ones, needed)


def _choose_axes(table: Table, free: list[int], needed: int) -> list[int]:
    numeric = [j for j in free if table.numeric[j]]
    if len(numeric) < needed:
        refuse_dates([table.names, *table.first_rows()])
        raise InputError("Points need two columns of numbers, and the table has too few.")
    if table.in_order:
        return numeric
    names = [table.names[j].lower() for j in numeric]
    if needed == 2 and {"x", "y"} <= {*names}:
        return [numeric[names.index("x")], numeric[names.index("y")]]
    numeric = _without_ids(table, numeric, needed)
    for is_no_measurement in _is_indicator, _numbers_rows:
        unwanted = [j for j in numeric[:10] if is_no_measurement(table, j)]
        numeric = _without(table, numeric, unwanted, needed)
    return sorted(numeric[:needed], key=lambda j: _place_by_name(table.names[j]))


def _place_by_name(name: str) -> int:
    """A column named like x comes first, and one named like y last."""
    axis = _AXIS_NAME.fullmatch(name)
    return 1 if axis is None else 0 if axis[1] in "xX" else 2


def _numbers(table: Table, j: int) -> set[float]:
    """The distinct numbers of a column, or the first thousand or so."""
    values = (to_number(cell) for cell in table.columns[j].counts)
    return {value for value in values if value is not None and not np.isnan(value)}


def _is_indicator(table: Table, j: int) -> bool:
    """Whether a column is constant, or holds nothing but 0 and 1, or −1 and 1."""
    if len(table) <= 2 or len(table.columns[j].counts) > 3:
        return False
    values = _numbers(table, j)
    return len(values) == 1 or values in ({0, 1}, {-1, 1})


def _numbers_rows(table: Table, j: int) -> bool:
    """Whether a column counts the rows or, if it is the first, identifies them in any order."""
    cells = [cell.removesuffix(".0") for cell in islice(table.columns[j], 1000) if cell]
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return False
    values = np.array(list(map(int, cells)))
    has_error_bars = len(table.names) == 3 and _UNCERTAINTY_NAME.fullmatch(table.names[2])
    if are_years(values) or _QUANTITY_NAME.fullmatch(table.names[j]) or has_error_bars:
        return False
    if j == 0 and table.names[0] == "column 1" and table.has_header:
        return len({*cells}) == len(cells)  # as R and pandas write them
    return bool((np.diff(values) == 1).all()) or (j == 0 and _are_identifiers(table, values))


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
    are_large = values.min() >= 1000 and all(map(_has_fractions, table.columns[1:3]))
    return bool(are_crowded or (table.has_header and (are_codes or are_large)))


def _has_fractions(column: PackedColumn) -> bool:
    return any(re.search(r"\d[.,]0*[1-9]", cell) for cell in column.sample)


def _choose_label(table: Table, free: list[int], needed: int) -> int | None:
    free = [j for j in free if not _is_note(table, j)]
    spare_numbers = sum(table.numeric[j] for j in free) > needed
    candidates = [j for j in free if spare_numbers or not table.numeric[j]]
    merits = {j: merit for j in candidates if (merit := _merit_as_label(table, j, free))}
    return max(merits, key=merits.__getitem__, default=None)


def _is_note(table: Table, j: int) -> bool:
    """Whether a column holds remarks, names or dates, and neither classes nor measurements."""
    if _LABEL_NAME.fullmatch(table.names[j]):
        return False
    if table.numeric[j]:
        return bool(_NOTE_NAME.fullmatch(table.names[j])) and not table.is_free_of_words(j)
    counts = {cell: n for cell, n in table.columns[j].counts.items() if cell not in NO_LABEL}
    if _NOTE_NAME.fullmatch(table.names[j]) or not 0 < len(counts) <= FEW_CLASSES:
        return True
    filled = sum(counts.values())
    lacking = len(table) - filled
    is_sparse = lacking > max(1, len(table) / 5) or lacking == filled == 1
    are_phrases = len(counts) == filled > 3 and any(" " in cell for cell in counts)
    return is_sparse or are_phrases or is_date(next(iter(counts)))


def _merit_as_label(table: Table, j: int, free: list[int]) -> tuple[bool, ...]:
    """Empty if the column cannot be the class. Otherwise its merits, the weightiest first."""
    is_named = bool(_LABEL_NAME.fullmatch(table.names[j]))
    is_y = table.names[j].lower() == "y" and "x" not in map(str.lower, table.names)
    is_last = j == free[-1]
    if table.numeric[j] and not (is_named or is_y or is_last or j == free[0]):
        return ()
    spellings = set(table.columns[j].counts)
    values = spellings - NO_LABEL
    count = len(ordered_classes(values)) if len(values) < 100 else len(values)
    repeats = 2 <= count <= len(table) / 2
    is_expected = is_named or is_y or (is_last and len(free) == 3)
    is_coded = True
    if table.numeric[j]:
        if count > FEW_CLASSES and not is_named:
            return ()
        numbers = [to_number(value) or to_number(value, ",") or 0.0 for value in values]
        is_whole = not any(number % 1 > 0 for number in numbers)
        is_coded = is_whole and not any(abs(number) > 3 for number in numbers)
        fits = (is_whole and (is_named or repeats)) or (is_expected and (repeats or is_coded))
    else:
        fits = is_expected or repeats or (is_last and count > 1)
    if not (values and fits):
        return ()
    return is_named, is_y, repeats, values == spellings, is_coded, is_last
