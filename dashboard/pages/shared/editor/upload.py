"""A user's file, however it arrived, as a preview of its table and as a scene's points."""

from typing import Annotated

from pydantic import Base64Bytes, Field

import core
from core import InputError
from core.points.columns import Columns
from core.points.points import MAX_POINTS, Points
from dashboard.pages.shared.editor.scene import PointSet, Source
from dashboard.scenes.scene import Model

LONGEST_NAME = 200


class Upload(Model):
    name: Annotated[str, Field(max_length=1000)]
    data: Base64Bytes
    columns: Columns | None = None
    """The x, y and label columns, if the user has chosen them."""
    seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """Set once the user has agreed to a sample of a file with too many points."""
    second: bool = False
    """The points are to stand beside the scene's own, as a test set."""

    def read(self) -> tuple[Points, Source]:
        table = core.read_table(self.data, self.name)
        points = core.table_points(table, self.columns or core.choose_columns(table))
        source = Source(name=self.name[:LONGEST_NAME], left_out=points.left_out)
        if len(points) <= MAX_POINTS:
            return points, source
        if self.seed is None:
            raise InputError(_too_many(len(points)))
        return points.sample(MAX_POINTS, self.seed), source.replace(sampled_from=len(points))


def _too_many(count: int) -> str:
    return f"There are {count:,} points, and {MAX_POINTS:,} is the most that can be shown."


def preview(upload: Upload) -> dict[str, object]:
    """The head of the table, the columns in use, and what they give or why they give nothing."""
    table = core.read_table(upload.data, upload.name)
    shown = {"names": table.names, "rows": table.first_rows(), "columns": upload.columns}
    try:
        shown["columns"] = columns = upload.columns or core.choose_columns(table)
        points = core.table_points(table, columns)
        PointSet.of(points.sample())
    except InputError as refusal:
        return shown | {"summary": str(refusal), "usable": False}
    summary = f"{len(points):,} points."
    if points.left_out:
        summary += f" Rows left out for lack of a chosen value: {points.left_out:,}."
    if too_many := len(points) > MAX_POINTS:
        summary = f"{_too_many(len(points))} A random sample can be opened; its seed chooses it."
    return shown | {"summary": summary, "usable": True, "sample": too_many}
