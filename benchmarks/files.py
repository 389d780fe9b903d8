"""Four 10 MB files opened at once in one worker, and `core.read_points` beside pandas.

Each file takes the browser's three requests: it is refused as too large to show, previewed, and
opened as a sample. With --released, another checkout opens the same files.
"""

import io
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from time import perf_counter, process_time, sleep
from timeit import repeat

import numpy as np
import orjson
import pandas as pd

import core
from benchmarks import rig
from tests.hosting.servers import exchange, slopelab

SIZE = 10_000_000
FORMS = {
    "x, y and a label": ("x,y,label", "{0:.6f},{1:.6f},{3}"),
    "short rows": ("", "{0:.2f} {1:.2f}"),
    "decimal commas, ids and text": ("Nr;Länge;Höhe;Art", "{2};{0:.4f};{1:.4f};Größe {3}"),
    "twelve columns": ("a,b,c,d,e,f,g,h,i,j,k,class", "{0:.5f},{1:.5f}," * 5 + "{2},{3}"),
}
"""By title: the header, and a row of x, y, its number and its class."""


def file_of(header, row):
    count = SIZE // len(row.format(0, 0, 0, 0))
    draws = np.random.default_rng(0).normal(size=(count, 3)).tolist()
    rows = (row.format(x, y, i, int(x + noise > y)) for i, (x, y, noise) in enumerate(draws))
    text = "\n".join([header, *rows]).lstrip()
    return (text.replace(".", ",") if ";" in row else text).encode()[:SIZE].rpartition(b"\n")[0]


def open_file(server, data):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)

    def post(route, body):
        return orjson.loads(exchange(connection, f"/api/{route}", orjson.dumps(body))[1])

    def opened(upload):
        action = {"name": "open_file", "value": upload}
        return post("draw", {"scene": {"page": "fit"}, "action": action})

    upload = {"name": "a.csv", "data": b64encode(data).decode()}
    assert "the most that can be shown" in opened(upload)["refusal"]
    columns = post("preview", upload)["columns"]
    assert "picture" in opened(upload | {"columns": columns, "seed": 0})


def at_once(checkout, files):
    """Until all the files are open: the seconds, those of the worker, and its peak megabytes."""
    with slopelab(cwd=checkout) as server, ThreadPoolExecutor(len(files)) as pool:
        began, used = perf_counter(), sum(server.process.cpu_times()[:4])
        tasks = [pool.submit(open_file, server, data) for data in files]
        peak = 0
        while not all(task.done() for task in tasks):
            peak = max(peak, *rig.megabytes([server.process]))
            sleep(0.01)
        for task in tasks:
            task.result()
        return perf_counter() - began, sum(server.process.cpu_times()[:4]) - used, peak


def milliseconds(read):
    return 1000 * min(repeat(read, timer=process_time, number=1, repeat=2))


def read_with_pandas(data, **form):
    return pd.read_csv(io.BytesIO(data), **form)


def beside_pandas(files):
    rig.header("10 MB of", "read_points, ms", "pandas.read_csv, told the form")
    for (title, (header, row)), data in zip(FORMS.items(), files, strict=True):
        form = {"sep": ";", "decimal": ","} if ";" in row else {} if header else {"sep": " "}
        ours = milliseconds(partial(core.read_points, data))
        theirs = milliseconds(partial(read_with_pandas, data, **form))
        rig.row(title, f"{ours:.0f}", f"{theirs:.0f}")


def main():
    options = rig.options(__doc__, released=True).parse_args()
    files = [file_of(*form) for form in FORMS.values()]
    rig.header("four files at once", "s", "processor s", "peak MB")
    for title, checkout in rig.checkouts(options).items():
        rig.row(title, *(f"{figure:.1f}" for figure in at_once(checkout, files)))
    beside_pandas(files)


if __name__ == "__main__":
    main()
