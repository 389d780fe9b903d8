"""What holds numbers and yet is no table of points: sentences, series in rows, and dates."""

from collections.abc import Sequence

from core.errors import InputError
from core.points.cells import has_two_numbers, is_date, is_missing, looks_numeric, quoted
from core.points.table import Row


def refuse_prose(rows: Sequence[Row], header: Row, aligned: bool) -> None:
    """Raises `InputError` if `rows` are sentences. `aligned` rows were split at spaces."""
    points = list(filter(has_two_numbers, rows))
    if not points or (header and (len(points) > 2 or not aligned)):
        return
    cells = [cell for row in points for cell in row if not is_missing(cell)]
    words = sum(len(cell.split()) for cell in cells if not looks_numeric(cell))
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
    for above, row in zip([(), *rows], rows, strict=False):
        for j, cell in enumerate(row):
            if is_date(cell) and sum(map(bool, row)) > 1:
                column = quoted(above[j]) if j < len(above) and above[j] else j + 1
                raise InputError(
                    f"The column {column} holds dates such as {quoted(cell)}, and points need two "
                    "columns of numbers. Write the dates as years, or as days since the first."
                )
