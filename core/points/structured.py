"""Files that are not plain tables of text, as their first bytes tell them.

Workbooks, MATLAB and NumPy files and JSON are read by their libraries, in a child process. A small
file of these kinds can ask for gigabytes, and a failed allocation or a damaged file can abort a
compiled reader. A child process can be limited, and can die without harm.
"""

import io
import re
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from subprocess import PIPE, SubprocessError, check_output

import orjson

from core.errors import InputError
from core.points import structured_child
from core.points.cells import quoted
from core.points.layout import find_table
from core.points.question import Question
from core.points.refusals import has_two_numbers
from core.points.table import LIMITS, Table, table_of

MAX_SECONDS = 20
MAX_UNPACKED_BYTES = 100 * 2**20

Sheets = dict[str, list[str]]
"""The rows of each sheet, by its name. Null characters part the cells."""

_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "workbook",
    rb"\x93NUMPY": "NumPy file",
    rb"MATLAB 5\.0 MAT": "MATLAB file",
    rb'(\xef\xbb\xbf)?\s*+((```|#|//).*+\s*+)*+(\{\s*["}]|\[\s*[\[\]{])': "JSON file",
    rb"MATLAB 7\.3": "a MATLAB 7.3 file, and only those saved with -v7 are read",
    rb"\x89HDF": "an HDF5 file",
    rb"CDF[\x01\x02\x05]": "a NetCDF file",
    rb"PAR1\x15": "a Parquet file",
    rb"ARROW1|FEA1": "an Arrow or Feather file",
    rb"SQLite format 3": "an SQLite database",
    rb"\x80[\x02-\x05]": "a Python pickle, which could run code if it were opened",
    rb"RD[AX][23]\n|X\n\0\0": "an R data file",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"\0{12}\xc2\xea\x81|HEADER RECORD\*": "a SAS file",
    rb"\x1f\x8b": "a gzip archive, or an R data file",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "a compressed archive",
    rb"(?s)\s*\w+ *(=|<-) *[\w.]*[\[(][-\d\[].*[\])];?\s*\Z": "a program's code",
    rb"%PDF-": "a PDF document",
    rb"\{\\rtf": "an RTF document",
    rb"\x89PNG": "a PNG image",
    rb"\xff\xd8\xff": "a JPEG image",
    rb"GIF8[79]a": "a GIF image",
    rb"(?i)(\xef\xbb\xbf)?\s*<([?!]|html|svg|table)": "HTML or XML markup",
}
_ARCHIVES = {
    rb"(?m)^word/": "a Word document",
    rb"(?m)^ppt/": "a PowerPoint presentation",
    rb"(?m)^Index/.*\.iwa$": "a Numbers or Pages document",
    rb"(?m)/data\.pkl$": "a PyTorch file",
    rb"\A(.*\.npy\n)*+\Z": "NumPy file",
    rb"(?m)^(content\.xml$|xl/)": "workbook",
    rb"": "a ZIP archive",
}
"""By the names of their members, one to a line."""


def structured_format(data: bytes) -> str | None:
    """The name of the format of `data` if a library reads it, or None if it may be a text table.

    Raises `InputError` for a known format that is not read.
    """
    kind = next((name for start, name in _SIGNATURES.items() if re.match(start, data)), None)
    if data.startswith(b"PK\x03\x04"):
        members = _members(data)
        kind = next(name for member, name in _ARCHIVES.items() if re.search(member, members))
    if kind and kind not in structured_child.READERS:
        raise InputError(f"It is {kind}. Save the table as CSV.")
    return kind


def _members(archive: bytes) -> bytes:
    try:
        members = zipfile.ZipFile(io.BytesIO(archive)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("It starts like a ZIP archive, but is damaged or cut short.") from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InputError("It unpacks to more than 100 MB, which is the limit.")
    return "".join(f"{member.filename}\n" for member in members).encode()


def read_sheets(data: bytes, kind: str) -> Sheets:
    """The sheets in `data`, a file of that `kind`."""
    command = [sys.executable, "-P", structured_child.__file__, kind, *map(str, LIMITS.values())]
    try:
        said = check_output(command, input=data, stderr=PIPE, timeout=MAX_SECONDS)
    except SubprocessError:
        limits = ", ".join(f"{limit:,} {unit}" for unit, limit in LIMITS.items())
        raise InputError(
            f"The {kind} is too large to read: the limits are {limits}. "
            "Delete what lies outside the table, or save as CSV."
        ) from None
    sheets: str | Sheets = orjson.loads(said)
    if isinstance(sheets, str):
        raise InputError(sheets)
    return sheets


def read_structured(data: bytes, kind: str, sheet: str | int | None) -> Table:
    """The table on one sheet of `data`, a file of that `kind`. See `choose_sheet` for `sheet`."""
    sheets = read_sheets(data, kind)
    described = {name: about for name in sheets if (about := _description(name, sheets[name]))}
    name = choose_sheet(sheets, described, sheet)
    grid = (row.split("\0") for row in sheets[name])
    table = find_table(grid) if kind == "workbook" else table_of(next(grid), enumerate(grid, 1))
    return replace(table, sheet=name, sheets=described)


def choose_sheet(sheets: Sheets, described: Mapping[str, str], sheet: str | int | None) -> str:
    """The name of the one of `sheets` that `sheet` names, or is the index of.

    None stands for the only one that is of use. Those that are of use are `described` by name.
    """
    if sheet is None and len(described) > 1:
        raise sheet_question(described)
    if sheet is None:
        return max(described or sheets, key=lambda name: len(sheets[name]))
    for i, name in enumerate(sheets):
        if sheet in (i, name):
            return name
    known = ", ".join(map(quoted, sheets))
    raise InputError(f"There is no sheet {quoted(str(sheet))}. The sheets are {known}.")


def sheet_question(sheets: Mapping[str, str]) -> Question:
    """The choice among `sheets`, which are described by name."""
    return Question(f"There are {len(sheets)} sheets of data.", "sheet", sheets)


def _description(name: str, rows: list[str]) -> str:
    """A sheet's name and first row, or "" if none of its first rows holds two numbers."""
    filled = ([cell for cell in row.split("\0") if cell] for row in rows)
    top = list(islice((cells for cells in filled if len(cells) >= 2), 10_000))
    if not any(map(has_two_numbers, top)):
        return ""
    return f"{quoted(name)}, which begins {quoted(', '.join(top[0]))}"
