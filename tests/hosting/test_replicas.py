"""Two replicas behind nginx, set up as docs/hosting.md says: a prefix, and no sticky sessions."""

import os
import re
import shutil

import pytest

from tests.hosting.servers import CHECKOUT, free_port, gunicorn, needs_gunicorn, running

pytestmark = needs_gunicorn

AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http {
    log_format replicas "$uri $upstream_addr";
    access_log access.log replicas;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    root .;
    GUIDE
}
"""


@pytest.fixture
def nginx():
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs nginx: `apt install nginx` or `brew install nginx` gets it")
    return path


@pytest.fixture
def site(nginx, tmp_path):
    """The balancer and its two replicas."""
    settings = {"SLOPELAB_PREFIX": "/slopelab", "WEB_CONCURRENCY": "2"}
    with gunicorn(**settings) as first, gunicorn(**settings) as second:
        port, manual = free_port(), (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")
        guide = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        ports = {
            ":8001;": f":{first.port};",
            ":8002;": f":{second.port};",
            " 80;": f" 127.0.0.1:{port};",
        }
        guide = re.sub("|".join(ports), lambda usual: ports[usual[0]], guide)
        (tmp_path / "nginx.conf").write_text(AROUND.replace("GUIDE", guide), "utf-8")
        with running([nginx, "-p", tmp_path, "-e", "error.log", "-c", "nginx.conf"], port) as front:
            yield front, first, second


def test_a_drag_goes_on_when_a_replica_dies(site, launch, tmp_path):
    front, first, second = site
    app = launch(at=f"{front.url}slopelab/").visit()
    assert len(first.workers) == len(second.workers) == 2
    mouse = app.page.mouse
    mouse.move(*app.pixel((-2, 1)))
    mouse.down()
    mouse.move(*app.pixel((2, 1)), steps=30)
    log = (tmp_path / "access.log").read_text()
    assert all(f"/slopelab/api/draw 127.0.0.1:{r.port}\n" in log for r in (first, second))

    first.kill()
    before = app.revision()
    mouse.move(*app.pixel((1, -1)), steps=30)
    assert app.revision() > before
    mouse.up()

    app.settle()
    assert app.linked_scene["start"] == pytest.approx([1, -1], abs=0.03)  # as the server saw it
    assert app.page.url.startswith(f"{front.url}slopelab/#")
    assert app.page.locator("#offline").is_hidden()
    assert f":{first.port}, 127.0.0.1:{second.port}" in (tmp_path / "access.log").read_text()
