"""Long work: its progress bar and its threads."""

import os
import sys

from tqdm import tqdm

from wurmeln_theory.errors import whole_number


def progress_bar(total: int, label: str, unit: str, show: bool = True, done: int = 0) -> tqdm:
    """A bar on standard error. It appears only once the work has taken a second."""
    return tqdm(
        total=total,
        initial=done,
        desc=label,
        unit=f" {unit}",
        unit_scale=True,
        delay=1,
        mininterval=0.2 if sys.stderr.isatty() else 5,
        leave=False,
        disable=not show,
    )


def thread_count(threads: int | None) -> int:
    """The number of threads asked for, or one for each core that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def rough_duration(seconds: float) -> str:
    """A forecast in words, such as "about 3 min"."""
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 1.5 * size:
            return f"about {seconds / size:,.0f} {unit}"
    return f"about {max(seconds, 1):.0f} s"
