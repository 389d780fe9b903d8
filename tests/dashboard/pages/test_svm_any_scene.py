"""Every valid scene gives a fit that meets the KKT conditions, or a sentence with a true cause."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.svm.kernels import KERNELS
from dashboard.pages.svm.params import MARGINS
from dashboard.pages.svm.scene import DUAL_VIEWS, RISK_VIEWS, SORTS, SWEEPS
from dashboard.pages.svm.tabs import TABS


def one_of(values):
    return st.sampled_from(list(values))


WILD = one_of([0, 1, 1e5, 1e-5, -1e100, 1e100, 1e-300, 5e-324, 1e30])
PLACE = st.tuples(st.floats(-3, 3) | WILD, st.floats(-3, 3) | WILD)


@st.composite
def point_sets(draw):
    """On a small lattice, so that many coincide or are collinear, at any scale and offset."""
    scales, offset = draw(st.tuples(st.just(1) | WILD, st.just(1) | WILD)), draw(st.just(0) | WILD)
    cell, size = st.integers(-3, 3), draw(one_of([8, 14, 3, 5, 2, 1, 0]))
    cells = draw(st.lists(st.tuples(cell, cell), min_size=size, max_size=size))
    xy = [[(offset + i * scale) / 5 for i, scale in zip(at, scales, strict=True)] for at in cells]
    count = draw(one_of([2, 2, 2, 3, 1]))
    labels = draw(one_of([["1", "2", "3"], ["10", "9", "<b>$x$"]]))
    return {"xy": xy, "classes": [i % count for i in range(size)], "labels": labels}


PARAMS = {
    "kernel": one_of(KERNELS),
    "margin": one_of(["soft", *MARGINS]),
    "C": one_of([1, 1e-4, 100, 1e8]),
    "gamma": one_of([None, None, 1, 1e-300, 1e300, 50]),
    "degree": one_of([2, 1, 10]),
    "coef0": one_of([1, 1, 0, -5]),
}
SCENES = st.fixed_dictionaries(
    {
        **PARAMS,
        "points": point_sets(),
        "task": one_of(["classify"] * 3 + ["regress"]),
        "tab": one_of(["", *(tab.name for tab in TABS)]),
        "risk_view": one_of(RISK_VIEWS),
        "dual_view": one_of(DUAL_VIEWS),
        "standardise": st.booleans(),
    },
    optional={
        "epsilon": one_of([0, 0.1, 1e100]),
        "rivals": st.lists(st.fixed_dictionaries(PARAMS), max_size=1),
        "pair": st.tuples(st.integers(0, 3), st.integers(0, 3)),
        "scaling": st.fixed_dictionaries(
            {"mean": PLACE, "spread": st.tuples(*[one_of([1, 1e-300, 1e300])] * 2)}
        ),
        "sort": one_of(SORTS),
        "sweep": one_of(SWEEPS),
        "line_from": PLACE,
        "line_to": PLACE,
        "probe": PLACE,
        "candidates": st.lists(st.tuples(PLACE, PLACE), max_size=2),
        "test_points": point_sets(),
        "test_share": one_of([0.05, 0.9]),
        "step": st.integers(0, 9),
        "data_view": one_of([(-1e100, 1e100, 0, 1e-90), (1, 1 + 1e-11, -1, 1)]),
    },
)
HOVERS = st.fixed_dictionaries(
    {"stage": one_of(["plane-0", "plane-1", "network"])},
    optional={"at": PLACE, "point": st.integers(0, 15)},
)


def assert_true_cause(sentence, problem, params):
    """A refusal is one of those that the manual lists, and its condition holds."""
    classifies = problem.epsilon is None
    hard = params.margin == "hard"
    sizes = np.abs(problem.xy[problem.xy != 0])
    is_tame = ((sizes > 0.01) & (sizes < 10)).all()
    is_tame &= params.C <= 100 and params.gamma in (None, 1) and params.degree < 10 and not hard
    conditions = {
        "There are no points": not len(problem.xy),
        "All the points are of one class": classifies and len({*problem.classes}) == 1,
        "Not separable": hard,
        "A hard margin needs a Mercer kernel": hard and not params.kernel_class.mercer,
        "Regression needs a Mercer kernel": not (classifies or params.kernel_class.mercer),
        "With coef0 below 0": params.uses("degree") and params.coef0 < 0,
        "SMO did not reach a KKT point": not (params.kernel_class.mercer or is_tame),
        "beyond float64": not is_tame or problem.epsilon == 1e100,
        "must hold finite numbers": not np.isfinite(problem.xy).all(),
    }
    assert any(holds and cause in sentence for cause, holds in conditions.items()), sentence


def assert_solved(model):
    assert model.gap <= 1e-6
    assert 0 <= model.alpha.min() <= model.alpha.max() <= model.C
    assert abs(model.alpha @ model.y) <= 1e-9 * model.alpha.sum()


@settings(max_examples=120)
@given(SCENES, HOVERS)
def test_any_scene_is_drawn(connect, fields, hover):
    client = connect().open("svm", **fields)
    with np.errstate(all="ignore"):
        result = client.solved().result
    client.ask()
    for panel in result.panels:
        for model in (one.model for one in panel.models):
            assert_solved(model)
        if not panel.fit:
            assert client.text(f"verdict-{panel.index}") == panel.cause
            assert_true_cause(panel.cause, result.problem, panel.params)
    assert (client.text("support") == "–") == (result.main.fit is None)
    assert not client.ask(hover=hover, moving=True).refusal
    assert len(client.scene["points"]["xy"]) == len(fields["points"]["xy"])
    compile(client.export("python"), "script", "exec")
    if result.main.fit:
        compile(client.export("scikit-learn"), "script", "exec")
        assert len(client.export("Table of α").splitlines()) > 1
    else:
        with pytest.raises(InputError):
            client.export("Table of α")
    client.act("keep_boundary").act("keep_support")
