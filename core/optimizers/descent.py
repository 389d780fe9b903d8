"""Gradient descent and its near relatives: `eta` is the learning rate η, `mu` the momentum μ."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array, Indices
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.schedules import Rates
from core.optimizers.step import Step, Steps


def gradient_descent(f: Counted, w: Array, rates: Rates) -> Steps:
    """Step along −g.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.

    Yields:
        Each step, with its workings.
    """
    while True:
        eta = next(rates)
        g = f.gradient(w)
        w = w - eta * g
        yield Step(w, g, -g, eta)


def momentum(f: Counted, w: Array, rates: Rates, mu: float) -> Steps:
    """Step along −g, and add a share μ of the last step.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.
        mu: The momentum μ.

    Yields:
        Each step, with its workings.
    """
    change = 0 * w
    while True:
        eta = next(rates)
        g = f.gradient(w)
        push = mu * change
        change = push - eta * g
        w = w + change
        yield Step(w, g, -g, eta, push)


def nesterov(f: Counted, w: Array, rates: Rates, mu: float) -> Steps:
    """Momentum that takes g where the momentum alone would lead.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.
        mu: The momentum μ.

    Yields:
        Each step, with its workings.
    """
    change = 0 * w
    while True:
        push = mu * change
        ahead = w + push
        eta = next(rates)
        g = f.gradient(ahead)
        change = push - eta * g
        w = w + change
        yield Step(w, g, -g, eta, push, lookahead=ahead)


def variable_rate(f: Counted, w: Array, eta: float, mu: float, grow: float, shrink: float) -> Steps:
    """Grow η after a success. After a failure, stay put, shrink η and drop the momentum.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        eta: The first learning rate.
        mu: The momentum μ.
        grow: What a success multiplies the step size by.
        shrink: What a failure multiplies the step size by.

    Yields:
        Each step, with its workings.
    """
    error = f.error(w)
    change = 0 * w
    while True:
        g = f.gradient(w)
        push = mu * change
        change = push - eta * g
        trial = w + change
        fall = error - f.error(trial)
        noise = rounding(error)
        if fall >= -noise:
            yield Step(trial, g, -g, eta, push)
            w = trial
            error = f.error(trial)
            eta *= grow if fall > noise else 1
        else:
            yield Step(w, g, -g, eta, push, rejected=True)
            eta = eta * shrink
            change = 0 * w


def stochastic_descent(
    f: Counted, w: Array, rates: Rates, batch_size: int, shuffle: bool, seed: int
) -> Steps:
    """Each step follows the summed gradient of one batch of patterns.

    Args:
        f: The objective, which counts evaluations.
        w: The start.
        rates: The learning rate η for each step in turn.
        batch_size: The number of patterns in a batch.
        shuffle: Whether each epoch has a new order.
        seed: Seeds the shuffles.

    Yields:
        Each step, with its workings.
    """
    source = batches(f.patterns, batch_size, shuffle, seed)
    while True:
        eta = next(rates)
        batch = next(source)
        g = f.pattern_gradients(w, batch).sum(axis=0)
        w = w - eta * g
        yield Step(w, g, -g, eta, batch=batch)


def batches(patterns: int, size: int, shuffle: bool, seed: int) -> Iterator[Indices]:
    """Epoch after epoch, each touching every pattern once.

    Args:
        patterns: The number of patterns.
        size: The number of patterns in a batch.
        shuffle: Whether each epoch has a new order.
        seed: Seeds the shuffles.

    Yields:
        The indices of each batch.
    """
    random = np.random.default_rng(seed)
    in_order = np.arange(patterns)
    while True:
        order = random.permutation(in_order) if shuffle else in_order
        yield from (order[first : first + size] for first in range(0, patterns, size))
