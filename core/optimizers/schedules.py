"""Learning-rate schedules: η for steps τ = 0, 1, 2, …"""

import math
from collections.abc import Callable, Iterator
from itertools import count, repeat

Rates = Iterator[float]

DECAYS: dict[str, Callable[[float], float]] = {
    "exponential": lambda age: math.pow(0.5, age),
    "inverse": lambda age: 1 / (1 + age),
    "cosine": lambda age: (1 + math.cos(math.pi * min(age / 2, 1))) / 2,
}
"""The share of η that is left at an age of τ / half_life: each gives ½ at 1."""


def learning_rates(
    eta: float, schedule: str, half_life: int, drop: float, first_drop: int, second_drop: int
) -> Rates:
    """Follow a schedule.

    Args:
        eta: The first learning rate.
        schedule: `constant`, `steps`, or a name in `DECAYS`.
        half_life: The step by which a smooth schedule halves η.
        drop: What each drop of the `steps` schedule multiplies η by.
        first_drop: The step of the first drop.
        second_drop: The step of the second drop.

    Returns:
        An endless iterator of η.
    """
    if schedule == "constant":
        return repeat(eta)
    if schedule == "steps":
        return (eta * drop ** ((tau >= first_drop) + (tau >= second_drop)) for tau in count())
    return (eta * DECAYS[schedule](tau / half_life) for tau in count())
