"""The mathematics of Slopelab: error surfaces, optimizers, support vector machines and points."""

from core.compare import (
    CLASSIC_METHODS,
    SINE_TARGET_MSE,
    Summary,
    Trial,
    sine_network,
    sine_period,
    sine_points,
    summarize,
    trial,
)
from core.curvature import Shape
from core.errors import InputError, NotSeparable
from core.landscape import (
    cell_centres,
    downhill_field,
    find_minima,
    heights,
    steep_start,
    subdivided,
    sublevel_sets,
)
from core.numbers import read_number
from core.objectives.bowl import BOWLS, Bowl, Quadratic
from core.objectives.fits.base import CurveFit, TwoWeightFit
from core.objectives.fits.line import LineFit
from core.objectives.fits.logistic import LogisticFit
from core.objectives.fits.waves import SineFit, TanhFit
from core.objectives.formula.formula import Formula
from core.objectives.formula.tokens import FormulaError
from core.objectives.gallery import GALLERY, Surface
from core.objectives.linear import least_squares
from core.objectives.network import Network
from core.objectives.slice import PrincipalSlice
from core.objectives.window import Window
from core.optimizers.counting import Evaluations
from core.optimizers.driver import MAX_STEPS, Run, default_settings, minimize
from core.optimizers.registry import METHODS, Method
from core.optimizers.settings import Choice, Number, Setting, Switch
from core.optimizers.step import Probe, Step
from core.optimizers.verdict import Outcome
from core.points.columns import Columns, choose_columns
from core.points.generators import CLASS_SETS, CURVE_SETS, DEFAULT_NOISE
from core.points.labels import class_indices, ordered_classes
from core.points.points import MAX_POINTS, Names, Points
from core.points.reading import MAX_FILE_BYTES, read_points, read_table, table_points
from core.points.scaling import Standardiser, needs_standardising
from core.points.table import Table
from core.points.writing import write_csv, write_points
from core.svm.essentials import essential_points
from core.svm.fit import fit_svm, fit_svr
from core.svm.gram import least_eigenvalue
from core.svm.hulls import Hulls, compare_hulls, convex_hull
from core.svm.kernels import Kernel, default_gamma
from core.svm.lift import Lift, lift
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import MAX_CLASSES, OneAgainstOne, fit_multiclass
from core.svm.outlines import borders, level_lines, straight_line
from core.svm.own_line import LineScore, score_line
from core.svm.risk import labellings, risk, vc_bound
from core.svm.smo import SmoTrace, trace_smo
from core.svm.validation import confusion, cross_validated_error, roc, split_test
from core.theory.basins import basin
from core.theory.geometry import (
    Frame,
    LocalModel,
    conjugacy,
    eigen_frame,
    ellipse,
    turn_angle,
    whitened_frame,
)
from core.theory.rates import (
    LIMIT_FORMULAS,
    best_eta,
    best_tuning,
    line_search_rate,
    measured_rate,
    predicted_decay,
    predicted_rate,
    stability_limit,
)
from core.theory.workings import (
    Parts,
    Reframed,
    bowl_at,
    epochs,
    errors_along,
    excess_errors,
    gradient_norms,
    inverse_ellipses,
    line_of,
    measured_decay,
    parts_of,
    spectrum,
)

__all__ = [
    "BOWLS",
    "CLASSIC_METHODS",
    "CLASS_SETS",
    "CURVE_SETS",
    "DEFAULT_NOISE",
    "GALLERY",
    "LIMIT_FORMULAS",
    "MAX_CLASSES",
    "MAX_FILE_BYTES",
    "MAX_POINTS",
    "MAX_STEPS",
    "METHODS",
    "SINE_TARGET_MSE",
    "Bowl",
    "Choice",
    "Classifier",
    "Columns",
    "CurveFit",
    "Evaluations",
    "Formula",
    "FormulaError",
    "Frame",
    "Hulls",
    "InputError",
    "Kernel",
    "Lift",
    "LineFit",
    "LineScore",
    "LocalModel",
    "LogisticFit",
    "Method",
    "Names",
    "Network",
    "NotSeparable",
    "Number",
    "OneAgainstOne",
    "Outcome",
    "Parts",
    "Points",
    "PrincipalSlice",
    "Probe",
    "Quadratic",
    "Reframed",
    "Regressor",
    "Run",
    "Setting",
    "Shape",
    "SineFit",
    "SmoTrace",
    "Standardiser",
    "Step",
    "Summary",
    "Surface",
    "Switch",
    "Table",
    "TanhFit",
    "Trial",
    "TwoWeightFit",
    "Window",
    "basin",
    "best_eta",
    "best_tuning",
    "borders",
    "bowl_at",
    "cell_centres",
    "choose_columns",
    "class_indices",
    "compare_hulls",
    "confusion",
    "conjugacy",
    "convex_hull",
    "cross_validated_error",
    "default_gamma",
    "default_settings",
    "downhill_field",
    "eigen_frame",
    "ellipse",
    "epochs",
    "errors_along",
    "essential_points",
    "excess_errors",
    "find_minima",
    "fit_multiclass",
    "fit_svm",
    "fit_svr",
    "gradient_norms",
    "heights",
    "inverse_ellipses",
    "labellings",
    "least_eigenvalue",
    "least_squares",
    "level_lines",
    "lift",
    "line_of",
    "line_search_rate",
    "measured_decay",
    "measured_rate",
    "minimize",
    "needs_standardising",
    "ordered_classes",
    "parts_of",
    "predicted_decay",
    "predicted_rate",
    "read_number",
    "read_points",
    "read_table",
    "risk",
    "roc",
    "score_line",
    "sine_network",
    "sine_period",
    "sine_points",
    "spectrum",
    "split_test",
    "stability_limit",
    "steep_start",
    "straight_line",
    "subdivided",
    "sublevel_sets",
    "summarize",
    "table_points",
    "trace_smo",
    "trial",
    "turn_angle",
    "vc_bound",
    "whitened_frame",
    "write_csv",
    "write_points",
]
