"""Statuses, headers and limits, as any client meets them."""

import gzip
import mimetypes
import re
from base64 import b64encode

import flask_compress.flask_compress
import pytest

from core import InputError
from core.points.reading import MAX_FILE_BYTES
from dashboard.app import create_app, root_of
from dashboard.components import shell
from dashboard.pages import PAGES
from dashboard.server import routes
from dashboard.server.errors import LARGEST_REQUEST
from dashboard.server.opening import Site

ROOT = "/maths/lab/"
PLOTLY = f"{ROOT}_dash-component-suites/plotly/package_data/plotly.min.js"
GZIP = {"Accept-Encoding": "gzip"}
OPEN = {"action": {"name": "open", "value": {"path": ""}}}


@pytest.fixture
def http():
    return create_app(Site(root=ROOT)).server.test_client()


def files_of(http):
    return re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', http.get(ROOT).text)


@pytest.mark.parametrize(
    ("prefix", "root"), [("", "/"), ("/", "/"), ("lab", "/lab/"), ("/a//b.c/", "/a/b.c/")]
)
def test_a_prefix_may_be_written_with_or_without_its_slashes(prefix, root):
    assert root_of(prefix) == root


@pytest.mark.parametrize("prefix", ["a b", "/../a", "<name>", "https://school.test/lab"])
def test_a_prefix_that_is_no_plain_path_is_refused(prefix):
    with pytest.raises(InputError, match="plain path"):
        root_of(prefix)


def test_pages_and_health_answer(http):
    paths = [*(ROOT + page.path for page in PAGES.values()), f"{ROOT}healthz", "/healthz"]
    assert {http.get(path).status_code for path in paths} == {200}
    assert http.get(ROOT.rstrip("/"), follow_redirects=True).request.path == ROOT


@pytest.mark.parametrize(
    "path", ["/", "nowhere", "assets/0ld/main.js", "_dash-component-suites/no/such.js"]
)
def test_an_unknown_path_is_a_404_with_a_way_back(http, path):
    response = http.get(path if path == "/" else ROOT + path)
    assert response.status_code == 404
    assert f'href="{ROOT}"' in response.text
    assert "Cache-Control" not in response.headers


def test_every_file_of_the_document_is_ours_and_kept_for_ever(http):
    files = files_of(http)
    assert len(files) > 20
    for file in files:
        assert file.startswith(ROOT)
        assert "immutable" in http.get(file).headers["Cache-Control"]
    assert http.get(ROOT).headers["Cache-Control"] == "no-cache"


def test_a_bundle_without_a_fingerprint_is_checked_but_not_sent_again(http):
    first = http.get(PLOTLY, headers=GZIP)
    assert first.headers["Cache-Control"] == "no-cache"
    again = http.get(PLOTLY, headers=GZIP | {"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.data) == (304, b"")


def test_a_file_is_compressed_once_however_it_is_spelt(http, monkeypatch):
    folder = ROOT + shell.assets_path()
    assert http.get(f"{folder}/main.js", headers=GZIP | {"Range": "bytes=0-999"}).status_code == 206
    first = http.get(f"{folder}/main.js", headers=GZIP).data
    assert gzip.decompress(first) == (shell.ASSETS / "main.js").read_bytes()
    monkeypatch.delattr(flask_compress.flask_compress, "_compress_data")
    assert http.get(f"{folder}/./main.js?again", headers=GZIP).data == first


def test_each_reply_is_compressed_for_itself(http):
    for theme in "light", "dark":
        ask = OPEN | {"theme": theme, "shapes": {"panel-0": len(theme)}}
        plain = http.post(f"{ROOT}api/draw", json=ask).data
        packed = http.post(f"{ROOT}api/draw", json=ask, headers=GZIP).data
        assert gzip.decompress(packed) == plain
        assert len(packed) < len(plain) / 2


def test_the_policy_allows_no_other_host_and_no_inline_script(http):
    headers = http.get(ROOT).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert "unsafe" not in policy["script-src"]
    assert not re.search(r"http|\*", "".join(policy.values()))


def test_the_largest_file_is_read_and_a_larger_request_is_refused(http):
    data = b64encode(b'{"slopelab": 1}'.ljust(MAX_FILE_BYTES)).decode()
    action = {"name": "open_file", "value": {"name": "large.json", "data": data}}
    assert (
        http.post(f"{ROOT}api/draw", json={"scene": {"page": "race"}, "action": action}).status_code
        == 200
    )
    response = http.post(f"{ROOT}api/draw", data=b" " * (LARGEST_REQUEST + 1))
    assert response.status_code == 413
    assert "10 MB" in response.json["refusal"]


def test_a_failure_is_a_sentence_for_the_user_and_a_traceback_for_the_log(
    http, monkeypatch, caplog
):
    monkeypatch.setattr(routes, "reply_to", lambda *_: {}["private detail"])
    response = http.post(f"{ROOT}api/draw", json=OPEN)
    assert response.status_code == 500
    assert list(response.json) == ["refusal"]
    assert "private detail" not in response.text
    assert "private detail" in caplog.text


def test_any_error_under_api_is_json(http):
    assert http.get(f"{ROOT}api/draw").json["refusal"]
    assert http.post(f"{ROOT}api/nothing").json["refusal"]


def test_scripts_keep_their_type_whatever_the_system_calls_them():
    mimetypes.add_type("text/plain", ".js")
    http = create_app(Site(root=ROOT)).server.test_client()
    scripts = [file for file in files_of(http) if ".js" in file]
    assert {http.get(file).mimetype for file in scripts} == {"text/javascript"}
