"""The app on a loopback port, and Chromium to drive it."""

import os
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from dashboard.app import create_app
from tests.browser.driver import CHROMIUM_FLAGS, App, chromium_path

ADVICE = "needs Chromium on PATH: `apt install chromium` or `brew install chromium` gets it"


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(ADVICE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def url():
    server = make_server("127.0.0.1", 0, create_app().server, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def launch(browser, url):
    """Opens a new window. The test fails if any window logs an error or gets an HTTP error."""
    apps = []

    def launch(size=(1366, 768), at=url, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        apps.append(App(context.new_page(), at))
        return apps[-1]

    yield launch
    faults = [fault for app in apps for fault in app.faults]
    for app in apps:
        app.page.context.close()
    assert not faults


@pytest.fixture
def app(launch):
    return launch()
