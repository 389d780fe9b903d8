"""Text whose cells are parted by commas, semicolons, tabs, bars or runs of spaces."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from core.errors import InputError
from core.points.cells import SPREADSHEET_ERROR, WRITTEN_DATE, is_number, to_number
from core.points.layout import find_table, spread
from core.points.question import Question
from core.points.table import Table

LABEL_IS_LAST = "# The last column is the label."
IN_ORDER = "# The columns are x and y."
HEAD_LENGTH = 2**19
"""The delimiter is judged by the lines in the first so many characters."""

_SEP_LINE = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(rf"^ *(?!{SPREADSHEET_ERROR.pattern})(#|%|//|```).*", re.MULTILINE)
_MARKED_WORD = re.compile(r" *[#%/]++\S.*\d")
_QUOTED_OR_COMMENT = re.compile(rf'(?<![^\n,;\t| ])"[^"]*"|{_COMMENT.pattern}', re.MULTILINE)
_QUOTED_OR_ENTITY = re.compile(r'(?<![^\n,;\t|"])"[^"]*"|&#?\w+;')


def read_delimited(text: str, decimal: str | None = None) -> Table:
    """The table in `text`. `decimal` is the decimal mark, if the user has given it."""
    head = _head(text)
    delimiter = stated[1] if (stated := _SEP_LINE.match(text)) else _delimiter(head)
    if delimiter == " " and 2 * len(WRITTEN_DATE.findall(head)) > head.strip().count("\n"):
        text = WRITTEN_DATE.sub(lambda date: re.sub(r"\W+", "-", date[0]), text)  # as one cell
        delimiter = _delimiter(_head(text))
    text, caption = _without_comments(_SEP_LINE.sub("", text), delimiter)
    heading = caption.lstrip("#/% " if delimiter == " " else "#/ ").replace('"', "")
    is_directive = caption.startswith((LABEL_IS_LAST, IN_ORDER))
    names = () if is_directive else tuple(map(str.strip, next(split(heading, delimiter), ())))
    table = find_table(split(text, delimiter), names, aligned=delimiter == " ")
    if delimiter == "," and decimal != "." and not table.has_header:
        _refuse_lone_column(text[:HEAD_LENGTH].split("\n"), table.row_numbers[0] - 1, decimal)
    label = len(table.names) - 1 if caption.startswith(LABEL_IS_LAST) else None
    return replace(table, label=label, in_order=is_directive, point_may_group=delimiter in ";\t|")


def split_words(text: str) -> Iterator[list[str]]:
    """The cells in each row of a `text` that holds words, so that numbers tell nothing."""
    lines = _QUOTED_OR_ENTITY.sub("", text).split("\n")
    delimiter = stated[1] if (stated := _SEP_LINE.match(text)) else _in_most_lines("\t;|,", lines)
    return split(_SEP_LINE.sub("", text), delimiter)


def _refuse_lone_column(head: list[str], start: int, decimal: str | None) -> None:
    """Rows such as "1,5" under a single name may be one column with decimal commas."""
    lines = [line.strip() for line in head[start : start + 200] if line.strip()]
    has_title = any(line.strip(", ") for line in head[:start])
    has_leading_zero = any(re.search(r",0\d", line) for line in lines)
    are_numbers = all("." not in line and to_number(line, ",") is not None for line in lines)
    if not (are_numbers and "," in "".join(lines) and (decimal or has_title or has_leading_zero)):
        return
    if decimal:
        raise InputError("With decimal commas it has one column, and points need two.")
    line = next(line for line in lines if "," in line)
    readings = {
        ".": f"the point ({line.replace(',', ', ')})",
        ",": f"the number {line.replace(',', '.')}, in one column that gives no points",
    }
    raise Question(f"The row “{line}” could be one number or two.", "decimal", readings)


def split(text: str, delimiter: str, quote: str = '"') -> Iterator[list[str]]:
    """The cells in each row of `text`."""
    # io.StringIO would take four bytes for each character.
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for row in reader:
            done += 1
            yield row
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

    if not (any(sign in text for sign in "#%/`") and _COMMENT.search(text)):
        return text, ""
    bare = _QUOTED_OR_COMMENT.sub(kept, text)
    if "\n" not in bare.strip() and not re.search(r"\d[,;|\s]+[-+.\d]", bare[:1000]):
        return text, ""  # the rows themselves begin that way, as in "#1, 2.5, 3"
    leading = len(bare) - len(bare.lstrip("\n"))
    above = text.split("\n", leading)[:leading]
    return bare, next((line for line in reversed(above) if line.strip("#/%` ")), "")


def _head(text: str) -> str:
    return _without_comments(text.lstrip("\n")[:HEAD_LENGTH])[0]


def _delimiter(text: str) -> str:
    """The delimiter that leaves most digits in numbers, and of equals the one in most lines."""
    lines = [line[:1000] for line in spread(list(filter(None, text.split("\n"))))]
    scores = {d: sum(_digits_in_numbers(line, d) for line in lines) for d in "\t;|, "}
    best = max(scores[d] for d in "\t;|,")
    # Spaces also pad other delimiters and part the words of labels, so they must do better.
    if scores[" "] > best and not any(scores[d] for d in "\t;|"):
        return " "
    return _in_most_lines("".join(d for d in "\t;|," if scores[d] == best), lines)


def _in_most_lines(delimiters: str, lines: list[str]) -> str:
    return max(delimiters, key=lambda d: sum(d in line for line in lines))


def _digits_in_numbers(line: str, delimiter: str) -> int:
    numbers = []
    with suppress(InputError):  # a wrong delimiter may leave quotation marks out of place
        numbers = list(filter(is_number, map(str.strip, next(split(line, delimiter), ()))))
    return sum(map(str.isdigit, "".join(numbers))) if len(numbers) >= 2 else 0
