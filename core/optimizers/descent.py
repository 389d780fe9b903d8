"""Gradient descent and its near relatives: `eta` is the learning rate η, `mu` the momentum μ."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array, Indices
from core.optimizers.counting import Counted
from core.optimizers.line import rounding
from core.optimizers.schedules import Rates
from core.optimizers.step import Step, Steps


def gradient_descent(f: Counted, w: Array, rates: Rates) -> Steps:
    while True:
        eta, g = next(rates), f.gradient(w)
        w = w - eta * g
        yield Step(w, g, -g, eta)


def momentum(f: Counted, w: Array, rates: Rates, mu: float) -> Steps:
    change = np.zeros_like(w)
    while True:
        eta, g, push = next(rates), f.gradient(w), mu * change
        change = push - eta * g
        w = w + change
        yield Step(w, g, -g, eta, push)


def nesterov(f: Counted, w: Array, rates: Rates, mu: float) -> Steps:
    """Momentum that takes g where the momentum alone would lead."""
    change = np.zeros_like(w)
    while True:
        push = mu * change
        ahead = w + push
        eta, g = next(rates), f.gradient(ahead)
        change = push - eta * g
        w = w + change
        yield Step(w, g, -g, eta, push, lookahead=ahead)


def variable_rate(f: Counted, w: Array, eta: float, mu: float, grow: float, shrink: float) -> Steps:
    """Grow η after a success. After a failure, stay put, shrink η and drop the momentum."""
    error, g, change = f.error(w), f.gradient(w), np.zeros_like(w)
    while True:
        push = mu * change
        change = push - eta * g
        trial = w + change
        fall, noise = error - f.error(trial), rounding(error)
        if fall >= -noise:
            yield Step(trial, g, -g, eta, push)
            w, error, g = trial, f.error(trial), f.gradient(trial)
            eta *= grow if fall > noise else 1
        else:
            yield Step(w, g, -g, eta, push, rejected=True)
            eta, change = eta * shrink, np.zeros_like(w)


def stochastic_descent(
    f: Counted, w: Array, rates: Rates, batch_size: int, shuffle: bool, seed: int
) -> Steps:
    """Each step follows the summed gradient of one batch of patterns."""
    source = batches(f.patterns, batch_size, shuffle, seed)
    while True:
        eta, batch = next(rates), next(source)
        g = f.pattern_gradients(w, batch).sum(axis=0)
        w = w - eta * g
        yield Step(w, g, -g, eta, batch=batch)


def batches(patterns: int, size: int, shuffle: bool, seed: int) -> Iterator[Indices]:
    """Epoch after epoch, each touching every pattern once."""
    random, in_order = np.random.default_rng(seed), np.arange(patterns)
    while True:
        order = random.permutation(in_order) if shuffle else in_order
        yield from (order[first : first + size] for first in range(0, patterns, size))
