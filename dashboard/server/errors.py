"""Requests that cannot be answered. Each gets a status and one sentence, and never a traceback."""

from collections.abc import Collection

from dash.exceptions import DependencyException, InvalidResourceError
from flask import Flask, Response, abort, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wsgi import LimitedStream

from core.points.reading import MAX_FILE_BYTES
from dashboard.scenes.links import LARGEST_SCENE
from dashboard.scenes.serialization import encode

LARGEST_REQUEST = MAX_FILE_BYTES * 4 // 3 + 2 * LARGEST_SCENE
"""Bytes: a file as base64, the scene that it is opened on, and as much again for work in hand."""
LARGEST_HEARD = 4 * LARGEST_REQUEST
"""A request up to this size is heard out before it is refused. A larger one is hung up on."""

SENTENCES = {
    404: "There is nothing at this address.",
    413: f"This is too large to send. A file can hold {MAX_FILE_BYTES // 2**20} MB at most.",
    500: "Slopelab failed on this request. Your work is kept, and the server's log has the cause.",
}
PAGE = Markup(
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<title>Slopelab</title><body style="font: 1.2rem sans-serif; margin: 3rem">'
    '<p>{sentence}</p><p><a href="{root}">Open Slopelab</a></p></body></html>'
)


def add_error_pages(server: Flask, root: str, pages: Collection[str]) -> None:
    """`pages` are the paths, below the root, at which the app's document is served."""
    server.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, PROPAGATE_EXCEPTIONS=False)

    @server.before_request
    def refuse_unknown_paths() -> None:
        """Dash would answer any path with the document, and it has no callbacks to serve."""
        stray = request.endpoint == f"{root}<path:path>"
        if stray and request.path.removeprefix(root).rstrip("/") not in pages:
            abort(404)
        if request.endpoint == f"{root}_dash-update-component":
            abort(404)

    @server.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        status = error.code or 500
        if status == 413:
            _hear_out()
        sentence = SENTENCES.get(status, error.description)
        if request.path.startswith(f"{root}api/"):  # the page takes all else for a lost server
            return Response(encode({"refusal": sentence}), status, mimetype="application/json")
        return Response(PAGE.format(sentence=sentence, root=root), status)

    for missing_bundle in DependencyException, InvalidResourceError:
        server.register_error_handler(missing_bundle, lambda _: explain(NotFound()))


def _hear_out() -> None:
    """A client that is cut off while it sends never reads the refusal, and would try again."""
    length = min(request.content_length or 0, LARGEST_HEARD)
    body = LimitedStream(request.environ["wsgi.input"], length, is_max=True)
    while not body.is_exhausted and body.read(2**16):
        pass
