"""The methods, surfaces and kernels that a scene can name: the built-in ones, and an app's own.

Each app has its own registry, which is current while it answers a request, as Flask's
`current_app` is. A cache must be keyed by a definition and not by its name.
"""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

import core
from core.svm.kernels import KERNELS


class Registry:
    """The built-in definitions, and these after them."""

    def __init__(
        self,
        methods: Mapping[str, core.Method] | None = None,
        surfaces: Mapping[str, core.Surface] | None = None,
        kernels: Mapping[str, type[core.Kernel]] | None = None,
    ) -> None:
        self.methods = ChainMap(dict(methods or {}), core.METHODS)
        self.surfaces = ChainMap(dict(surfaces or {}), core.GALLERY)
        self.kernels = ChainMap(dict(kernels or {}), KERNELS)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)


_BUILT_IN = Registry()
_CURRENT: ContextVar[Registry] = ContextVar("registry")


def current_registry() -> Registry:
    return _CURRENT.get(_BUILT_IN)
