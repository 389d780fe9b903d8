"""The point set, its classes, standardising and the ready-made sets."""

import math

import numpy as np
import pytest

import core
from core.points.generators import CURVE_SETS
from core.points.labels import class_indices, ordered_classes
from core.points.points import Points
from core.points.scaling import Standardiser, needs_standardising

SETS = core.CLASS_SETS | CURVE_SETS


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["10", "9", "-2"], ["-2", "9", "10"]),
        (["+1", "1", "-1", "1.0", 1], ["-1", "+1"]),
        (["b", "10", "9", "a"], ["10", "9", "a", "b"]),
        (["nan", "nan", "1_0", "10"], ["10", "1_0", "nan"]),
        (["é", "e\u0301"], ["é"]),
        ([], []),
    ],
)
def test_class_order(labels, classes):
    assert ordered_classes(labels) == classes


def test_every_spelling_finds_its_class():
    assert class_indices(["1", "−1", "+1", "-1.0"]).tolist() == [1, 0, 1, 0]


def test_a_sample_is_seeded_and_keeps_points_with_their_labels():
    points = Points(np.arange(200.0).reshape(-1, 2), tuple(map(str, range(0, 200, 2))))
    sample = points.sample(10, seed=3)
    assert [float(label) for label in sample.labels] == sorted(set(sample.xy[:, 0]))
    assert sample.labels == points.sample(10, seed=3).labels != points.sample(10, seed=4).labels
    assert (len(sample), len(points.sample(500))) == (10, 100)


@pytest.mark.parametrize(("height", "needed"), [(4.9, False), (5.1, True), (0.1, True), (0, False)])
def test_uneven_spreads_need_standardising(height, needed):
    assert needs_standardising([[0, 7], [1, 7 + height]]) is needed


def test_standardising_is_undone_and_safe_for_constant_and_huge_columns():
    xy = np.array([[0.1, 1e200], [0.1, 2e200], [0.1, 6e200]])
    scale = Standardiser.of(xy)
    assert scale.forward(xy).mean(axis=0) == pytest.approx([0, 0])
    assert scale.forward(xy).std(axis=0) == pytest.approx([0, 1])
    assert scale.back(scale.forward(xy)) == pytest.approx(xy)


@pytest.mark.parametrize("make", SETS.values(), ids=SETS)
def test_size_extends_a_set_and_noise_nudges_it(make):
    points = make(200, 0.3, 5)
    assert (make(51, 0.3, 5).xy == points.xy[:51]).all()
    assert 0 < np.abs(make(200, 0.31, 5).xy - points.xy).max() < 0.03
    assert (make(200, 0.3, 6).xy != points.xy).any()
    assert (np.abs(points.xy) <= (3, 2.2)).all()
    assert len(make(0, 0.3, 5)) == 0


@pytest.mark.parametrize("seed", range(5))
def test_blobs_are_separable_and_the_overlap_is_not(seed):
    blobs, overlap = (
        core.CLASS_SETS["blobs"](2000, seed=seed),
        core.CLASS_SETS["overlap"](seed=seed),
    )
    assert core.fit_svm(blobs.xy, blobs.labels, "linear", math.inf).margin_width > 0.5
    with pytest.raises(core.NotSeparable):
        core.fit_svm(overlap.xy, overlap.labels, "linear", math.inf)


def test_the_line_makes_a_bowl_with_a_condition_number_near_ten():
    X = np.vander(CURVE_SETS["line"]().xy[:, 0], 2)
    assert 8 < np.linalg.cond(X.T @ X) < 12


@pytest.mark.parametrize("settings", [(10_001, 0, 0), (9, math.nan, 0), (9, 0, -1)])
def test_settings_out_of_range_are_refused(settings):
    with pytest.raises(core.InputError):
        core.CLASS_SETS["moons"](*settings)
