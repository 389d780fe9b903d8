"""Settings of the whole process, which suit many short requests on a few threads."""

import ctypes
import gc
import platform
import sys

from threadpoolctl import threadpool_limits

from core.points.reading import decoded

TURN = 0.0002
"""Seconds that a thread waits for the interpreter before it takes its turn.

NumPy and the sockets give the interpreter up many times in one request. At Python's usual 5 ms
for each, a drag would crawl whenever another thread was busy.
"""


OPEN_FILES = 4096
"""A room needs six for each browser, and macOS allows only 256 by default."""

M_ARENA_MAX = -8
"""The setting of glibc's `mallopt` that limits its heaps, of which each thread would have one."""


def tune_process() -> None:
    """Call it once the app is loaded."""
    threadpool_limits(1)  # the matrices are small, and BLAS threads would spin on every core
    sys.setswitchinterval(TURN)
    decoded(b"x,y")  # chardet is loaded now, and not at the first upload
    gc.freeze()  # the libraries are never garbage, and searching them would drop frames
    gc.set_threshold(20_000)  # one request makes thousands of lists, which die with it
    if platform.libc_ver()[0] == "glibc":  # what one upload frees, the next can then use
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
