"""The Dash app. Dash renders the components, and one stateless route answers every edit."""

import re
from typing import Any

from dash import Dash
from flask import abort, request

from core import InputError
from dashboard.components import shell
from dashboard.server.delivery import add_compression_and_caching
from dashboard.server.errors import add_error_pages
from dashboard.server.opening import Site
from dashboard.server.policy import add_csp
from dashboard.server.routes import api


class Slopelab(Dash):
    """A Dash app that serves its document at the paths of its pages, and a 404 elsewhere."""

    page_urls: set[str]

    def interpolate_index(self, *args: Any, **parts: Any) -> str:
        if request.path.rstrip("/") not in self.page_urls:
            abort(404)
        return str(super().interpolate_index(*args, **parts))  # type: ignore[no-untyped-call]


def create_app(site: Site | None = None) -> Dash:
    site = site or Site()
    root, assets = site.root, shell.assets_path()
    app = Slopelab(
        __name__,
        title="Slopelab",
        update_title=None,
        url_base_pathname=root,
        assets_folder=str(shell.ASSETS),
        assets_url_path=assets,
        assets_ignore=r"\.js$",  # they are modules, which the document loads through main.js
        index_string=shell.document(root, assets),
        add_log_handler=False,
    )
    app.layout = shell.frame(root)
    app.page_urls = {(root + page.path).rstrip("/") for page in site.pages.values()}
    server = app.server
    server.wsgi_app = site.registry.in_use()(server.wsgi_app)
    server.register_blueprint(api(site), url_prefix=f"{root}api")
    for base in {"/", root}:  # a load balancer may know nothing of the prefix
        server.add_url_rule(f"{base}healthz", "health", _health)
    add_error_pages(server, root)
    add_compression_and_caching(server, f"{root}{assets}/")
    add_csp(app)
    return app


def _health() -> dict[str, str]:
    return {"status": "ok"}


def root_of(prefix: str) -> str:
    """A URL prefix with a slash at each end, however it was written."""
    parts = [part for part in prefix.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise InputError(f"The prefix “{prefix}” must be a plain path, such as /maths/slopelab.")
    return "/".join(["", *parts, ""])
