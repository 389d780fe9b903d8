"""Turns whatever was wrong with some input into one sentence for the user."""

from pydantic import ValidationError

from core import InputError


def cause_of(error: InputError | ValidationError) -> InputError:
    """The `InputError` that a validator raised, or else pydantic's first complaint as one."""
    if isinstance(error, InputError):
        return error
    first = error.errors(include_url=False, include_input=False)[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
        return cause
    place = ".".join(map(str, first["loc"]))[:80] or "the input"
    if first["type"] == "extra_forbidden":
        return InputError(f"There is no setting called “{place}”.")
    return InputError(f"Cannot use “{place}”. {first['msg']}.")
