"""Compression and caching. A file is compressed once, and kept for ever if its URL names it."""

from posixpath import normpath

from dash.fingerprint import check_fingerprint
from flask import Flask, Request, Response, request
from flask_compress import Compress, DictCache

FOR_EVER = "public, max-age=31536000, immutable"
CHEAPLY = {
    "COMPRESS_ALGORITHM": ["zstd", "gzip"],
    "COMPRESS_ZSTD_LEVEL": 1,
    "COMPRESS_LEVEL": 2,
    "COMPRESS_STREAMS": False,
    "COMPRESS_REGISTER": False,
}


def add_compression_and_caching(server: Flask, assets: str, bundles: str) -> None:
    """Files are served under two URL paths: the app's own assets, and Dash's bundles."""
    server.config.update(CHEAPLY)
    afresh = Compress(server)
    server.config.update(COMPRESS_CACHE_BACKEND=DictCache, COMPRESS_CACHE_KEY=_file_of)
    once = Compress(server)

    @server.after_request
    def deliver(response: Response) -> Response:
        if response.status_code not in (200, 304):
            return response
        is_file = request.path.startswith((assets, bundles))
        named = request.path.startswith(assets) or (is_file and check_fingerprint(request.path)[1])
        response.headers["Cache-Control"] = FOR_EVER if named else "no-cache"
        if is_file:
            response.direct_passthrough = False
            response.make_sequence()  # a stream would be compressed anew for each reader
        return (once if is_file else afresh).after_request(response)


def _file_of(asked: Request) -> str:
    """One key for every spelling of a file's URL, so the cache holds no more than the files."""
    path: str = check_fingerprint(asked.path)[0]
    return normpath(path)
