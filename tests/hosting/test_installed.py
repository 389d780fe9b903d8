"""The package, installed away from the checkout. It borrows this environment's libraries."""

import os
import shutil
import subprocess
import sys

import orjson
import pytest

from dashboard.components import shell
from dashboard.pages import PAGES
from dashboard.server.errors import LARGEST_REQUEST
from tests.hosting.servers import CHECKOUT, gunicorn, needs_gunicorn, slopelab

PACKAGED = "assets", "core", "dashboard", "gunicorn.conf.py", "pyproject.toml", "README.md"
OFFLINE = "--quiet", "--no-deps", "--no-index", "--no-build-isolation"


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, *OFFLINE], check=True)


def install(source, folder):
    """Returns the options that run what was installed, in a folder that holds nothing."""
    pip("install", "--no-compile", "--target", folder / "site", source)
    (folder / "empty").mkdir()
    return {"cwd": folder / "empty", "PYTHONPATH": str(folder / "site")}


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--wheel-dir", folder, CHECKOUT)
    return install(next(folder.glob("*.whl")), folder)


@pytest.fixture
def from_git(tmp_path):
    if not shutil.which("git") and os.environ.get("CI") != "true":
        pytest.skip("needs git")
    source = tmp_path / "source"
    source.mkdir()
    for name in PACKAGED:
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
        copy(CHECKOUT / name, source / name)
    shutil.copy(CHECKOUT / ".gitignore", source)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.test"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        subprocess.run([*git, *command], cwd=source, check=True, capture_output=True)
    return install(f"git+{source.as_uri()}", tmp_path)


def check_serves_everything(server, root="/"):
    status, document = server.fetch(root)
    assert status == 200
    assert server.fetch(root + shell.assets_path() + "/fonts/inter.woff2")[0] == 200
    assert shell.assets_path().encode() in document  # so every asset is there, byte for byte
    for name, page in PAGES.items():
        ask = {"action": {"name": "open", "value": {"path": page.path}}}
        _, reply = server.fetch(f"{root}api/draw", orjson.dumps(ask))
        assert orjson.loads(reply)["scene"]["page"] == name
    status, reply = server.fetch(f"{root}api/draw", b" " * 2 * LARGEST_REQUEST)
    assert (status, list(orjson.loads(reply))) == (413, ["refusal"])


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_the_installed_command_serves_every_page(source, request):
    options = request.getfixturevalue(source)
    scripts = os.pathsep.join(f"{options['PYTHONPATH']}/{name}" for name in ("bin", "Scripts"))
    with slopelab(command=[shutil.which("slopelab", path=scripts)], **options) as server:
        check_serves_everything(server)
        assert server.log == f"Slopelab is at {server.url}\nCtrl+C stops it.\n"


def test_the_wheel_is_what_runs_and_not_the_checkout(from_wheel):
    code = "import core, dashboard.components.shell as s; print(core.__file__, s.ASSETS, sep='\\n')"
    site, cwd = from_wheel["PYTHONPATH"], from_wheel["cwd"]
    environment = os.environ | {"PYTHONPATH": site}
    paths = subprocess.check_output(
        [sys.executable, "-c", code], cwd=cwd, env=environment, text=True
    )
    assert [path.startswith(site) for path in paths.splitlines()] == [True, True]


@needs_gunicorn
def test_gunicorn_serves_the_wheel_with_its_shipped_settings(from_wheel):
    settings = {"WEB_CONCURRENCY": "2", "SLOPELAB_PREFIX": "lab"}
    with gunicorn("-c", "python:dashboard.gunicorn_conf", **from_wheel, **settings) as server:
        check_serves_everything(server, "/lab/")
        assert len(server.workers) == 2
        assert "gthread" in server.log


@needs_gunicorn
def test_gunicorn_serves_the_wheel_with_no_settings(from_wheel):
    with gunicorn("--workers=2", "--no-control-socket", **from_wheel) as server:
        check_serves_everything(server)


@pytest.mark.skipif(sys.platform == "darwin", reason="threadpoolctl cannot see Accelerate")
def test_a_worker_has_one_thread_in_every_blas_that_it_will_load():
    code = (
        "import dashboard.wsgi, scipy.linalg, scipy.optimize, threadpoolctl;"
        "print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()})"
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    threads = subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, env=environment)
    assert threads.strip() == b"{1}"
