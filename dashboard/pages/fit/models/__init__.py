"""The models that can be fitted, by the name that a scene gives them, in the order of the menu."""

from typing import Any

from dashboard.pages.fit.models.base import FitModel
from dashboard.pages.fit.models.line import LineModel
from dashboard.pages.fit.models.logistic import LogisticModel
from dashboard.pages.fit.models.network import ClassifierModel, NetworkModel
from dashboard.pages.fit.models.svm import HingeModel
from dashboard.pages.fit.models.waves import SineModel, TanhModel

MODELS: dict[str, type[FitModel[Any]]] = {
    "line": LineModel,
    "logistic": LogisticModel,
    "svm": HingeModel,
    "tanh": TanhModel,
    "sine": SineModel,
    "network": NetworkModel,
    "classifier": ClassifierModel,
}
