"""Settings that every test shares."""

from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

pytest_plugins = ["tests.browser.fixtures"]  # registered once, as a process can hold one Playwright

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="a folder of public point sets, for extra checks")


@pytest.fixture(scope="session")
def data(request):
    """The folder of public point sets, which the project does not ship."""
    folder = request.config.getoption("--data")
    if folder is None:
        pytest.skip("needs the public point sets: pass --data=FOLDER")
    return folder


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """Small matrices gain nothing from threads, and parallel test workers would fight for cores."""
    with threadpool_limits(1):
        yield
