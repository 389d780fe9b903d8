"""The mathematics of Slopelab: error surfaces, optimizers, support vector machines and points."""

from core.errors import InputError, NotSeparable
from core.objectives.fits.base import CurveFit, TwoWeightFit
from core.objectives.fits.line import LineFit
from core.objectives.fits.waves import SineFit, TanhFit
from core.objectives.formula.formula import Formula
from core.objectives.formula.tokens import FormulaError
from core.objectives.gallery import GALLERY, Surface
from core.objectives.linear import least_squares
from core.objectives.network import Network
from core.objectives.window import Window
from core.points.columns import Columns, choose_columns
from core.points.generators import CLASS_SETS, CURVE_SETS, DEFAULT_NOISE
from core.points.labels import class_indices, ordered_classes
from core.points.points import MAX_POINTS, Names, Points
from core.points.reading import MAX_FILE_BYTES, read_points, read_table, table_points
from core.points.scaling import Standardiser, needs_standardising
from core.points.table import Table
from core.points.writing import write_csv, write_points
from core.svm.fit import fit_svm, fit_svr
from core.svm.kernels import Kernel, default_gamma
from core.svm.models import Classifier, Regressor

__all__ = [
    "CLASS_SETS",
    "CURVE_SETS",
    "DEFAULT_NOISE",
    "GALLERY",
    "MAX_FILE_BYTES",
    "MAX_POINTS",
    "Classifier",
    "Columns",
    "CurveFit",
    "Formula",
    "FormulaError",
    "InputError",
    "Kernel",
    "LineFit",
    "Names",
    "Network",
    "NotSeparable",
    "Points",
    "Regressor",
    "SineFit",
    "Standardiser",
    "Surface",
    "Table",
    "TanhFit",
    "TwoWeightFit",
    "Window",
    "choose_columns",
    "class_indices",
    "default_gamma",
    "fit_svm",
    "fit_svr",
    "least_squares",
    "needs_standardising",
    "ordered_classes",
    "read_points",
    "read_table",
    "table_points",
    "write_csv",
    "write_points",
]
