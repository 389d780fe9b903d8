"""Which columns of a table are x, y and the label."""

import re
from typing import Literal, NamedTuple

from core.errors import InputError
from core.points.cells import NO_LABEL, is_number, to_number
from core.points.labels import ordered_classes
from core.points.table import Table, quoted

FEW_CLASSES = 10

Choice = str | int | None

_LABEL_NAME = re.compile(r"(.*[ _.])?(labels?|class|target|category|group|cluster)", re.IGNORECASE)
_ID_NAME = re.compile(r"(.*[ _.])?id|index|idx|no\.?|nr\.?|#|rownames|unnamed: 0", re.IGNORECASE)


class Columns(NamedTuple):
    """Places in `Table.names`. A label of None means that the points have none."""

    x: int
    y: int
    label: int | None = None


def choose_columns(
    table: Table, x: Choice = None, y: Choice = None, label: Choice | Literal[False] = None
) -> Columns:
    """The columns given by name or index, and a sensible choice for each that is None.

    `label=False` asks for no label.
    """
    given = [_find(table, x), _find(table, y)]
    class_column = None if label is False else _find(table, label)
    free = [j for j in range(len(table.names)) if j not in (*given, class_column)]
    needed = given.count(None)
    ids = [j for j in free if _ID_NAME.fullmatch(table.names[j])]
    if label is None:
        likely = _without(table, free, ids, needed)
        class_column = table.label if table.label in free else _choose_label(table, likely, needed)
    rest = [j for j in free if j != class_column]
    axes = _choose_axes(table, _without(table, rest, ids, needed), needed)
    x_column, y_column = (axes.pop(0) if j is None else j for j in given)
    return Columns(x_column, y_column, class_column)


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


def _choose_axes(table: Table, free: list[int], needed: int) -> list[int]:
    numeric = [j for j in free if table.numeric[j]]
    if len(numeric) < needed:
        raise InputError("Points need two columns of numbers, and the table has too few.")
    named = {table.names[j].lower(): j for j in numeric}
    if len(numeric) > needed == 2 and {"x", "y"} <= named.keys():
        return [named["x"], named["y"]]
    return _without(table, numeric, [j for j in numeric[:3] if _counts_rows(table, j)], needed)


def _counts_rows(table: Table, j: int) -> bool:
    """Whether a column is 1, 2, 3, … from any start, or is unnamed, first, whole and rising."""
    cells = [row[j].removesuffix(".0") for row in table.rows[:1000]]
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    counts = list(map(int, cells))
    if j == 0 and table.names[0] == "column 1" and table.names[1] != "column 2":
        return len(set(counts)) == len(counts)  # the row names of R and pandas
    return counts == list(range(counts[0], counts[0] + len(counts)))


def _choose_label(table: Table, free: list[int], needed: int) -> int | None:
    spare_numbers = sum(table.numeric[j] for j in free) > needed
    candidates = [j for j in free if spare_numbers or not table.numeric[j]]
    merits = {j: merit for j in candidates if (merit := _merit_as_label(table, j, free))}
    return max(merits, key=merits.__getitem__, default=None)


def _merit_as_label(table: Table, j: int, free: list[int]) -> tuple[bool, ...]:
    """Empty if the column cannot be the class. Otherwise its merits, the weightiest first."""
    named, last = bool(_LABEL_NAME.fullmatch(table.names[j])), j == free[-1]
    if table.numeric[j] and not (named or last or j == free[0]):
        return ()
    spellings = set(table.column(j))
    values = spellings - NO_LABEL
    count = len(ordered_classes(values)) if len(values) < 100 else len(values)
    few = count <= FEW_CLASSES
    repeats = 2 <= count <= len(table.rows) / 2
    expected = named or (last and len(free) == 3)
    if table.numeric[j]:
        whole = all(_is_whole(value) for value in values)
        fits = (named and whole) or (few and (whole + repeats + expected >= 2))
    else:
        fits = expected or (few and (repeats or (last and count > 1)))
    if not (values and fits):
        return ()
    coded = not table.numeric[j] or all(abs(to_number(value) or 0) <= 2 for value in values)
    return named, repeats, values == spellings, coded, last


def _is_whole(cell: str) -> bool:
    return not is_number(cell) or (to_number(cell) or to_number(cell, ",") or 0.0).is_integer()
