"""Climbing the objective with networks in place of a table: an actor-critic method that looks one turn ahead exactly.

Each round simulates races to find the positions that matter, and builds their games from the judge's win chances for
the states that follow. Building a game costs far more than using it, so the latest games are kept, and each training
step draws some of them. The bidder moves up the objective's slope in those games, and the judge learns their values.
"""

from concurrent.futures import Executor, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.rules import FACE_COUNT, NO_LOCK, Rules
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.companies import company_payoffs, forecast_rows
from wurmeln_theory.strategies.recommended.network.features import inputs
from wurmeln_theory.strategies.recommended.network.model import (
    JUDGED,
    Networks,
    Weights,
    as_chances,
    as_mixes,
    seated,
)
from wurmeln_theory.strategies.recommended.network.perceptron import activations, gradients
from wurmeln_theory.strategies.recommended.network.positions import any_locks, any_positions, any_starts
from wurmeln_theory.strategies.recommended.network.soap import Soap
from wurmeln_theory.strategies.recommended.objective import WEIGHED, Verdict, judge
from wurmeln_theory.tables.sweep import Games
from wurmeln_theory.track.moves import follow
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.races import race_turns
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Lineup, Strategy

RACES = 300  # simulated in each company, each round
OFF_THE_PATH = 0.25  # the share of positions that are drawn at random, and not from those races
SEQUELS = 40_000  # that a thread looks at at once
POSITIONS = 96  # to a training step
LOCKED = 3  # states with locks for each of those, beside the one without
ALL_COMPANIES_EVERY = 3  # steps. The others skip the win chances that the objective does not need

EXPLOITER_NOISE = 0.012
EXTRA_CAUTION = 1.4  # the judge misses some of what an exploiter finds, so what it sees counts for more
LEAST_VISITS = 0.01  # added to the share of each company and seat
SMALL_SCORE = 0.02  # scores are divided by their size plus this, so that low stakes are bid with care too
ENTROPY = 0.003  # a bonus that keeps the mixes from hardening


class Effort(NamedTuple):
    rounds: int
    positions: int  # whose games are built in each round
    steps: int  # of training in each round
    memory: int  # rounds for which a game is kept
    rate: float  # the size of the first steps. It falls to 0


class _Exploiter(Strategy):
    """The best reply to the networks, as far as the scout and the judge know it."""

    def __init__(self, networks: Networks):
        super().__init__(networks.rules, "exploiter")
        self.networks = networks

    def mixes(self, states: States) -> np.ndarray:
        return as_mixes(self.networks.scores("scout", states)[:FACE_COUNT], states.legal(self.rules))

    def prospects(self, states: States) -> np.ndarray:
        return self.networks.look_up("exploited", states)


class _Pass:
    """One network's `scores` for some states, by [output, seat, state], kept so that it can learn from them."""

    def __init__(self, trainer: Soap, rules: Rules, states: States):
        self.trainer = trainer
        shown, self.places = inputs(rules, states)
        self.found = activations(trainer.layers, shown)
        self.scores = seated(self.found[-1], self.places)

    def learn(self, slope: np.ndarray, rate: float) -> None:
        """Take a step down a loss whose `slope` in the scores is by [state, seat, output]."""
        count, players = self.places.shape
        shown_at = self.places[:, None, :] == np.arange(players)[:, None]
        by_place = shown_at.astype(np.float32) @ slope.astype(np.float32)
        self.trainer.step(
            gradients(self.trainer.layers, self.found, by_place.reshape(count, -1) / count), rate
        )


class _GameMemory:
    """The games of the latest positions, in every company."""

    def __init__(self, rules: Rules, room: int):
        self.rules = rules
        self.plan = plan_of(rules)
        self.positions = States(np.zeros((room, 2 * rules.players + 1)))
        shape = (room, len(self.plan.chooser), rules.players)
        self.payoffs = {name: np.zeros(shape, np.float32) for name in JUDGED}
        self.added = 0

    def add(self, positions: States, networks: Networks, pool: Executor) -> None:
        slots = (self.added + np.arange(len(positions))) % len(self.positions)
        self.positions.cells[slots] = positions.cells
        self.added += len(positions)

        def build(chunk: np.ndarray) -> None:
            sequels = follow(self.plan, self.positions[chunk])
            for name, payoffs in company_payoffs(self.rules, sequels, networks.look_up, JUDGED).items():
                self.payoffs[name][chunk] = payoffs

        chunks = min(len(slots), 1 + len(slots) * len(self.plan.moves) // SEQUELS)
        list(pool.map(build, np.array_split(slots, chunks)))

    def draw(self, companies: list[str], rng: np.random.Generator) -> Games:
        """The games of some positions, without locks and with some."""
        slots = rng.integers(min(self.added, len(self.positions)), size=POSITIONS)
        owner = np.repeat(slots, 1 + LOCKED)
        states = self.positions[owner]
        locked = np.arange(len(owner)) % (1 + LOCKED) > 0
        states.locks[locked] = any_locks(self.rules, POSITIONS * LOCKED, rng)
        return {name: StateGames(self.rules, states, owner, self.payoffs[name]) for name in companies}


class _Ascent:
    def __init__(self, rules: Rules, opening: int, caution: float, start: Weights, effort: Effort):
        self.rules = rules
        self.opening = opening
        self.caution = EXTRA_CAUTION * caution
        self.effort = effort
        self.rng = np.random.default_rng(effort.rounds)
        self.bidder, self.judge, self.scout = map(Soap, start)
        self.memory = _GameMemory(rules, effort.memory * effort.positions)

    @property
    def weights(self) -> Weights:
        return Weights(self.bidder.steady, self.judge.steady, self.scout.steady)

    def round(self, rate: float, pool: Executor) -> None:
        networks = Networks(self.rules, self.weights)
        visited, exploiting = self._visit(networks)
        self.memory.add(self._positions(visited), networks, pool)
        for step in range(self.effort.steps):
            games = self.memory.draw(list(WEIGHED) if step % ALL_COMPANIES_EVERY else JUDGED, self.rng)
            some = self.rng.integers(len(visited), size=2 * POSITIONS)
            self._step(games, visited[some], exploiting[some], rate)

    def _visit(self, networks: Networks) -> tuple[States, np.ndarray]:
        """The states of races in which the first seat is among ordinary players (0), or is the exploiter (1)."""
        met = []
        for first, field in ((networks, population(self.rules)), (_Exploiter(networks), networks)):
            lineup = Lineup([first] + [field] * (self.rules.players - 1))
            starts = any_starts(self.rules, self.opening, RACES, self.rng)
            met.append(np.vstack([turn.states.cells for turn in race_turns(lineup, RACES, self.rng, starts)]))
        return States(np.vstack(met)), np.repeat([0, 1], [len(cells) for cells in met])

    def _positions(self, visited: States) -> States:
        positions = visited[self.rng.integers(len(visited), size=self.effort.positions)]
        off_path = int(OFF_THE_PATH * len(positions))
        positions.cells[:off_path] = any_positions(self.rules, off_path, self.rng).cells
        positions.locks[:] = NO_LOCK
        return positions

    def _step(self, games: Games, visited: States, exploiting: np.ndarray, rate: float) -> None:
        states = games["ordinary"].states
        count = len(states)
        legal = states.legal(self.rules)
        bidder = _Pass(self.bidder, self.rules, states)
        judged = _Pass(self.judge, self.rules, states)
        scout = _Pass(self.scout, self.rules, States(np.vstack([states.cells, visited.cells])))

        mixes = as_mixes(bidder.scores, legal)
        shares = visit_shares(scout.scores[FACE_COUNT:])
        ordinary, exploited = shares[:, :count] + LEAST_VISITS
        verdict = judge(
            games, mixes, np.array([ordinary, ordinary, exploited]), self.caution, EXPLOITER_NOISE
        )
        bidder.learn(-_ascent(mixes, legal, verdict), rate)
        judged.learn(_judging_slope(as_chances(judged.scores).T, games, mixes, verdict), rate)

        # Both of the scout's losses are cross-entropies, whose slope is the chance given less the chance wanted.
        slope = np.zeros(scout.scores.T.shape)
        slope[:count, :, :FACE_COUNT] = (
            as_mixes(scout.scores[:FACE_COUNT, :, :count], legal) - verdict.exploiter_mixes
        )
        slope[count:, :, FACE_COUNT:] = shares[:, count:].transpose(1, 2, 0)
        slope[count + np.arange(len(visited)), 0, FACE_COUNT + exploiting] -= 1
        scout.learn(slope, rate)


def visit_shares(scores: np.ndarray) -> np.ndarray:
    """The scout's guess at the company and the singled-out seat with which a state was met, by [company, state, seat].

    A classifier's odds estimate the ratio of two densities, so these are in proportion to the visits.
    """
    odds = np.exp(scores - scores.max(axis=(0, 1)))
    return (odds / odds.sum(axis=(0, 1))).transpose(0, 2, 1)


def _ascent(mixes: np.ndarray, legal: np.ndarray, verdict: Verdict) -> np.ndarray:
    """The way in which the bidder's logits should move: the policy gradient, with each state's scores rescaled."""
    logs = np.log(np.where(legal, mixes, 1))
    surprise = (mixes * logs).sum(axis=2, keepdims=True) - logs
    size = np.sqrt((mixes * verdict.scores**2).sum(axis=2, keepdims=True)) + SMALL_SCORE
    return verdict.stakes[:, :, None] * mixes * (verdict.scores + ENTROPY * surprise) / size


def _judging_slope(given: np.ndarray, games: Games, mixes: np.ndarray, verdict: Verdict) -> np.ndarray:
    """The slope of the judge's cross-entropy, by [state, seat, company]. It is 0 where there is no game to say."""
    wanted = dict(verdict.wins)
    if "wins" in games:
        wanted["wins"] = games["wins"].appraise(mixes).win_chances(mixes)
        wanted["forecast"] = forecast_rows(games["forecast"])
    slope = np.zeros(given.shape)
    for name, chances in wanted.items():
        slope[:, :, JUDGED.index(name)] = given[:, :, JUDGED.index(name)] - chances
    return slope


def climb_networks(
    rules: Rules,
    opening: int,
    caution: float,
    start: Weights,
    effort: Effort,
    threads: int | None = None,
    progress: bool = False,
) -> Weights:
    """Improve the weights `start`, for races that mostly open at the length `opening`. Threads change nothing."""
    ascent = _Ascent(rules, opening, caution, start, effort)
    with (
        threadpool_limits(1, "blas"),
        ThreadPoolExecutor(thread_count(threads)) as pool,
        progress_bar(effort.rounds, "optimising", "rounds", progress) as bar,
    ):
        for rate in np.linspace(effort.rate, 0, effort.rounds, endpoint=False).tolist():
            ascent.round(rate, pool)
            bar.update()
    return ascent.weights
