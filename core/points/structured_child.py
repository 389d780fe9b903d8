"""A script: a file on standard input, and its sheets as JSON on standard output.

Its arguments are the kind of file, and the most rows, columns and cells. It answers with a sentence
for a file that it cannot read, and fails where one is too large. It imports nothing of `core`, and
only the library that it needs, so that it starts at once.
"""

import io
import json
import math
import os
import re
import sys
from collections import Counter
from typing import Any

MAX_MEMORY = 2**30

Sheets = dict[str, list[Any]]


def check_cells(count: int) -> None:
    if count > int(sys.argv[4]):
        raise MemoryError


def read_workbook(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: Sheets = {}
    cells = 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            cells += sheet.height * sheet.width
            check_cells(cells)
            sheets[about.name] = [[]] * sheet.start[0] + sheet.to_python() if sheet.start else []
    return sheets


def read_matlab(data: bytes) -> Sheets:
    from scipy.io import loadmat, whosmat

    file: Any = io.BytesIO(data)  # SciPy takes an open file, though its type stubs do not
    check_cells(sum(math.prod(shape) for _, shape, _ in whosmat(file)))
    return side_by_side(loadmat(file, simplify_cells=True))


def read_numpy(data: bytes) -> Sheets:
    import numpy as np

    loaded = np.load(io.BytesIO(data), allow_pickle=False)
    return side_by_side({"": loaded} if isinstance(loaded, np.ndarray) else loaded)


def read_json(data: bytes) -> Sheets:
    data = re.sub(rb"(?m)^(\xef\xbb\xbf)?[ \t]*(```|#|//).*", b"", data)  # comments and fences
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        value = [json.loads(line) for line in data.splitlines() if line.strip()]  # JSON Lines
    return side_by_side(value if isinstance(value, dict) else {"": value})


def side_by_side(variables: dict[str, Any]) -> Sheets:
    """Variables of one length make one sheet, with the names of its columns in the first row.

    Training, validation and test data stay apart, though they be of one length.
    """
    groups: dict[tuple[object, ...], list[tuple[str, str, Any]]] = {}
    for name, value in variables.items():
        role = re.findall(r"^[xy]_?(train|test|val)|^(train|test|val)_?[xy]$", name.lower())
        for title, column in columns_of(name, value):
            groups.setdefault((len(column), *role), []).append((name, title, column))
    check_cells(sum(len(column) for group in groups.values() for *_, column in group))
    sheets: Sheets = {}
    for (length, *_), group in groups.items():
        widths = Counter(name for name, *_ in group)
        _, titles, columns = zip(*sorted(group, key=lambda one: -widths[one[0]]), strict=True)
        name = ", ".join(widths)[:100]
        if length:
            unique = f"{name} ({length} rows)" if name in sheets else name
            sheets[unique] = [titles, *zip(*columns, strict=True)]
    return sheets


def columns_of(name: str, value: Any) -> list[tuple[str, Any]]:
    """The named columns of a vector, a matrix, a list of records or a structure of these."""
    if getattr(value, "ndim", 0) in (1, 2):
        check_cells(value.size)
        fields = value.dtype.names
        value = {field: value[field] for field in fields} if fields else value.tolist()
    if isinstance(value, dict):
        if value and all(key.isdecimal() for key in value):  # a column, as pandas writes it
            return columns_of(name, list(value.values()))
        return [column for key, inner in value.items() for column in columns_of(key, inner)]
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(row, dict) for row in value):
        keys = dict.fromkeys(key for row in value for key in row)
        check_cells(len(keys) * len(value))
        return [(key, [row.get(key) for row in value]) for key in keys]
    return matrix_columns(name, value) if isinstance(value[0], list) else [(name, value)]


def matrix_columns(name: str, rows: list[list[Any]]) -> list[tuple[str, Any]]:
    """A wide matrix of up to three rows has a series in each row."""
    if all(isinstance(cell, str) for cell in rows[0]) and not name:
        return list(zip(rows[0], zip(*rows[1:], strict=True), strict=True))
    is_wide = len(rows) <= 3 < len(rows[0])
    columns = rows if is_wide else list(zip(*rows, strict=True))
    is_numbered = name and len(columns) > 1
    return [(f"{name}{j}" if is_numbered else name, one) for j, one in enumerate(columns, 1)]


def plain(cell: object) -> str:
    """A cell as text. A stored 1.234 becomes "1.2340", which cannot be taken for thousands."""
    if type(cell) in (int, float):
        text = str(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and 1 <= abs(float(text)) < 1000 else text
    text = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
    return "" if cell is None else text.replace("\0", "").strip()


READERS = {
    "workbook": read_workbook,
    "MATLAB file": read_matlab,
    "NumPy file": read_numpy,
    "JSON file": read_json,
}


def answer(kind: str, data: bytes) -> str | dict[str, list[str]]:
    try:
        sheets = READERS[kind](data)
    except json.JSONDecodeError as error:
        near = " ".join(error.doc[max(error.pos - 20, 0) : error.pos + 10].split())
        return f"It is not valid JSON near “{plain(near)}”."
    except Exception as error:  # each library has errors of its own for a damaged file
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        if "allow_pickle" in str(error):
            return "It holds pickled Python objects, which could run code. Save plain arrays."
        return f"It is not a {kind} with a table in it, or it is damaged or has a password."
    if not sheets:
        return f"This {kind} holds no table. Save the table as CSV."
    rows, columns = map(int, sys.argv[2:4])
    if all(len(grid) > rows + 1 or (grid and len(grid[-1]) > columns) for grid in sheets.values()):
        raise MemoryError
    return {plain(name): ["\0".join(map(plain, row)) for row in sheets[name]] for name in sheets}


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread would reserve memory
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    said = json.dumps(answer(sys.argv[1], sys.stdin.buffer.read()), ensure_ascii=False)
    sys.stdout.buffer.write(said.encode(errors="replace"))
