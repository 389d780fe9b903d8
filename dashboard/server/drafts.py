"""Routes that turn a lesson file into a draft for the browser, and back. Nothing is kept."""

from io import BytesIO

from flask import Blueprint, Response, request, send_file

from dashboard.lessons.draft import Draft, draft_file, read_draft
from dashboard.pages.shared.editor.upload import Upload
from dashboard.scenes.serialization import decode, encode
from dashboard.server.opening import Site


def add_draft_routes(routes: Blueprint, site: Site) -> None:
    @routes.post("/lesson/open")
    def open_draft() -> Response:
        file = Upload.model_validate(decode(request.get_data(), "request"))
        draft = read_draft(file.data, file.name, site.pages, taken={*site.library.lessons})
        return Response(encode(draft), mimetype="application/json")

    @routes.post("/lesson/save")
    def save_draft() -> Response:
        draft = Draft.model_validate(decode(request.get_data(), "request"))
        data = draft_file(draft, site.pages)
        return send_file(BytesIO(data), "application/toml", True, "lesson.toml")
