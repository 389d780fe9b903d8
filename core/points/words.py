"""Tables of words, such as the answers to a form. Their cells are text, and may be long."""

import csv

from core.errors import InputError
from core.points.delimited import split, split_words
from core.points.formats import structured_format
from core.points.reading import decoded
from core.points.structured import read_in_child

MAX_TABLE_BYTES = 100 * 2**20

Grid = list[list[str]]


def read_words(data: bytes) -> dict[str, Grid]:
    """The cells of each sheet in a file's `data`, by name. A text file has one sheet, named ""."""
    if len(data) > MAX_TABLE_BYTES:
        raise InputError("It is over 100 MB, which is the limit.")
    kind = structured_format(data)
    usual_limit = csv.field_size_limit(MAX_TABLE_BYTES)
    try:
        if not kind:
            return {"": list(split_words(decoded(data)))}
        sheets = read_in_child(data, kind, MAX_TABLE_BYTES)
        return {name: list(split(text, ",")) for name, text in sheets.items()}
    finally:
        csv.field_size_limit(usual_limit)
