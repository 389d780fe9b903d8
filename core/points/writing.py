"""CSV files that a spreadsheet opens rightly, and in which text never runs as a formula."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence

from core.points.cells import guarded, looks_numeric
from core.points.choice import Columns, choose_columns
from core.points.delimited import IN_ORDER, LABEL_IS_LAST
from core.points.points import Points
from core.points.reading import read_table

Cell = str | float | None


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Floats keep every digit."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_as_name, header))
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def write_points(points: Points) -> bytes:
    """A file from which `read_points` gets the same points, labels and names.

    Where the reader would not take the columns in their order unasked, a comment tells it to.
    """
    if points.labels is None:
        data = write_csv(points.names[:2], points.xy.tolist())
        columns, comment = Columns(0, 1), IN_ORDER
    else:
        rows = zip(points.xy.tolist(), points.labels, strict=True)
        data = write_csv(points.names, ([*xy, label] for xy, label in rows))
        columns, comment = Columns(0, 1, 2), LABEL_IS_LAST
    if not len(points) or choose_columns(read_table(data)) == columns:
        return data
    return BOM_UTF8 + f"{comment}\r\n".encode() + data.removeprefix(BOM_UTF8)


def _as_name(name: str) -> str:
    """A name such as "2020" is marked as text, or the header would pass for a point."""
    return "'" + name if looks_numeric(name) else guarded(name)
