"""Thirty students drag at once, against gunicorn with its shipped settings, on loopback.

A third are on each page as it opens. Each asks again as soon as it is answered, as a browser does
when the server is the wait. The students share the machine's cores with the server.
"""

import gzip
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from time import perf_counter
from types import SimpleNamespace

from benchmarks import rig
from benchmarks.server import Browser
from tests.hosting.servers import exchange, gunicorn

STUDENTS = 30
DRAGS = ("", "start"), ("fit", "points"), ("svm", "points")


def results_a_second(server, number, begin, end):
    """Of one student, who drags from now until `end`, and counts from `begin`."""

    def post(path, data):
        _, body = exchange(connection, path, data, {"Accept-Encoding": "gzip"})
        return SimpleNamespace(data=gzip.decompress(body) if body[:1] == b"\x1f" else body)

    with closing(server.connect()) as connection:
        browser = Browser(SimpleNamespace(post=post), *DRAGS[number % len(DRAGS)])
        browser.moves = 10_007 * number  # so that no cache can answer
        results = 0
        while perf_counter() < end:
            browser.post(changed=[browser.move()], moving=True, held=True)
            results += begin < perf_counter() < end
    return results / (end - begin)


def crowd(checkout, seconds):
    with gunicorn(cwd=checkout) as server, ThreadPoolExecutor(STUDENTS) as pool:
        begin = perf_counter() + 2
        students = [
            pool.submit(results_a_second, server, number, begin, begin + seconds)
            for number in range(STUDENTS)
        ]
        rates = [student.result() for student in students]
    return sum(rates), median(rates), min(rates), min(rates) / median(rates)


def main():
    parser = rig.options(__doc__, seconds=8, released=True)
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    options = parser.parse_args()
    rig.header("results a second", "in all", "median student", "slowest", "slowest / median")
    for _ in range(options.rounds):
        for title, checkout in rig.checkouts(options).items():
            rig.row(title, *(f"{figure:.2f}" for figure in crowd(checkout, options.seconds)))


if __name__ == "__main__":
    main()
