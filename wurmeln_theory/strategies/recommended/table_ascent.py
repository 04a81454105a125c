"""Climbing the objective with a logit for every state, seat and face.

Each round sweeps backwards, scoring every bid and moving its logit, as in mirror ascent. It then simulates races in
each company to see where they now lead. Those *visits* are what make the method work: ordinary players and an exploiter
take the race to different states, so the strategy can be bold in the first kind and careful in the second.
"""

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.rules import FACE_COUNT, Rules
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.companies import company_payoffs
from wurmeln_theory.strategies.recommended.levels import prospect_levels, prospects_at
from wurmeln_theory.strategies.recommended.logits import LOWEST_LOGIT, nudged, softmax
from wurmeln_theory.strategies.recommended.objective import WEIGHED, judge
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method, sweep
from wurmeln_theory.tables.table import Table, row_chunks
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.races import race_turns
from wurmeln_theory.track.state import State, States, count_states
from wurmeln_theory.track.strategy import Lineup, Strategy

SECONDS_PER_STATE = {3: 9e-6, 4: 35e-6, 5: 130e-6}  # of one round
EXPLOITER_NOISE = 0.015
# The most that a logit moves in a round: at first, after STEADY of the rounds, and in the last.
STEPS = (0.6, 0.6, 0.07)
STEADY = 0.4
SETTLING = 0.5  # times the step: how far the prospects move towards the win chance among ordinary players
RACES_A_STATE = 0.15  # simulated in each company, each round
OPENINGS = 0.7  # the share of them that start at the opening
SHORTER_OPENINGS = 0.2  # and level at any length. The rest start in any state
FORGETTING = 0.3  # the weight of the latest round in the running mean of the visits
# Added to every state in each company, so that none is neglected.
LEAST_VISITS = np.array([0.1, 0.1, 1.0], np.float32)


class _Round(Method):
    """A sweep that reads and replaces the rows of one table, again and again."""

    def __init__(self, rules: Rules, caution: float):
        super().__init__(rules)
        self.caution = caution
        self.seconds_per_state = SECONDS_PER_STATE[rules.players]
        self.index = index_of(rules)
        shape = (len(self.index), rules.players)
        self.rows = {name: np.zeros(shape, np.float32) for name in ("prospects", *WEIGHED)}
        for name in ("logits", "mixes", "sharp_mixes", "exploiter_mixes"):
            self.rows[name] = np.zeros((*shape, FACE_COUNT), np.float32)
        self.visits = np.zeros((len(WEIGHED), *shape), np.float32)
        self.step = 0.0
        self.settling = 1.0

    def copy(self, strategy: Strategy) -> None:
        """Start from a softened version of another strategy."""
        for rows in row_chunks(len(self.index)):
            states = self.index.states(rows)
            self.rows["logits"][rows] = np.log(np.maximum(strategy.mixes(states), np.exp(LOWEST_LOGIT))) / 2

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        return company_payoffs(self.rules, sequels, look_up, WEIGHED)

    def answer(self, games: Games) -> Columns:
        states = games["ordinary"].states
        legal = states.legal(self.rules)
        read = self.index.reader(states)
        logits = read(self.rows["logits"])
        visits = (
            np.array([read(own) for own in self.visits]) + LEAST_VISITS[:, None, None] / self.rules.players
        )
        verdict = judge(games, softmax(logits, legal), visits, self.caution, EXPLOITER_NOISE)

        logits = nudged(logits, verdict.scores, legal, self.step)
        prospects = read(self.rows["prospects"])
        prospects = prospects + self.settling * (verdict.wins["ordinary"] - prospects)
        return verdict.wins | {
            "logits": logits,
            "mixes": softmax(logits, legal),
            "prospects": prospects_at(prospect_levels(prospects)),
            "sharp_mixes": verdict.sharp_mixes,
            "exploiter_mixes": verdict.exploiter_mixes,
        }

    def strategy(self, mixes: str = "mixes", prospects: str = "prospects") -> Table:
        return Table(self.rules, mixes, {"mixes": self.rows[mixes], "prospects": self.rows[prospects]})

    def count_visits(self, rng: np.random.Generator) -> np.ndarray:
        """How often races in each company come to each state, by [company, row, the seat that is singled out]."""
        own = self.strategy()
        pairs = [
            (own, population(self.rules)),
            (own, self.strategy("sharp_mixes")),
            (self.strategy("exploiter_mixes", "exploited"), own),
        ]
        races = 1 + int(RACES_A_STATE * len(self.index))
        visits = np.zeros_like(self.visits)
        for counts, (first, field) in zip(visits, pairs, strict=True):
            lineup = Lineup([first] + [field] * (self.rules.players - 1))
            for turn in race_turns(lineup, races, rng, self._starts(races, rng)):
                rows, ranks = self.index.places(turn.states)
                np.add.at(counts, (rows, ranks[:, 0]), 1 / RACES_A_STATE)
        return visits

    def _starts(self, count: int, rng: np.random.Generator) -> States:
        starts = self.index.states(rng.integers(len(self.index), size=count))
        seats = rng.permuted(np.tile(np.arange(self.rules.players), (count, 1)), axis=1)
        starts.distances[:] = np.take_along_axis(starts.distances, seats, axis=1)
        starts.locks[:] = np.take_along_axis(starts.locks, seats, axis=1)
        level = int((OPENINGS + SHORTER_OPENINGS) * count)
        starts.cells[:level] = States.of(State.start(self.rules)).cells
        shorter = int(SHORTER_OPENINGS * count)
        starts.distances[:shorter] = rng.integers(1, self.rules.length + 1, (shorter, 1))
        return starts


def round_seconds(rules: Rules) -> float:
    """Roughly what one round takes one core."""
    return count_states(rules) * SECONDS_PER_STATE[rules.players]


def climb_table(
    rules: Rules,
    caution: float,
    rounds: int,
    start: Strategy | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Columns:
    """The "mixes" and "prospects" of every state, from even play or from `start`. Threads change nothing."""
    method = _Round(rules, caution)
    if start is not None:
        method.copy(start)
    rng = np.random.default_rng(rounds)
    with progress_bar(rounds * len(method.index), "optimising", "states", progress) as bar:
        for done in range(rounds):
            method.step = float(np.interp(done, [0, STEADY * rounds, rounds - 1], STEPS))
            method.settling = SETTLING * method.step if done else 1.0
            sweep(
                method, method.index, method.index.positions(), method.rows, thread_count(threads), bar.update
            )
            method.visits += (FORGETTING if done else 1.0) * (method.count_visits(rng) - method.visits)
    return {name: method.rows[name] for name in ("mixes", "prospects")}
