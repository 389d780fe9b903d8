"""Runs, fitted models and scenes as Plotly figures, drawn by the pages' own code."""

from dataclasses import replace

import plotly.graph_objects as go

from core import InputError
from dashboard.components.page import AnyPage
from dashboard.drawing.figure import to_figure
from dashboard.drawing.viewport import Viewport
from dashboard.jobs.carry import Carry
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.race.scene import RaceSettings
from dashboard.scenes.scene import Scene


def scene_figure(page: AnyPage, scene: Scene, viewport: Viewport) -> go.Figure:
    """The page's main pictures, or the one that is enlarged. Racers share one map."""
    if isinstance(scene, RaceSettings):
        scene = scene.replace(arrangement="overlay")
    scene = page.completed(scene)
    solved = page.finished(scene, viewport, Carry())
    picture = solved.picture()
    drawings = picture.drawings
    main = [one for one in drawings.values() if one.view] or [*drawings.values()][-1:]
    if not main:
        solved.measures()  # for its refusal, which names the cause
        raise InputError("This scene has no picture.")
    texts = {name: one if isinstance(one, str) else one.text for name, one in picture.texts.items()}
    caption = [
        ": ".join(filter(None, [texts.get(name.replace("verdict", "title")), text]))
        for name, text in texts.items()
        if name.startswith("verdict") and text
    ]
    points = (scene.data.places, scene.data.kinds) if isinstance(scene, PointScene) else None
    shown = [drawings[scene.enlarged]] if scene.enlarged in drawings else main
    viewed = [
        replace(one, window=getattr(scene, one.view or "", None) or one.window) for one in shown
    ]
    return to_figure(viewed, caption, viewport.theme, points)
