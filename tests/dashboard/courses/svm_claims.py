"""Whatever these lessons say of their pictures, and is not a blank, is held here."""

import numpy as np
import pytest

from core.svm.gram import least_eigenvalue
from tests.dashboard.courses.steps import at


def same_line(m, other):
    return (m.w1, m.w2, m.b) == pytest.approx((other.w1, other.w2, other.b), abs=1e-9)


def indefinite(m):
    xy = m.scene.data.places
    return least_eigenvalue(m.scene.kernel_on(xy), xy).indefinite


def with_outliers_further(m):
    xy = m.scene.data.places.copy()
    xy[:, 1] += 3 * np.trunc(np.round(m.model.coefficients / m.c, 9))
    return at("regression 1", points=m.scene.data.replace(xy=xy.tolist()))


def features(xy):
    x1, x2 = xy.T
    return np.column_stack([x1**0, 2**0.5 * x1, 2**0.5 * x2, x1**2, x2**2, 2**0.5 * x1 * x2])


def moved(place, point, to):
    """A step's points, with one of them moved, or with one added to the first class."""
    points = at(place).scene.data.model_dump(mode="json")
    points["xy"][point : point + 1] = [to]
    points["classes"] += [0] * (len(points["xy"]) - len(points["classes"]))
    return {"points": points}


GRID = np.random.default_rng(0).uniform(-2, 2, (20, 2))


CLAIMS = {
    "best-line 1": lambda m: (
        m.line_errors == 0
        and all(
            at("best-line 1", line_from=a, line_to=b).line_errors == 0
            for a, b in m.scene.candidates
        )
    ),
    "best-line 2": lambda m: m.line_errors == 0,
    "support-vectors 2": lambda m: m.points == 3 and same_line(m, at("support-vectors 1")),
    "support-vectors 4": lambda m: (
        m.margin_width < at("support-vectors 2").margin_width / 4
        and at("support-vectors 2").model.decision(m.scene.ghosts[0].xy)
        == pytest.approx([0, 0], abs=1e-9)
    ),
    "support-vectors 3": lambda m: (
        m.misclassified == 0
        and same_line(
            m, at("support-vectors 3", points=m.scene.data.keeping(m.model.support), sample=None)
        )
    ),
    "margin 1": lambda m: m.probe_distance == pytest.approx(m.probe_g / m.norm),
    "margin 2": lambda m: (m.model.margins.min(), m.margin_width) == pytest.approx((1, 2 / m.norm)),
    "dual 1": lambda m: (
        (m.nearest, m.saddle_alpha)
        == pytest.approx((abs(m.model.distances).min(), m.model.alpha.sum()))
    ),
    "dual 2": lambda m: m.model.alpha * m.model.y @ m.model.xy == pytest.approx([m.w1, m.w2]),
    "dual 3": lambda m: m.support_vectors == m.points == 3,
    "dual 4": lambda m: m.model.support.tolist() == [1, 2] and m.model.margins[0] > 1.5,
    "slack 1": lambda m: m.model is None,
    "slack 2": lambda m: m.misclassified == np.sum(m.model.slack > 1) > 1,
    "slack 3": lambda m: m.at_bound == 1 and at("slack 3", C=1).at_bound == 0,
    "slack 4": lambda m: 1 < m.at_bound < m.support_vectors < at("slack 5").support_vectors,
    "slack 5": lambda m: (
        m.margin_width > m.margin_width_2 and m.support_vectors > m.support_vectors_2
    ),
    "kernels 1": lambda m: m.model is None,
    "kernels 3": lambda m: (
        m.model.kernel(GRID, GRID) == pytest.approx(features(GRID) @ features(GRID).T)
    ),
    "kernels 6": lambda m: at("kernels 6", degree=2).misclassified > 0,
    "kernels 4": lambda m: (
        m.model.alpha == pytest.approx([1 / 8] * 4)
        and m.model.decision(GRID) == pytest.approx(-GRID.prod(axis=1))
    ),
    "kernels 5": lambda m: m.misclassified == 0,
    "three-machines 1": lambda m: m.misclassified == m.misclassified_2 == m.misclassified_3 == 0,
    "three-machines 4": lambda m: indefinite(m) and not indefinite(at("three-machines 3")),
    "vc-dimension 1": lambda m: m.misclassified == 0,
    "vc-dimension 2": lambda m: m.training_points == m.points / 2 and m.test_error > 0.2,
    "vc-dimension 6": lambda m: 2 * m.test_error < m.bound < 1,
    "capacity 2": lambda m: (
        m.margin_width < at("capacity 1").margin_width and m.h > at("capacity 1").h and m.bound > 1
    ),
    "regression 1": lambda m: (
        m.outside > 1
        and with_outliers_further(m).primal > m.primal + 3
        and (with_outliers_further(m).w1, with_outliers_further(m).b) == pytest.approx((m.w1, m.b))
    ),
    "regression 4": lambda m: (
        m.support_vectors < at("regression 3").support_vectors / 3
        and m.model.predict(GRID[:, 0])
        == pytest.approx(at("regression 3").model.predict(GRID[:, 0]), abs=0.25)
    ),
}

# A solution, and a way round that must not count.
CHALLENGES = {
    "best-line 3": ({"line_from": [0.7, -1.5], "line_to": [-0.8, 1.4]}, {"show_best": True}),
    "margin 5": (moved("margin 5", 0, [0.7, 0.2]), {"kernel": "rbf"}),
    "support-vectors 5": (moved("support-vectors 5", 3, [0, 0]), {"margin": "soft"}),
    "dual 6": (moved("dual 6", 0, [-1.4, 1]), {"margin": "soft"}),
    "slack 6": ({"C": 0.3}, {"standardise": True}),
    "kernels 6": ({"degree": 3}, {"degree": 5}),
    "three-machines 5": ({"gamma": 0.3}, {"kernel": "poly"}),
    "regression 5": ({"gamma": 0.3}, {"epsilon": 1}),
    "capacity 3": ({"gamma": 0.3}, {"test_share": 0.05}),
}
