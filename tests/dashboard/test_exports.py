import base64
import csv
import io

import numpy as np
import pytest

import core
from core.points.points import MAX_POINTS, Points

HOSTILE = ["<b>a</b>", "$x$", "=1+1", '"); print(1', "</script><script>alert(1)//"]


def hostile_file():
    out = io.StringIO()
    rows = [[-1.5 + i * i, (-1) ** i * i / 7, HOSTILE[3 + i % 2]] for i in range(8)]
    csv.writer(out).writerows([HOSTILE[:3], *rows])
    return out.getvalue().encode()


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def preview(client, data, **options):
    upload = {"name": "a.csv", "data": base64.b64encode(data).decode(), **options}
    return client.http.post("/api/preview", json=upload).json


def test_the_steps_come_with_their_workings(client):
    client.open(surface="shewchuk", racers=[{"method": "cg"}])
    first, second, last = rows_of(client.post("export/Steps"))
    assert float(first["rate"]) == pytest.approx(13 / 75)
    assert float(second["beta"]) == pytest.approx(784 / 5625)
    assert (float(last["w1"]), float(last["w2"])) == pytest.approx((2, -2))


@pytest.mark.parametrize("surface", ["bowl", "wide", "rosenbrock", "formula"])
def test_the_script_reproduces_the_numbers(client, surface):
    methods = [{"method": name} for name in ("momentum", "cg", "adam", "newton")]
    client.open(surface=surface, racers=methods, start=[0.4, -0.3])
    names = {}
    exec(client.post("export/python").text, names)
    errors = [float(row["E"]) for row in rows_of(client.post("export/Steps"))]
    assert np.concatenate([run.errors for run in names["runs"]]).tolist() == errors


@pytest.mark.parametrize("page", ["svm", "fit"])
def test_users_text_stays_text_in_every_export(client, page, capsys):
    client.open(page).open_file(hostile_file())
    assert client.scene["points"]["names"] == HOSTILE[:3]
    html = client.post("export/html").text
    assert "<b>a" not in html
    assert html.count("</script>") == 3
    exec(client.post("export/python").text, {})
    assert "1" not in capsys.readouterr().out.splitlines()
    exported = client.post("export/Points").data
    assert b"'=1+1" in exported
    assert b"\n-1.5," in exported
    assert client.scene["points"] == client.open_file(exported).scene["points"]


def test_the_animation_asks_nothing_of_any_host(client):
    html = client.open().post("export/html").text
    assert "http" not in html.replace("http://www.w3.org", "")


def test_an_unknown_export_is_refused(client):
    assert "no such export" in client.open().post("export/nothing").json["refusal"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 9, "binary"), (b'{"a": 1}', "holds no table")],
)
def test_a_bad_file_gets_its_cause_and_the_points_stay(client, data, cause):
    before = client.open("svm").scene
    assert cause in client.open_file(data).refusal
    assert client.scene == before


def test_a_file_on_the_race_page_leads_to_the_page_that_suits_it(connect):
    assert connect().open().open_file(b"1,2,a\n2,1,b\n3,3,a\n4,1,b\n").scene["page"] == "svm"
    assert connect().open().open_file(b"x,t\n1,2\n2,1.5\n4,3\n").scene["page"] == "fit"


def test_the_preview_shows_the_choice_and_takes_another(client):
    data = b"id,a,b,c,kind\n1,0.5,2.5,7.1,u\n2,1.5,,8.2,v\n3,2.5,1.5,9.3,u\n4,1,1.2,3.3,v\n"
    shown = preview(client, data)
    assert (shown["columns"], shown["rows"][0][4]) == ([1, 2, 4], "u")
    assert shown["summary"] == "3 points. 1 row left out for lack of a value in “b”."
    assert preview(client, data, columns=[1, 3, None])["summary"] == "4 points."
    assert client.open("svm").open_file(data, columns=[3, 1, 4]).scene["points"]["xy"][1] == [
        8.2,
        1.5,
    ]


def test_too_many_points_offer_a_seeded_sample(client):
    xy = np.random.default_rng(0).random((MAX_POINTS + 50, 2)).round(4)
    data = core.write_points(Points(xy))
    assert "10,050 points" in client.open("fit").open_file(data).refusal
    assert preview(client, data)["sample"]
    first, again, other = (client.open_file(data, seed=seed).scene["points"] for seed in (1, 1, 2))
    assert first == again != other
    assert len(first["xy"]) == MAX_POINTS


def test_uneven_spreads_start_standardised_and_the_page_says_so(client):
    client.open("svm").open_file(b"1,100,a\n2,900,b\n3,300,a\n2.5,700,b\n")
    assert client.scene["standardise"]
    assert "over 5×" in client.layout


@pytest.mark.parametrize("page", ["svm", "fit"])
def test_every_public_file_opens_unasked(client, data, page):
    for file in set(data.iterdir()) - {data / "README.md"}:
        client.open(page).open_file(file.read_bytes(), file.name)
        assert not client.refusal
        assert client.scene["points"]["xy"] == core.read_points(file.read_bytes()).xy.tolist()
