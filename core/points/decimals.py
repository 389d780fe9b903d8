"""Whether the mark in a number such as 1.010 or 1,010 parts decimals or thousands."""

import re
from collections.abc import Iterable, Sequence

from core.points.cells import to_number

_THREE_DIGITS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_MARK = re.compile(r"[.,．，]")
_THOUSANDS_OF_MONEY = {".": re.compile(r"[$£¥].*,"), ",": re.compile(r"\..*€")}


def has_two_readings(cell: str) -> bool:
    """Whether `cell` is one number with a decimal point, and another with a decimal comma."""
    return bool(_MARK.search(cell)) and len(_marks_that_read(cell)) == 2


def proved_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: "1,5" proves a comma, but "1,500" proves nothing."""
    readable = map(_marks_that_read, filter(_MARK.search, cells))
    return {marks[0] for marks in readable if len(marks) == 1}


def implied_mark(cells: Sequence[str], doubtful: Sequence[str]) -> str | None:
    """The decimal mark that a column implies by the way it writes thousands, or else None.

    `doubtful` are those of its `cells` that have two readings. "$1,200" and "1.200 €" are
    thousands. So is 1.010 beside 920, where that brings the two closer: a fixed number of decimals
    would have given 920.000, and a free number 1.01.
    """
    mark = "," if "." in doubtful[0] else "."
    if any(mark in cell for cell in doubtful):
        return None
    if _THOUSANDS_OF_MONEY[mark].search(doubtful[0]):
        return mark
    bare = [abs(n) for cell in {*cells} - {*doubtful} if (n := to_number(cell)) and abs(n) < 1000]
    if not (bare and any(re.search(r"0\D*$", cell) for cell in doubtful)):
        return None
    least = min(abs(to_number(cell, mark) or 0) for cell in doubtful)
    return mark if least < 10 * max(bare) else None


def _marks_that_read(cell: str) -> list[str]:
    if _THREE_DIGITS.fullmatch(cell):  # the usual case, told quickly
        return [".", ","]
    return [mark for mark in ".," if to_number(cell, mark) is not None]
