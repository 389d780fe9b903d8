"""Changes to the SVM page's scene that need a fit."""

import numpy as np

from core import InputError
from core.svm.essentials import essential_points
from core.svm.models import Classifier, Regressor
from dashboard.jobs.budget import Budget
from dashboard.pages.svm.fitting import fit
from dashboard.pages.svm.scene import Scaling, SvmScene
from dashboard.pages.svm.solve import problem_of


def with_suitable_kernel(scene: SvmScene) -> SvmScene:
    """Change to the RBF kernel if the linear optimum is w = 0, which leaves nothing to see."""
    if scene.kernel != "linear" or scene.regresses:
        return scene
    machines = fit(problem_of(scene), scene.all_params[0], Budget()).machines
    level = any(isinstance(m, Classifier) and np.isinf(m.margin_width) for m in machines)
    return scene.replace(kernel="rbf") if level else scene


def keep_support(scene: SvmScene) -> SvmScene:
    """Drop the other points. γ and the standardising would follow them, so both are fixed."""
    problem, scaler = problem_of(scene), scene.scaler
    model = fit(problem, scene.all_params[0], Budget()).model
    if not (model and model.optimal):
        raise InputError("There are no support vectors to keep until there is an optimum.")
    if isinstance(model, Regressor):
        kept = essential_points(model)
    else:
        parts = [pair.members[essential_points(pair.model)] for pair in model.pairs]
        kept = np.unique(np.concatenate(parts))
    scaling = Scaling(mean=tuple(scaler.mean), spread=tuple(scaler.spread))
    return scene.replace(
        points=scene.data.keeping(kept),
        sample=None,
        gamma=scene.gamma if scene.kernel == "linear" else scene.gamma_on(problem.inputs),
        scaling=scaling if scene.standardise else None,
    )
