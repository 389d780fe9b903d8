"""What would pass for points and is not: sentences, series in rows, dates, totals and slips."""

import re
import unicodedata
from collections.abc import Sequence
from operator import countOf, indexOf

import numpy as np

from core.arrays import Array, Indices
from core.errors import InputError
from core.points.cells import NO_LABEL, is_date, is_word, looks_numeric, quoted
from core.points.column import Column
from core.points.labels import meaning
from core.points.table import Row, Table

_SUMMARY = re.compile(
    r"(?i)((grand |sub)?totals?|sum|mean|median|average|avg\.?|summe|(ins)?gesamt|mittelwert|"
    r"durchschnitt|moyenne|合计|总计|合計):?"
)


def has_two_numbers(row: Row) -> bool:
    """Whether `row` could be a point."""
    return sum(map(looks_numeric, row)) >= 2


def refuse_prose(rows: Sequence[Row], header: Row, aligned: bool) -> None:
    """Raises `InputError` if `rows` are sentences. `aligned` rows were split at spaces."""
    points = list(filter(has_two_numbers, rows))
    if not points or (header and (len(points) > 2 or not aligned)):
        return
    cells = [cell for row in points for cell in row]
    words = sum(len(cell.split()) for cell in cells if is_word(cell))
    is_wordy = words >= sum(map(looks_numeric, cells))
    if len(points) == 1:
        stands_alone = len(rows) == 1 + bool(header) and (header or not aligned)
        is_prose = is_wordy or (words > 0 and not stands_alone)
    else:
        is_ragged = not header and words > len(points) and len({*map(len, points)}) > 1
        is_prose = aligned and (is_wordy or is_ragged)
    if is_prose:
        raise InputError("It reads as sentences, not as a table. Put each point on a row.")


def refuse_series_in_rows(rows: Sequence[Row], header: Row) -> None:
    """Raises `InputError` if `rows` are a few long series, and not a few points."""
    series = list(filter(has_two_numbers, rows))
    are_named = not any(looks_numeric(row[0]) for row in series)
    if not 1 <= len(series) <= (5 if are_named else 3):
        return
    length = min(sum(map(looks_numeric, row)) for row in series)
    names_series = [row[0].lower() for row in series[:2]] == ["x", "y"]
    is_cross_table = len(series) == 2 and are_named and header[:1] == ("",)
    has_names = header and header not in series and not (names_series or is_cross_table)
    if length + are_named >= max(len(series), 2) + 2 and not has_names:
        raise InputError("Its series run along the rows. Put each of them in a column.")


def refuse_dates(rows: Sequence[Row]) -> None:
    """Raises `InputError` at the first date in `rows`, and names its column by the cell above."""
    least = min(2, max(map(len, rows), default=0))  # a date alone on its row is a title
    for above, row in zip([(), *rows], rows, strict=False):
        for j, cell in enumerate(row):
            if is_date(cell) and sum(map(bool, row)) >= least:
                column = quoted(above[j]) if j < len(above) and above[j] else j + 1
                raise InputError(
                    f"The column {column} holds dates such as {quoted(cell)}, and points need two "
                    "columns of numbers. Write the dates as years, or as days since the first."
                )


def refuse_summary(table: Table, kept: Indices, xy: Array) -> None:
    """Raises `InputError` if one of the rows `kept`, whose points are `xy`, sums up the others."""
    advice = "so it looks like a summary and not a point. Delete that row."
    for column in table.columns if len(kept) > 2 else ():
        names_rows = len({*column.sample}) > 0.8 * len(column.sample)  # "average" can be a class
        for i in (*kept[-8:], kept[0]) if names_rows else kept[-3:]:
            if _SUMMARY.fullmatch(column[i]) and countOf(column, column[i]) == 1:
                raise InputError(f"{column.place(i)}, {advice}")
    above, last = xy[:-1], xy[-1]
    reach = np.maximum(above.max(axis=0, initial=0), -above.min(axis=0, initial=0))
    stands_out = len(above) >= 5 and (np.abs(last) / 2 > reach).any()
    # The means are compared, as a sum could overflow.
    if stands_out and np.allclose((above / len(xy)).sum(axis=0), last / len(xy), 1e-6, atol=0):
        raise InputError(f"Row {table.row_numbers[kept[-1]]} is the sum of the others, {advice}")


def refuse_misspelling(column: Column) -> None:
    """Raises `InputError` at a lone "Cat" or "cat." among many "cat" in a `column` of labels."""

    def folded(label: str) -> str:
        return unicodedata.normalize("NFKC", label).casefold().rstrip(".")

    counts = column.counts
    usual = {folded(label): label for label, n in counts.items() if n > 1 and len(label) > 2}
    for label, n in counts.items():
        twin = usual.get(folded(label))
        if n == 1 and twin and twin not in NO_LABEL and meaning(label) != meaning(twin):
            raise InputError(
                f"{column.place(indexOf(column, label))}, where other rows have {quoted(twin)}. "
                "Spell it the same, or give it a name of its own."
            )
