"""The curve, the three Hessians, kept paths and the words around a bowl."""

import numpy as np
import orjson
import pytest

import core
from dashboard.pages.race.tabs import TABS


def descent(eta):
    return [{"method": "gd", "settings": {"eta": eta}}]


def places(mark):
    return np.array(mark["xy"], dtype=float)


def window(client, stage="panel-0"):
    return core.Window(*client.reply["picture"]["drawings"][stage]["window"])


def test_a_formula_in_x_is_a_curve_with_a_ball_and_its_tangent(client):
    client.open(surface="formula", formula="x^2", start=[2, 7], racers=descent(0.25))
    tangents, balls = (places(film["mark"]) for film in client.marks("panel-0", "film"))
    assert balls[:3, 0] == pytest.approx(np.array([[2, 4], [1, 1], [0.5, 0.25]]))
    run, rise = (tangents[:3, 1] - tangents[:3, 0]).T
    assert rise / run == pytest.approx([4, 2, 1])
    assert "valley" not in client.text("verdict-0")


def test_a_press_on_a_curve_moves_the_start_and_not_the_window(client):
    before = window(client.open(surface="formula", formula="x^4 - 2x^2 + x/2"))
    client.edit(grip=[1.5, 99])
    assert places(client.marks("panel-0", "trail")[0])[0] == pytest.approx([1.5, 1.3125])
    assert window(client) == before


@pytest.mark.parametrize(
    ("formula", "x"), [("(x - 40)^2", 40), ("x - ln x", 1), ("|x + 1|", -1), ("(x^2 - 1)^2", 1)]
)
def test_a_curves_window_holds_its_minimum_and_its_start(client, formula, x):
    client.open(surface="formula", formula=formula)
    assert window(client).holds(x, core.Formula(formula).error(np.array([x, 0.0])))
    assert window(client).holds(*places(client.marks("panel-0", "trail")[0])[0])


@pytest.mark.parametrize("tab", [tab.name for tab in TABS])
@pytest.mark.parametrize("method", ["gd", "newton", "bfgs", "cg"])
def test_an_old_link_to_a_trough_opens_as_a_curve_with_any_tab(client, tab, method):
    old = {"view": [-1, 1, -9, -8], "arrangement": "relief", "frame": "whitened", "basins": True}
    client.open(
        surface="formula", formula="x^4/20 + x^2", racers=[{"method": method}], tab=tab, **old
    )
    assert client.text("verdict-0").startswith("Converged")
    assert window(client).holds(0, 0)


@pytest.mark.parametrize(
    ("formula", "local"),
    [("3(x - 2)^2 + 1", False), ("x^2 + x^4/1000", True), ("x^2 + x|x|/2", True)],
)
def test_only_a_parabolas_limit_holds_everywhere(client, formula, local):
    client.open(surface="formula", formula=formula, racers=descent(0.1))
    assert client.solved().result.race.problem.exact is not local


def test_adding_0y_gives_the_map(client):
    client.open(surface="formula", formula="x^2 + 0y")
    assert client.reply["picture"]["drawings"]["panel-0"]["aspect"] == 1


def test_the_script_of_a_curve_reruns_it(client):
    solved = client.open(surface="formula", formula="x^2", racers=descent(0.2)).solved()
    exec(solved.page.scripts["Python"](solved.result), names := {})
    assert client.text("verdict-0") == f"Converged in {len(names['runs'][0].steps)} steps."


def test_the_three_hessians_share_a_start_and_a_rate(client):
    client.open(surface="three", start=[1, 1], racers=descent(0.1))
    firsts = [places(client.marks(f"panel-{i}", "trail")[0])[1] for i in (1, 2, 0)]
    assert np.array(firsts) == pytest.approx(np.array([[0.9, 0.9], [0.9, 0.8], [0.7, 0.6]]))
    labels = [mark["text"] for mark in client.marks("panel-0", "label")]
    assert labels == ["λ = 1.38", "λ = 3.62"]
    client.edit(racers=descent(0.7))
    assert client.text("panel-2-verdict-0").startswith("Converged")
    assert client.text("panel-0-verdict-0").startswith("Diverged")


@pytest.mark.parametrize(
    ("scene", "formula"),
    [
        ({"surface": "tilted"}, "E = ½ (2 w₁² + 2 w₁w₂ + 3 w₂²)"),
        ({"surface": "shewchuk"}, "E = ½ (3 (w₁ − 2)² + 4 (w₁ − 2)(w₂ + 2) + 6 (w₂ + 2)²)"),
        ({"surface": "matrix", "hessian": [-1, 0, 0]}, "E = ½ (− w₁²)"),
        ({"condition": 10, "angle": 90}, "E = ½ (10 w₁² + w₂²)"),
        ({"condition": 1}, "E = ½ (10 w₁² + 10 w₂²)"),
    ],
)
def test_a_bowls_formula_is_plain_text_without_residues(client, scene, formula):
    assert client.open(**scene).text("formula") == formula
    assert "mathjax" not in client.layout


def test_a_kept_path_stays_while_the_race_changes(client):
    before = places(client.open(racers=descent(0.05), max_steps=4).marks("panel-0", "trail")[0])
    client.act("keep_paths").act("keep_paths").edit(racers=descent(0.15))
    (ghost,) = client.marks("panel-0", "line")
    assert places(ghost) == pytest.approx(before, abs=1e-3)
    assert ghost["name"] == "Gradient descent, η = 0.05"
    assert not client.act("remove_ghost", 0).marks("panel-0", "line")


def test_a_path_kept_on_a_curve_is_not_drawn_on_a_map(client):
    client.open(surface="formula", formula="x^2", racers=descent(0.2)).act("keep_paths")
    assert client.scene["ghosts"]
    assert not client.edit(formula="x^2 + y^2").scene["ghosts"]


def test_paths_kept_in_one_models_weights_go_when_a_file_changes_the_model(client):
    assert client.open("fit", max_steps=3).act("keep_paths").scene["ghosts"]
    client.open_file(b"a,b,c\n0,0,x\n1,1,y\n2,0,x\n0,2,y\n")
    assert (client.scene["model"], client.scene["ghosts"]) == ("logistic", [])


def test_dials_and_the_enlarged_panel_stay_with_their_racer(client):
    dials = ["racers.0.settings.eta", "racers.1.settings.eta", "condition"]
    scene = client.open(dials=dials, enlarged="panel-1").act("remove_racer", 0).scene
    assert (scene["enlarged"], scene["dials"]) == ("panel-0", [dials[0], "condition"])
    scene = client.act("remove_racer", 0).scene
    assert (scene["enlarged"], scene["dials"]) == ("", ["condition"])


@pytest.mark.parametrize(
    "formula", ["sin(100x)cos(100y)", "sqrt(sin(90x + 70y))", "sin(9x)cos(9y)", "tan(50xy)"]
)
def test_a_reply_is_small_however_fine_the_surface(client, formula):
    client.open(surface="formula", formula=formula, racers=descent(1e-4))
    assert len(orjson.dumps(client.reply)) < 1e6
    assert client.marks("panel-0", "image") or client.marks("panel-0", "area")


def test_the_minimum_below_the_start_is_in_view(client):
    client.open(surface="formula", formula="(x^2 + 2x - 8)^2/50 + y^2", racers=[{"method": "gd"}])
    assert window(client).holds(-4, 0)
