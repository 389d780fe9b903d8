"""One number, as a person types it."""

import math

from core.errors import InputError
from core.points.cells import quoted, to_number


def read_number(text: str) -> float:
    """Takes 0.25, 0,25, 1/4, 2.5e-1 and a Unicode minus. A comma before three digits is refused."""
    top, *bottom = (_read_part(part.strip(), text) for part in text.split("/", 1))
    if bottom == [0]:
        raise InputError(f"{quoted(text)} divides by zero.")
    return top / bottom[0] if bottom else top


def _read_part(part: str, text: str) -> float:
    readings = {to_number(part, mark) for mark in (".," if "," in part else ".")}
    numbers = [number for number in readings if number is not None and math.isfinite(number)]
    if len(numbers) > 1:
        raise InputError(f"The comma in {quoted(text)} could mark decimals or thousands.")
    if not numbers:
        raise InputError(f"{quoted(text)} is not a number.")
    return numbers[0]
