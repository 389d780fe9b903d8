"""An ordinary Dash app with a Slopelab figure. Run it with `python dash_app.py`."""

from dash import Dash, Input, Output, dcc, html

import core
import dashboard

bowl = core.Quadratic([[2, 1], [1, 3]])
limit = core.stability_limit("gd", bowl.eigenvalues)

app = Dash(__name__)
app.layout = html.Div(
    [
        html.H1("How large a step?"),
        html.Label(f"Learning rate η. Gradient descent diverges above {limit:.3f}."),
        dcc.Slider(0.01, 0.6, 0.01, value=0.5, id="eta"),
        dcc.Graph(id="race"),
    ]
)


@app.callback(Output("race", "figure"), Input("eta", "value"))
def race(eta):
    runs = [core.minimize(bowl, [-3, 2], method, eta=eta) for method in ("gd", "momentum")]
    return dashboard.figure(runs)


if __name__ == "__main__":
    app.run()
