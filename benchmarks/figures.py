"""`dashboard.figure` against the same picture by SciPy or scikit-learn and `go.Contour`.

Each side solves the problem, makes the figure, writes it as JSON, and has Chromium paint it.
The two take turns, and each is given its best time.
"""

from statistics import geometric_mean
from time import perf_counter

import numpy as np
import plotly.graph_objects as go
from playwright.sync_api import sync_playwright
from plotly.offline import get_plotlyjs
from scipy.optimize import minimize
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import core
import dashboard
from tests.browser.driver import chromium_path

GRID = 200
REPEATS = 9
PAINT = """async (text) => {
    const began = performance.now();
    await Plotly.newPlot("figure", JSON.parse(text));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}"""


def rosenbrock(w):
    return 100 * (w[1] - w[0] ** 2) ** 2 + (1 - w[0]) ** 2


def himmelblau(w):
    return (w[0] ** 2 + w[1] - 11) ** 2 + (w[0] + w[1] ** 2 - 7) ** 2


def valley(w):
    return w[0] ** 2 + 8 * w[1] ** 2


def contour_figure(places, height, *traces):
    xs, ys = np.linspace(places.min(axis=0) - 1, places.max(axis=0) + 1, GRID).T
    contours = go.Contour(x=xs, y=ys, z=height(np.array(np.meshgrid(xs, ys))), showscale=False)
    return go.Figure([contours, *traces]).update_layout(title="Result", yaxis_scaleanchor="x")


def run_by_scipy(surface, start, method):
    path = [np.array(start)]
    minimize(surface, start, method=method, callback=lambda w: path.append(w.copy()))
    x, y = np.transpose(path)
    return contour_figure(np.array(path), surface, go.Scatter(x=x, y=y, mode="lines+markers"))


def svm_by_scikit_learn(points, kernel, gamma):
    model = SVC(kernel=kernel, gamma=gamma, coef0=1).fit(points.xy, points.labels)
    labels = np.array(points.labels)
    groups = [*(labels == label for label in model.classes_), model.support_]
    dots = [go.Scatter(x=points.xy[i, 0], y=points.xy[i, 1], mode="markers") for i in groups]

    def decision(grid):
        return model.decision_function(grid.reshape(2, -1).T).reshape(GRID, GRID)

    return contour_figure(points.xy, decision, *dots)


def cases():
    """Each with a fresh start or fresh points every time, so that no cache can answer."""
    for surface in valley, rosenbrock, himmelblau:
        for method in "cg", "bfgs":
            yield (
                f"{surface.__name__}, {method}",
                lambda i, f=surface, m=method: core.minimize(f, [-1.2, 1 + i / 99], m),
                lambda i, f=surface, m=method: run_by_scipy(f, [-1.2, 1 + i / 99], m),
            )
    for size in 60, 600:
        sets = [core.CLASS_SETS["moons"](size, 0.5, i) for i in range(REPEATS)]
        for kernel in "linear", "rbf":
            yield (
                f"{size} points, {kernel}",
                lambda i, s=sets, k=kernel: core.fit_svm(s[i].xy, s[i].labels, k, gamma=1),
                lambda i, s=sets, k=kernel: svm_by_scikit_learn(s[i], k, 1),
            )


def milliseconds(make_figure, i, page):
    """The times until the figure is made, written and painted."""
    began = perf_counter()
    figure = make_figure(i)
    made = perf_counter() - began
    text = figure.to_json()
    written = perf_counter() - began
    return 1000 * made, 1000 * written, 1000 * written + page.evaluate(PAINT, text)


def compare(page):
    threadpool_limits(1)
    print("case: ours in ms (made, written, painted), the peer's, and the ratios")
    ratios = []
    for name, solve, peer in cases():
        sides = (lambda i, s=solve: dashboard.figure(s(i))), peer
        turns = [[milliseconds(side, i, page) for side in sides] for i in range(REPEATS)]
        ours, theirs = np.min(turns, axis=0)
        ratios.append(theirs / ours)
        print(f"{name:22}", ours.round(1), theirs.round(1), ratios[-1].round(2))
    print("geometric means", [round(geometric_mean(one), 2) for one in np.transpose(ratios)])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium_path()).new_page()
        tab.set_content('<div id="figure" style="width: 900px; height: 500px"></div>')
        tab.add_script_tag(content=get_plotlyjs())
        compare(tab)
