"""What Windows and macOS do differently, imitated here."""

import errno
import socket
import subprocess
import sys

import pytest

from core import InputError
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
