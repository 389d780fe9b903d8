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
    if schedule == "constant":
        return repeat(eta)
    if schedule == "steps":
        return (eta * drop ** ((tau >= first_drop) + (tau >= second_drop)) for tau in count())
    return (eta * DECAYS[schedule](tau / half_life) for tau in count())
