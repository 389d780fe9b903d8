"""The usual Dash app: SciPy or scikit-learn, `go.Contour`, and a whole figure from each callback.

It is given every cheap advantage: coarse grids, no template, no `make_subplots`, no controls to
draw, and one request in flight. `python -m benchmarks.baseline.app PORT` serves it on waitress.
"""

import sys

import numpy as np
import plotly.graph_objects as go
import waitress
from dash import Dash, Input, Output, dcc, html
from scipy import optimize
from sklearn.svm import SVC

GRID = 60
OPENING = {
    "page": "race",
    "condition": 12,
    "start": [-3, -0.6],
    "methods": ["gd", "momentum", "line_search", "cg"],
}


def descend(method, hessian, centre, start, steps=200, tolerance=1e-6):
    def error(w):
        return 0.5 * (w - centre) @ hessian @ (w - centre)

    def gradient(w):
        return hessian @ (w - centre)

    path, velocity, squares = [np.array(start, float)], 0, 1e-16
    if method == "cg":
        optimize.minimize(error, start, jac=gradient, method="CG", callback=path.append)
        return np.array(path)
    eta, mu = 1 / np.linalg.eigvalsh(hessian)[-1], 0 if method == "gd" else 0.7
    while len(path) <= steps and np.linalg.norm(g := gradient(w := path[-1])) > tolerance:
        if method == "line_search":
            velocity = -(optimize.line_search(error, gradient, w, -g, g, c2=0.1)[0] or 0) * g
        elif method == "adagrad":
            squares = squares + g**2
            velocity = -0.2 * g / np.sqrt(squares)
        else:
            velocity = mu * velocity - eta * (
                gradient(w + mu * velocity) if method == "nesterov" else g
            )
        path.append(w + velocity)
    return np.array(path)


def grid(half_width, half_height):
    xs, ys = (
        np.linspace(-half_width, half_width, GRID),
        np.linspace(-half_height, half_height, GRID),
    )
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def panels(hessian, centre, scene):
    xs, ys, places = grid(3.3, 1.7)
    heights = (0.5 * ((places - centre) @ hessian * (places - centre)).sum(1)).reshape(GRID, GRID)
    for i, method in enumerate(scene["methods"], 1):
        axes = {"xaxis": f"x{i}", "yaxis": f"y{i}"}
        x, y = descend(method, hessian, centre, scene["start"]).T
        yield go.Contour(x=xs, y=ys, z=heights, showscale=False, **axes)
        yield go.Scatter(x=x, y=y, mode="lines+markers", name=method, **axes)


def race(scene):
    cos, sin = np.cos(np.radians(20)), np.sin(np.radians(20))
    turn = np.array([[cos, -sin], [sin, cos]])
    return list(panels(turn @ np.diag([1, scene["condition"]]) @ turn.T, np.zeros(2), scene))


def fit(scene):
    x, t = np.array(scene["xy"]).T
    design = np.column_stack([np.ones_like(x), x])
    best = np.linalg.lstsq(design, t)[0]
    return [
        *panels(design.T @ design, best, scene),
        go.Scatter(x=x, y=t, mode="markers", xaxis="x5", yaxis="y5"),
        go.Scatter(x=x, y=design @ best, mode="lines", xaxis="x5", yaxis="y5"),
    ]


def svm(scene):
    xy, classes = np.array(scene["xy"]), scene["classes"]
    model = SVC(kernel="rbf").fit(xy, classes)
    xs, ys, places = grid(3.2, 2.3)
    field = model.decision_function(places).reshape(GRID, GRID)
    support = model.support_vectors_
    return [
        go.Contour(
            x=xs, y=ys, z=field, contours={"start": -1, "end": 1, "size": 1}, showscale=False
        ),
        go.Scatter(x=xy[:, 0], y=xy[:, 1], mode="markers", marker_color=classes),
        go.Scatter(x=support[:, 0], y=support[:, 1], mode="markers", marker_symbol="circle-open"),
    ]


PAGES = {"race": (race, 2, 2), "fit": (fit, 2, 3), "svm": (svm, 1, 1)}

app = Dash(__name__, update_title=None, health_endpoint="healthz")
graph = dcc.Graph(id="graph", config={"staticPlot": True}, style={"height": "85vh"})
app.layout = html.Div(
    [html.Div(graph, className="stage"), dcc.Store("scene", data=OPENING), dcc.Store("done")]
)
app.clientside_callback("() => { window.answered(); }", Input("done", "data"))
server = app.server


@app.callback(Output("graph", "figure"), Output("done", "data"), Input("scene", "data"))
def draw(scene):
    traces, rows, columns = PAGES[scene["page"]]
    layout = {
        "grid": {"rows": rows, "columns": columns, "pattern": "independent"},
        "margin": dict.fromkeys("lrtb", 30),
        "showlegend": False,
        "template": "none",
    }
    if scene["page"] == "race":
        for i in range(1, 5):
            layout |= {f"xaxis{i}": {"range": [-3.3, 3.3]}, f"yaxis{i}": {"range": [-1.7, 1.7]}}
    return go.Figure(traces(scene), layout), scene.get("since", 0)


if __name__ == "__main__":
    waitress.serve(server, host="127.0.0.1", port=int(sys.argv[1]))
