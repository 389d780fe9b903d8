"""The content security policy: the page may load nothing from, and send nothing to, other hosts."""

from dash import Dash
from flask import Response

# There is no frame-ancestors, because any course page may embed the app.
POLICY = (
    "default-src 'self'; "
    "script-src 'self' {hashes}; "
    "style-src 'self' 'unsafe-inline'; "  # Dash, MathJax and Plotly write their own styles
    "img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)


def add_csp(app: Dash) -> None:
    """The hashes are taken for each reply, so they include clientside callbacks added later."""

    def add_headers(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        if response.mimetype != "application/json":
            hashes = " ".join(app.csp_hashes())
            response.headers["Content-Security-Policy"] = POLICY.format(hashes=hashes)
        return response

    app.server.after_request(add_headers)
