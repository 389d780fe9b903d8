"""Imports run one way: each layer may use only the layers before it."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ["scenes", "jobs", "drawing", "components", "pages", "lessons", "exports", "server"]
LAYERS = ["core", *(f"dashboard.{folder}" for folder in FOLDERS), "dashboard"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in FILES else node.module


FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("core", "dashboard")
    for path in (ROOT / package).rglob("*.py")
}
IMPORTS = {module: set(imports_of(path)) for module, path in FILES.items()}


def layer_of(module):
    """The place of the longest name in LAYERS that the module lies in."""
    return LAYERS.index(max((n for n in LAYERS if f"{module}.".startswith(f"{n}.")), key=len))


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in ROOT.glob("dashboard/*/__init__.py")} == set(FOLDERS)


@pytest.mark.parametrize("page", ["race", "fit", "svm"])
def test_the_pages_have_the_same_files(page):
    for part in "scene", "solve", "draw", "layout", "exports", "tabs":
        assert f"dashboard.pages.{page}.{part}" in FILES


def test_no_module_imports_from_a_later_layer():
    pairs = [(module, used) for module in FILES for used in IMPORTS[module] & FILES.keys()]
    assert not [(module, used) for module, used in pairs if layer_of(used) > layer_of(module)]


def test_there_are_no_cycles():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= FILES.keys()


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("core", "dash plotly flask pydantic sklearn"),
        ("dashboard", "scipy contourpy sklearn"),
        ("dashboard.pages.shared.race", "dashboard.pages.shared.editor"),
        ("dashboard.pages.shared.editor", "dashboard.pages.shared.race"),
        ("dashboard.pages.race", "dashboard.pages.fit dashboard.pages.svm"),
        ("dashboard.pages.fit", "dashboard.pages.race dashboard.pages.svm"),
        ("dashboard.pages.svm", "dashboard.pages.race dashboard.pages.fit"),
    ],
)
def test_what_a_package_may_not_know(package, forbidden):
    used = {name for module in FILES if module.startswith(package) for name in IMPORTS[module]}
    assert not [
        name for name in used for no in forbidden.split() if f"{name}.".startswith(f"{no}.")
    ]


def test_the_scripts_have_no_cycles():
    graph = {
        path: {
            (path.parent / name).resolve()
            for name in re.findall(r'from "(.+)"', path.read_text("utf-8"))
        }
        for path in (ROOT / "assets").rglob("*.js")
    }
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in FILES.values())
    names = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    assert not {name for name in names if names.count(name) > 1}
