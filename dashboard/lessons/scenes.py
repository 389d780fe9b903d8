"""The whole scene of a lesson's step, from the few fields that its file gives."""

from typing import Any

from core.objectives.formula.parser import disambiguated
from dashboard.lessons.lesson import LessonStep
from dashboard.scenes.links import read_link

Fields = dict[str, Any]

SHOWN_WHEN = {
    "formula": ("surface", ["formula"]),
    "hessian": ("surface", ["matrix"]),
    "dimensions": ("surface", ["wide"]),
    "angle": ("surface", ["bowl"]),
    "condition": ("surface", ["bowl", "wide"]),
    "C": ("margin", ["soft"]),
}
"""Fields that have an effect only while another field has one of these values."""

ABOUT_THE_POINTS = (
    *("points", "sample", "source", "home", "data_view", "weight_home"),
    *("scaling", "pair", "test_points", "test_name"),
)


def whole_scene(step: LessonStep, before: Fields) -> Fields:
    """A step's fields over those of its link, or of the step before unless it names a page."""
    if step.link:
        base = read_link(step.link.strip().rpartition("#")[2])
    else:
        base = {} if "page" in step.scene else before | {"step": None}
    changes = _implied(step.scene, base) | step.scene
    if isinstance(sample := changes.get("sample"), dict) and "preset" not in sample:
        changes["sample"] = _table(base.get("sample")) | sample
    # Points typed after other points keep their window, so that the two pictures can be compared.
    if base.get("points") and ("sample" in changes or (step.link and "points" in changes)):
        base = {name: value for name, value in base.items() if name not in ABOUT_THE_POINTS}
    scene = base | changes
    if isinstance(scene.get("formula"), str):
        scene["formula"] = disambiguated(scene["formula"])
    return scene


def _implied(changes: Fields, base: Fields) -> Fields:
    """What makes the changes show: a step that gives a formula means that surface."""
    implied: Fields = {}
    for name, (selector, values) in SHOWN_WHEN.items():
        if name in changes:
            present = base.get(selector)
            implied.setdefault(selector, present if present in values else values[0])
    return implied


def _table(value: object) -> Fields:
    return value if isinstance(value, dict) else {}
