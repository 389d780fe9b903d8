"""Linear least squares in one step: w = X⁺t, where X has a first column of ones."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.objectives.patterns import as_patterns, centred


def least_squares(inputs: ArrayLike, targets: ArrayLike) -> Array:
    """The weights of least squared error, bias first; the shortest, if inputs are collinear.

    Targets of shape (N, K) give a column of weights for each output.

    Args:
        inputs: A row of inputs for each pattern.
        targets: A target, or a row of them, for each pattern.

    Returns:
        The bias, and then a weight for each input.
    """
    x, t = as_patterns(inputs, targets)
    # The column of ones is nearly parallel to inputs such as years, so it is centred away.
    dx, x_mean = centred(x)
    dt, t_mean = centred(t)
    # In units of each input's size, rounding is ε in every column, so one threshold serves all.
    units = np.where(x.any(axis=0), np.abs(x).max(axis=0), 1.0)[:, None]
    u, s, vt = np.linalg.svd(dx / units.T, full_matrices=len(dx) < dx.shape[1])
    rank = np.count_nonzero(s > 4 * np.finfo(float).eps * np.sqrt(dx.size))
    slopes = (vt[:rank].T / s[:rank]) @ (u[:, :rank].T @ dt) / units
    free = vt[rank:].T / units  # the changes to the slopes that leave the fit as it is
    w = np.vstack([t_mean - x_mean @ slopes, slopes])
    trough = np.linalg.qr(np.vstack([-x_mean @ free, free])).Q
    shortest: Array = w - trough @ (trough.T @ w)
    return shortest[:, 0] if np.ndim(targets) == 1 else shortest
