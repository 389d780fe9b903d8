"""Thirty students drag at once, against gunicorn with its shipped settings, on loopback.

They arrive one after another, and a third are on each page as it opens. Each asks again as soon as
it is answered, as a browser does when the server is the wait. The students share the machine's
cores with the server.
"""

import gzip
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter, sleep
from types import SimpleNamespace

from benchmarks import rig
from benchmarks.server import Browser
from tests.hosting.servers import exchange, gunicorn

STUDENTS = 30
DRAGS = ("", "start"), ("fit", "points"), ("svm", "points")
WARM_UP = 2


class Dragger:
    """A student with a page open, on a connection of their own."""

    def __init__(self, server, number):
        self.connection = server.connect()
        self.browser = Browser(self, *DRAGS[number % len(DRAGS)])
        self.browser.moves = 10_007 * number  # so that no cache can answer

    def post(self, path, data):
        _, body = exchange(self.connection, path, data, {"Accept-Encoding": "gzip"})
        return SimpleNamespace(data=gzip.decompress(body) if body[:1] == b"\x1f" else body)

    def results_a_second(self, begin, end):
        """Drag from now until `end`, and count from `begin`."""
        results = 0
        while perf_counter() < end:
            self.browser.post(changed=[self.browser.move()], moving=True, held=True)
            results += begin < perf_counter() < end
        self.connection.close()
        return results / (end - begin)


def crowd(checkout, seconds, *arguments):
    with gunicorn(*arguments, cwd=checkout) as server, ThreadPoolExecutor(STUDENTS) as pool:
        sleep(1)  # until every worker has started
        students = [Dragger(server, number) for number in range(STUDENTS)]
        begin = perf_counter() + WARM_UP
        drags = [pool.submit(one.results_a_second, begin, begin + seconds) for one in students]
        sleep(WARM_UP)
        spent = rig.processor_time(server)
        rates = [drag.result() for drag in drags]
        each = 1000 * (rig.processor_time(server) - spent) / (sum(rates) * seconds)
    return sum(rates), median(rates), min(rates), min(rates) / median(rates), each


def main():
    parser = rig.options(__doc__, seconds=8, released=True)
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    options = parser.parse_args()
    students = "median student", "slowest", "slowest / median"
    rig.header("results a second", "in all", *students, "server's ms of processor for each")
    for _ in range(options.rounds):
        for title, checkout in rig.checkouts(options).items():
            rig.row(title, *(f"{figure:.2f}" for figure in crowd(checkout, options.seconds)))


if __name__ == "__main__":
    main()
