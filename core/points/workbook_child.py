"""A script: a workbook on standard input, the cells of its table as JSON on standard output.

It prints null for what is no workbook, and fails where a sheet is too large. It imports nothing
of `core`, so that it starts at once.
"""

import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

MAX_MEMORY = 2**30
MAX_CELL_LENGTH = 1000


def first_table(data: bytes, max_cells: int) -> list[list[str]]:
    """The first visible sheet with two numbers in a row, or else the fullest one."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    grids: list[list[list[str]]] = []
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        if about.visible != SheetVisibleEnum.Visible or sheet.start is None:
            continue
        if sheet.height * sheet.width > max_cells:
            raise MemoryError
        rows = sheet.to_python()
        grids.append([[]] * sheet.start[0] + [list(map(_as_text, row)) for row in rows])
        if any(sum(type(cell) in (int, float) for cell in row) >= 2 for row in rows):
            return grids[-1]
    return max(grids, key=len, default=[])


def _as_text(cell: object) -> str:
    text = str(cell).strip()[:MAX_CELL_LENGTH]
    return text.removesuffix(".0") if isinstance(cell, float) else text


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        print(json.dumps(first_table(sys.stdin.buffer.read(), max_cells=int(sys.argv[1]))))
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        print("null")
