"""Text whose cells are parted by commas, semicolons, tabs, bars or runs of spaces."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from core.errors import InputError
from core.points.cells import SPREADSHEET_ERROR, decimal_marks, is_number
from core.points.layout import find_table
from core.points.table import MAX_COLUMNS, Row, Table, check_size, spread

LABEL_IS_LAST = "# The last column is the label."

_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(rf"^ *(?!{SPREADSHEET_ERROR.pattern})(#|%|//|```).*", re.MULTILINE)
_MARKED_WORD = re.compile(r" *[#%/]++\S.*\d")
_QUOTED_OR_COMMENT = re.compile(rf'(?<![^\n,;\t| ])"[^"]*"|{_COMMENT.pattern}', re.MULTILINE)


def read_delimited(text: str) -> Table:
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    stated = declared[1] if declared and declared[1] != '"' else None
    delimiter = stated or _delimiter(_without_comments(text)[0])
    text, caption = _without_comments(text, delimiter)
    grid = list(split(text, delimiter))
    check_size(0, max(map(len, grid), default=0))
    cells = {cell for row in spread(list(filter(None, grid))) for cell in row}
    marks = decimal_marks(cells)
    if not marks and delimiter == ";" and any("," in cell and is_number(cell) for cell in cells):
        marks = {","}  # semicolons are what spreadsheets write where the comma marks decimals
    label_is_last = caption.startswith(LABEL_IS_LAST)
    caption = caption.lstrip("#/% " if delimiter == " " else "#/ ").replace('"', "")
    names = next(split(caption, delimiter), ())
    table = find_table(grid, frozenset(marks), names, aligned=delimiter == " ")
    return replace(table, label=len(table.names) - 1) if label_is_last else table


def split(text: str, delimiter: str, quote: str = '"') -> Iterator[Row]:
    """Each row's cells, without the spaces around them."""
    lines: Iterator[str] = io.StringIO(text)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for row in reader:
            done += 1
            yield tuple(map(str.strip, row))
    except csv.Error:
        raise InputError(
            f"Row {done + 1} has a quotation mark out of place, or a value too long to read."
        ) from None


def _without_comments(text: str, delimiter: str = "") -> tuple[str, str]:
    """The text with its comment lines emptied, and the last comment above everything else.

    Once the delimiter is known, a line such as "#ff0000,2.5,3" is a row: its mark begins a word,
    and two numbers follow.
    """

    def kept(found: re.Match[str]) -> str:
        line = found[0]
        is_row = delimiter and _MARKED_WORD.match(line) and _digits_in_numbers(line, delimiter)
        return line if line[0] == '"' or is_row else ""

    if not _COMMENT.search(text):
        return text, ""
    bare = _QUOTED_OR_COMMENT.sub(kept, text)
    if "\n" not in bare.strip() and not re.search(r"\d[,;|\s]+[-+.\d]", bare[:1000]):
        return text, ""  # the rows themselves begin that way, as in "#1, 2.5, 3"
    leading = len(bare) - len(bare.lstrip("\n"))
    above = text.split("\n", leading)[:leading]
    return bare, next((line for line in reversed(above) if line.strip("#/%` ")), "")


def _delimiter(text: str) -> str:
    """The delimiter that leaves most digits in whole numbers. CleverCSV settles a draw."""
    lines = [line[:MAX_COLUMNS] for line in spread(list(filter(None, text.split("\n"))))]
    scores = {d: sum(_digits_in_numbers(line, d) for line in lines) for d in "\t;|, "}
    best = max(scores[d] for d in "\t;|,")
    # Spaces also pad other delimiters and part the words of labels, so they must do better.
    if scores[" "] > best and not any(scores[d] for d in "\t;|"):
        return " "
    drawn = [d for d in "\t;|," if scores[d] == best]
    if len(drawn) == 1:
        return drawn[0]
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(lines)[:2000], delimiters=drawn)
    return (dialect and dialect.delimiter) or drawn[-1]


def _digits_in_numbers(line: str, delimiter: str) -> int:
    numbers = []
    with suppress(InputError):  # a wrong delimiter may leave quotation marks out of place
        numbers = [cell for row in split(line, delimiter) for cell in row if is_number(cell)]
    return sum(map(str.isdigit, "".join(numbers))) if len(numbers) >= 2 else 0
