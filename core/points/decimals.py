"""Whether the mark in a number such as 1.010 or 1,010 parts decimals or thousands."""

import re

from core.points.cells import to_number
from core.points.packed import PackedColumn

_MARK = re.compile(r"[.,．，]")


def has_two_readings(cell: str) -> bool:
    """Whether `cell` is one number with a decimal point, and another with a decimal comma."""
    return len(_marks_that_read(cell)) == 2


def proved_marks(column: PackedColumn) -> set[str]:
    """The decimal marks that some cell proves: "1,5" proves a comma, but "1,500" proves nothing."""
    return {marks[0] for marks in map(_marks_that_read, column.shapes) if len(marks) == 1}


def continues_hundreds(column: PackedColumn, mark: str) -> bool:
    """Whether this decimal `mark` brings values such as 1.010 close to whole ones such as 920."""
    if all(map(_MARK.search, column.shapes)):
        return False
    sizes = {cell: abs(to_number(cell, mark) or 0) for cell in column.counts}
    bare = [size for cell, size in sizes.items() if 0 < size < 1000 and not _MARK.search(cell)]
    marked = [size for cell, size in sizes.items() if has_two_readings(cell)]
    return bool(bare and marked) and min(marked) < 10 * max(bare)


def _marks_that_read(cell: str) -> list[str]:
    return [mark for mark in ".," if _MARK.search(cell) and to_number(cell, mark) is not None]
