"""The `slopelab` command: serves the app to this machine or the room, marks, or writes a book."""

import argparse
import io
import sys
from base64 import b64encode
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from core import InputError
from core.points.question import Question
from core.points.reading import MAX_FILE_BYTES
from dashboard.app import create_app
from dashboard.exports.book import book
from dashboard.exports.marks import marked_table
from dashboard.exports.submissions import MAX_TABLE_BYTES, read_submissions
from dashboard.pages.shared.editor.upload import Upload
from dashboard.scenes.refusals import refusing_at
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
    job = _mark if options.mark else _write_book if options.book else _serve
    try:
        with redirect_stdout(sys.stderr):  # what a user's code prints stays out of a table
            site = site_with(registry_from(options.code), options.lessons)
        with site.registry.in_use(), threadpool_limits(1):
            job(site, options)
    except InputError as refusal:
        parser.exit(2, f"slopelab: {' '.join(str(refusal).split())}\n")


def _serve(site: Site, options: argparse.Namespace) -> None:
    question = None
    if file := options.file:
        with refusing_at(file):
            data = b64encode(_read(file, MAX_FILE_BYTES))
            upload = Upload(name=file.name, data=data, decimal=options.decimal, sheet=options.sheet)
            try:
                site = with_upload(site, upload)
            except Question as doubt:
                question = doubt.with_advice(f"--{doubt.argument} ")
    listener = listen(options.host, options.port)
    server = create_app(site).server
    if (file or options.code) and options.host in THIS_MACHINE:
        keep_private(server)
    if question:  # the page fetches the file, and asks how to read it
        print(f"{file.name}: {question} Or choose on the page.")
        server.post("/api/file", endpoint="file")(lambda: upload.model_dump(mode="json"))
    serve(server, listener, "?file" if question else site.first_path, not options.no_browser)


def _mark(site: Site, options: argparse.Namespace) -> None:
    with refusing_at(options.mark):
        try:
            submissions = read_submissions(_read(options.mark, MAX_TABLE_BYTES), options.sheet)
        except Question as doubt:
            raise InputError(doubt.with_advice("--sheet ")) from None
    with redirect_stdout(sys.stderr):
        table = marked_table(submissions, site.library, partial(_show_progress, "Marked", "rows"))
    sys.stdout.buffer.write(table)


def _write_book(site: Site, options: argparse.Namespace) -> None:
    file: Path = options.book
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{file}: a book is a web page, so its name must end in .html.")
    if not file.parent.is_dir():
        raise InputError(f"{file}: there is no folder {file.parent}.")
    progress = partial(_show_progress, "Drew", "lessons")
    page = book(site.library, list(site.library.lessons), options.live, progress).encode()
    with refusing_at(file):
        file.write_bytes(page)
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
    with file.open("rb") as stream:
        return stream.read(limit + 1)  # enough to be refused as too large


if __name__ == "__main__":
    main()
