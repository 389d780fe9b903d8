"""A user's methods, surfaces and kernels. Only whoever starts the server can add them."""

import importlib.util
import inspect
import sys
import traceback
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import core
from core import InputError
from core.optimizers.registry import as_method
from core.svm.kernels import KERNELS
from core.svm.kernels.base import kernel_class
from core.user_code import name_of
from dashboard.pages.race.scene import surface_groups
from dashboard.scenes.refusals import refusing_at
from dashboard.scenes.registry import Registry

KINDS = "methods", "surfaces", "kernels"


def registry_of(
    methods: Iterable[Any] = (), surfaces: Iterable[Any] = (), kernels: Iterable[Any] = ()
) -> Registry:
    """A registry with these functions added, each under its own name."""
    return Registry(
        _named("methods", methods, as_method, {n: m.title for n, m in core.METHODS.items()}),
        _named("surfaces", surfaces, core.Surface.of, ChainMap(*surface_groups().values())),
        _named("kernels", kernels, kernel_class, {n: k.title for n, k in KERNELS.items()}),
    )


def _named(
    kind: str, functions: Any, convert: Callable[[Any], Any], built_in: Mapping[str, str]
) -> dict[str, Any]:
    """A student's `momentum` becomes `my_momentum`, so that it can race the built-in one."""
    if callable(functions) or isinstance(functions, core.Function | str):
        functions = [functions]
    if not isinstance(functions, Iterable):
        raise InputError(f"The {kind} must be a list of functions, not {functions!r:.40}.")
    named: dict[str, Any] = {}
    for function in functions:
        if isinstance(function, str):
            raise InputError(f"Give the function itself, and not the name “{function}”.")
        definition = convert(function)
        title = definition.title
        name = name_of(getattr(function, "function", function))
        if name in built_in or title.lower() in map(str.lower, built_in.values()):
            name, title = f"my_{name}", f"My {title[:1].lower()}{title[1:]}"
        if name in named:
            name, title = f"{name}_{len(named) + 1}", f"{title} {len(named) + 1}"
        named[name] = _retitled(definition, title)
    return named


def _retitled(definition: Any, title: str) -> Any:
    if isinstance(definition, core.Method | core.Surface):
        return replace(definition, title=title)
    return type(definition.__name__, (definition,), {"name": definition.name, "title": title})


def registry_from(file: Path | None) -> Registry:
    """Run a Python file, and take its lists `methods`, `surfaces` and `kernels`.

    Without any such list, each public function that the file defines is taken by its form.
    """
    if file is None:
        return Registry()
    names = _run(file)
    found = {kind: names[kind] for kind in KINDS if kind in names} or _by_form(names)
    if not found:
        raise InputError(
            f"{file} defines no method (a generator), surface (a function of w) "
            "or kernel (a function of two arrays)."
        )
    with refusing_at(file):
        return registry_of(**found)


def _by_form(names: Mapping[str, Any]) -> dict[str, list[Any]]:
    """A function is taken once, and not by itself if a `core.Function` is made of it."""
    public = [value for name, value in names.items() if not name.startswith("_")]
    wrappers = [value for value in public if isinstance(value, core.Function)]
    taken = {id(part) for wrapper in wrappers for part in vars(wrapper).values()}
    found: dict[str, list[Any]] = {}
    for value in public:
        defined_here = getattr(value, "__module__", None) == names["__name__"]
        is_new = (defined_here or isinstance(value, core.Function)) and id(value) not in taken
        if is_new and (kind := _kind_of(value)):
            found.setdefault(kind, []).append(value)
            taken.add(id(value))
    return found


def _kind_of(value: Any) -> str:
    if inspect.isclass(value):
        return "kernels" if issubclass(value, core.Kernel) else ""
    if isinstance(value, core.Function):
        return "surfaces"
    function = inspect.unwrap(value)  # without its decorators
    if not inspect.isfunction(function):
        return ""
    arguments = function.__code__.co_argcount
    if inspect.isgeneratorfunction(function):
        return "methods" if arguments >= 2 else ""
    required = arguments - len(function.__defaults__ or ())
    return {1: "surfaces", 2: "kernels"}.get(required, "")


def _run(file: Path) -> dict[str, Any]:
    """The names that a file defines. Like a script, it can import the files beside it."""
    spec = importlib.util.spec_from_file_location(f"slopelab_with_{file.stem}", file.resolve())
    if not (spec and spec.loader and file.is_file()):
        raise InputError(f"{file} is not a Python file.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(file.resolve().parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == spec.origin]
        place = "".join(lines[-1:])
        raise InputError(f"{file}{place}: {type(error).__name__}: {error}") from error
    return vars(module)
