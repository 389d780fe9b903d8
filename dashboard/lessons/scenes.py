"""The whole scene of a lesson's step, from the few fields that its file gives."""

from collections import ChainMap
from itertools import product
from typing import Any

from core import InputError
from core.objectives.formula.parser import disambiguated
from dashboard.pages.race.scene import surface_groups
from dashboard.scenes.links import read_link
from dashboard.scenes.registry import current_registry
from dashboard.scenes.scene import Scene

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


def require_known_names(scene: Scene) -> None:
    """Raises `InputError` at a method, surface or kernel that the registry lacks."""
    registry, surfaces = current_registry(), ChainMap(*surface_groups().values())
    known = {"method": {*registry.methods}, "surface": {*surfaces}, "kernel": {*registry.kernels}}
    parts = *getattr(scene, "racers", ()), scene, *getattr(scene, "rivals", ())
    for part, kind in product(parts, known):
        if (name := getattr(part, kind, "")) and name not in known[kind]:
            raise InputError(f"There is no {kind} “{name}” in this app. --with can add one.")


def _implied(changes: Fields, base: Fields) -> Fields:
    """What makes the changes show: a step that gives a formula means that surface."""
    implied: Fields = {}
    for name, (selector, values) in SHOWN_WHEN.items():
        if name in changes:
            present = base.get(selector)
            implied.setdefault(selector, present if present in values else values[0])
    return implied
