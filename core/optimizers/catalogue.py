"""Every setting that a method can have, with its range and its default."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.optimizers.scale import ScaleEstimate
from core.optimizers.schedules import learning_rates
from core.optimizers.searches import Search
from core.optimizers.settings import Bundle, Choice, Number, Switch, Values

Default = Callable[[ScaleEstimate, Values], float]
BOLD = 1.7
"""ηλmax on a bowl: near enough to the limit of 2 to be quick, and to zig-zag."""


def bold_rate(scale: ScaleEstimate, values: Values) -> float:
    """Return a default η for this `scale`. Off a bowl, leave room for curvature not yet seen."""
    return (BOLD if scale.quadratic else 1.0) / scale.stiffness


def careful_rate(scale: ScaleEstimate, values: Values) -> float:
    """Return a default η for this `scale`, at which no direction overshoots."""
    return (1.0 if scale.quadratic else 0.7) / scale.stiffness


def batch_rate(scale: ScaleEstimate, values: Values) -> float:
    """Return a default η for this `scale` and the batch size in `values`."""
    return 0.5 / scale.batch_stiffness(int(values["batch_size"]))


def stride(share: float, across: float = math.inf) -> Default:
    """Return a default η: this `share` of the way to go, or the share `across` of the valley."""
    return lambda scale, values: min(share * scale.distance, across * scale.width)


def critical_momentum(scale: ScaleEstimate, values: Values) -> float:
    """Return the μ at which a bowl of this `scale` is about to overshoot along its floor."""
    if not scale.quadratic:
        return 0.8
    return min(0.9, max(0.1, (1 - math.sqrt(BOLD * scale.roundness)) ** 2))


def nesterov_momentum(scale: ScaleEstimate, values: Values) -> float:
    """Return the same for Nesterov's rule at η = 1/λmax, on a bowl of this `scale`."""
    if not scale.quadratic:
        return 0.9
    root = math.sqrt(scale.roundness)
    return min(0.9, max(0.1, (1 - root) / (1 + root)))


def eta(default: Default, meaning: str = "Learning rate") -> Number:
    """Return the setting η, with this rule for its `default` and this `meaning` in its label."""
    label = f"{meaning} η"
    tip = "The larger it is, the longer the steps"
    return Number("eta", label, tip, default, 1e-4, 10, log=True, unbounded=True, primary=True)


def scheduled(default: Default) -> Bundle:
    """Return the settings for η and its schedule, with this rule for η's `default`."""
    return Bundle("rates", learning_rates, (eta(default), *SCHEDULE))


def searched(c2: float) -> Bundle:
    """Return the settings of a line search, which uses this `c2` if it is Wolfe's."""
    return Bundle("search", partial(Search, c2=c2), (SEARCH, MISS))


_step = partial(Number, low=1, high=10_000, log=True, integer=True)
_STEPPED = "schedule", ("steps",)
_SMOOTH = {"exponential": "Exponential", "inverse": "1/τ", "cosine": "Cosine"}
_SCHEDULES = {"constant": "Constant", "steps": "Steps", **_SMOOTH}
SCHEDULE = (
    Choice("schedule", "Schedule", "How η falls as the steps go by", "constant", _SCHEDULES),
    _step(
        "half_life", "Half-life", "The step by which η halves", 100, when=("schedule", (*_SMOOTH,))
    ),
    Number("drop", "Drop", "What each drop multiplies η by", 0.3, 0.01, 1, when=_STEPPED),
    _step("first_drop", "First drop", "The step at which η drops", 50, when=_STEPPED),
    _step("second_drop", "Second drop", "The step at which η drops again", 100, when=_STEPPED),
)

_SEARCHES = {"parabolic": "Parabolic", "armijo": "Armijo", "wolfe": "Strong Wolfe"}
SEARCH = Choice("search", "Line search", "How far to go along d", "parabolic", _SEARCHES)
MISS = Number(
    "miss",
    "Miss",
    "The share by which each step overshoots the line's minimum",
    0.0,
    -0.9,
    0.9,
    when=("search", ("parabolic",)),
)

_BETAS = {
    "polak_ribiere": "Polak–Ribière",
    "fletcher_reeves": "Fletcher–Reeves",
    "hestenes_stiefel": "Hestenes–Stiefel",
}
_RESTARTS = {
    "uphill": "Only if uphill",
    "periodic": "Every W steps",
    "powell_beale": "Powell–Beale",
}
BETA = Choice(
    "beta", "Rule for β", "How much of the old direction to keep", "polak_ribiere", _BETAS
)
RESTART = Choice("restart", "Restart", "When to go back to −g", "uphill", _RESTARTS)

MU = Number(
    "mu",
    "Momentum μ",
    "The share of the last step that is kept",
    critical_momentum,
    0,
    0.999,
    primary=True,
)
NESTEROV_MU = replace(MU, default=nesterov_momentum)
GROW = Number("grow", "Grow", "What a success multiplies the step by", 1.05, 1, 2)
SHRINK = Number("shrink", "Shrink", "What a failure multiplies the step by", 0.7, 0.1, 0.95)
RPROP_FACTORS = replace(GROW, default=1.2), replace(SHRINK, default=0.5)
RHO = Number("rho", "Memory ρ", "The share of the mean of g² that is kept", 0.9, 0, 0.9999)
BETA1 = Number("beta1", "Memory β₁", "The share of the mean of g that is kept", 0.9, 0, 0.999)
BETA2 = replace(RHO, name="beta2", label="Memory β₂", default=0.999)
DAMPED = Switch("damped", "Damped", "Turn every curvature upward, and search along the step", False)
DAMPING = Number(
    "damping", "Damping λ₀", "First λ, as a share of the largest of JᵀJ", 1e-3, 1e-9, 1e3, log=True
)
NOISE = Number(
    "noise", "Noise σ", "The deviation of Gaussian noise added to g", 0.0, 0, 5, unbounded=True
)
SEED = Number(
    "seed", "Seed", "Chooses the noise", 0, 0, 999_999, integer=True, when=("noise", None)
)
BATCHES = (
    _step("batch_size", "Batch", "Patterns in each step", 1),
    Switch("shuffle", "Shuffle", "A new order of patterns in each epoch", True),
    replace(SEED, help="Chooses the shuffles and the noise", when=None),
)
