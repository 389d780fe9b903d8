"""The app for a WSGI server: `gunicorn dashboard.wsgi:server`. docs/hosting.md is the guide."""

import os
from pathlib import Path

from dashboard.app import create_app, root_of
from dashboard.lessons.library import Library
from dashboard.server.opening import Site
from dashboard.server.process import tune_process

_root = root_of(os.environ.get("SLOPELAB_PREFIX", ""))
_folder = os.environ.get("SLOPELAB_LESSONS")
_site = Site(root=_root, library=Library(Path(_folder) if _folder else None))
server = create_app(_site).server

# Whatever is loaded on first use is loaded now, before the workers fork and the class arrives.
for _page in _site.pages.values():
    _opening = {"action": {"name": "open", "value": {"path": _page.path}}}
    server.test_client().post(f"{_root}api/draw", json=_opening)
tune_process()
