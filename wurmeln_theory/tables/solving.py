"""Solving a table into the cache: what it will take, and doing it in batches that survive a crash."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from wurmeln_theory._support.progress import progress_bar, rough_duration, thread_count
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.tables.store import DamagedTable, Store, locked
from wurmeln_theory.tables.sweep import Method, sweep
from wurmeln_theory.track.index import index_bytes, index_of
from wurmeln_theory.track.state import count_states

UNASKED_SECONDS = 60  # the longest solve that is started without being asked for
BATCH_SECONDS = 4  # work between two saves. A long solve saves after each 200th of itself


@dataclass(frozen=True)
class Forecast:
    """What a solve has left to do."""

    states: int
    stored: int
    size: int  # bytes, of the whole table
    seconds: float

    def __str__(self) -> str:
        resumed = f", {self.stored:,} of them stored already" if self.stored else ""
        return f"{self.states:,} states{resumed}; {self.size / 1e6:,.1f} MB; {rough_duration(self.seconds)}"


def store_of(method: Method) -> Store:
    return Store(method.kind, method.rules, method.columns)


def forecast(method: Method, threads: int | None = None) -> Forecast:
    store, states = store_of(method), count_states(method.rules)
    with suppress(DamagedTable):
        store.load()
    stored = min(store.header.rows, states)
    cores = min(thread_count(threads), thread_count(None)) if method.parallel else 1
    return Forecast(
        states, stored, states * store.row_bytes, (states - stored) * method.seconds_per_state / cores
    )


def require_memory(size: int, what: str) -> None:
    import psutil

    available = psutil.virtual_memory().available
    if size > available:
        raise WurmelnError(
            f"{what} needs {size / 1e9:,.1f} GB of memory, but {available / 1e9:,.1f} GB is free"
        )


def solved_store(
    method: Method, threads: int | None = None, progress: bool = False, announce: bool = False
) -> Store:
    """The method's table, after solving whatever is missing or damaged. With `progress`, a long solve is announced."""
    threads, states = thread_count(threads), count_states(method.rules)
    store, sound = _inspect(method)
    if sound >= states:
        return store
    store.require_room(states)
    require_memory(index_bytes(method.rules), "the table's index")
    with locked(store.folder):
        store, sound = _inspect(method)  # another process may have done the work meanwhile
        if sound < states:
            left = forecast(method, threads)
            if announce or (progress and left.seconds > 1):
                print(f"Solving the {method.label} table for {method.rules.flags}: {left}.", file=sys.stderr)
            with progress_bar(states, method.label, "states", progress, sound) as bar:
                _extend(store, method, sound, threads if method.parallel else 1, bar.update)
        return store_of(method).load()


def _inspect(method: Method) -> tuple[Store, int]:
    """The store, and the number of its rows that can be trusted."""
    store = store_of(method)
    with suppress(DamagedTable):
        store.load()
    return store, store.sound_rows()


def _extend(store: Store, method: Method, sound: int, threads: int, done: Callable[[int], object]) -> None:
    index = index_of(method.rules)
    start = int(index.first_row[np.searchsorted(index.first_row, sound, side="right") - 1])
    if start < store.header.rows:
        store.commit(start)
    batch = max(int(BATCH_SECONDS / method.seconds_per_state), len(index) // 200, 1)
    while start < len(index):
        positions = index.positions(start, min(start + batch, len(index)))
        stop = int(index.first_row[positions[-1] + 1])
        with store.extending(start, stop) as columns:
            regret = sweep(method, index, positions, columns, threads, done)
        store.commit(stop, regret)
        start = stop


def store_unasked(method: Method, progress: bool = False, seconds: float = UNASKED_SECONDS) -> Store | None:
    """The method's table if it is solved, or can be in the given time. Otherwise None."""
    store = store_of(method).load()
    if store.header.rows >= count_states(method.rules):
        return store
    return solved_store(method, progress=progress) if forecast(method).seconds <= seconds else None


def require_store(method: Method, progress: bool = False) -> Store:
    """The method's table, solved now if it is small. A large one must be asked for."""
    store = store_unasked(method, progress)
    if store is None:
        raise WurmelnError(
            f"the {method.label} table is not solved ({forecast(method)}): run `{method.command}`,"
            " or choose a shorter --length"
        )
    return store
