"""Changes to the SVM page's scene that need a fit, or that wait until a drag has ended."""

from dataclasses import replace

import numpy as np

from core import InputError
from core.arrays import Indices
from core.svm.essentials import essential_points
from core.svm.models import Classifier, Regressor
from dashboard.drawing.ghost import MOST_GHOSTS, Ghost
from dashboard.drawing.marks import Line, joined
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.fitting import SvmFit, SvmProblem, fit
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.plot import BOUNDARY, CURVE, kept_colour
from dashboard.pages.svm.scene import Scaling, SvmScene
from dashboard.pages.svm.solve import SvmResult, problem_of
from dashboard.pages.svm.tabs import TABS
from dashboard.pages.svm.tabs.tab import SvmTab


def with_split_recorded(scene: SvmScene, at_rest: bool) -> SvmScene:
    """Note each point's side of the split, from when points are first held out."""
    is_due = at_rest if scene.split else scene.holds_out
    return scene.replace(split=scene.current_split.recording(scene.data)) if is_due else scene


def with_suitable_kernel(scene: SvmScene) -> SvmScene:
    """Change to the RBF kernel if the linear optimum is w = 0, which leaves nothing to see."""
    if scene.regresses or not scene.kernel_class.is_linear:
        return scene
    models = fit(problem_of(scene), scene.all_params[0], Budget()).binary_models
    is_constant = any(isinstance(model, Classifier) and model.is_constant for model in models)
    return scene.replace(kernel="rbf") if is_constant else scene


def keep_boundary(scene: SvmScene) -> SvmScene:
    """Leave the first panel's boundary, or its fitted curve, behind as a ghost."""
    if len(scene.ghosts) == MOST_GHOSTS:
        raise InputError(f"{MOST_GHOSTS} kept boundaries is the most. Remove them to keep another.")
    result = SvmResult(scene.replace(rivals=()), Viewport(), Budget())
    played = (
        tab for tab in TABS if tab.has_player and tab.name == scene.tab and tab.applies(scene)
    )
    tab = next(played, SvmTab)(result, Budget())
    lines = (mark for mark in tab.backdrop() if isinstance(mark, Line))
    xy = joined(np.asarray(line.xy) for line in lines if line.name in (BOUNDARY, CURVE))
    if np.isnan(xy).all():
        raise InputError("There is no boundary in view to keep.")
    colour = kept_colour(len(scene.ghosts))
    ghost = Ghost.of(xy[:-1], tab.plot.window, colour, result.main.params.title)
    return scene.replace(ghosts=(*scene.ghosts, ghost))


def keep_support(scene: SvmScene) -> SvmScene:
    """Drop the points that no panel needs. γ and the scaling would follow, so they are fixed."""
    problem = problem_of(scene)
    fits = [fit(problem, params, Budget()) for params in scene.all_params]
    kept = np.unique(np.concatenate([_needed_points(found) for found in fits]))

    def fixed_gamma(params: SvmParams) -> float | None:
        return params.gamma_on(problem.inputs) if params.uses("gamma") else params.gamma

    scaling = Scaling(mean=tuple(scene.scaler.mean), spread=tuple(scene.scaler.spread))
    reduced = scene.replace(
        points=scene.data.keeping(kept),
        sample=None,
        gamma=fixed_gamma(scene),
        rivals=[rival.replace(gamma=fixed_gamma(rival)) for rival in scene.rivals],
        scaling=scaling if scene.standardise else None,
    )
    fewer = replace(problem, xy=problem.xy[kept], classes=problem.classes[kept])
    for before, params in zip(fits, reduced.all_params, strict=True):
        if before.indefinite and not _agree(before, fit(fewer, params, Budget()), problem):
            raise InputError(
                f"The other points stay. The kernel {params.kernel_class.title} is indefinite, "
                "and without them the solver ends at another boundary."
            )
    return reduced


def _needed_points(found: SvmFit) -> Indices:
    if not (model := found.model):
        raise InputError("There are no support vectors to keep until every panel has a fit.")
    if isinstance(model, Regressor):
        return essential_points(model)
    return np.concatenate([pair.members[essential_points(pair.model)] for pair in model.pairs])


def _agree(first: SvmFit, second: SvmFit, problem: SvmProblem) -> bool:
    """Whether two fits have the same g at the points, to the accuracy of SMO."""
    a, b = ([m.decision(problem.inputs) for m in one.binary_models] for one in (first, second))
    return len(a) == len(b) and np.allclose(a, b, rtol=1e-2, atol=1e-2)
