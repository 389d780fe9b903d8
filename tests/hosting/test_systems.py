"""What Windows and macOS do differently, imitated here."""

import errno
import io
import socket
import subprocess
import sys

import pytest

from core import InputError
from dashboard.drawing.viewport import Viewport
from dashboard.exports.files import export
from dashboard.jobs.carry import Carry
from dashboard.pages import PAGES, read_scene
from dashboard.server import network


def test_a_reserved_port_is_passed_over(monkeypatch):
    def create_server(address, family):
        if address[1] < 8053:
            raise OSError(errno.EACCES, "reserved")
        return address

    monkeypatch.setattr(network, "_require_free", lambda host, port: None)
    monkeypatch.setattr(socket, "create_server", create_server)
    assert network.listen("127.0.0.1", None) == ("127.0.0.1", 8053)
    with pytest.raises(InputError, match="reserved"):
        network.listen("127.0.0.1", 8050)


def test_a_port_in_use_on_loopback_is_not_shared_with_the_room(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", lambda address, family: address)  # as macOS
        with pytest.raises(InputError, match="in use"):
            network.listen("0.0.0.0", other.getsockname()[1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_low_limit_on_open_files_is_raised():
    code = """
import resource as r
from dashboard.server.process import tune_process
r.setrlimit(r.RLIMIT_NOFILE, (256, 1000))
tune_process()
print(r.getrlimit(r.RLIMIT_NOFILE))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "(1000, 1000)\n"


DIVERGING = {"racers": [{"method": "gd", "settings": {"eta": 50}}, {"method": "cg"}]}
NO_LINE = {"kernel": "poly", "degree": 1, "gamma": 2, "margin": "hard"}
FAILING = {"page": "svm", "sample": {"preset": "xor"}, "rivals": [NO_LINE]}


@pytest.mark.parametrize(
    ("fields", "kind", "printed"),
    [
        ({"page": "race", **DIVERGING}, "Python", rb"\u03b7"),
        ({"page": "fit", **DIVERGING}, "Python", rb"\u03b7"),
        ({"page": "race", **DIVERGING}, "SciPy", b"CG ends at"),
        (FAILING, "Python", b"Not separable"),
        (FAILING, "scikit-learn", rb"\u03b3"),
    ],
)
def test_exported_scripts_print_to_a_console_without_greek(monkeypatch, fields, kind, printed):
    page = PAGES[fields["page"]]
    _, script = export(kind, page, page.completed(read_scene(fields)), Viewport(), Carry())
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    exec(script, {})
    assert printed in console.buffer.getvalue()
