"""The table that a form or a course system exports, and the links in its cells."""

import csv
import html
import re
from dataclasses import dataclass
from urllib.parse import unquote

from core import InputError
from core.points.cells import quoted
from core.points.delimited import split_words
from core.points.reading import decoded
from core.points.structured import Sheets, choose_sheet, read_sheets, structured_format
from core.points.table import check_size, filled_rows

MAX_TABLE_BYTES = 100 * 2**20
MOST_ESCAPES = 3
"""A link may be escaped by an editor, by a mail filter, and again by the export."""

_BREAKS = re.compile(r"<wbr */?>|[\u00ad\u200b-\u200d\u2060\ufeff]")
_LINK = re.compile(
    r"""(?: \# | (?<![\w.]) (?=v\d+\.eJ) )  # after an address, or alone
    (?P<version> v\d{1,9}\. )
    (?P<payload> [\w\s-]* )                 # mail wraps long lines
    (?P<step> &step=\d{1,20} )?""",
    re.ASCII | re.VERBOSE,
)


@dataclass(frozen=True)
class Submissions:
    header: list[str]
    rows: dict[int, list[str]]
    """By their numbers in the table, from 1. Each is as long as the header."""
    link_columns: list[int]


def links_in(cell: str) -> list[str]:
    """The fragments of the links in a cell, which may be HTML or a sentence."""
    for _ in range(MOST_ESCAPES):
        cell = unquote(html.unescape(cell))
    links = []
    for found in _LINK.finditer(_BREAKS.sub("", cell)):
        # Words after a link are taken in with it, and do no harm: its data marks its own end.
        payload = "".join(found["payload"].split())
        padding = "A" * (len(payload) % 4 == 1)
        links.append(found["version"] + payload + padding + (found["step"] or ""))
    return links


def read_submissions(data: bytes, sheet: str | None = None) -> Submissions:
    """The table in a file. `sheet` is needed only where several sheets hold links."""
    if len(data) > MAX_TABLE_BYTES:
        raise InputError("It is over 100 MB, which is the limit.")
    kind = structured_format(data)
    sheets = read_sheets(data, kind) if kind else _text_sheet(data)
    linked = {n: f"the links on {quoted(n)}" for n in sheets if any(map(links_in, sheets[n]))}
    name = choose_sheet(sheets, linked, sheet if kind else None)
    table = _submissions([row.split("\0") for row in sheets[name]])
    if not table.link_columns:
        raise InputError("It holds no link from Share, which has “#v1.” after its address.")
    return table


def _text_sheet(data: bytes) -> Sheets:
    usual_limit = csv.field_size_limit(MAX_TABLE_BYTES)  # a cell may hold several long links
    try:
        return {"": list(map("\0".join, split_words(decoded(data))))}
    finally:
        csv.field_size_limit(usual_limit)


def _submissions(grid: list[list[str]]) -> Submissions:
    width = max(map(len, grid), default=0)
    check_size(len(grid), width)
    rows = {number: [*row, *[""] * (width - len(row))] for number, row in filled_rows(grid)}
    header = [f"Column {j + 1}" for j in range(width)]
    if last_heading := _header_number(rows):
        header = rows[last_heading]
        rows = {number: row for number, row in rows.items() if number > last_heading}
    columns = [j for j in range(width) if any(links_in(row[j]) for row in rows.values())]
    return Submissions(header, rows, columns)


def _header_number(rows: dict[int, list[str]]) -> int | None:
    """The first row, or the first below a title. A question may quote a link, but is not one."""
    counts = {number: sum(map(bool, row)) for number, row in rows.items()}
    least = min(max(counts.values(), default=0), 2)
    header = None
    for number, row in rows.items():
        if any(len(cell.split()) == 1 and links_in(cell) for cell in row):
            break
        header = header or number
        if counts[number] >= least:
            return number
    return header
