"""The browser's fixtures serve here too."""

from tests.browser.conftest import app, browser, launch, url

__all__ = ["app", "browser", "launch", "url"]
