"""Files on the pages, and what becomes of the points that a user has edited."""

import base64
import json

import pytest

import core

PRICES = b'Year,Price\n1995,"123,100"\n1996,"127,500"\n'
FLOWERS = ["5.1,3.5,1.4,0.2,a", "4.9,3.1,1.5,0.1,a", "7.1,3.2,4.7,1.4,b", "6.4,2.9,4.5,1.5,b"]


def table(*rows):
    return "\n".join(rows).encode()


def preview(client, data, **options):
    upload = {"name": "points.csv", "data": base64.b64encode(data).decode(), **options}
    return client.http.post("/api/preview", json=upload).json


def as_it_was_read(client):
    return {"source": client.scene["source"], "names": client.scene["points"]["names"]}


def test_a_question_keeps_the_points_and_shows_both_readings(client):
    before = client.open("fit").scene
    assert "decimals or thousands" in client.open_file(PRICES).refusal
    assert client.scene == before
    shown = preview(client, PRICES)
    (question,) = shown["questions"]
    assert question["readings"] == [[".", "Read 123100"], [",", "Read 123.1"]]
    assert (shown["asks"], shown["usable"], question["answer"]) == (True, False, None)
    assert client.open_file(PRICES, decimal=".").scene["points"]["xy"][0] == [1995, 123100]


def test_a_file_is_read_once_for_its_preview_and_its_points(client, monkeypatch):
    data = table("read,once", "1,2", "3,5")
    preview(client, data)
    monkeypatch.delattr(core, "read_table")
    assert client.open("fit").open_file(data).scene["points"]["xy"] == [[1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("heading", "agents"), [("Agent", 12), ("Agent", 9), ("class", 12), ("class", 2)]
)
def test_a_label_never_costs_a_line_a_row(client, heading, agents):
    rows = [f"{1990 + i},{100 + 7 * i},{f'a{i % agents}' * (i != 3)}" for i in range(30)]
    scene = client.open("fit").open_file(table(f"Year,Price,{heading}", *rows)).scene
    assert (scene["model"], len(scene["points"]["xy"])) == ("line", 30)


def test_nor_when_the_file_turns_a_model_of_classes_into_a_line(client):
    rows = [f"{i * 1.5},{i * i},{f'a{i % 3}' * (i != 3)}" for i in range(12)]
    scene = client.open("fit", model="logistic").open_file(table("a,b,class", *rows)).scene
    assert (scene["model"], len(scene["points"]["xy"])) == ("line", 12)


def test_a_series_of_years_leads_to_fit_though_it_has_a_label(client):
    rows = [f"{1990 + i},{100 + 7 * i},{f'a{i % 3}' * (i != 3)}" for i in range(30)]
    scene = client.open("race").open_file(table("Year,Price,Agent", *rows)).scene
    assert (scene["page"], len(scene["points"]["xy"])) == ("fit", 30)


def test_the_page_names_the_sheet_the_columns_and_the_one_that_cost_rows(client):
    records = [{"u": i / 2, "v": i * i, "kind": "ab"[i % 2] if i else None} for i in range(9)]
    client.open("svm").open_file(json.dumps({"trial": records}).encode(), "a.json")
    for said in "sheet “trial”", "v against u, by kind", "1 row left out", "value in “kind”":
        assert said in client.layout


@pytest.mark.parametrize("header", [[], ["sl,sw,pl,pw,kind"]])
def test_a_test_file_takes_the_training_columns(client, header):
    client.open("svm").open_file(table(*header, *FLOWERS), columns=[2, 3, 4])
    client.open_file(table(*header, *FLOWERS[1:]), second=True)
    assert client.scene["test_points"]["xy"] == [[1.5, 0.1], [4.7, 1.4], [4.5, 1.5]]


def test_a_test_file_is_matched_by_name_or_asked_about(client):
    client.open("svm").open_file(table("sl,sw,pl,pw,kind", *FLOWERS), columns=[2, 3, 4])
    client.open_file(b"species,PW,PL\na,0.3,1.1\nb,1.6,4.4", second=True)
    assert client.scene["test_points"]["xy"] == [[1.1, 0.3], [4.4, 1.6]]
    others = b"sl,sw,kind\n5.5,3.5,a\n6.5,2.5,b"
    assert "“pl” and “pw” are not in this file" in client.open_file(others, second=True).refusal
    assert not client.open_file(others, second=True, columns=[0, 1, 2]).refusal


def test_other_columns_keep_the_model_and_the_scaling(client):
    data = table(*FLOWERS)
    client.open("fit").open_file(data, columns=[2, 3, 4]).edit(model="tanh", standardise=True)
    assert preview(client, data, **as_it_was_read(client))["columns"] == [2, 3, 4]
    scene = client.open_file(data, columns=[0, 2, 4], **as_it_was_read(client)).scene
    assert (scene["model"], scene["standardise"]) == ("tanh", True)
    assert scene["points"]["xy"][0] == [5.1, 1.4]


@pytest.mark.parametrize("page", ["svm", "fit"])
def test_noise_and_size_keep_what_the_user_added_moved_flipped_and_erased(connect, page):
    client, untouched = connect().open(page), connect().open(page)
    points = client.scene["points"]
    xy, classes = points["xy"], points["classes"]
    edited = {
        "xy": [[0.5, 0.5], *xy[2:], [2.0, 2.0]],
        "classes": [classes[0], 1 - classes[2], *classes[3:], 1],
    }
    client.edit(points=points | edited)
    for change in {"noise": 0.9}, {"size": 70}, {"size": 10}:
        for each in client, untouched:
            each.edit(sample=each.scene["sample"] | change)
        fresh, kept = untouched.scene["points"], client.scene["points"]
        assert kept["xy"] == [*fresh["xy"][2:], [0.5, 0.5], [2, 2]]
        assert kept["classes"] == [1 - classes[2], *fresh["classes"][3:], classes[0], 1]


def test_clear_drops_the_test_file_and_keeps_the_view(client):
    client.open("svm").open_file(table(*FLOWERS)).open_file(table(*FLOWERS), second=True)
    before = client.edit(data_view=[0, 9, 0, 5]).scene
    after = client.act("clear").scene
    assert (after["points"]["xy"], after["test_points"], after["source"]) == ([], None, None)
    assert (after["home"], after["data_view"]) == (before["home"], before["data_view"])
