"""Requests that cannot be answered. Each gets a status and one sentence, and never a traceback."""

from dash.exceptions import DependencyException, InvalidResourceError
from flask import Flask, Response, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.wsgi import LimitedStream

from core.points.reading import MAX_FILE_BYTES
from dashboard.scenes.links import LARGEST_SCENE
from dashboard.scenes.serialization import encode

LARGEST_REQUEST = MAX_FILE_BYTES * 4 // 3 + 2 * LARGEST_SCENE
"""Bytes: a file as base64, the scene that it is opened on, and as much again for the carry."""
LARGEST_HEARD = 4 * LARGEST_REQUEST
"""A request up to this size is read to its end and then refused. A larger one is cut off."""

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


def add_error_pages(server: Flask, root: str) -> None:
    server.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, PROPAGATE_EXCEPTIONS=False)

    @server.errorhandler(HTTPException)
    def explain(error: HTTPException) -> Response:
        status = error.code or 500
        if status == 413:
            _drain_body()
        sentence = SENTENCES.get(status, error.description)
        if request.path.startswith(f"{root}api/"):  # the page treats all else as an outage
            return Response(encode({"refusal": sentence}), status, mimetype="application/json")
        return Response(PAGE.format(sentence=sentence, root=root), status)

    for missing_bundle in DependencyException, InvalidResourceError:
        server.register_error_handler(missing_bundle, lambda _: explain(NotFound()))


def _drain_body() -> None:
    """A client that is cut off while it sends never reads the refusal, and would try again."""
    length = min(request.content_length or 0, LARGEST_HEARD)
    body = LimitedStream(request.environ["wsgi.input"], length, is_max=True)
    while not body.is_exhausted and body.read(2**16):
        pass
