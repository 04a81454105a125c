"""Progress is shown to somebody who watches, and its forecast is of the work alone."""

import io
import os
import sys
from threading import Barrier

import pytest
import tqdm.std
from numba.core import event

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.progress import meanwhile, progress_bar, thread_count
from wurmeln_theory.text.language import language, speaking


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(tqdm.std, "time", Clock())
    return tqdm.std.time


@pytest.mark.parametrize(("stream", "shown"), [(Terminal, True), (Notebook, True), (io.StringIO, False)])
def test_no_bar_is_written_into_redirected_output(stream, shown, clock, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())
    with progress_bar(10, "work", "steps") as bar:
        clock.now += 60
        bar.update()
    assert bool(sys.stderr.getvalue()) == shown


def test_the_forecast_leaves_out_the_time_spent_compiling(clock, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress_bar(10, "work", "steps") as bar:
        with event.trigger_event("numba:compile", {"dispatcher": subroutine(lambda: 1)}):
            clock.now += 600
        clock.now += 2
        bar.update()
    assert "[00:02<00:18" in sys.stderr.getvalue()  # nine more steps of two seconds


def test_a_job_runs_during_the_block_and_each_gets_half_of_the_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    both = Barrier(2, timeout=60)

    def job():
        both.wait()
        return thread_count(None), language()

    with speaking("fr"), meanwhile(job) as result:
        both.wait()
        assert (thread_count(None), thread_count(7)) == (4, 7)
        assert result() == (4, "fr")
    assert thread_count(None) == 8


def test_the_error_of_a_job_reaches_whoever_waits_for_it():
    cores = thread_count(None)
    with pytest.raises(ZeroDivisionError), meanwhile(lambda: 1 / 0) as result:
        result()
    assert thread_count(None) == cores
