"""The mathematics of Slopelab: error surfaces, optimizers, support vector machines and points."""

from core.errors import InputError, NotSeparable
from core.objectives.base import Objective
from core.objectives.bowl import BOWLS, Quadratic
from core.objectives.fits.hinge import HingeFit
from core.objectives.fits.line import LineFit
from core.objectives.fits.logistic import LogisticFit
from core.objectives.fits.waves import SineFit, TanhFit
from core.objectives.formula.formula import Formula
from core.objectives.formula.tokens import FormulaError
from core.objectives.function import Function
from core.objectives.gallery import GALLERY, Surface
from core.objectives.linear import least_squares
from core.objectives.network import Network
from core.objectives.window import Window
from core.optimizers.driver import Run, default_settings, minimize
from core.optimizers.method import Method
from core.optimizers.registry import METHODS
from core.optimizers.step import Step
from core.points.choice import choose_columns
from core.points.generators import CLASS_SETS
from core.points.reading import read_points, read_table, table_points
from core.points.writing import write_csv, write_points
from core.svm.fit import fit_svm, fit_svr
from core.svm.kernels import Kernel
from core.svm.multiclass import fit_multiclass
from core.svm.smo import trace_smo
from core.theory.rates import best_tuning, measured_rate, stability_limit

__all__ = [
    "BOWLS",
    "CLASS_SETS",
    "GALLERY",
    "METHODS",
    "Formula",
    "FormulaError",
    "Function",
    "HingeFit",
    "InputError",
    "Kernel",
    "LineFit",
    "LogisticFit",
    "Method",
    "Network",
    "NotSeparable",
    "Objective",
    "Quadratic",
    "Run",
    "SineFit",
    "Step",
    "Surface",
    "TanhFit",
    "Window",
    "best_tuning",
    "choose_columns",
    "default_settings",
    "fit_multiclass",
    "fit_svm",
    "fit_svr",
    "least_squares",
    "measured_rate",
    "minimize",
    "read_points",
    "read_table",
    "stability_limit",
    "table_points",
    "trace_smo",
    "write_csv",
    "write_points",
]
