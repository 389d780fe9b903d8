"""The `slopelab` command: serves the app on this machine, or to the room, and opens it."""

import argparse
import logging
import socket
import webbrowser
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread

import waitress
from flask import Flask, request
from pydantic import ValidationError

from core import InputError
from core.points.question import Question
from core.points.reading import MAX_FILE_BYTES
from dashboard.app import create_app
from dashboard.lessons.library import Library
from dashboard.pages.shared.editor.scene import PointScene
from dashboard.pages.shared.editor.upload import Upload
from dashboard.scenes.links import is_scene_file
from dashboard.scenes.refusals import cause_of
from dashboard.scenes.scene import Scene
from dashboard.server.errors import LARGEST_HEARD
from dashboard.server.network import DEFAULT_PORTS, addresses, listen
from dashboard.server.opening import Site, scene_from_file
from dashboard.server.process import tune_process

THIS_MACHINE = ["127.0.0.1", "localhost"]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    openings: dict[str, Scene] = {}
    try:
        site = Site(library=Library(options.lessons))
        upload = options.file and _upload(options.file, options.decimal, options.sheet)
        if upload:
            openings = openings_from(upload, site)
        listener = listen(options.host, options.port)
    except InputError as refusal:
        parser.exit(2, f"slopelab: {refusal}\n")
    server = create_app(replace(site, openings=openings)).server
    if upload and options.host in THIS_MACHINE:
        # A web page can point a name of its own at this machine, and would then read the file.
        server.config["TRUSTED_HOSTS"] = THIS_MACHINE
    path = site.pages[next(iter(openings), "race")].path
    if upload and not openings:  # the page fetches the file, and asks how to read it
        server.post("/api/file", endpoint="file")(lambda: upload.model_dump(mode="json"))
        path += "?file"
    here, *room = (url + path for url in addresses(*listener.getsockname()[:2]))
    lines = [f"Slopelab is at {here}", *(f"The room can open {url}" for url in room)]
    print(*lines, "Ctrl+C stops it.", sep="\n", flush=True)
    if not options.no_browser:
        Thread(target=webbrowser.open, args=[here], daemon=True).start()  # it may not return
    serve(server, listener)


def _parser() -> argparse.ArgumentParser:
    about = "Watch optimizers descend and an SVM find its margin, in the browser."
    parser = argparse.ArgumentParser("slopelab", description=about)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="points, or a scene")
    marks = "FILE's decimal mark, where a number such as 1.250 could be read both ways"
    parser.add_argument("--decimal", choices=[".", ","], metavar="MARK", help=marks)
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of FILE, where it has several")
    usual = f"default: the first free one from {DEFAULT_PORTS[0]}"
    parser.add_argument("--port", type=int, metavar="N", help=usual)
    room = "default: 127.0.0.1, this machine alone; 0.0.0.0 serves the room"
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help=room)
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="a folder of your own lessons")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _upload(file: Path, decimal: str | None, sheet: str | None) -> Upload:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)  # enough to be refused as too large
        return Upload(name=file.name, data=b64encode(data), decimal=decimal, sheet=sheet)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    except ValidationError as error:
        raise InputError(f"{file}: {cause_of(error)}") from None


def openings_from(upload: Upload, site: Site) -> dict[str, Scene]:
    """The scenes that a file gives, by page, the best first. Empty if it has two readings."""
    try:
        return _openings(upload, site)
    except Question as question:
        advice = question.with_advice(f"--{question.argument} ")
        print(f"{upload.name}: {advice} Or choose on the page.")
        return {}
    except (InputError, ValidationError) as error:
        raise InputError(f"{upload.name}: {' '.join(str(cause_of(error)).split())}") from None


def _openings(upload: Upload, site: Site) -> dict[str, Scene]:
    best = scene_from_file(upload, site)
    openings = {best.page: best}
    for name, page in site.pages.items():
        takes_points = issubclass(page.scene, PointScene) and not is_scene_file(upload.data)
        if takes_points and name not in openings:
            with suppress(InputError, ValidationError):  # that page keeps its own opening
                openings[name] = scene_from_file(upload, site, site.read_scene({"page": name}))
    return openings


def serve(server: Flask, listener: socket.socket) -> None:
    """Answer until Ctrl+C."""
    server.before_request(skip_local_compression)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    tune_process()
    waitress.create_server(
        server,
        sockets=[listener],
        threads=8,
        connection_limit=500,  # a browser opens six, and Windows can watch 512
        channel_timeout=30,
        recv_bytes=2**18,  # a scene arrives in one read
        outbuf_overflow=2**23,  # and no reply goes by way of the disk
        max_request_body_size=LARGEST_HEARD,
    ).run()


def skip_local_compression() -> None:
    """Compression only costs time when nothing crosses a network."""
    if request.remote_addr in ("127.0.0.1", "::1"):
        request.environ.pop("HTTP_ACCEPT_ENCODING", None)


if __name__ == "__main__":
    main()
