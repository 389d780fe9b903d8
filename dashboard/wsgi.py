"""The app for a WSGI server: `gunicorn dashboard.wsgi:server`. docs/hosting.md is the guide."""

import os
from importlib import import_module
from pathlib import Path

from dashboard.app import create_app, root_of
from dashboard.server.opening import site_with
from dashboard.server.process import tune_process
from dashboard.server.user_code import registry_from


def _path(variable: str) -> Path | None:
    return Path(value) if (value := os.environ.get(variable)) else None


_root = root_of(os.environ.get("SLOPELAB_PREFIX", ""))
_site = site_with(registry_from(_path("SLOPELAB_WITH")), _path("SLOPELAB_LESSONS"), _root)
server = create_app(_site).server

# Whatever is loaded on first use is loaded now, before the workers fork and the class arrives.
for _module in "scipy.optimize", "scipy.spatial":
    import_module(_module)
for _page in _site.pages.values():
    _opening = {"action": {"name": "open", "value": {"path": _page.path}}}
    server.test_client().post(f"{_root}api/draw", json=_opening)
tune_process()
