"""Serving from this process, with Waitress: for the `slopelab` command, a script or a notebook."""

import logging
import socket
import webbrowser
from collections.abc import Iterable
from functools import cache
from threading import Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from flask import Flask

from dashboard.server.errors import LARGEST_HEARD
from dashboard.server.network import addresses, listen
from dashboard.server.process import tune_process

THIS_MACHINE = ["127.0.0.1", "localhost"]
MOST_APPS = 16
"""That one notebook keeps alive. Running a cell again makes a new one."""


def serve(server: Flask, listener: socket.socket, path: str, browse: bool = True) -> None:
    """Print the addresses of the page at `path`, open it, and answer until Ctrl+C."""
    here, *room = (url + path for url in addresses(*listener.getsockname()[:2]))
    lines = [f"Slopelab is at {here}", *(f"The room can open {url}" for url in room)]
    print(*lines, "Ctrl+C stops it.", sep="\n", flush=True)
    if browse:
        Thread(target=webbrowser.open, args=[here], daemon=True).start()  # it may not return
    tune_process()
    _waitress(server, listener).run()


def keep_private(server: Flask) -> None:
    """A web page can point a name of its own at this machine, and could then read users' data."""
    server.config["TRUSTED_HOSTS"] = THIS_MACHINE


class BackgroundServer:
    """One thread on loopback that serves several apps, each under its own root."""

    def __init__(self) -> None:
        self._apps: dict[str, Flask] = {}
        listener = listen("127.0.0.1", 0)
        self._origin = addresses(*listener.getsockname())[0].rstrip("/")
        Thread(target=_waitress(self, listener).run, daemon=True).start()

    def add(self, root: str, server: Flask) -> str:
        """Serve an app that was made for this root, and return its address."""
        self._apps = dict([*self._apps.items(), (root.strip("/"), server)][-MOST_APPS:])
        return self._origin + root

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if server := self._apps.get(environ["PATH_INFO"].lstrip("/").partition("/")[0]):
            return server(environ, respond)
        respond("404 Not Found", [("Content-Type", "text/plain")])
        return [b"This app has stopped. Run its cell again."]


background_server = cache(BackgroundServer)


def _waitress(app: WSGIApplication, listener: socket.socket) -> Any:
    def skip_local_compression(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if environ["REMOTE_ADDR"] in ("127.0.0.1", "::1"):
            environ.pop("HTTP_ACCEPT_ENCODING", None)
        return app(environ, respond)

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    return waitress.create_server(
        skip_local_compression,
        sockets=[listener],
        threads=8,
        connection_limit=500,  # a browser opens six, and Windows can watch 512
        channel_timeout=30,
        recv_bytes=2**18,  # a scene arrives in one read
        outbuf_overflow=2**23,  # and no reply goes by way of the disk
        max_request_body_size=LARGEST_HEARD,
    )
