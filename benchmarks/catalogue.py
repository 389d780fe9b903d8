"""Every interaction of every page, a line each: its title, its gesture, and the scene's fields."""

import core
from benchmarks import gestures as do
from benchmarks.rig import sample
from core.points.points import MAX_POINTS

FIRST_LESSON = do.click('[data-action="lesson"]')
EIGHT_SLOW = [{"method": "gd", "settings": {"eta": k / 9000}} for k in range(1, 9)]
EIGHT_LONG = {"racers": EIGHT_SLOW, "condition": 1000, "max_steps": 1000}


def points(preset, size):
    return {"sample": sample(preset, size)}


USUAL = {
    "race": {"condition": 37, "angle": -33, "max_steps": 200},
    "fit": points("line", 100),
    "svm": {"kernel": "rbf", **points("moons", 300)},
    "lessons": {},
}


def tenfold(fields):
    """Ten times the points, or else the steps. None if there is no such scene."""
    if drawn := fields.get("sample"):
        size = 10 * drawn["size"]
        return fields | {"sample": drawn | {"size": size}} if size <= MAX_POINTS else None
    if steps := fields.get("max_steps"):
        return fields | {"max_steps": 10 * steps, "condition": min(10 * fields["condition"], 1000)}
    return None


def shared(changes):
    """What every page with a picture has. `changes` make the scene that a link leads to."""
    return [
        ("pan", do.pan(), {}),
        ("zoom", do.zoom(), {}),
        ("theme", do.command("theme"), {}),
        ("share", do.command("share"), {}),
        ("open a link", do.follow_link(**changes), {}),
        ("undo", do.then(do.drag(), do.key("Control+z")), {}),
        ("export the scene", do.command("download", "scene"), {}),
        ("export HTML", do.command("download", "html"), {}),
        ("export CSV", do.click('#export-items button:has-text("CSV")'), {}),
        ("export PNG", do.then(do.click("header summary"), do.click("#picture-items button")), {}),
        ("copy as Python", do.command("copyScript", "Python"), {}),
        ("go to Lessons", do.click('nav a[href$="lessons"]'), {}),
    ]


def tabs(*names, **fields):
    return [(f"tab {name}", do.pick("tab", name), fields) for name in names]


RACING = [
    ("slide η", do.slide("racers.0.settings.eta"), {}),
    ("slide μ", do.slide("racers.1.settings.mu"), {}),
    ("slide steps", do.slide("max_steps", 0.1, 0.6), {}),
    ("add a method", do.act("add_racer", "bfgs"), {}),
    ("remove a method", do.act("remove_racer", 1), {}),
    ("view overlaid", do.pick("arrangement", "overlay"), {}),
    ("scrub", do.slide("step"), {}),
    *tabs("convergence", "step", "theory"),
]
EDITING = [
    ("drag a point", do.drag_point(), {}),
    ("spray", do.drag(), {"tool": "spray"}),
    ("erase", do.drag(), {"tool": "erase"}),
    ("slide noise", do.slide("sample.noise"), {}),
    ("slide size", do.slide("sample.size", 0.1, 0.55), {}),
    ("reseed", do.act("reseed"), {}),
    ("standardise", do.pick("standardise", True), {}),
    ("upload", do.upload, {}),
]
RACE = [
    ("drag the start", do.drag(), {}),
    ("drag, Convergence open", do.drag(), {"tab": "convergence"}),
    ("drag, Theory open", do.drag(), {"tab": "theory"}),
    ("drag, This step open", do.drag(), {"tab": "step", "step": 1}),
    *(
        (f"drag, This step open, {s}", do.drag(), {"surface": s, "tab": "step", "step": 1})
        for s in core.GALLERY
    ),
    ("slide κ", do.slide("condition"), {}),
    ("slide the angle", do.slide("angle"), {}),
    ("slide W", do.slide("dimensions"), {"surface": "wide"}),
    ("choose a surface", do.pick("surface", "himmelblau"), {}),
    ("type H", do.enter("hessian.0", "7"), {"surface": "matrix"}),
    ("type a formula", do.enter("formula", "x^4 + y^2 - xy + cos(3y)"), {"surface": "formula"}),
    ("view 3-D", do.pick("arrangement", "relief"), {}),
    ("view whitened", do.pick("frame", "whitened"), {}),
    ("view gradients", do.pick("gradients", True), {}),
    ("view basins", do.pick("basins", True), {"surface": "himmelblau"}),
    ("step, This step open", do.key("ArrowRight"), {"tab": "step", "step": 1}),
    ("play 8 × 1000 steps", do.play, EIGHT_LONG),
    *RACING,
    *shared({"angle": 50}),
]
TWO_WEIGHTS = {"logistic": "overlap", "tanh": "step", "sine": "sine"}
NETWORK = {"model": "network", **points("wave", 100)}
FIT = [
    *EDITING,
    ("drag the start", do.drag("panel-0"), {}),
    *(
        (f"drag a point, {m}", do.drag_point(), {"model": m, **points(p, 100)})
        for m, p in TWO_WEIGHTS.items()
    ),
    *(
        (f"drag the start, {m}", do.drag("panel-0"), {"model": m, **points(p, 100)})
        for m, p in TWO_WEIGHTS.items()
    ),
    ("drag a point of 10,000", do.drag_point(), points("line", 10_000)),
    ("drag a point, network", do.drag_point(), NETWORK),
    ("slide units", do.slide("hidden", 0.02, 0.3), NETWORK),
    ("choose a model", do.pick("model", "tanh"), {}),
    ("choose a network", do.pick("model", "network"), {}),
    ("choose a set", do.act("choose_preset", "bump"), {}),
    ("play", do.play, {}),
    *tabs("solution"),
    *tabs("network", "compare", **NETWORK),
    *RACING,
    *shared({"residuals": False}),
]
MERCER = [{"kernel": kernel, "C": C} for kernel in ("linear", "poly", "rbf") for C in (1, 10_000)]
REGRESSION = {"task": "regress", **points("wave", 300)}
SVM = [
    *EDITING,
    *(
        ("drag a point, {kernel}, C = {C}".format(**recipe), do.drag_point(), recipe)
        for recipe in MERCER
    ),
    ("drag a point of 2000", do.drag_point(), points("moons", 2000)),
    ("drag a point, three classes", do.drag_point(), points("three", 300)),
    ("drag a point, regression", do.drag_point(), REGRESSION),
    ("drag a point, Points open", do.drag_point(), {"tab": "points"}),
    (
        "drag your line",
        do.drag_from("line_from"),
        {"tab": "line", "kernel": "linear", "line_from": [-1, 1.5], "line_to": [1, -1]},
    ),
    ("flip", do.drag(), {"tool": "flip"}),
    ("slide C", do.slide("C"), {}),
    ("slide γ", do.slide("gamma"), {}),
    ("slide the degree", do.slide("degree"), {"kernel": "poly"}),
    ("slide ε", do.slide("epsilon"), REGRESSION),
    ("choose a kernel", do.pick("kernel", "poly"), {}),
    ("choose a set", do.act("choose_preset", "spirals"), {}),
    ("hard margin", do.pick("margin", "hard"), {}),
    ("regress", do.pick("task", "regress"), {}),
    ("compare a kernel", do.act("add_rival"), {}),
    ("keep the support vectors", do.act("keep_support"), {}),
    *tabs("points", "line", "hulls", "smo", "machine", "lift", "risk"),
    *(
        (f"risk {view}", do.pick("risk_view", view), {"tab": "risk"})
        for view in ("curve", "map", "shatter")
    ),
    ("play SMO", do.play, {"tab": "smo"}),
    *shared({"C": 30}),
]
LESSONS = [
    ("open a lesson", FIRST_LESSON, {}),
    ("next step", do.then(FIRST_LESSON, do.key("PageDown")), {}),
    *((f"go to {page}", do.click(f'nav a[href$="{page}"]'), {}) for page in ("fit", "svm")),
]

INTERACTIONS = {"race": RACE, "fit": FIT, "svm": SVM, "lessons": LESSONS}
