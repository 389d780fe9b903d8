import base64
import zlib
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.pages import PAGES

SAVED = sorted((Path(__file__).parent / "saved").glob("*.json"))


def link_of(data, version=1):
    return f"v{version}.{base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"


def follow(client, link):
    return client.act("open", {"path": "", "link": link})


def holds(whole, part):
    """Whether every value of `part` is in `whole`, which a later version may have added to."""
    if isinstance(part, dict):
        return all(name in whole and holds(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("page", PAGES)
def test_a_link_reopens_the_same_scene_and_picture(connect, page):
    first = connect().open(page)
    second = follow(connect(), first.reply["address"]["link"])
    assert second.scene == first.scene
    assert second.reply["picture"] == first.reply["picture"]


def test_there_is_a_saved_example_of_each_page():
    assert {orjson.loads(file.read_bytes())["page"] for file in SAVED} == {"race", "fit", "svm"}


@pytest.mark.parametrize("file", SAVED, ids=lambda file: file.stem)
def test_saved_files_and_links_open_whole(connect, file):
    saved = orjson.loads(file.read_bytes())
    del saved["slopelab"]
    assert holds(connect().open().open_file(file.read_bytes(), file.name).scene, saved)
    assert holds(follow(connect(), file.with_suffix(".link").read_text().strip()).scene, saved)


def test_a_scene_too_large_for_a_link_goes_as_a_file(connect):
    big = connect().open("svm", sample={"preset": "blobs", "size": 10_000})
    assert big.reply["address"]["link"] == ""
    assert connect().open().open_file(big.post("export/scene").data, "a.json").scene == big.scene


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (link_of(b'{"page": "race", "angle": 45.5}')[:-6], "cut short"),
        ("v1.AAAA", "damaged"),
        ("section-2", "no Slopelab scene"),
        (link_of(b"{}", version=2), "newer Slopelab"),
        (link_of(b'{"page": "race", "max_steps": 1000000000}'), "Steps must be a number from 1 to"),
        (link_of(b'{"page": "race", "start": [NaN, 0]}'), "NaN"),
        (link_of(b'{"page": "race", "colour": 1}'), "no setting called “colour”"),
        (link_of(b'{"page": "race", "view": [1, 0, 0, 1]}'), "A view runs"),
        (link_of(b'{"page": "race"}') + "&step=1000000000", "step"),
        (link_of(b'{"page": "admin"}'), "must name its page"),
        (link_of(b"[1]"), "no scene"),
        (link_of(b" " * 20_000_000), "over 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_its_cause(client, link, cause):
    assert cause in follow(client, link).refusal


@settings(max_examples=150)
@given(st.integers(0, 400), st.binary(max_size=4), st.integers(0, 4))
def test_any_edit_of_a_link_gives_a_picture_or_a_refusal(connect, at, inserted, removed):
    client = connect().open()
    data, link = orjson.dumps(client.scene), client.reply["address"]["link"]
    for edited in (
        link_of(data[:at] + inserted + data[at + removed :]),
        link[:at] + inserted.decode("latin-1") + link[at + removed :],
    ):
        assert follow(client, edited).refusal or client.reply["picture"]["drawings"]


def test_only_a_short_link_gets_a_qr_code(client):
    def image(url):
        return client.http.post("/api/qr", json=url).json["image"]

    assert image("http://example.org/#v1.abc").startswith("data:image/svg+xml")
    assert image("x" * 5000) is None
