"""Tells the browser how much of a round trip was the server's. See assets/state/pacing.js."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from flask import Response, after_this_request

_in_progress: set[object] = set()


@contextmanager
def server_timing() -> Iterator[None]:
    """Adds a Server-Timing header. It says "busy" if this worker had another request in hand."""
    began = perf_counter()
    busy = ", busy" if _in_progress else ""

    @after_this_request
    def add_header(response: Response) -> Response:
        response.headers["Server-Timing"] = f"app;dur={1000 * (perf_counter() - began):.1f}{busy}"
        return response

    _in_progress.add(add_header)
    try:
        yield
    finally:
        _in_progress.remove(add_header)
