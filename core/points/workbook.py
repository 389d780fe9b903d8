"""Spreadsheet workbooks, which Calamine reads in a process of its own.

Calamine lays a sheet out densely, so two cells far apart can ask for gigabytes, and a failed
allocation aborts the process. A child process can be limited, and can die without harm.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from core.errors import InputError
from core.points.layout import find_table
from core.points.table import MAX_CELLS, Table

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_SECONDS = 20

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> Table:
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise InputError("The workbook unpacks to more than 100 MB, which is the limit.")
    script = Path(__file__).with_name("workbook_child.py")
    command = [sys.executable, "-P", str(script), str(MAX_CELLS)]
    try:
        child = subprocess.run(
            command, input=data, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError(
            "The workbook's sheet is too large to read. Delete any stray cells far from the "
            "table, or save it as CSV."
        ) from None
    grid = json.loads(child.stdout)
    if grid is None:
        raise InputError("The file is not a workbook, or it is damaged or has a password.")
    # True numbers arrive with a point, while numbers typed as text may have either mark.
    return find_table(list(map(tuple, grid)), marks=frozenset(".,"))


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("The file starts like a workbook, but is damaged or cut short.") from None
