"""Turns whatever was wrong with some input into one sentence for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core import InputError
from core.formatting import number

KINDS = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "string": "text",
    "bytes": "text",
    **dict.fromkeys(("list", "tuple", "set", "frozen_set", "named_tuple", "arguments"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), "a table of names and values"),
}
"""What a value must be, by the start of pydantic's name for the error, as in "int_parsing"."""

PROBLEMS = {
    "missing": "is missing",
    "missing_argument": "is missing",
    "unexpected_positional_argument": "is one value too many",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "finite_number": "must be a finite number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is too large a number",
    "too_short": "has too few values: {min_length} is the least",
    "too_long": "has too many values: {max_length} is the most",
    "string_too_short": "has too few characters: {min_length} is the least",
    "string_too_long": "has too many characters: {max_length} is the most",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
}
UNKNOWN_NAME = ("extra_forbidden", "unexpected_keyword_argument")
UNION_MEMBERS = ("bool", "int", "float", "str")


@contextmanager
def refusing_at(place: object) -> Iterator[None]:
    """Whatever is wrong with the input, or with its file, is raised as a sentence about `place`."""
    try:
        yield
    except (InputError, ValidationError) as error:
        raise InputError(f"{place}: {cause_of(error)}") from None
    except UnicodeDecodeError:
        raise InputError(f"{place}: It is not text in UTF-8. Save it in that encoding.") from None
    except OSError as error:
        raise InputError(f"{place}: {error.strerror or error}.") from None


def cause_of(error: InputError | ValidationError) -> InputError:
    """The `InputError` that a validator raised, or else pydantic's first complaint as one."""
    if isinstance(error, InputError):
        return error
    complaints = error.errors(include_url=False, include_input=False)
    first = complaints[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
        return cause
    path = _path(first)
    if first["type"] in UNKNOWN_NAME:
        return InputError(f"There is no setting called “{path}”.")
    # A value that may be of several kinds has a complaint for each.
    kinds = [_kind(other) for other in complaints if _path(other) == path]
    if all(kinds):
        problem = f"must be {', or '.join(dict.fromkeys(kinds))}"
    else:
        problem = _problem(next(c for c in complaints if _path(c) == path and not _kind(c)))
    return InputError(f"“{path}” {problem}." if path else f"The value {problem}.")


def _path(complaint: ErrorDetails) -> str:
    """The setting's dotted path, without the names of types that pydantic puts in it."""
    parts = complaint["loc"]
    if parts and isinstance(parts[0], int):  # the argument of an action, which has no name
        return ""
    if complaint["type"] not in UNKNOWN_NAME:
        parts = tuple(part for part in parts if part not in UNION_MEMBERS and "[" not in str(part))
    return ".".join(map(str, parts))[:80]


def _kind(complaint: ErrorDetails) -> str:
    kind, _, fault = complaint["type"].rpartition("_")
    return KINDS.get(kind, "") if fault in ("type", "parsing") else ""


def _problem(complaint: ErrorDetails) -> str:
    limits = {
        name: number(limit, digits=12) if isinstance(limit, int | float) else limit
        for name, limit in complaint.get("ctx", {}).items()
    }
    return PROBLEMS.get(complaint["type"], "is not of a kind that can be used").format(**limits)
