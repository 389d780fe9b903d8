"""The `slopelab` command, up to the moment at which it would serve for ever."""

import os
import signal
import socket
import subprocess
import sys
from queue import Queue
from types import SimpleNamespace

import pytest

from core.points.reading import MAX_FILE_BYTES
from dashboard import cli
from dashboard.pages import read_scene
from dashboard.scenes.links import scene_file
from dashboard.server import local, network
from dashboard.server.user_code import registry_from
from tests.hosting.servers import CHECKOUT, slopelab

LABELLED = "x,y,kind\n0,0,a\n1,0.5,a\n3,3,b\n4,2.5,b\n"
UNLABELLED = "x,t\n0.5,0.1\n1.5,0.9\n2.5,2.2\n3.5,2.8\n"


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command, and returns what it printed, opened and would have served."""

    def run(*arguments):
        ran = SimpleNamespace(browser=Queue())

        def waitress(server, listener):
            ran.http, ran.address = server.test_client(), listener.getsockname()
            return SimpleNamespace(run=listener.close)

        monkeypatch.setattr(local, "_waitress", waitress)
        monkeypatch.setattr(local, "tune_process", lambda: None)
        monkeypatch.setattr(local.webbrowser, "open", ran.browser.put)
        cli.main(list(map(str, arguments)))
        ran.url, ran.printed = f"http://127.0.0.1:{ran.address[1]}/", capsys.readouterr().out
        return ran

    return run


@pytest.fixture
def refusal(run, capsys):
    def refusal(*arguments):
        with pytest.raises(SystemExit) as exit:
            run(*arguments)
        printed = capsys.readouterr()
        assert (exit.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
        return printed.err

    return refusal


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def opening(ran, path):
    ask = {"action": {"name": "open", "value": {"path": path}}}
    return ran.http.post("/api/draw", json=ask).json["scene"]


def test_it_serves_this_machine_alone_and_opens_the_browser(run):
    ran = run()
    assert ran.address[0] == "127.0.0.1"
    assert ran.url in ran.printed
    assert ran.browser.get(timeout=10) == ran.url


def test_no_browser_opens_none(run):
    assert run("--no-browser").browser.empty()


def test_a_busy_default_port_gives_way_to_the_next(run, busy_port, monkeypatch):
    monkeypatch.setattr(network, "DEFAULT_PORTS", range(busy_port, busy_port + 100))
    assert run("--no-browser").address[1] > busy_port


def test_a_port_that_was_asked_for_does_not(refusal, busy_port):
    assert f"Port {busy_port} is in use" in refusal("--port", busy_port)
    assert "Cannot listen" in refusal("--port", 70_000)


def test_the_room_gets_the_addresses_of_live_interfaces(monkeypatch):
    hosts = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "idle": "169.254.0.9", "down": "192.0.2.8"}
    held = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in hosts.items()}
    states = {name: SimpleNamespace(isup=name != "down") for name in hosts}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: held)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    assert network.addresses("0.0.0.0", 80) == ["http://127.0.0.1:80/", "http://192.0.2.7:80/"]
    assert network.addresses("127.0.0.1", 80) == ["http://127.0.0.1:80/"]
    assert network.addresses("::1", 80) == ["http://[::1]:80/"]


@pytest.mark.parametrize(("text", "page"), [(LABELLED, "svm"), (UNLABELLED, "fit")])
def test_points_open_on_both_pages_and_the_browser_on_the_one_that_suits(run, tmp_path, text, page):
    (file := tmp_path / "mine.csv").write_text(text)
    ran = run(file, "--port", 0)
    assert ran.browser.get(timeout=10) == ran.url + page
    for path in "svm", "fit":
        scene = opening(ran, path)
        assert (len(scene["points"]["xy"]), scene["source"]["name"]) == (4, "mine.csv")


def test_years_and_prices_with_thousands_marks_and_remarks_open_whole_on_fit(run, tmp_path):
    prices = [880 + 30 * i for i in range(12)]
    rows = [f"{2010 + i};{p:,};{'neu' * (i % 4 == 0)}" for i, p in enumerate(prices)]
    text = "\n".join(["Jahr;Preis;Bemerkung", *rows]).replace(",", ".")
    (file := tmp_path / "rent.csv").write_text(text)
    ran = run(file, "--port", 0)
    assert ran.browser.get(timeout=10) == ran.url + "fit"
    scene = opening(ran, "fit")
    assert (scene["model"], [y for _, y in scene["points"]["xy"]]) == ("line", prices)


def test_a_file_with_two_readings_is_asked_about_unless_an_option_settles_it(run, tmp_path):
    (file := tmp_path / "prices.csv").write_text("Year;Price\n1995;123.100\n1996;127.500\n")
    ran = run(file, "--port", 0)
    assert '--decimal "." for 123.1, or --decimal "," for 123100' in ran.printed
    assert ran.browser.get(timeout=5) == ran.url + "?file"
    assert ran.http.post("/api/preview", json=ran.http.post("/api/file").json).json["asks"]
    scene = opening(run(file, "--decimal", ",", "--port", 0), "fit")
    assert scene["points"]["xy"] == [[1995, 123100], [1996, 127500]]


def test_a_file_is_served_only_under_this_machines_own_names(run, tmp_path):
    (file := tmp_path / "mine.csv").write_text(LABELLED)
    http = run(file, "--port", 0).http
    statuses = [
        http.get("/svm", headers={"Host": h}).status_code for h in ("127.0.0.1:80", "a.example")
    ]
    assert statuses == [200, 400]


def test_a_saved_scene_opens(run, tmp_path):
    scene = read_scene({"page": "race", "surface": "beale"})
    (file := tmp_path / "saved.json").write_bytes(scene_file(scene))
    assert opening(run(file, "--port", 0), "")["surface"] == "beale"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"slopelab": 1,\n"page": }', "not valid JSON"),
        (b'{"slopelab": 1, "page": "race", "tint": 1}', "tint"),
        (b"1,2\n" * (MAX_FILE_BYTES // 4 + 1), "10 MB"),
    ],
    ids=["empty", "broken", "unknown setting", "too large"],
)
def test_a_bad_file_gets_one_line(refusal, tmp_path, data, cause):
    (file := tmp_path / "bad.txt").write_bytes(data)
    name, _, sentence = refusal(file).partition("bad.txt: ")
    assert name.startswith("slopelab: ")
    assert cause in sentence


def test_a_missing_file_or_a_folder_gets_one_line(refusal, tmp_path):
    assert "No such file" in refusal(tmp_path / "lost.csv")
    assert "directory" in refusal(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl+C to a whole console")
def test_it_spares_this_machine_compression_and_stops_quietly_at_ctrl_c():
    with slopelab() as server:
        connection = server.connect()
        connection.request("GET", "/", headers={"Accept-Encoding": "gzip"})
        assert connection.getresponse().read().startswith(b"<!doctype html>")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
        assert server.log.endswith("Ctrl+C stops it.\n")


CODE = """
import numpy as np
from math import sqrt

def mine(f, w, eta=0.1):
    while True:
        w = w - eta * f.gradient(w)
        yield w

def valley(w):
    return _square(w[0]) + 3 * _square(w[1])

def laplace(A, B):
    return np.exp(-abs(A[:, None] - B).sum(axis=2))

def _square(x):
    return x * x
"""


def test_a_file_of_code_adds_each_function_by_its_form(run, tmp_path):
    (file := tmp_path / "mine.py").write_text(CODE)
    ran = run("--with", file, "--port", 0)
    race = opening(ran, "")
    assert (race["surface"], [r["method"] for r in race["racers"]]) == ("valley", ["gd", "mine"])
    assert opening(ran, "svm")["kernel"].endswith("laplace")


HOMEWORK = """
import functools
import core

def _logged(function):
    return functools.wraps(function)(lambda *given, **named: function(*given, **named))

@_logged
def mine(f, w, eta=0.1):
    yield w - eta * f.gradient(w)

again = mine

def batches(size):
    yield size

def valley(w):
    return w @ w

def slope(w):
    return 2 * w

exact = core.Function(valley, slope)
"""


def test_aliases_helpers_and_derivatives_are_not_added_and_decorated_code_is(tmp_path):
    (file := tmp_path / "mine.py").write_text(HOMEWORK)
    registry = registry_from(file)
    assert (list(registry.methods.maps[0]), list(registry.surfaces.maps[0])) == (
        ["mine"],
        ["valley"],
    )


def test_messages_survive_a_console_without_greek(tmp_path):
    (table := tmp_path / "η.csv").write_text("Year;Price\n1995;123.100\n1996;127.500\n")
    with slopelab(table, PYTHONIOENCODING="cp1252") as server:
        assert server.log.startswith("\\u03b7.csv: ")
    command = [sys.executable, "-m", "dashboard.cli", tmp_path / "γ.csv"]
    console = os.environ | {"PYTHONIOENCODING": "cp1252"}
    refused = subprocess.run(command, cwd=CHECKOUT, env=console, capture_output=True)
    assert (refused.returncode, b"\\u03b3.csv: " in refused.stderr) == (2, True)


def test_lists_in_a_file_of_code_say_what_to_take(run, tmp_path):
    (file := tmp_path / "mine.py").write_text(CODE + "methods = [mine]")
    assert opening(run("--with", file, "--port", 0), "")["surface"] == "bowl"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("a = 1\nb = 1 / 0", "line 2: ZeroDivision"),
        ("def f(:", "line 1"),
        ("a = 1", "defines no"),
        ("import sys\nsys.exit()", "line 2: SystemExit"),
        ("methods = ['gd', 'cg']", "mine.py: Give the function itself"),
        ("kernels = 3", "mine.py: The kernels must be a list of functions"),
    ],
)
def test_a_bad_file_of_code_gets_one_line(refusal, tmp_path, code, cause):
    (file := tmp_path / "mine.py").write_text(code)
    assert cause in refusal("--with", file)
