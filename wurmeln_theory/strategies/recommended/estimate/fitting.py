"""Fitted backward induction: the table's sweep over a sample of the positions, with a network for a table.

The positions are taken in bands, from the finish outwards. Each band is answered by looking one turn ahead at
what the judge has learnt so far, and the judge then learns that band. The bidder learns all the mixes at the end.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.recommended.estimate import features
from wurmeln_theory.strategies.recommended.estimate.examples import (
    LOCKED,
    UNLOCKED,
    Examples,
    answer,
    draw_locks,
    draw_positions,
)
from wurmeln_theory.strategies.recommended.estimate.learning import Learner
from wurmeln_theory.strategies.recommended.estimate.model import Estimate
from wurmeln_theory.strategies.recommended.estimate.network import activations, gradients
from wurmeln_theory.strategies.recommended.methods import Advising
from wurmeln_theory.track.state import States

BATCH = 512  # examples to a step
SWEEP_COST = 4  # for the progress bar: a step of the sweep, with its answers, takes about this many others
CHUNK = 40_000  # states that follow the positions that a thread answers at once


class Effort(NamedTuple):
    positions: int
    bands: int
    judge_steps: int  # during the sweep, and as many again on all the examples
    bidder_steps: int
    rate: float  # the size of a step


def _learn(learner: Learner, rules: Rules, cells: np.ndarray, wanted: np.ndarray, rate: float) -> None:
    """One step down the cross-entropy, whose slope in a score is the chance given less the chance wanted."""
    states = States(cells)
    found = activations(learner.network, features.inputs(rules, states))
    scores = found[-1].reshape(wanted.shape).T.copy()
    is_mix = len(scores) == len(FACES)
    given = features.mixes(scores, states.legal(rules).T) if is_mix else features.win_chances(scores)
    slope = (given.T - wanted).reshape(len(cells), -1) / len(cells)
    learner.step(gradients(learner.network, found, slope), rate)


def fit(
    method: Advising, start: Estimate, effort: Effort, threads: int | None = None, progress: bool = False
) -> Estimate:
    """Carry the networks of `start` over to `method`. The result does not depend on the number of threads."""
    rules, rng = method.rules, np.random.default_rng(effort.positions)
    judge, bidder = Learner(start.judge), Learner(start.bidder)
    work = (SWEEP_COST + 1) * effort.judge_steps + effort.bidder_steps
    with threadpool_limits(1, "blas"), progress_bar(work, "estimate", "steps", progress) as bar:
        examples = _sweep(
            method, judge, effort, rng, thread_count(threads), lambda steps: bar.update(SWEEP_COST * steps)
        )
        for learner, wanted, steps in (
            (judge, examples.win_chances, effort.judge_steps),
            (bidder, examples.mixes, effort.bidder_steps),
        ):
            for rate in np.linspace(effort.rate, 0, steps).tolist():
                rows = rng.integers(len(wanted), size=BATCH)
                _learn(learner, rules, examples.cells[rows], wanted[rows], rate)
                bar.update()
    return Estimate(rules, judge.steady, bidder.steady)


def _sweep(
    method: Advising,
    judge: Learner,
    effort: Effort,
    rng: np.random.Generator,
    threads: int,
    done: Callable[[int], object],
) -> Examples:
    rules, rows = method.rules, effort.positions * (LOCKED + UNLOCKED)
    positions, locks = draw_positions(rules, effort.positions, rng), draw_locks(rules, effort.positions, rng)
    examples = Examples(
        np.empty((rows, 2 * rules.players + 1), np.int16),
        np.empty((rows, rules.players, len(features.WIN_CHANCES)), np.float32),
        np.empty((rows, rules.players, len(FACES)), np.float32),
    )
    known, steps = 0, effort.judge_steps // effort.bands
    with ThreadPoolExecutor(threads) as pool:
        for band in np.array_split(np.arange(effort.positions), effort.bands):
            chunks = np.array_split(band, min(len(band), 2 + len(band) * len(method.plan.moves) // CHUNK))
            solve, before = partial(answer, method, Estimate(rules, judge.steady, []).look_up), known
            for part in pool.map(solve, [positions[c] for c in chunks], [locks[c] for c in chunks]):
                for column, answered in zip(examples, part, strict=True):
                    column[known : known + len(answered)] = answered
                known += len(part.cells)
            recent = max(0, known - 3 * (known - before))
            for _ in range(steps):
                batch = rng.integers(np.repeat([0, recent], BATCH // 2), known)
                _learn(judge, rules, examples.cells[batch], examples.win_chances[batch], effort.rate)
            done(steps)
    return examples
