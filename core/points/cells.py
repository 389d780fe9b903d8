"""What the text of one cell means: a number, a missing value, or words.

A `mark` is a decimal mark, "." or ",". Whichever is not the mark may group thousands.
"""

import math
import re
from collections.abc import Sequence

NO_LABEL = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "<NA>", "#N/A"}
_NO_NUMBER = {*map(str.lower, NO_LABEL), "n.a.", "none", "missing", ".", "-", "--", "–", "—"}
SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")
MARK = re.compile(r"[.,．，]")

_PLAIN = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_THOUSANDS = {".": ",", ",": "."}
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{other}'’\s])\d{{3}}(\1\d{{3}})*([{mark}]\d*)?")
    for mark, other in _THOUSANDS.items()
}
_TYPOGRAPHIC = str.maketrans("−–－＋．，", "---+.,")
_MONEY = re.compile(r"([+-]?)[$€£¥]\s?([^$€£¥]+)|([^$€£¥]+?)\s?[$€£¥]")
_MONTH_NAME = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
WRITTEN_DATE = re.compile(rf"\b(\d\d?\.? {_MONTH_NAME}\.?|{_MONTH_NAME}\.? \d\d?),? (19|20)\d\d\b")
_DATE = re.compile(
    rf"{_MONTH_NAME}[ .-]+(\d\d?, |\d\d?-)?\d{{4}}|"
    r"(\d{4}[-/]\d\d?([-/]\d\d?)?|\d\d?([-/. ])(\d\d?|[A-Za-z]{3,9})\4\d{2,4})([T ].*)?"
)
_MONTH = re.compile(r"(0[1-9]|1[0-2])[./](19|20)\d\d")
_QUANTITY = re.compile(r"[($€£¥] ?[+-]?\d[\d.,]*\)?|[+-]?\d[\d.,]*(-|[%°€]C?|\s[^\d\s]{1,4})")


def to_number(cell: str, mark: str = ".") -> float | None:
    """The number in `cell`: NaN where it is missing, None where the cell holds anything else."""
    if _THOUSANDS[mark] not in cell and "_" not in cell:
        try:
            return float(cell.replace(mark, "."))
        except ValueError:
            pass
    if is_missing(cell):
        return math.nan
    if not cell.isascii() and (plain := cell.translate(_TYPOGRAPHIC)) != cell:
        return to_number(plain, mark)
    if len(cell) < 40 and (money := _MONEY.fullmatch(cell)):
        return to_number("".join(money.groups("")), mark)
    grouped = _GROUPED[mark].fullmatch(cell)
    return to_number(cell.replace(grouped[1], ""), mark) if grouped else None


def is_missing(cell: str) -> bool:
    """Whether `cell` is one of the usual ways to say that a number is absent."""
    return cell.lower() in _NO_NUMBER or bool(SPREADSHEET_ERROR.fullmatch(cell))


def is_number(cell: str) -> bool:
    """Whether `cell` is a number with either decimal mark."""
    return not is_missing(cell) and any(to_number(cell, mark) is not None for mark in ".,")


def looks_numeric(cell: str) -> bool:
    """Whether `cell` is a number or was meant as one, like "3 kg" or "(3)"."""
    return is_number(cell) or bool(_QUANTITY.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether `cell` holds something that was not meant as a number."""
    return not (looks_numeric(cell) or is_missing(cell))


def marks_that_read(cell: str) -> str:
    """The decimal marks with which `cell` is a number: "," for 1,5, ".," for 1,500, "" for 15."""
    return "".join(m for m in ".," if MARK.search(cell) and to_number(cell, m) is not None)


def mostly_numeric(cells: Sequence[str]) -> bool:
    """Whether at least half of the `cells` that hold anything look like numbers."""
    present = [cell for cell in cells if not is_missing(cell)]
    are_months = all(map(_MONTH.fullmatch, present)) and any(cell[0] == "0" for cell in present)
    return not are_months and 2 * sum(map(looks_numeric, present)) >= max(len(present), 1)


def is_date(cell: str) -> bool:
    """Whether `cell` is a date, such as 2020-01-31 or 31/1/2020, with or without a time."""
    return bool(_DATE.fullmatch(cell) or _MONTH.fullmatch(cell))


def quoted(text: str) -> str:
    """`text` in quotation marks for a message, cut short if it is long."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def guarded(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet might run it or a reader might skip it."""
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠'#%/`")) or text in NO_LABEL
    return "'" + text if text and risky and not _PLAIN.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """The inverse of `guarded`. An apostrophe also marks a number that is meant as text."""
    text = cell[1:]
    return text if cell[:1] == "'" and (guarded(text) == cell or looks_numeric(text)) else cell
