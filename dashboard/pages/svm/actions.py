"""Changes to the SVM page's scene that need a fit, or that wait until a drag has ended."""

import numpy as np

from core import InputError
from core.arrays import Array
from core.svm.models import Classifier
from dashboard.drawing.ghost import MOST_GHOSTS, Ghost
from dashboard.drawing.marks import Line, joined
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.params import SvmParams
from dashboard.pages.svm.plot import BOUNDARY, CURVE, kept_colour
from dashboard.pages.svm.scene import Scaling, SvmScene
from dashboard.pages.svm.solve import Panel, SvmResult
from dashboard.pages.svm.tabs import TABS
from dashboard.pages.svm.tabs.tab import SvmTab


def with_split_recorded(scene: SvmScene, at_rest: bool) -> SvmScene:
    """Note each point's side of the split, from when points are first held out."""
    is_due = at_rest if scene.split else scene.holds_out
    return scene.replace(split=scene.current_split.recording(scene.data)) if is_due else scene


def with_suitable_kernel(scene: SvmScene) -> SvmScene:
    """Change to the RBF kernel if the linear optimum is w = 0, which leaves nothing to see."""
    is_line = scene.kernel_class.is_linear and not scene.regresses
    models = [one.model for one in _fitted(scene).main.models] if is_line else []
    is_constant = any(isinstance(model, Classifier) and model.is_constant for model in models)
    return scene.replace(kernel="rbf") if is_constant else scene


def keep_boundary(scene: SvmScene) -> SvmScene:
    """Leave the first panel's boundary, or its fitted curve, behind as a ghost."""
    if len(scene.ghosts) == MOST_GHOSTS:
        raise InputError(f"{MOST_GHOSTS} kept boundaries is the most. Remove them to keep another.")
    result = SvmResult(scene.replace(rivals=()), Viewport(), Budget())
    played = (t for t in TABS if t.has_player and t.name == scene.tab and t.applies(scene))
    plot = next(played, SvmTab)(result, Budget()).plot
    lines = (mark for mark in plot.marks if isinstance(mark, Line))
    xy = joined(np.asarray(line.xy) for line in lines if line.name in (BOUNDARY, CURVE))
    if np.isnan(xy).all():
        raise InputError("There is no boundary in view to keep.")
    colour = kept_colour(len(scene.ghosts))
    ghost = Ghost.of(xy[:-1], plot.window, colour, result.main.params.title)
    return scene.replace(ghosts=(*scene.ghosts, ghost))


def keep_support(scene: SvmScene) -> SvmScene:
    """Drop the points that no panel needs. γ and the scaling would follow, so they are fixed."""
    before = _fitted(scene)
    inputs = before.problem.inputs
    if not all(panel.models for panel in before.panels):
        raise InputError("There are no support vectors to keep until every panel has a fit.")
    needed = [one.members[one.model.essential] for panel in before.panels for one in panel.models]

    def fixed_gamma(params: SvmParams) -> float | None:
        return params.gamma_on(inputs) if params.uses("gamma") else params.gamma

    scaling = Scaling(mean=tuple(scene.scaler.mean), spread=tuple(scene.scaler.spread))
    reduced = scene.replace(
        points=scene.data.keeping(np.unique(np.concatenate(needed))),
        sample=None,
        gamma=fixed_gamma(scene),
        rivals=[rival.replace(gamma=fixed_gamma(rival)) for rival in scene.rivals],
        scaling=scaling if scene.standardise else None,
    )
    for old, new in zip(before.panels, _fitted(reduced).panels, strict=True):
        if old.indefinite and not _agree(old, new, inputs):
            raise InputError(
                f"The other points stay. The kernel {old.params.kernel_class.title} is indefinite, "
                "and without them the solver ends at another boundary."
            )
    return reduced


def _fitted(scene: SvmScene) -> SvmResult:
    """Every panel's fit to all the points, with none held out."""
    return SvmResult(scene.replace(tab=""), Viewport(), Budget())


def _agree(first: Panel, second: Panel, inputs: Array) -> bool:
    """Whether two fits have the same g at these points, to the accuracy of SMO."""
    a, b = ([one.model.decision(inputs) for one in panel.models] for panel in (first, second))
    return len(a) == len(b) and np.allclose(a, b, rtol=1e-2, atol=1e-2)
