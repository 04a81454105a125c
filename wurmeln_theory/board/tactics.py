"""How the racer and the blocker choose their moves and swings. Both try things out on a copy of the board."""

import math
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import subroutine
from wurmeln_theory._support.records import record
from wurmeln_theory.board.geometry import POSTS, SEGMENTS, Limits, head_of, lay, square, swing, unit
from wurmeln_theory.board.path import Search, new_search, path_length, whole, write_route

SWERVES = (25.0, 50.0, 80.0)  # the degrees by which a blocker thinks of turning across a rival
SWINGS = (10.0, 20.0, 30.0, 45.0, 60.0, 90.0, 120.0, 150.0, 180.0)
# The (post, degrees) that are tried: no swing, then each of those each way round each post.
TRIALS = ((0, 0.0), *((post, way * degrees) for degrees in SWINGS for way in (-1, 1) for post in (0, 1)))
WORTHWHILE = 0.1  # the segments by which a block must cost the rival more than it costs the blocker
HOLDS = 3.0  # the most segments that a block is reckoned to cost, since the blocker too must move on
THREAT = 3.0  # only a rival within these segments of the leading one is worth blocking


@record
class Bench(NamedTuple):
    """The arrays that the tactics work in."""

    search: Search
    trial: np.ndarray  # the copy of the board
    lengths: np.ndarray  # by seat: the paths that a trial is set against
    racing: np.ndarray  # the aims of the racer's move
    blocking: np.ndarray  # and of the block on trial


def new_bench(cells: int) -> Bench:
    aims = np.zeros((2, SEGMENTS), complex)
    return Bench(new_search(cells), np.zeros(cells, complex), np.zeros((cells - POSTS) // SEGMENTS), *aims)


@subroutine
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for place in range(len(source)):
        target[place] = source[place]


@subroutine
def _along_path(cells: np.ndarray, limits: Limits, seat: int, search: Search) -> complex:
    """The first point of a worm's shortest free path that is a whole segment from its head."""
    path_length(cells, limits, seat, search)
    point = write_route(cells, search) - 1
    while point > 0 and square(search.route[point] - cells[head_of(seat)]) < 1:
        point -= 1
    return search.route[point]


@subroutine
def race(cells: np.ndarray, limits: Limits, seat: int, segments: int, aims: np.ndarray, bench: Bench) -> bool:
    """Fill `aims` to follow the shortest free path, and leave the result in the trial. True if it wins."""
    _copy(cells, bench.trial)
    for step in range(segments):
        aims[step] = _along_path(bench.trial, limits, seat, bench.search)
        if lay(bench.trial, limits, seat, aims[step]):
            return True
    return False


@subroutine
def _swerve(
    cells: np.ndarray,
    limits: Limits,
    seat: int,
    segments: int,
    rival: int,
    last: int,
    by: float,
    bench: Bench,
) -> None:
    """Try racing up to the `last` few segments, and turning those `by` some degrees across the rival."""
    trial = bench.trial
    aims = bench.blocking
    head = head_of(seat)
    _copy(cells, trial)
    _copy(bench.racing, aims)
    for step in range(segments):
        if step == segments - last:
            ahead = unit(aims[step] - trial[head])
            side = ((trial[head_of(rival)] - trial[head]) * ahead.conjugate()).imag
            angle = math.copysign(math.radians(by), side)
            for later in range(step, segments):
                aims[later] = trial[head] + 2 * SEGMENTS * ahead * complex(math.cos(angle), math.sin(angle))
        lay(trial, limits, seat, aims[step])


@subroutine
def _measure(cells: np.ndarray, limits: Limits, seat: int, bench: Bench) -> int:
    """Keep every path's length on the bench, and return the rival whose path is the shortest."""
    lengths = bench.lengths
    leader = 1 if seat == 0 else 0
    for worm in range(len(lengths)):
        lengths[worm] = path_length(cells, limits, worm, bench.search)
        if worm != seat and lengths[worm] < lengths[leader]:
            leader = worm
    return leader


@subroutine
def block(
    cells: np.ndarray, limits: Limits, seat: int, segments: int, aims: np.ndarray, bench: Bench
) -> None:
    """After `race`, change `aims` to the swerve that costs a leading rival most, less what it costs here."""
    trial = bench.trial
    lengths = bench.lengths
    best = WORTHWHILE
    _copy(aims, bench.racing)
    leader = _measure(trial, limits, seat, bench)
    for rival in range(len(lengths)):
        near = square(cells[head_of(rival)] - cells[head_of(seat)]) < (segments + SEGMENTS) ** 2
        if rival == seat or not near or lengths[rival] > lengths[leader] + THREAT:
            continue
        for last in range(segments, 1, -2):
            for by in SWERVES:
                _swerve(cells, limits, seat, segments, rival, last, by, bench)
                given_up = path_length(trial, limits, seat, bench.search) - lengths[seat]
                if HOLDS - given_up <= best:
                    break
                inflicted = min(path_length(trial, limits, rival, bench.search) - lengths[rival], HOLDS)
                if inflicted - given_up > best:
                    best = inflicted - given_up
                    _copy(bench.blocking, aims)


@subroutine
def _as_asked(limits: Limits, seat: int, asked: int, best: float, bench: Bench) -> float:
    """A racer's liking for the trial: how nearly each distance, above all its own, changes by `asked`."""
    liking = 0.0
    for later in range(len(bench.lengths)):
        worm = (seat + later) % len(bench.lengths)
        change = whole(path_length(bench.trial, limits, worm, bench.search)) - whole(bench.lengths[worm])
        liking -= (change - asked) ** 2 * (len(bench.lengths) if worm == seat else 1)
        if liking <= best:
            break
    return liking


@subroutine
def _to_own_gain(limits: Limits, seat: int, segments: int, leader: int, best: float, bench: Bench) -> float:
    """A blocker's liking for the trial: the shortest rival path over its own. It stops once below `best`."""
    own = path_length(bench.trial, limits, seat, bench.search)
    if whole(own) <= segments:
        return 1e6 - own
    left = own - segments + SEGMENTS / 2  # a worm just short of the line still needs a whole move
    liking = math.inf
    for later in range(len(bench.lengths)):
        rival = (leader + later) % len(bench.lengths)
        if rival != seat and liking > best:
            liking = min(liking, path_length(bench.trial, limits, rival, bench.search) / left)
    return liking


@subroutine
def best_swing(
    cells: np.ndarray,
    limits: Limits,
    max_swing: float,
    seat: int,
    segments: int,
    asked: int,
    blocks: bool,
    bench: Bench,
) -> tuple[int, float]:
    """The post and degrees that a blocker or a racer likes best. Of equal swings it takes the smallest."""
    if not blocks and not asked:
        return 0, 0.0
    leader = _measure(cells, limits, seat, bench)
    best = -math.inf
    choice = (0, 0.0)
    for pivot, wanted in TRIALS:
        degrees = min(max(wanted, -max_swing), max_swing)
        _copy(cells, bench.trial)
        if not swing(bench.trial, limits, pivot, degrees):
            continue
        if blocks:
            liking = _to_own_gain(limits, seat, segments, leader, best, bench)
        else:
            liking = _as_asked(limits, seat, asked, best, bench)
        if liking > best + 1e-9:
            best = liking
            choice = (pivot, degrees)
    return choice
