"""A number as people read it, in plain text and in LaTeX."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _split(value: float, digits: int) -> tuple[str, int]:
    """The digits to show, and the power of ten that they are to be multiplied by."""
    if 10**digits - 0.5 <= abs(value) < 1e6:
        return f"{value:.0f}", 0
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return mantissa, int(exponent or 0)


def number(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits, such as "−1.5×10⁻⁷"."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    mantissa, exponent = _split(value, digits)
    power = f"×10{str(exponent).translate(_SUPERSCRIPTS)}" if exponent else ""
    return mantissa.replace("-", "−") + power


def tex(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits, in LaTeX."""
    if not math.isfinite(value):
        return rf"\text{{{number(value)}}}"
    mantissa, exponent = _split(value, digits)
    return mantissa + (rf"{{\times}}10^{{{exponent}}}" if exponent else "")
