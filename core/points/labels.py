"""Which labels name the same class, and in what order the classes stand."""

import math
import unicodedata
from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np

from core.arrays import Indices
from core.errors import InputError

MAX_CLASSES = 8

Label = TypeVar("Label", bound=Hashable)


def ordered_classes(labels: Iterable[Label]) -> list[Label]:
    """The distinct classes, ascending, each in its first spelling.

    `1`, `+1` and `1.0` are one class. Classes compare as numbers where all of them are numbers,
    and otherwise as text.
    """
    classes: dict[float | str, Label] = {}
    for label in dict.fromkeys(labels):
        classes.setdefault(meaning(label), label)
    all_numbers = all(isinstance(key, float) for key in classes)
    return sorted(classes.values(), key=meaning if all_numbers else str)


def class_indices(labels: Iterable[Hashable]) -> Indices:
    """For each of the `labels`, the place of its class in `ordered_classes`."""
    labels = list(labels)
    place = {meaning(label): i for i, label in enumerate(ordered_classes(labels))}
    by_spelling = {label: place[meaning(label)] for label in set(labels)}
    return np.array([by_spelling[label] for label in labels], dtype=np.intp)


def classes_of(labels: Iterable[Hashable], count: int) -> tuple[list[Hashable], Indices]:
    """The classes of a caller's labels for `count` points, and each point's place among them."""
    try:
        listed = list(labels.tolist() if isinstance(labels, np.ndarray) else labels)
        classes = ordered_classes(listed)
    except TypeError:
        raise InputError("The labels must be a flat list of numbers or names.") from None
    if len(listed) != count:
        raise InputError(f"There are {count} points but {len(listed)} labels.")
    return classes, class_indices(listed)


def meaning(label: Hashable) -> float | str:
    """The number that `label` spells, or else its text. Labels of one meaning are one class."""
    text = unicodedata.normalize("NFC", str(label))
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        return text
    return number if math.isfinite(number) and "_" not in text else text
