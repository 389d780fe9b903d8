"""The Dash app. Dash renders the components, and one stateless route answers every edit."""

from dash import Dash

from dashboard import shell
from dashboard.exchange.opening import Site
from dashboard.routes import api


def create_app(site: Site | None = None) -> Dash:
    site = site or Site()
    assets = shell.assets_path()
    app = Dash(
        __name__,
        title="Slopelab",
        update_title=None,
        url_base_pathname=site.root,
        assets_folder=str(shell.ASSETS),
        assets_url_path=assets,
        assets_ignore=r"\.js$",  # they are modules, which the document loads through main.js
        index_string=shell.document(site.root, assets),
    )
    app.layout = shell.frame(site.root)
    app.server.register_blueprint(api(site), url_prefix=f"{site.root}api")
    return app
