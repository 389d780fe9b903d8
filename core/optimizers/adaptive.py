"""Methods that give each weight its own step size. Here η is a length in weight space.

The usual ε = 10⁻⁸ in the denominators is taken as a share of the first gradient, so that the
paths do not depend on the scale of E.
"""

import numpy as np

from core.arrays import Array
from core.optimizers.counting import Counted
from core.optimizers.plane import length, over_root, squared
from core.optimizers.schedules import Rates
from core.optimizers.step import Step, Steps


def adagrad(f: Counted, w: Array, rates: Rates) -> Steps:
    """Duchi, Hazan and Singer: divide by the root of the sum of all squared gradients.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.

    Yields:
        Each step, with its workings.
    """
    squares = 0 * w
    epsilon = 1e-8 * length(f.gradient(w))
    while True:
        eta = next(rates)
        g = f.gradient(w)
        squares = squares + squared(g)
        d = -over_root(g, squares, epsilon)
        w = w + eta * d
        yield Step(w, g, d, eta)


def rmsprop(f: Counted, w: Array, rates: Rates, rho: float) -> Steps:
    """Tieleman and Hinton: divide by the root of a running mean of squared gradients.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.
        rho: The share of the running mean that each step keeps.

    Yields:
        Each step, with its workings.
    """
    squares = 0 * w
    epsilon = 1e-8 * length(f.gradient(w))
    while True:
        eta = next(rates)
        g = f.gradient(w)
        squares = rho * squares + (1 - rho) * squared(g)
        d = -over_root(g, squares, epsilon)
        w = w + eta * d
        yield Step(w, g, d, eta)


def adam(f: Counted, w: Array, rates: Rates, beta1: float, beta2: float) -> Steps:
    """Kingma and Ba: running means m of g and v of g², corrected for having started at zero.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.
        beta1: The share of m that each step keeps.
        beta2: The share of v that each step keeps.

    Yields:
        Each step, with its workings.
    """
    m = 0 * w
    v = 0 * w
    epsilon = 1e-8 * length(f.gradient(w))
    tau = 0
    while True:
        eta = next(rates)
        g = f.gradient(w)
        tau = tau + 1
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * squared(g)
        d = -over_root(m / (1 - beta1**tau), v / (1 - beta2**tau), epsilon)
        w = w + eta * d
        yield Step(w, g, d, eta)


def rprop(f: Counted, w: Array, eta: float, grow: float, shrink: float) -> Steps:
    """Riedmiller and Braun: use only the signs of g, and take back a move that overshot.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        eta: The first step of each weight.
        grow: What a success multiplies the step size by.
        shrink: What a failure multiplies the step size by.

    Yields:
        Each step, with its workings.
    """
    sizes = np.full_like(w, eta)
    old_signs = np.zeros_like(w)
    d = np.zeros_like(w)
    while True:
        g = f.gradient(w)
        signs = np.sign(g)
        agreement = signs * old_signs
        overshot = agreement < 0
        sizes = sizes * np.where(overshot, shrink, np.where(agreement > 0, grow, 1))
        d = np.where(overshot, -d, -signs * sizes)
        old_signs = np.where(overshot, 0, signs)
        w = w + d
        yield Step(w, g, d, 1.0)
