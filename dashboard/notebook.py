"""Slopelab from Python: its pictures as Plotly figures, and the live app with your own code."""

import secrets
import sys
from base64 import b64encode
from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from dash import Dash
from numpy.typing import NDArray
from pydantic import ValidationError

import core
from core import InputError
from core.arrays import finite_array
from core.points.points import Names, Points
from core.svm.models import Classifier, Regressor
from core.svm.multiclass import OneAgainstOne
from dashboard import app
from dashboard.drawing.figure import to_figure
from dashboard.drawing.viewport import Theme, Viewport
from dashboard.exports.figures import scene_figure
from dashboard.lessons.scenes import whole_scene
from dashboard.pages.race import figure as race
from dashboard.pages.shared.editor.upload import Upload
from dashboard.pages.svm import figure as svm
from dashboard.scenes.links import VERSION, read_scene_file
from dashboard.scenes.refusals import cause_of
from dashboard.scenes.scene import Scene
from dashboard.scenes.serialization import encode
from dashboard.server.local import background_server, keep_private, serve
from dashboard.server.network import listen
from dashboard.server.opening import Site, site_with, with_opening, with_upload
from dashboard.server.user_code import registry_of

SceneLike = str | Mapping[str, Any] | Scene
"""A link from Share, or the fields of a scene."""
Labels = Iterable[Hashable] | None
Model = Classifier | OneAgainstOne | Regressor


@np.errstate(all="ignore")
def figure(
    subject: core.Run | Sequence[core.Run] | Model | SceneLike, theme: Theme = "light"
) -> go.Figure:
    """A picture that looks like the app's.

    Args:
        subject: A run of `core.minimize`, a list of runs on one surface, a fitted SVM or SVR, a
            link, or a scene as a dict.
        theme: "light" or "dark".

    Returns:
        A Plotly figure, for Jupyter, `dcc.Graph` or `write_html`.
    """
    if theme not in ("light", "dark"):
        raise InputError(f"The theme must be 'light' or 'dark', not {theme!r}.")
    if isinstance(subject, Model):
        drawing, caption, points = svm.picture_of(subject)
        return to_figure([drawing], caption, theme, points)
    if isinstance(subject, str | Mapping | Scene):
        scene = _read(subject, Site())
        return scene_figure(Site().pages[scene.page], scene, Viewport(theme=theme))
    runs = list(subject) if isinstance(subject, Iterable) else [subject]
    if not (runs and all(isinstance(run, core.Run) for run in runs)):
        raise InputError("A figure is of a run, a list of runs, a fitted SVM, a link or a scene.")
    if not all(_shares_a_map(run, runs[0]) for run in runs):
        raise InputError("These runs are on different surfaces. Make a figure for each surface.")
    drawing, caption = race.picture_of(runs)
    return to_figure([drawing], caption, theme)


def _shares_a_map(run: core.Run, first: core.Run) -> bool:
    """Whether the first run's surface is true of this run. Over two weights, none is drawn."""
    if run.objective is first.objective or first.objective.size > 2:
        return True
    if run.objective.size != first.objective.size:
        return False
    errors = [first.objective.error(w) for w in run.path[:3]]
    return bool(np.allclose(errors, run.errors[:3], equal_nan=True))


def create_app(
    link: SceneLike | None = None,
    *,
    methods: Iterable[Any] = (),
    surfaces: Iterable[Any] = (),
    kernels: Iterable[Any] = (),
    points: Any = None,
    labels: Labels = None,
) -> Dash:
    """Slopelab as an ordinary Dash app, with your own code in it.

    Args:
        link: A link or a scene to open on.
        methods: Generators `method(f, w, …)` that yield each new w.
        surfaces: Functions of two weights w, or `core.Function`s.
        kernels: Functions of two arrays that give the Gram matrix.
        points: Points to open on: rows (x, y) or (x, y, label), a pair (rows, labels), or a
            DataFrame.
        labels: A label for each of the points.

    Returns:
        The app. Nothing that was added to it is shared with any other.
    """
    site = site_with(registry_of(methods, surfaces, kernels))
    return app.create_app(_opening_on(site, link, points, labels))


def show(
    link: SceneLike | None = None,
    *,
    methods: Iterable[Any] = (),
    surfaces: Iterable[Any] = (),
    kernels: Iterable[Any] = (),
    points: Any = None,
    labels: Labels = None,
    height: int = 680,
) -> None:
    """Open the live app: inline in Jupyter, or else in the browser until Ctrl+C.

    It takes the arguments of `create_app`, and the `height` of the inline frame in pixels. Only
    this machine can reach it.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    inline = hasattr(shell, "kernel")
    root = f"/{secrets.token_hex(8)}/" if inline else "/"
    site = site_with(registry_of(methods, surfaces, kernels), root=root)
    site = _opening_on(site, link, points, labels)
    server = app.create_app(site).server
    keep_private(server)
    if not inline:
        return serve(server, listen("127.0.0.1", None), site.first_path)
    url = escape(background_server().add(root, server) + site.first_path)
    frame = (
        f'<iframe src="{url}" title="Slopelab" width="100%" height="{int(height)}" '
        'style="border: 0" allow="fullscreen; clipboard-write"></iframe>'
        f'<a href="{url}" target="_blank">Open in a tab</a>'
    )
    sys.modules["IPython"].display.display({"text/html": frame, "text/plain": url}, raw=True)
    return None


def _opening_on(site: Site, link: SceneLike | None, points: Any, labels: Labels) -> Site:
    if link is not None:
        site = with_opening(site, _read(link, site))
    return site if points is None else with_upload(site, _upload(points, labels))


def _read(scene: SceneLike, site: Site) -> Scene:
    if isinstance(scene, Scene):
        return scene
    if not isinstance(scene, str | Mapping):
        raise InputError(
            "The first argument is a link or a scene. Name the others, as in methods=[mine]."
        )
    link, fields = (scene, {}) if isinstance(scene, str) else ("", _fields(scene))
    try:
        with site.registry.in_use():
            # As in a lesson's step, a field such as `formula` chooses the surface that shows it.
            return site.read_scene(whole_scene(fields, link, before={}))
    except ValidationError as error:
        raise cause_of(error) from None


def _fields(scene: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return read_scene_file(encode({"slopelab": VERSION, **scene}))
    except TypeError:
        raise InputError("A scene holds only text, numbers, lists and dicts.") from None


def _upload(points: Any, labels: Labels) -> Upload:
    """The points as a file, so that they open just as a file's do."""
    if isinstance(points, tuple | list) and len(points) == 2 and _table(points[0]).ndim == 2:
        points, labels = points
    if hasattr(points, "columns") and hasattr(points, "to_csv") and labels is None:
        # The DataFrame's own header would pass for a point where its columns are numbered.
        header = core.write_csv([*map(str, points.columns)], [])
        data = header + points.to_csv(index=False, header=False).encode()
        return Upload(name="Your DataFrame", data=b64encode(data), decimal=".")
    if not isinstance(points, Points):
        points = _points(points, labels)
    columns = 0, 1, 2 if points.labels else None
    return Upload(
        name="Your array", data=b64encode(core.write_points(points)), decimal=".", columns=columns
    )


def _points(points: Any, labels: Labels) -> Points:
    rows = _table(points)
    if rows.ndim != 2 or rows.shape[1] not in ((2, 3) if labels is None else (2,)):
        raise InputError(f"The points must be rows of two coordinates, not of shape {rows.shape}.")
    labels = rows[:, 2] if rows.shape[1] == 3 else labels
    given = None
    if labels is not None:
        column = _table(labels if isinstance(labels, Sized) else list(labels)).ravel()
        given = tuple(str(label).removesuffix(".0") for label in column)
    names = Names(*map(str, getattr(points, "columns", ("x₁", "x₂"))))
    return Points(finite_array(rows[:, :2], "The points"), given, names)


def _table(values: Any) -> NDArray[np.object_]:
    try:
        return np.asarray(values, dtype=object)
    except ValueError:
        raise InputError("The points must be rows of equal length.") from None
