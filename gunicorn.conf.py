"""Gunicorn's settings for a class. docs/hosting.md gives the reasons.

Gunicorn reads this file by itself in a checkout. The wheel holds it as `dashboard.gunicorn_conf`.
"""

import os

workers = int(os.environ.get("WEB_CONCURRENCY") or min(max(os.cpu_count() or 1, 2), 8))
worker_class = "gthread"  # keeps connections open, and an idle one holds no thread
threads = 4  # so that a drag does not wait behind someone else's long request
preload_app = True  # the workers share one copy of the libraries
timeout = 30
graceful_timeout = 5
keepalive = 95  # longer than Heroku's router (90 s) and most balancers, so they hang up first
control_socket_disable = True
