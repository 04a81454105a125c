"""Solving a table: in memory, or into the cache in batches that survive a crash."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import factorial

import numpy as np

from wurmeln_theory._support.progress import progress_bar, rough_duration, thread_count
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.tables.store import DamagedTable, Store, locked
from wurmeln_theory.tables.sweep import Method, sweep
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text import tables as text
from wurmeln_theory.track.index import Index, index_bytes, index_of
from wurmeln_theory.track.state import count_states

BATCH_SECONDS = 4  # work between two saves
MOST_SAVES = 200  # of a long solve


@dataclass(frozen=True)
class Workload:
    """What a solve has left to do."""

    states: int
    stored: int
    size: int  # bytes, of the whole table
    seconds: float

    def __str__(self) -> str:
        return text.workload(self, rough_duration(self.seconds))


def store_of(method: Method) -> Store:
    return Store(method.kind, method.rules, method.columns)


def workload(method: Method, threads: int | None = None) -> Workload:
    store = _loaded(method)
    states = count_states(method.rules)
    stored = min(store.header.rows, states)
    cores = min(thread_count(threads), thread_count(None)) if method.parallel else 1
    return Workload(states, stored, states * store.row_bytes, method.seconds * (1 - stored / states) / cores)


def require_memory(size: int, what: str) -> None:
    import psutil

    available = psutil.virtual_memory().available
    if size > available:
        raise WurmelnError(
            f"{what} needs {size / 1e9:,.1f} GB of memory, but {available / 1e9:,.1f} GB is free"
        )


def solve_in_memory(
    method: Method, threads: int | None = None, progress: bool = False, merge_seats: bool = True
) -> Table:
    """Solve the method's table, and keep it out of the cache. See `Index` for `merge_seats`."""
    rules = method.rules
    store = store_of(method)  # only for the shapes of its rows
    orders = 1 if merge_seats else factorial(rules.players)
    require_memory(orders * (count_states(rules) * store.row_bytes + index_bytes(rules)), "this exact answer")
    index = index_of(rules) if merge_seats else Index(rules, merge_seats=False)
    columns = {name: np.zeros((len(index), *shape), np.float32) for name, shape in store.shapes.items()}
    method.prepare(threads, progress)
    with progress_bar(len(index), method.name, "states", progress) as bar:
        sweep(method, index, index.positions(), columns, thread_count(threads), bar.update)
    return Table(rules, method.name, columns, index)


def stored_table(method: Method) -> Table | None:
    """The method's table, if the cache holds all of it. Its rows are checked as they are read."""
    store = store_of(method).load()
    return (
        Table(method.rules, method.name, store) if store.header.rows >= count_states(method.rules) else None
    )


def solve_into_cache(
    method: Method, threads: int | None = None, progress: bool = False, announce: bool = False
) -> Table:
    """The method's table, after solving whatever is missing or damaged. With `progress`, a long solve is announced."""
    threads = thread_count(threads) if method.parallel else 1
    states = count_states(method.rules)
    store = _loaded(method)
    if store.header.rows >= states and store.sound_rows() >= states:
        return Table(method.rules, method.name, store)
    store.require_room(states)
    require_memory(index_bytes(method.rules), "the table's index")
    with locked(store.folder):
        store = _loaded(method)  # another process may have done the work meanwhile
        sound = store.sound_rows()
        if sound < states:
            method.prepare(threads, progress)
            work = workload(method, threads)
            if announce or (progress and work.seconds > 1):
                print(text.solving(method, work), file=sys.stderr)
            with progress_bar(states, method.name, "states", progress, sound) as bar:
                _extend(store, method, sound, threads, bar.update)
        return Table(method.rules, method.name, store_of(method).load())


def _loaded(method: Method) -> Store:
    """What is on disk. A table whose header is damaged counts as empty."""
    store = store_of(method)
    with suppress(DamagedTable):
        store.load()
    return store


def _extend(store: Store, method: Method, sound: int, threads: int, done: Callable[[int], object]) -> None:
    """Solve the rows after the first `sound`, starting at a whole position."""
    index = index_of(method.rules)
    start = int(index.first_row[np.searchsorted(index.first_row, sound, side="right") - 1])
    if start < store.header.rows:
        store.commit(start)
    batch = max(int(BATCH_SECONDS / method.seconds_per_state), len(index) // MOST_SAVES, 1)
    while start < len(index):
        positions = index.positions(start, min(start + batch, len(index)))
        stop = int(index.first_row[positions[-1] + 1])
        with store.extending(start, stop) as columns:
            regret = sweep(method, index, positions, columns, threads, done)
        store.commit(stop, regret)
        start = stop
