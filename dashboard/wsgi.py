"""The app for a WSGI server: `gunicorn dashboard.wsgi:server`. docs/hosting.md is the guide."""

import os
from pathlib import Path

from dashboard.app import create_app, root_of
from dashboard.exchange.opening import Site
from dashboard.hosting.process import tune_process
from dashboard.lessons.library import built_in, with_folder
from dashboard.pages import PAGES

_root = root_of(os.environ.get("SLOPELAB_PREFIX", ""))
_folder = os.environ.get("SLOPELAB_LESSONS")
_lessons = with_folder(Path(_folder)) if _folder else built_in()
server = create_app(Site(root=_root, lessons=_lessons)).server

# Whatever is loaded on first use is loaded now, before the workers fork and the class arrives.
for _page in PAGES.values():
    _opening = {"action": {"name": "open", "value": {"path": _page.path}}}
    server.test_client().post(f"{_root}api/draw", json=_opening)
tune_process()
