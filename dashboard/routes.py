"""The HTTP interface. docs/architecture.md describes its requests and replies."""

from flask import Blueprint, Response, request
from pydantic import ValidationError

from core import FormulaError, InputError
from dashboard.exchange.answer import answer
from dashboard.exchange.ask import Ask
from dashboard.exchange.opening import Site
from dashboard.exchange.wire import decode, encode
from dashboard.refusals import cause_of


def api(site: Site) -> Blueprint:
    routes = Blueprint("api", __name__)

    @routes.post("/draw")
    def draw() -> Response:
        return _json(answer(_ask(), site))

    routes.register_error_handler(InputError, _refuse)
    routes.register_error_handler(ValidationError, _refuse)
    return routes


def _ask() -> Ask:
    return Ask.model_validate(decode(request.get_data(), "request"))


def _json(value: object) -> Response:
    return Response(encode(value), mimetype="application/json")


def _refuse(error: InputError | ValidationError) -> Response:
    """A refusal is an ordinary answer to a user, so it is no HTTP error."""
    cause = cause_of(error)
    position = {"position": cause.position} if isinstance(cause, FormulaError) else {}
    return _json({"refusal": str(cause), **position})
