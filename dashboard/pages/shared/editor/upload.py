"""A user's file, however it arrived, as a preview of its table and as a scene's points."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Base64Bytes, Field

import core
from core import InputError
from core.points.cells import quoted
from core.points.choice import Columns
from core.points.labels import MAX_CLASSES
from core.points.points import MAX_POINTS, Points
from core.points.question import Question
from core.points.structured import sheet_question
from core.points.table import Table
from dashboard.drawing.numbers import counted
from dashboard.jobs.job import Cache
from dashboard.pages.shared.editor.scene import PointSet, Seed, Source
from dashboard.scenes.scene import Model, Name
from dashboard.scenes.serialization import digest

LONGEST_NAME = 200

_TABLES: Cache[Table] = Cache(4)
"""A file that raises a question comes again for its preview, and again with the answer."""


class Upload(Model):
    name: Annotated[str, Field(max_length=1000)]
    data: Base64Bytes
    sheet: Name | None = None
    decimal: Literal[".", ","] | None = None
    columns: Columns | None = None
    """The x, y and label columns, if the user has chosen them."""
    seed: Seed | None = None
    """Set once the user has agreed to a sample of a file with too many points."""
    labelled: bool = True
    """Whether the model needs labels, as a preview is told. Opening asks the scene."""
    second: bool = False
    """The points are to stand beside the scene's own, as a test set."""
    source: Source | None = None
    """The scene's file, if this one is to take the same columns."""
    names: tuple[Name, Name, Name] | None = None
    """The names of those columns."""

    def table(self) -> Table:
        key = digest(self.data), self.decimal, self.sheet
        if not (table := _TABLES.get(key)):
            table = core.read_table(self.data, self.name, decimal=self.decimal, sheet=self.sheet)
            _TABLES.put(key, table)
        return table


def read_upload(upload: Upload, table: Table, labelled: bool = True) -> tuple[Points, Source]:
    """The points that a scene takes from the upload's table, and the record of how.

    Unless the model is `labelled`, a label is kept only where it costs no row and can be shown.
    """
    if mismatch := _mismatch(upload, table):
        raise InputError(mismatch)
    points, source = _read(upload, table, _columns(upload, table), labelled)
    if len(points) <= MAX_POINTS:
        return points, source
    if upload.seed is None:
        raise InputError(_too_many(len(points)))
    sample = points.sample(MAX_POINTS, upload.seed)
    return sample, source.replace(sampled_from=len(points), seed=upload.seed)


def _columns(upload: Upload, table: Table) -> Columns:
    given = upload.columns or _same_columns(upload, table)
    if given is None:
        return core.choose_columns(table)
    label = False if given.label is None else given.label
    return core.choose_columns(table, given.x, given.y, label)


def _same_columns(upload: Upload, table: Table) -> Columns | None:
    """The scene's columns in this table: by name, or by place if either file has no names."""
    source = upload.source
    if not (source and upload.names):
        return None
    if source.digest == digest(upload.data) and source.sheet == table.sheet:
        return source.columns
    if not (source.has_header and table.has_header):
        return source.columns if source.width == len(table.names) else None
    places = {name[:LONGEST_NAME].casefold(): j for j, name in enumerate(table.names)}
    x, y, label = (places.get(name.casefold()) for name in upload.names)
    if x is None or y is None:
        return None
    return core.choose_columns(table, x, y, label) if upload.second else Columns(x, y, label)


def _mismatch(upload: Upload, table: Table) -> str:
    """Why the user must choose a test file's columns, or "" if they need not."""
    unchosen = upload.second and upload.source and not upload.columns
    if not (unchosen and upload.names) or _same_columns(upload, table):
        return ""
    x, y, _ = map(quoted, upload.names)
    return f"The training columns {x} and {y} are not in this file. Choose those that match them."


def _read(upload: Upload, table: Table, columns: Columns, labelled: bool) -> tuple[Points, Source]:
    columns, points = _points(table, columns, labelled)
    source = Source(
        name=upload.name[:LONGEST_NAME],
        digest=digest(upload.data),
        sheet=table.sheet,
        decimal=upload.decimal,
        columns=columns,
        width=len(table.names),
        has_header=table.has_header,
        left_out=points.left_out,
        lacking=tuple(name[:LONGEST_NAME] for name in points.lacking),
    )
    return points, source


def _points(table: Table, columns: Columns, labelled: bool) -> tuple[Columns, Points]:
    """The columns that are taken in the end, and their points."""
    if labelled or columns.label is None:
        return columns, core.table_points(table, columns)
    axes = Columns(columns.x, columns.y)
    unlabelled = core.table_points(table, axes)
    with suppress(InputError):
        points = core.table_points(table, columns)
        if len(points) == len(unlabelled) and len({*(points.labels or ())}) <= MAX_CLASSES:
            return columns, points
    return axes, unlabelled


def _too_many(count: int) -> str:
    return f"There are {count:,} points, and {MAX_POINTS:,} is the most that can be shown."


def rows_left_out(source: Source) -> str:
    """A sentence that counts the rows left out and names the columns that cost them, or ""."""
    columns = " or ".join(map(quoted, source.lacking)) or "a chosen column"
    sentence = f"{counted(source.left_out, 'row')} left out for lack of a value in {columns}."
    return sentence if source.left_out else ""


def preview(upload: Upload) -> dict[str, object]:
    """The head of the table, the columns in use, and what they give or why they give nothing.

    `questions` are the file's readings, and `asks` says that the user has something to settle.
    """
    shown: dict[str, object] = {"names": [], "rows": [], "columns": upload.columns}
    questions: list[dict[str, object]] = []
    shown |= {"questions": questions, "usable": False, "asks": True}
    try:
        table = upload.table()
    except Question as question:
        questions.append(_asked(question, None))
        return shown | {"summary": "Choose one."}
    shown |= {"names": table.names, "rows": table.first_rows()}
    if len(table.sheets) > 1:
        questions.append(_asked(sheet_question(table.sheets), table.sheet))
    try:
        shown["columns"] = columns = _columns(upload, table)
        questions += _decimal_questions(table, columns)
        points, source = _read(upload, table, columns, upload.labelled)
        PointSet.of(points.sample())
    except Question:
        return shown | {"summary": "Choose how the numbers are read."}
    except InputError as refusal:
        return shown | {"summary": str(refusal)}
    too_many = len(points) > MAX_POINTS
    mismatch = _mismatch(upload, table)
    summary = f"{counted(len(points), 'point')}. {rows_left_out(source)} {mismatch}"
    if source.columns != columns:
        summary += "The label is left off: the model needs none."
    if too_many:
        summary = f"{_too_many(len(points))} A random sample can be opened; its seed chooses it."
    asks = too_many or bool(mismatch)
    return shown | {"summary": summary.strip(), "usable": True, "sample": too_many, "asks": asks}


def _decimal_questions(table: Table, columns: Columns) -> list[dict[str, object]]:
    """One question for both axes, with the mark in use unless one of them has none yet."""
    asked = []
    for j in columns.x, columns.y:
        if question := table.decimal_question(j):
            try:
                asked.append(_asked(question, table.decimal_mark(j)))
            except Question:
                return [_asked(question, None)]
    return asked[:1]


def _asked(question: Question, answer: str | None) -> dict[str, object]:
    readings = [(value, f"Read {reading}") for value, reading in question.readings.items()]
    asked = {"text": question.text, "argument": question.argument}
    return {**asked, "readings": readings, "answer": answer}
