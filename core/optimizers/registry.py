"""Every method, by name. Its controls, its formula and its shared tests follow from its entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.arrays import Array
from core.errors import InputError
from core.objectives.base import Objective, SumOfSquares, SumOverPatterns
from core.optimizers import adaptive, conjugate, descent, newton
from core.optimizers import catalogue as c
from core.optimizers.counting import Counted
from core.optimizers.scale import ScaleEstimate
from core.optimizers.settings import Bundle, Setting, Value, Values
from core.optimizers.step import Steps

FORMS = {SumOfSquares: "a sum of squares", SumOverPatterns: "a sum over data points"}


@dataclass(frozen=True)
class Method:
    title: str
    generator: Callable[..., Steps]
    parts: tuple[Setting | Bundle, ...]
    rule: str
    """The update rule in LaTeX."""
    storage: str = "O(W)"
    work: str = "O(W)"
    """For each step, beyond evaluating E and its derivatives."""
    needs: type[SumOfSquares] | type[SumOverPatterns] | None = None

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        groups = (part.settings if isinstance(part, Bundle) else (part,) for part in self.parts)
        return tuple(setting for group in groups for setting in group)

    def refusal(self, objective: Objective) -> str | None:
        """Return why this method cannot run on `objective`, or None if it can."""
        if self.needs is None or isinstance(objective, self.needs):
            return None
        return f"{self.title} needs an error that is {FORMS[self.needs]}."

    def check(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Return the `given` settings if all are valid, or raise `InputError`."""
        known = {setting.name: setting for setting in self.settings}
        for name in given.keys() - known.keys():
            listed = ", ".join(known) or "none"
            raise InputError(f"{self.title} has no setting {name!r}. Its settings: {listed}.")
        return {name: known[name].check(value) for name, value in given.items()}

    def resolve(self, scale: ScaleEstimate, given: Mapping[str, object]) -> dict[str, Value]:
        """Return a value for every setting: the `given` one, or else its default for `scale`."""
        fixed = {s.name: s.default for s in self.settings if not callable(s.default)}
        values = fixed | self.check(given)
        for setting in self.settings:
            if setting.name not in values and callable(setting.default):
                values[setting.name] = float(f"{setting.default(scale, values):.2g}")
        return values

    def begin(self, f: Counted, start: Array, values: Values) -> Steps:
        """Return the method's steps on `f` from `start`, with the settings in `values`."""

        def argument(part: Setting | Bundle) -> object:
            if isinstance(part, Bundle):
                return part.build(**{s.name: values[s.name] for s in part.settings})
            return values[part.name]

        return self.generator(f, start, **{part.name: argument(part) for part in self.parts})


METHODS = {
    "gd": Method(
        "Gradient descent",
        descent.gradient_descent,
        (c.scheduled(c.bold_rate),),
        r"\Delta w = -\eta\, g",
    ),
    "momentum": Method(
        "Momentum",
        descent.momentum,
        (c.scheduled(c.bold_rate), c.MU),
        r"\Delta w = -\eta\, g + \mu\, \Delta w_{\tau-1}",
    ),
    "line_search": Method(
        "Line search",
        conjugate.steepest_descent,
        (c.searched(c2=0.1),),
        r"d = -g,\quad \Delta w = t\, d",
    ),
    "cg": Method(
        "Conjugate gradient",
        conjugate.conjugate_gradient,
        (c.BETA, c.RESTART, c.searched(c2=0.1)),
        r"d = -g + \beta\, d_{\tau-1},\quad \Delta w = t\, d",
    ),
    "newton": Method(
        "Newton", newton.newton, (c.DAMPED,), r"\Delta w = -H^{-1} g", storage="O(W²)", work="O(W³)"
    ),
    "bfgs": Method(
        "BFGS",
        newton.bfgs,
        (c.searched(c2=0.7),),
        r"d = -G\, g,\quad \Delta w = t\, d",
        storage="O(W²)",
        work="O(W²)",
    ),
    "sgd": Method(
        "Stochastic descent",
        descent.stochastic_descent,
        (c.scheduled(c.batch_rate), *c.BATCHES),
        r"\Delta w = -\eta \sum_{n \in \text{batch}} \nabla E_n",
        needs=SumOverPatterns,
    ),
    "variable_rate": Method(
        "Variable rate",
        descent.variable_rate,
        (c.eta(c.careful_rate, "First learning rate"), c.MU, c.GROW, c.SHRINK),
        r"\Delta w = -\eta_\tau\, g + \mu\, \Delta w_{\tau-1} \quad \text{unless } E \text{ rises}",
    ),
    "nesterov": Method(
        "Nesterov",
        descent.nesterov,
        (c.scheduled(c.careful_rate), c.NESTEROV_MU),
        r"\Delta w = -\eta\, g(w + \mu\, \Delta w_{\tau-1}) + \mu\, \Delta w_{\tau-1}",
    ),
    "adagrad": Method(
        "AdaGrad",
        adaptive.adagrad,
        (c.scheduled(c.stride(0.4)),),
        r"s \leftarrow s + g^2,\quad \Delta w = -\eta\, g / \sqrt{s}",
    ),
    "rmsprop": Method(
        "RMSProp",
        adaptive.rmsprop,
        (c.scheduled(c.narrow_stride(0.02, 0.2)), c.RHO),
        r"s \leftarrow \rho\, s + (1 - \rho)\, g^2,\quad \Delta w = -\eta\, g / \sqrt{s}",
    ),
    "adam": Method(
        "Adam",
        adaptive.adam,
        (c.scheduled(c.narrow_stride(0.1, 0.5)), c.BETA1, c.BETA2),
        r"m \leftarrow \beta_1 m + (1 - \beta_1)\, g,\quad "
        r"v \leftarrow \beta_2 v + (1 - \beta_2)\, g^2,\quad "
        r"\Delta w = -\eta\, \hat m / \sqrt{\hat v}",
    ),
    "rprop": Method(
        "Rprop",
        adaptive.rprop,
        (c.eta(c.stride(0.05), "First step of each weight"), *c.RPROP_FACTORS),
        r"\Delta w_i = -\Delta_i \operatorname{sign} g_i",
    ),
    "scg": Method(
        "Scaled CG",
        conjugate.scaled_conjugate_gradient,
        (),
        r"d = -g + \beta\, d_{\tau-1},\quad "
        r"\Delta w = \frac{-g^\top d}{d^\top H d + \lambda\, d^\top d}\, d",
    ),
    "lm": Method(
        "Levenberg–Marquardt",
        newton.levenberg_marquardt,
        (c.DAMPING,),
        r"\Delta w = -(J^\top J + \lambda I)^{-1} J^\top r",
        storage="O(NW + W²)",
        work="O(NW² + W³)",
        needs=SumOfSquares,
    ),
}
