"""What a kernel is. A subclass must define `gram`; every other default holds for any kernel."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, in_blocks
from core.errors import InputError
from core.formatting import tex
from core.svm.inputs import as_points, is_number
from core.svm.monomials import Monomials
from core.svm.precision import EPS, beyond_float64
from core.user_code import blame, checked_array, name_of

KERNELS: dict[str, type["Kernel"]] = {}
"""The kernels by name. The package's `__init__` lists them."""
MAX_DEGREE = 10
DOT = r"\mathbf{x}^\top\mathbf{x}'"
DIFFERENCE = r"\mathbf{x} - \mathbf{x}'"


@dataclass(frozen=True, repr=False)
class Kernel:
    """A kernel with its settings. Called on two sets of points, it gives their Gram matrix.

    `Kernel("poly", degree=2)` makes an instance of the class that has this name in `KERNELS`.
    """

    name: str = ""
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    title: ClassVar[str] = "Kernel"
    settings: ClassVar[tuple[str, ...]] = ()
    """Those of "gamma", "degree" and "coef0" that it uses. Each gets a control."""
    min_coef0: ClassVar[float] = -math.inf
    description: ClassVar[str] = "Each unit is the kernel between the input and a support vector."
    """What the SVM is, when it is read as a network."""
    mercer: ClassVar[bool] = False
    """Whether no Gram matrix has a negative eigenvalue. If not known, each fit checks its own."""
    strictly_definite: ClassVar[bool] = False
    """Whether distinct points give an invertible Gram matrix: then any labels are separable."""
    is_linear: ClassVar[bool] = False
    """Whether K = xᵀx′, so that the feature space is the plane itself."""

    def __new__(cls, name: object = "", *args: object, **kwargs: object) -> "Kernel":
        return super().__new__(kernel_class(name or "rbf") if cls is Kernel else cls)

    def __init_subclass__(cls) -> None:
        """A new `gram` inherits no fact or fast path that was derived from its parent's."""
        facts = "description", "formula", "mercer", "strictly_definite", "is_linear", "monomials"
        fast_paths = "diagonal", "sum", "sum_on_grid", "sum_and_gradient"
        if "gram" in vars(cls):
            for name in {*facts, *fast_paths} - {*vars(cls)}:
                setattr(cls, name, vars(Kernel)[name])
        cls.name = vars(cls).get("name", cls.__name__.lower())
        cls.title = vars(cls).get("title", cls.__name__)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", type(self).name)
        if type(self).gram is Kernel.gram:
            raise InputError(f"The kernel {self.title} needs a method gram(a, b).")
        if not (is_number(self.gamma) and 0 < self.gamma < math.inf):
            raise InputError("γ must be a finite number above 0.")
        if not (is_number(self.degree) and self.degree in range(1, MAX_DEGREE + 1)):
            raise InputError(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
        if not (is_number(self.coef0) and math.isfinite(self.coef0)):
            raise InputError("coef0 must be a finite number.")
        if self.coef0 < self.min_coef0:
            raise InputError(f"With coef0 below {self.min_coef0:g} this is not a Mercer kernel.")

    def gram(self, a: Array, b: Array) -> Array:
        """K(aᵢ, bⱼ) for rows (x₁, x₂), with shape (len(a), len(b))."""
        raise NotImplementedError

    @property
    def definition(self) -> Callable[..., object]:
        """The function that a refusal names."""
        return self.gram

    def for_columns(self, count: int) -> "Kernel":
        """This kernel, for points that were given with so many coordinates."""
        return self

    @property
    def formula(self) -> str:
        """The right-hand side of K(x, x′) = … in LaTeX, with its numbers."""
        return r"\text{the kernel's own function}"

    @property
    def monomials(self) -> Monomials | None:
        """The map φ with K(x, x′) = φ(x)ᵀφ(x′), if it is a finite set of monomials."""
        return None

    @classmethod
    def default_gamma(cls, xy: Array) -> float:
        """The γ that suits the points: by default, 1 over their total variance."""
        return inverse_mean_square(deviations(xy))

    def length_scale(self, xy: Array) -> float:
        """A distance over which K changes much, among these points."""
        return 1 / math.sqrt(inverse_mean_square(deviations(xy)))

    def diagonal(self, xy: Array) -> Array:
        """K(x, x) for each row x of `xy`."""
        return in_blocks(lambda rows: self.checked_gram(rows, rows).diagonal().copy(), xy, 512)

    def sum(self, centres: Array, weights: Array, points: Array) -> Array:
        """Σ weightᵢ K(centreᵢ, x) at each point x."""
        if not (len(centres) and len(points)):
            return np.zeros(len(points))

        def block(rows: Array) -> Array:
            return weights @ self.checked_gram(centres, rows)

        return in_blocks(block, points, len(centres), at_least=32)

    def sum_on_grid(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """`sum` on a grid, with shape (len(ys), len(xs))."""
        grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self.sum(centres, weights, grid).reshape(len(ys), len(xs))

    def sum_and_gradient(
        self, centres: Array, weights: Array, points: Array
    ) -> tuple[Array, Array]:
        """`sum`, and a row for its gradient at each point: by default, by central differences."""
        h = EPS ** (1 / 3) * self.length_scale(centres)
        offsets = h * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])
        probes = (points + offsets[:, None]).reshape(-1, 2)
        sums = self.sum(centres, weights, probes).reshape(5, -1)
        return sums[0], (sums[1:3] - sums[3:]).T / (2 * h)

    # The rest follows from the methods above, and is not for subclasses to change.

    def __call__(self, a: ArrayLike, b: ArrayLike) -> Array:
        return self.checked_gram(as_points(a), as_points(b))

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name):.4g}" for name in self.settings)
        return f"{self.name}({values})" if values else self.name

    def checked_gram(self, a: Array, b: Array) -> Array:
        """`gram` as a new array of finite numbers, or a refusal."""
        if not (len(a) and len(b)):
            return np.zeros((len(a), len(b)))
        with np.errstate(all="ignore"):
            if type(self) not in KERNELS.values():
                with blame(self.definition):
                    given = self.gram(a.copy(), b.copy())
                return checked_array(self.definition, given, (len(a), len(b)))
            K = self.gram(a, b)
        if not np.isfinite(K).all():
            raise beyond_float64("the kernel's values overflow or are undefined on these points.")
        return K

    @property
    def has_fast_grid(self) -> bool:
        """Whether a grid costs less than one value of K for each centre and node."""
        return bool(self.monomials) or type(self).sum_on_grid is not Kernel.sum_on_grid

    @property
    def latex(self) -> str:
        """The whole equation K(x, x′) = …."""
        return rf"K(\mathbf{{x}}, \mathbf{{x}}') = {self.formula}"


@dataclass(frozen=True, repr=False)
class FunctionKernel(Kernel):
    """A function of two arrays of points, as in scikit-learn. `kernel_class` makes subclasses."""

    columns: int = 2

    function: ClassVar[Callable[..., Array]]
    own_gamma: ClassVar[float | None] = None

    def gram(self, a: Array, b: Array) -> Array:
        settings = {name: getattr(self, name) for name in self.settings}
        a, b = (np.ascontiguousarray(points[:, : self.columns]) for points in (a, b))
        return type(self).function(a, b, **settings)

    @property
    def definition(self) -> Callable[..., object]:
        return type(self).function

    def for_columns(self, count: int) -> Kernel:
        return replace(self, columns=count)

    @property
    def formula(self) -> str:
        name = self.name.replace("_", r"\_")
        return rf"\text{{{name}}}(\mathbf{{x}}, \mathbf{{x}}')"

    @classmethod
    def default_gamma(cls, xy: Array) -> float:
        return cls.own_gamma or super().default_gamma(xy)

    def __reduce__(self) -> tuple[Any, ...]:
        return _function_kernel, (self.definition, asdict(self))


def kernel_class(kernel: object) -> type[Kernel]:
    """The class of a kernel.

    Args:
        kernel: A name in `KERNELS`, a subclass of `Kernel`, or a function of two arrays of points
            that gives their Gram matrix. An argument `gamma` becomes the setting γ, unless its
            default is something other than a positive number.

    Returns:
        The class. That of a function is named after it.
    """
    if isinstance(kernel, str) and kernel in KERNELS:
        return KERNELS[kernel]
    if isinstance(kernel, type) and issubclass(kernel, Kernel):
        return kernel
    if isinstance(kernel, type) or not callable(kernel):
        raise InputError(
            f"The kernel must be one of {', '.join(KERNELS)}, or a function of two arrays, "
            f"not {kernel!r:.60}."
        )
    name = name_of(kernel)
    members: dict[str, object] = {"name": name, "function": staticmethod(kernel)}
    with suppress(KeyError, ValueError):  # it has no γ, or it is compiled and has no signature
        gamma = inspect.signature(kernel).parameters["gamma"]
        if gamma.default is gamma.empty:
            members |= {"settings": ("gamma",)}
        elif is_number(gamma.default) and 0 < gamma.default < math.inf:
            members |= {"settings": ("gamma",), "own_gamma": float(gamma.default)}
    return type(name, (FunctionKernel,), members)


def _function_kernel(function: object, fields: dict[str, Any]) -> Kernel:
    return kernel_class(function)(**fields)


def deviations(xy: Array) -> Array:
    """The points less their mean: exactly 0 where they all coincide."""
    shifted = xy - xy[:1]
    return np.asarray(shifted - shifted.sum(axis=0) / max(len(xy), 1))


def inverse_mean_square(xy: Array) -> float:
    """1 over the mean of ‖x‖² of the points, or 1 where that mean is 0."""
    total = float(np.vdot(xy, xy))
    return len(xy) / total if total > 1e-200 else 1.0


def tex_factor(value: float) -> str:
    """A number in LaTeX as the factor of a product: nothing, if it shows as 1."""
    digits = tex(value, 4)
    return "" if digits == "1" else rf"{digits}\,"


def tex_affine(gamma: float, coef0: float) -> str:
    """(γxᵀx′ + coef0) in LaTeX."""
    shift = f" {'+' if coef0 > 0 else '-'} {tex(abs(coef0), 4)}" if coef0 else ""
    return f"({tex_factor(gamma)}{DOT}{shift})"
