"""The kernels that Python calls. Each takes many boards as `cells` by [board, cell], with a seat for each."""

import numpy as np

from wurmeln_theory._support.compiling import kernel
from wurmeln_theory.board.geometry import Limits, lay, swing
from wurmeln_theory.board.path import Search, path_length
from wurmeln_theory.board.tactics import Bench, best_swing, block, race


@kernel
def measure_all(cells: np.ndarray, limits: Limits, search: Search, lengths: np.ndarray) -> None:
    for board in range(len(cells)):
        for seat in range(lengths.shape[1]):
            lengths[board, seat] = path_length(cells[board], limits, seat, search)


@kernel
def choose_swings(
    cells: np.ndarray,
    limits: Limits,
    max_swing: float,
    moves: np.ndarray,
    blocks: bool,
    bench: Bench,
    swings: np.ndarray,
) -> None:
    """`moves` holds each board's seat, its segments, and the segments by which it would shift the line."""
    for board in range(len(cells)):
        seat = moves[board, 0]
        segments = moves[board, 1]
        asked = moves[board, 2]
        pivot, degrees = best_swing(cells[board], limits, max_swing, seat, segments, asked, blocks, bench)
        swings[board, 0] = pivot
        swings[board, 1] = degrees


@kernel
def choose_aims(
    cells: np.ndarray, limits: Limits, moves: np.ndarray, blocks: bool, bench: Bench, aims: np.ndarray
) -> None:
    for board in range(len(cells)):
        seat = moves[board, 0]
        segments = moves[board, 1]
        wins = race(cells[board], limits, seat, segments, aims[board], bench)
        if blocks and not wins:
            block(cells[board], limits, seat, segments, aims[board], bench)


@kernel
def swing_all(cells: np.ndarray, limits: Limits, swings: np.ndarray) -> None:
    for board in range(len(cells)):
        if swings[board, 1]:
            swing(cells[board], limits, int(swings[board, 0]), swings[board, 1])


@kernel
def move_all(cells: np.ndarray, limits: Limits, moves: np.ndarray, aims: np.ndarray, won: np.ndarray) -> None:
    for board in range(len(cells)):
        for step in range(moves[board, 1]):
            if lay(cells[board], limits, moves[board, 0], aims[board, step]):
                won[board] = True
                break
