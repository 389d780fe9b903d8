"""Blanks such as [[kappa]] in a lesson's text, and the measures that fill them."""

import re
from collections.abc import Mapping
from functools import partial

from core import InputError
from core.formatting import number, tex
from dashboard.drawing.numbers import percent

Measures = Mapping[str, float]

MATHS = re.compile(r"((?<!\\)\$\$?[^$]+\$+)")
_BLANK = re.compile(
    r"""\[\[ (?! [-+−\d\s.e]* \] )          # not a matrix of one number
    (?P<name> (?: (?!\s\\)[^][:,;&=<>≠≤≥] )+ )  # nor a row, nor a condition such as [[y ≠ t]]
    (?: : (?P<format> [^][]* ) )?
    \] (?: (?P<closed>\]) | (?! \s* [,;]? \s* \[ ) )  # nor the first row of several
    """,
    re.VERBOSE,
)
_FORMAT = re.compile(r"\.?(?P<digits>[1-9])g?|\.(?P<decimals>\d)(?P<style>[fe%])|[%dg]?")


def measure(measures: Measures, name: str) -> float:
    """The measure of this name, whatever its capitals, with spaces or hyphens for underscores."""
    wanted = re.sub(r"[\s-]+", "_", name.strip().lower())
    if wanted not in measures:
        known = ", ".join(measures) or "none"
        raise InputError(f"This scene has no measure “{name.strip()}”. It has: {known}.")
    return measures[wanted]


def has_blanks(text: str) -> bool:
    return bool(_BLANK.search(text))


def filled(text: str, measures: Measures) -> str:
    """The text with numbers in its blanks. Raises `InputError` if one cannot be filled."""
    return "".join(
        _BLANK.sub(partial(_fill, measures=measures, in_maths=i % 2 == 1), part)
        for i, part in enumerate(MATHS.split(text))
    )


def _fill(blank: re.Match[str], measures: Measures, in_maths: bool) -> str:
    if not blank["closed"]:
        raise InputError(f"The blank “{blank[0]}” needs a second closing bracket.")
    value = measure(measures, blank["name"])
    if not (form := _FORMAT.fullmatch((blank["format"] or "").strip())):
        raise InputError(f"“{blank[0]}” has an unknown format. Use one such as :5, :.2f or :%.")
    write = tex if in_maths else number
    decimals = int(form["decimals"] or 0)
    if form[0] == "%":
        text = percent(value)
    elif form["style"] == "e":
        text = write(value, decimals + 1)
    elif (form["style"] or form[0] == "d") and abs(value) < 1e15:
        text = f"{value:z.{decimals}{form['style'] or 'f'}}".replace("-", "-" if in_maths else "−")
    else:
        text = write(value, int(form["digits"] or 3))
    return text.replace("%", r"\%") if in_maths else text
