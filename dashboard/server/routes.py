"""The HTTP interface. docs/architecture.md describes its requests and replies."""

from io import BytesIO

from flask import Blueprint, Response, request, send_file
from pydantic import TypeAdapter, ValidationError

from core import FormulaError, InputError
from dashboard.exports.files import export, handout
from dashboard.jobs.carry import Carry
from dashboard.lessons.draft import Draft, draft_file, read_draft
from dashboard.pages.shared.editor.upload import Upload, preview
from dashboard.scenes.links import qr_image
from dashboard.scenes.refusals import cause_of
from dashboard.scenes.serialization import decode, encode
from dashboard.server.opening import Site
from dashboard.server.reply import reply_to
from dashboard.server.request import DrawRequest
from dashboard.server.timing import server_timing


def api(site: Site) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.post("/draw")
    @server_timing()
    def draw() -> Response:
        return _json(reply_to(_draw_request(), site))

    @routes.post("/preview")
    def preview_file() -> Response:
        return _json(preview(Upload.model_validate(_body())))

    @routes.post("/export/<kind>")
    def export_scene(kind: str) -> Response:
        asked = _draw_request()
        scene = site.read_scene(asked.scene)
        page = site.pages[scene.page]
        name, data = export(kind, page, page.completed(scene), asked.viewport, Carry(asked.carry))
        return _file(name, data)

    @routes.post("/export/handout")
    def export_lesson() -> Response:
        asked = _draw_request()
        scene = site.read_scene(asked.scene)
        library = site.library.with_draft(asked.draft) if asked.draft else site.library
        origin = request.origin or request.host_url.rstrip("/")  # a proxy hides the scheme
        return _file(*handout(library, scene, origin + site.root))

    @routes.post("/lesson/open")
    def open_draft() -> Response:
        file = Upload.model_validate(_body())
        return _json(read_draft(file.data, file.name, site.pages, taken={*site.library.lessons}))

    @routes.post("/lesson/save")
    def save_draft() -> Response:
        return _file("lesson.toml", draft_file(Draft.model_validate(_body()), site.pages))

    @routes.post("/qr")
    def qr() -> Response:
        return _json({"image": qr_image(TypeAdapter(str).validate_python(_body()))})

    routes.register_error_handler(InputError, _refuse)
    routes.register_error_handler(ValidationError, _refuse)
    return routes


def _body() -> object:
    return decode(request.get_data(cache=False), "request")


def _draw_request() -> DrawRequest:
    return DrawRequest.model_validate(_body())


def _file(name: str, data: bytes) -> Response:
    return send_file(BytesIO(data), "application/octet-stream", True, name)


def _json(value: object) -> Response:
    return Response(encode(value), mimetype="application/json")


def _refuse(error: InputError | ValidationError) -> Response:
    """A refusal is an ordinary answer to a user, so it is no HTTP error."""
    cause = cause_of(error)
    position = {"position": cause.position} if isinstance(cause, FormulaError) else {}
    return _json({"refusal": str(cause), **position})
