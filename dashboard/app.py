"""The Dash app. Dash renders the components, and one stateless route answers every edit."""

import re

from dash import Dash

from core import InputError
from dashboard.components import shell
from dashboard.server.delivery import add_compression_and_caching
from dashboard.server.errors import add_error_pages
from dashboard.server.opening import Site
from dashboard.server.policy import add_csp
from dashboard.server.routes import api


def create_app(site: Site | None = None) -> Dash:
    site = site or Site()
    root, assets = site.root, shell.assets_path()
    app = Dash(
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
    server = app.server
    server.register_blueprint(api(site), url_prefix=f"{root}api")
    for base in {"/", root}:  # a load balancer may know nothing of the prefix
        server.add_url_rule(f"{base}healthz", "health", _health)
    add_error_pages(server, root, {page.path for page in site.pages.values()})
    add_compression_and_caching(server, f"{root}{assets}/", f"{root}_dash-component-suites/")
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
