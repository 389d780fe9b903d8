"""The whole scene of a lesson's step, from the few fields that its file gives."""

from typing import Any

from core.objectives.formula.parser import disambiguated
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


def whole_scene(fields: Fields, link: str, before: Fields) -> Fields:
    """A step's `fields` over those of its link, or of the step before unless they name a page."""
    if link:
        base = read_link(link.strip().rpartition("#")[2])
    else:
        base = {} if "page" in fields else before | {"step": None}
    changes = _implied(fields, base) | fields
    sample, earlier = changes.get("sample"), base.get("sample")
    if isinstance(sample, dict) and isinstance(earlier, dict) and "preset" not in sample:
        changes["sample"] = earlier | sample
    # Points typed after other points keep their window, so that the two pictures can be compared.
    if base.get("points") and ("sample" in changes or (link and "points" in changes)):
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
