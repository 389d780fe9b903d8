"""Real servers on loopback, each in a process of its own. The benchmarks use them too."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
import pytest

CHECKOUT = Path(__file__).parents[2]

needs_gunicorn = pytest.mark.skipif(sys.platform == "win32", reason="gunicorn needs POSIX")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self._log = process, port, log
        self.url = f"http://127.0.0.1:{port}/"

    @property
    def log(self):
        return self._log.read_text("utf-8", errors="replace")

    @property
    def workers(self):
        return self.process.children(recursive=True)

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=30)

    def fetch(self, path, body=None):
        """The status and the body of the response."""
        connection = self.connect()
        try:
            return exchange(connection, path, body)
        finally:
            connection.close()

    def wait(self, seconds=60):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(ConnectionError):
                return self.fetch("/healthz")
            time.sleep(0.02)
        raise AssertionError(f"the server never answered:\n{self.log}")

    def kill(self):
        """End it at once, workers and all, as a machine that fails would."""
        if self.process.poll() is None:
            self.process.suspend()  # or it would replace its workers
            for process in *self.workers, self.process:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


def exchange(connection, url, body=None, headers=()):
    """One request on an open connection: a POST of JSON if there is a body."""
    headers = {"Content-Type": "application/json", **dict(headers)}
    connection.request("POST" if body else "GET", urlsplit(url).path, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


@contextmanager
def running(command, port, cwd=CHECKOUT, **environment):
    """A command that listens on a port, from its first answer until the block ends."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command, environment = list(map(str, command)), os.environ | environment
        log = Path(folder, "log")
        with log.open("wb") as output:
            process = psutil.Popen(
                command, cwd=cwd, env=environment, stdout=output, stderr=subprocess.STDOUT
            )
        server = Server(process, port, log)
        try:
            server.wait()
            yield server
        finally:
            server.kill()


def slopelab(*arguments, command=(sys.executable, "-m", "dashboard.cli"), **options):
    port = free_port()
    return running([*command, *arguments, "--no-browser", "--port", port], port, **options)


def gunicorn(*arguments, app="dashboard.wsgi:server", **options):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--bind", f"127.0.0.1:{port}", *arguments, app]
    return running(command, port, **options)
