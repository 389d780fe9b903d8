"""The mathematics of Slopelab: error surfaces, optimizers, support vector machines and points."""

from core.errors import InputError, NotSeparable

__all__ = [
    "InputError",
    "NotSeparable",
]
