"""The `slopelab` command: serves the app to this machine or the room, marks, or writes a book."""

import argparse
import io
import sys
from base64 import b64encode
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from threadpoolctl import threadpool_limits

from core import InputError
from core.points.question import Question
from core.points.reading import MAX_FILE_BYTES
from dashboard.app import create_app
from dashboard.exports.book import book
from dashboard.exports.marks import marked_table
from dashboard.exports.submissions import MAX_TABLE_BYTES, read_submissions
from dashboard.pages.shared.editor.upload import Upload
from dashboard.scenes.refusals import cause_of
from dashboard.server.local import THIS_MACHINE, keep_private, serve
from dashboard.server.network import DEFAULT_PORTS, listen
from dashboard.server.opening import Site, site_with, with_upload
from dashboard.server.user_code import registry_from


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows' code pages have no η
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.live and not options.book:
        parser.error("--live is the address that a book links to, so it needs --book")
    try:
        if options.mark:
            _mark(options)
        elif options.book:
            _write_book(options)
        else:
            _serve(options)
    except InputError as refusal:
        parser.exit(2, f"slopelab: {refusal}\n")


def _serve(options: argparse.Namespace) -> None:
    site = site_with(registry_from(options.code), options.lessons)
    upload = options.file and _upload(options.file, options.decimal, options.sheet)
    opened = _opened(site, upload) if upload else site
    listener = listen(options.host, options.port)
    server = create_app(opened or site).server
    if (upload or options.code) and options.host in THIS_MACHINE:
        keep_private(server)
    if not opened:  # the page fetches the file, and asks how to read it
        server.post("/api/file", endpoint="file")(lambda: upload.model_dump(mode="json"))
    serve(server, listener, opened.first_path if opened else "?file", not options.no_browser)


def _mark(options: argparse.Namespace) -> None:
    data = _read(options.mark, MAX_TABLE_BYTES)
    try:
        submissions = read_submissions(data, options.sheet)
    except InputError as error:
        cause = error.with_advice("--sheet ") if isinstance(error, Question) else error
        raise InputError(f"{options.mark}: {cause}") from None
    with redirect_stdout(sys.stderr):  # what a user's code prints stays out of the table
        site = site_with(registry_from(options.code), options.lessons)
        with site.registry.in_use(), threadpool_limits(1):
            table = marked_table(
                submissions, site.library, partial(_show_progress, "Marked", "rows")
            )
    sys.stdout.buffer.write(table)


def _write_book(options: argparse.Namespace) -> None:
    file: Path = options.book
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{file}: a book is a web page, so its name must end in .html.")
    if not file.parent.is_dir():
        raise InputError(f"{file}: there is no folder {file.parent}.")
    site = site_with(registry_from(options.code), options.lessons)
    progress = partial(_show_progress, "Drew", "lessons")
    with site.registry.in_use(), threadpool_limits(1):
        page = book(site.library, list(site.library.lessons), options.live, progress).encode()
    try:
        file.write_bytes(page)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    print(f"Wrote {file} ({len(page) / 1e6:.1f} MB).")


def _show_progress(verb: str, things: str, done: int, total: int) -> None:
    """A terminal keeps to one line, and a log gets a line for each tenth."""
    in_place = sys.stderr.isatty() and done < total
    if in_place or done * 10 // total > (done - 1) * 10 // total:
        end = "\r" if in_place else "\n"
        print(f"{verb} {done} of {total} {things}", end=end, file=sys.stderr, flush=True)


def _parser() -> argparse.ArgumentParser:
    about = "Watch optimizers descend and an SVM find its margin, in the browser."
    parser = argparse.ArgumentParser("slopelab", description=about)
    job = parser.add_mutually_exclusive_group()
    job.add_argument("file", nargs="?", type=Path, metavar="FILE", help="points, or a scene")
    marking = "mark the links in a CSV file or a workbook, and print the result as CSV"
    job.add_argument("--mark", type=Path, metavar="TABLE", help=marking)
    writing = "write the lessons as one web page that needs no server"
    job.add_argument("--book", type=Path, metavar="OUT.html", help=writing)
    linking = "the address of the running app, to which each step of the book then links"
    parser.add_argument("--live", default="", metavar="URL", help=linking)
    marks = "FILE's decimal mark, where a number such as 1.250 could be read both ways"
    parser.add_argument("--decimal", choices=[".", ","], metavar="MARK", help=marks)
    sheets = "the sheet of FILE or TABLE, where it has several"
    parser.add_argument("--sheet", metavar="NAME", help=sheets)
    usual = f"default: the first free one from {DEFAULT_PORTS[0]}"
    parser.add_argument("--port", type=int, metavar="N", help=usual)
    room = "default: 127.0.0.1, this machine alone; 0.0.0.0 serves the room"
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help=room)
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="a folder of your own lessons")
    code = "a Python file with your own methods, surfaces and kernels"
    parser.add_argument("--with", dest="code", type=Path, metavar="FILE.py", help=code)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def _read(file: Path, limit: int) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)  # enough to be refused as too large
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None


def _upload(file: Path, decimal: str | None, sheet: str | None) -> Upload:
    data = _read(file, MAX_FILE_BYTES)
    try:
        return Upload(name=file.name, data=b64encode(data), decimal=decimal, sheet=sheet)
    except ValidationError as error:
        raise InputError(f"{file}: {cause_of(error)}") from None


def _opened(site: Site, upload: Upload) -> Site | None:
    """The site opening on a file, or None if the file has two readings."""
    try:
        return with_upload(site, upload)
    except Question as question:
        advice = question.with_advice(f"--{question.argument} ")
        print(f"{upload.name}: {advice} Or choose on the page.")
        return None
    except (InputError, ValidationError) as error:
        raise InputError(f"{upload.name}: {' '.join(str(cause_of(error)).split())}") from None


if __name__ == "__main__":
    main()
