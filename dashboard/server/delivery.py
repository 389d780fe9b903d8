"""Compression and caching. A file is compressed once, and kept for ever if its URL names it."""

import mimetypes

from flask import Flask, Response, g, request
from flask_compress import Compress

from dashboard.jobs.job import Cache
from dashboard.scenes.serialization import digest

YEAR = 365 * 24 * 3600
FAST_COMPRESSION = {
    "COMPRESS_ALGORITHM": ["zstd", "gzip"],
    "COMPRESS_ZSTD_LEVEL": 1,
    "COMPRESS_LEVEL": 2,
    "COMPRESS_STREAMS": False,
    "COMPRESS_REGISTER": False,
}
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
"""Stated here because Windows can give others from its registry, which a browser refuses."""


class CompressedFiles(Cache[bytes]):
    """A cache with the interface that Flask-Compress expects."""

    def __init__(self) -> None:
        super().__init__(32 * 2**20, len, seconds=24 * 3600)

    set = Cache.put


def add_compression_and_caching(server: Flask, assets: str) -> None:
    """`assets` is the URL path of the app's own files. It changes whenever one of them does."""
    for suffix, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    server.config.update(FAST_COMPRESSION)
    each_time = Compress(server)
    server.config.update(
        COMPRESS_CACHE_BACKEND=CompressedFiles, COMPRESS_CACHE_KEY=lambda _: g.file
    )
    once = Compress(server)

    @server.after_request
    def deliver(response: Response) -> Response:
        if response.status_code not in (200, 304):
            return response
        # Dash gives a lifetime to those of its bundles whose URL holds their version.
        if request.path.startswith(assets) or response.cache_control.max_age == YEAR:
            response.headers["Cache-Control"] = f"public, max-age={YEAR}, immutable"
        else:
            response.headers.setdefault("Cache-Control", "no-cache")
        if response.mimetype not in FILE_TYPES.values():
            return each_time.after_request(response)
        response.direct_passthrough = False
        g.file = digest(response.get_data())
        return once.after_request(response)
