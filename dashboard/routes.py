"""The HTTP interface. docs/architecture.md describes its requests and replies."""

from io import BytesIO

from flask import Blueprint, Response, request, send_file
from pydantic import TypeAdapter, ValidationError

from core import FormulaError, InputError
from dashboard.editing.files import Upload, preview
from dashboard.exchange.answer import answer
from dashboard.exchange.ask import Ask
from dashboard.exchange.opening import Site
from dashboard.exchange.wire import decode, encode
from dashboard.exports.files import export
from dashboard.links import qr_image
from dashboard.refusals import cause_of


def api(site: Site) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.post("/draw")
    def draw() -> Response:
        return _json(answer(_ask(), site))

    @routes.post("/preview")
    def preview_file() -> Response:
        return _json(preview(Upload.model_validate(_body())))

    @routes.post("/export/<kind>")
    def export_scene(kind: str) -> Response:
        name, data = export(kind, _ask())
        return send_file(BytesIO(data), "application/octet-stream", True, name)

    @routes.post("/qr")
    def qr() -> Response:
        return _json({"image": qr_image(TypeAdapter(str).validate_python(_body()))})

    routes.register_error_handler(InputError, _refuse)
    routes.register_error_handler(ValidationError, _refuse)
    return routes


def _body() -> object:
    return decode(request.get_data(), "request")


def _ask() -> Ask:
    return Ask.model_validate(_body())


def _json(value: object) -> Response:
    return Response(encode(value), mimetype="application/json")


def _refuse(error: InputError | ValidationError) -> Response:
    """A refusal is an ordinary answer to a user, so it is no HTTP error."""
    cause = cause_of(error)
    position = {"position": cause.position} if isinstance(cause, FormulaError) else {}
    return _json({"refusal": str(cause), **position})
