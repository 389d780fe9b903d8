"""The app for a WSGI server: `gunicorn dashboard.wsgi:server`. docs/hosting.md is the guide."""

import os
from pathlib import Path

from dashboard.app import create_app, root_of
from dashboard.exchange.opening import Site
from dashboard.hosting.process import tune_process
from dashboard.pages import PAGES
from dashboard.lessons.library import built_in, with_folder

_root = root_of(os.environ.get("SLOPELAB_PREFIX", ""))
_folder = os.environ.get("SLOPELAB_LESSONS")
_lessons = with_folder(Path(_folder)) if _folder else built_in()
server = create_app(Site(root=_root, lessons=_lessons)).server
tune_process()
