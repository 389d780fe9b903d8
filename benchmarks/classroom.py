"""A hundred students against gunicorn, with its shipped settings, on loopback.

Each sends one request a second. A request's time counts from when it was due, so a slow server
cannot hide by holding the students back. Afterwards every answer of the first run is worked out
again, alone, and compared. The students share the machine's cores with the server.
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from itertools import chain
from time import perf_counter

import numpy as np

from benchmarks import rig
from benchmarks.students import PlainStudent, Student, be_heavy, heaviest_requests
from dashboard.app import create_app
from dashboard.server.process import tune_process
from tests.hosting.servers import gunicorn

STUDENTS = 100
EAGER_STUDENTS = 12
"""For peak throughput, each of these asks again as soon as it is answered."""


def attend(server, student, times):
    """Milliseconds for a request at each of these times. NaN is an error."""
    waits = []
    with closing(server.connect()) as connection:
        for due in times:
            time.sleep(max(0, due - perf_counter()))
            try:
                student.ask(connection)
                waits.append(1000 * (perf_counter() - due))
            except (AssertionError, OSError, HTTPException):
                connection.close()
                waits.append(np.nan)
    return waits


def lecture(title, server, students, seconds, heavy=None):
    began = perf_counter() + 0.5
    phases = np.random.default_rng(0).uniform(size=len(students))
    with ThreadPoolExecutor(len(students) + 1) as pool:
        attending = [
            pool.submit(attend, server, student, began + phase + np.arange(seconds))
            for student, phase in zip(students, phases, strict=True)
        ]
        noise = heavy and pool.submit(
            be_heavy, server, heavy, lambda: perf_counter() < began + seconds
        )
        memory = []
        for third in 1, 2, 3:
            time.sleep(max(0, began + seconds * third / 3 - perf_counter()))
            memory.append(f"{max(rig.megabytes(server.workers)):.0f}")
    waits = np.concatenate([future.result() for future in attending])
    times = (f"{wait:.0f}" for wait in np.nanpercentile(waits, [50, 95, 100]))
    title += f" ({noise.result()} sent)" if noise else ""
    rig.row(title, len(waits), np.isnan(waits).sum(), *times, " → ".join(memory))


def throughput(server, kind, seconds):
    """Answers a second, and milliseconds of the server's processor time for each."""

    def hurry(student):
        return attend(server, student, iter(lambda: min(perf_counter(), end), end))

    students = [kind(1000 + number) for number in range(EAGER_STUDENTS)]
    for length in seconds / 4, seconds:  # the first round warms every worker
        began, spent = perf_counter(), rig.processor_time(server)
        end = began + length
        with ThreadPoolExecutor(len(students)) as pool:
            waits = np.concatenate(list(pool.map(hurry, students)))
    assert np.isfinite(waits).all(), "a request failed"
    seconds, spent = perf_counter() - began, rig.processor_time(server) - spent
    return len(waits) / seconds, 1000 * spent / len(waits)


def main():
    seconds = rig.options(__doc__, seconds=60).parse_args().seconds
    students, heavy = [Student(number) for number in range(STUDENTS)], heaviest_requests()
    heavy = chain([next(heavy)], heavy)  # makes its file before the clock starts
    others = [Student(STUDENTS + number) for number in range(STUDENTS - 1)]
    tune_process()
    times = "median ms", "p95 ms", "worst ms"
    rig.header("run", "requests", "errors", *times, "largest worker at each third, MB")
    with gunicorn() as server:
        lecture("100 students", server, students, seconds)
        lecture("99, beside the heaviest requests", server, others, seconds, heavy)
        ours = throughput(server, Student, seconds / 4)
    with gunicorn(app="benchmarks.baseline.app:server", **rig.ONE_BLAS_THREAD) as server:
        plain = throughput(server, PlainStudent, seconds / 4)
    rig.header("at the peak", "Slopelab", "baseline", "ratio")
    gains = ours[0] / plain[0], plain[1] / ours[1]
    titles = "answers a second", "server's ms of processor an answer"
    for title, *figures in zip(titles, ours, plain, gains, strict=True):
        rig.row(title, *(f"{figure:.1f}" for figure in figures))
    http = create_app().server.test_client()
    verdicts = Counter(verdict for student in students for verdict in student.verdicts(http))
    rig.header("right answers", "mixed up", "unfinished, so not comparable")
    rig.row(verdicts["right"], verdicts["wrong"], verdicts["unfinished"])


if __name__ == "__main__":
    main()
