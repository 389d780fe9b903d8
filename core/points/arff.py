"""ARFF, as Weka writes it and as KEEL varies it: `@` lines that declare the columns, then rows."""

import re
from dataclasses import replace

from core.errors import InputError
from core.points.delimited import split
from core.points.table import Table, filled_rows, table_of

_DECLARATION = re.compile(r"^[ \t]*@attribute[ \t]", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute[ \t]+('[^'\n]*'|"[^"\n]*"|[^\s{]+)[ \t]*(\{?)""",
    re.IGNORECASE | re.MULTILINE,
)
_OUTPUT = re.compile(r"^[ \t]*@outputs?[ \t]+(\S+)", re.IGNORECASE | re.MULTILINE)
_NOT_DATA = re.compile(r"^[ \t]*[@%].*", re.MULTILINE)


def is_arff(text: str) -> bool:
    """Whether `text` declares an attribute."""
    return "@" in text and bool(_DECLARATION.search(text))


def read_arff(text: str) -> Table:
    """The table in `text`, with its output or its last nominal attribute as the label."""
    attributes = _ATTRIBUTE.findall(text)
    names = tuple(name.strip("'\"") or name for name, _ in attributes)
    body = _NOT_DATA.sub("", text)
    if body.lstrip().startswith("{"):
        raise InputError("This ARFF file is in sparse form. Save it with every value written out.")
    delimiter = "," if "," in body else " "
    grid = split(body, delimiter, quote='"' if body.count('"') > body.count("'") else "'")
    table = table_of(names, filled_rows(grid), strict=True)
    nominal = [j for j, (_, brace) in enumerate(attributes) if brace]
    outputs = set(_OUTPUT.findall(text))
    classes = [j for j in nominal if names[j] in outputs] or nominal
    return replace(table, label=classes[-1]) if classes and len(names) > 2 else table
