"""Every method, by name. Its controls, its formula and its shared tests follow from its entry."""

from collections.abc import Callable
from functools import partial

from core.errors import InputError
from core.objectives.base import SumOfSquares, SumOverPatterns
from core.optimizers import adaptive, conjugate, descent, newton
from core.optimizers import catalogue as c
from core.optimizers.method import Method, Recurrence
from core.optimizers.user_method import checked_steps, settings_of
from core.user_code import name_of

__all__ = ["METHODS", "Method", "MethodLike", "as_method", "method_name"]

MethodLike = str | Method | Callable[..., object]

_classic = partial(Method, family="The classic four", in_plane=True)
_curvature = partial(Method, family="Using curvature")
_variant = partial(Method, family="Variants of descent", takes_noise=True)
_adaptive = partial(Method, family="A rate for each weight", takes_noise=True, in_plane=True)

METHODS = {
    "gd": _classic(
        "Gradient descent",
        descent.gradient_descent,
        (c.scheduled(c.bold_rate),),
        r"\Delta w = -\eta\, g",
        theory=Recurrence("2/λmax"),
        takes_noise=True,
    ),
    "momentum": _classic(
        "Momentum",
        descent.momentum,
        (c.scheduled(c.bold_rate), c.MU),
        r"\Delta w = -\eta\, g + \mu\, \Delta w_{\tau-1}",
        theory=Recurrence("2(1+μ)/λmax", momentum=True),
        takes_noise=True,
    ),
    "line_search": _classic(
        "Line search",
        conjugate.steepest_descent,
        (c.searched(c2=0.1),),
        r"d = -g,\quad \Delta w = t\, d",
    ),
    "cg": _classic(
        "Conjugate gradient",
        conjugate.conjugate_gradient,
        (c.BETA, c.RESTART, c.searched(c2=0.1)),
        r"d = -g + \beta\, d_{\tau-1},\quad \Delta w = t\, d",
    ),
    "newton": _curvature(
        "Newton",
        newton.newton,
        (c.DAMPED,),
        r"\Delta w = -H^{-1} g",
        storage="O(W²)",
        work="O(W³)",
    ),
    "bfgs": _curvature(
        "BFGS",
        newton.bfgs,
        (c.searched(c2=0.7),),
        r"d = -G\, g,\quad \Delta w = t\, d",
        storage="O(W²)",
        work="O(W²)",
    ),
    "sgd": _variant(
        "Stochastic descent",
        descent.stochastic_descent,
        (c.scheduled(c.batch_rate), *c.BATCHES),
        r"\Delta w = -\eta \sum_{n \in \text{batch}} \nabla E_n",
        needs=SumOverPatterns,
    ),
    "variable_rate": _variant(
        "Variable rate",
        descent.variable_rate,
        (c.eta(c.careful_rate, "First rate"), c.MU, c.GROW, c.SHRINK),
        r"\Delta w = -\eta_\tau\, g + \mu\, \Delta w_{\tau-1} \quad \text{unless } E \text{ rises}",
        in_plane=True,
    ),
    "nesterov": _variant(
        "Nesterov",
        descent.nesterov,
        (c.scheduled(c.careful_rate), c.NESTEROV_MU),
        r"\Delta w = -\eta\, g(w + \mu\, \Delta w_{\tau-1}) + \mu\, \Delta w_{\tau-1}",
        theory=Recurrence("2(1+μ)/(1+2μ)λmax", momentum=True, lookahead=True),
        in_plane=True,
    ),
    "adagrad": _adaptive(
        "AdaGrad",
        adaptive.adagrad,
        (c.scheduled(c.stride(0.4)),),
        r"s \leftarrow s + g^2,\quad \Delta w = -\eta\, g / \sqrt{s}",
    ),
    "rmsprop": _adaptive(
        "RMSProp",
        adaptive.rmsprop,
        (c.scheduled(c.stride(0.02, 0.2)), c.RHO),
        r"s \leftarrow \rho\, s + (1 - \rho)\, g^2,\quad \Delta w = -\eta\, g / \sqrt{s}",
    ),
    "adam": _adaptive(
        "Adam",
        adaptive.adam,
        (c.scheduled(c.stride(0.1, 0.5)), c.BETA1, c.BETA2),
        r"m \leftarrow \beta_1 m + (1 - \beta_1)\, g,\quad "
        r"v \leftarrow \beta_2 v + (1 - \beta_2)\, g^2,\quad "
        r"\Delta w = -\eta\, \hat m / \sqrt{\hat v}",
    ),
    "rprop": _adaptive(
        "Rprop",
        adaptive.rprop,
        (c.eta(c.stride(0.05), "First step"), *c.RPROP_FACTORS),
        r"\Delta w_i = -\Delta_i \operatorname{sign} g_i",
        in_plane=False,
    ),
    "scg": _curvature(
        "Scaled CG",
        conjugate.scaled_conjugate_gradient,
        (),
        r"d = -g + \beta\, d_{\tau-1},\quad "
        r"\Delta w = \frac{-g^\top d}{d^\top H d + \lambda\, d^\top d}\, d",
    ),
    "lm": _curvature(
        "Levenberg–Marquardt",
        newton.levenberg_marquardt,
        (c.DAMPING,),
        r"\Delta w = -(J^\top J + \lambda I)^{-1} J^\top r",
        storage="O(NW + W²)",
        work="O(NW² + W³)",
        needs=SumOfSquares,
    ),
}


def as_method(method: MethodLike) -> Method:
    """Look a method up by its name, or make one of a generator function.

    Args:
        method: A name in `METHODS`, a `Method`, or a function such as `mine(f, w, eta=0.1)` that
            yields each new w. Its numeric and boolean defaults become settings.

    Returns:
        The method.
    """
    if isinstance(method, Method):
        return method
    if callable(method):
        return Method(name_of(method), checked_steps(method), settings_of(method), "", "", "")
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"There is no method {method!r}. The methods: {', '.join(METHODS)}.")
    return METHODS[method]


def method_name(method: Method) -> str:
    """Return the key of `method` in `METHODS`, or else a name that is not one: "my_momentum"."""
    for name, known in METHODS.items():
        if known is method:
            return name
    return f"my_{method.title}" if method.title in METHODS else method.title
