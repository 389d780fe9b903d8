"""The steps of the shipped lessons, each by its place, such as "momentum 3"."""

from types import SimpleNamespace

from dashboard.drawing.viewport import Viewport
from dashboard.jobs.budget import Budget
from dashboard.lessons.files import built_in
from dashboard.lessons.library import Library
from dashboard.pages import PAGES

LIBRARY = Library()

STEPS = {
    f"{name} {i + 1}": step
    for name, lesson in built_in().items()
    for i, step in enumerate(lesson.steps)
}


def at(place, **changes):
    """A step's measures as attributes, with its runs or its machine."""
    scene = LIBRARY.scene_of(STEPS[place]).replace(**changes)
    solved = PAGES[scene.page].solved(scene, Viewport(), Budget())
    result = solved.result
    m = SimpleNamespace(**solved.measures(), scene=scene)
    if scene.page == "svm":
        m.model = solved.tab.panel.focus and solved.tab.panel.focus.model
    else:
        m.runs, m.problem = [run for _, run in result.race.runs], result.race.problem
    return m


def racing(method, **settings):
    return [{"method": method, "settings": settings}]


def opened(client, place):
    name, step = place.split()
    return client.act("lesson", {"name": name, "step": int(step)})
