"""The mathematics of Slopelab: error surfaces, optimizers, support vector machines and points."""

from core.errors import InputError, NotSeparable
from core.svm.fit import fit_svm, fit_svr
from core.svm.kernels import Kernel, default_gamma
from core.svm.models import Classifier, Regressor

__all__ = [
    "Classifier",
    "InputError",
    "Kernel",
    "NotSeparable",
    "Regressor",
    "default_gamma",
    "fit_svm",
    "fit_svr",
]
