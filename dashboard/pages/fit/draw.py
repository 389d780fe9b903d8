"""The Fit page's picture."""

from typing import Any

from core import Window
from dashboard.drawing.drawing import Drawing, Layer
from dashboard.drawing.marks import Label
from dashboard.drawing.picture import Picture, StatusText
from dashboard.pages.fit.batches import batches, highlight
from dashboard.pages.fit.solve import FitResult
from dashboard.pages.shared.race.draw import draw_outcomes, stage_names
from dashboard.pages.shared.race.tabs.tab import RaceTab

BLANK = Drawing(Window(-1, 1, -1, 1), [Label((0, 0), "Nothing to fit", "faint")], axes=None)


def draw(fit: FitResult, tab: RaceTab[Any]) -> Picture:
    facts = {"least": "none", "κ": "none", "slice": ""}
    picture = draw_outcomes(fit.race) | Picture(texts=facts)
    model = fit.problem
    if not model:
        stages = dict.fromkeys([*stage_names(fit.race), "epochs"], BLANK)
        refusal = {"finding": StatusText(fit.finding, "bad")}
        return picture | Picture(stages | {"data": fit.among_points()}, refusal)
    window = fit.visible("data")
    fits = [Layer(*model.racer_marks(fit, entry, run, window)) for entry, run in fit.race.runs]
    halos = [highlight(fit, batch) for batch in batches(fit)]
    points = fit.among_points(fits, [*model.backdrop(fit, window), *halos])
    picture |= Picture({"data": points}, {"finding": fit.finding}, follows_step=bool(halos))
    return picture | model.draw(fit, tab)
