"""What the benchmarks share."""

import os
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tabulate import tabulate


@contextmanager
def empty_cache():
    with TemporaryDirectory() as folder, patch.dict(os.environ, WURMELN_CACHE=folder):
        yield folder


def timed(work, *args, **options):
    """The result, and the seconds by the clock on the wall."""
    start = time.perf_counter()
    result = work(*args, **options)
    return result, time.perf_counter() - start


def show(rows, headers):
    print(tabulate(rows, headers, "github", disable_numparse=True), end="\n\n", flush=True)
