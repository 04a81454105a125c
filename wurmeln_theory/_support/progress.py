"""Long work: its progress bar and its threads."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from typing import TypeVar
from weakref import WeakSet

from tqdm import tqdm

from wurmeln_theory.errors import whole_number

_bars: WeakSet[tqdm] = WeakSet()  # those that may be on screen
_jobs = ContextVar("jobs", default=1)  # how many share the cores

Result = TypeVar("Result")


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")


def progress_bar(total: int, label: str, unit: str, show: bool = True, done: int = 0) -> tqdm:
    """A bar on standard error, unless that is redirected. It appears only once the work has taken a second."""
    bar = tqdm(
        total=total,
        initial=done,
        desc=label,
        unit=f" {unit}",
        unit_scale=True,
        delay=1,
        mininterval=0.2,
        leave=False,
        disable=not (show and (_on_terminal() or _in_notebook())),
    )
    if not bar.disable:
        _bars.add(bar)
    return bar


@cache
def announce_compiling() -> None:
    """Say why nothing seems to happen: once in a run, and only on a terminal."""
    if _on_terminal():
        for bar in list(_bars):
            bar.clear()
        print("Compiling for this computer. Later runs will start sooner.", file=sys.stderr)


def discount_pause() -> None:
    """Leave the time since each bar last moved out of its rate and its forecast."""
    for bar in list(_bars):
        bar.unpause()


def thread_count(threads: int | None) -> int:
    """The number of threads asked for, or one for each core that this job may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, cores // _jobs.get())


@contextmanager
def meanwhile(job: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Run `job` on another thread during the block, and yield a function that waits for its result.

    The job and the block get half of the cores each. With more threads than cores, they would queue for the GIL.
    """
    from multiprocessing.pool import ThreadPool  # unlike an executor's, its thread does not hold up Ctrl-C

    before = _jobs.set(2 * _jobs.get())
    try:
        with ThreadPool(1) as pool:
            yield pool.apply_async(copy_context().run, [job]).get
    finally:
        _jobs.reset(before)


def rough_duration(seconds: float) -> str:
    """A forecast in words, such as "about 3 min"."""
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {max(seconds, 1):.0f} s"
