"""The learner as a bot."""

import numpy as np

from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.learner.belief import Evidence
from wurmeln_theory.strategies.learner.choice import allowed_bids, leave_safety
from wurmeln_theory.strategies.learner.watch import Seating, Watch
from wurmeln_theory.strategies.learner.worths import LookAhead
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.memory import Memory, Remembering
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import in_batches


class Learner(Remembering):
    """The recommended strategy, which leaves its `safe` mix as it comes to know the other seats.

    `others` may give a fitted player, or None, for each seat after its own. Its X steers as the safe strategy's does.
    """

    def __init__(self, safe: Recommended, others: Seating = (), name: str = "learner"):
        super().__init__(safe.rules, name)
        self.safe = safe
        self.others = list(others)
        self.symmetric = not any(others)
        self.scripted = not any(others)  # its mixes with nothing seen say nothing of how it plays
        self.look_ahead = LookAhead(safe)

    def memory(self, seats: list[int], evenings: int) -> Memory:
        return _Seated(self, seats, evenings)

    def mixes(self, states: States) -> np.ndarray:
        seats = list(range(states.players))
        return _Seated(self, seats, len(states)).mixes(np.arange(len(states)), states)

    def prospects(self, states: States) -> np.ndarray:
        return self.safe.prospects(states)

    def reply(self, states: States, seat: int, expected: np.ndarray, trust: np.ndarray) -> np.ndarray:
        """One seat's mixes by [state, face], if it expects the others to play `expected` [state, seat, face]."""
        if states.players == 2:
            worth, allowed = self._in_duel(states, seat, expected)
        else:
            order = (seat + np.arange(states.players)) % states.players
            turned = States(states.cells.take([*order, *order + states.players, -1], axis=1))
            worth = self.look_ahead.worth(turned, expected.take(order, axis=1))
            allowed = states.legal(self.rules)[:, seat]
        return leave_safety(self.safe.mixes(states)[:, seat], worth, allowed, trust)

    def _in_duel(self, states: States, seat: int, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The worth of each bid, and whether it keeps the guarantee."""
        worth = np.empty((len(states), FACE_COUNT))
        allowed = np.empty(worth.shape, bool)
        start = 0
        for batch in in_batches(self.rules, states):
            rows = slice(start, start + len(batch))
            outlook = self.safe.outlook(batch)
            worth[rows] = outlook.games_among_ordinary.appraise(expected[rows]).worth[:, seat]
            allowed[rows] = allowed_bids(outlook)[:, seat]
            start = rows.stop
        return worth, allowed


class _Seated(Memory):
    """The learner in some seats. Each keeps its own watch, since each may have been told of different players."""

    def __init__(self, learner: Learner, seats: list[int], evenings: int):
        self.learner = learner
        self.watches = {seat: Watch(learner.safe, evenings, self._seating(seat), seat) for seat in seats}
        self._states: States | None = None
        self._evidence: dict[int, Evidence] = {}

    def _seating(self, seat: int) -> Seating:
        table = [None, *self.learner.others] if self.learner.others else []
        return [table[(place - seat) % len(table)] for place in range(len(table))]

    def _look(self, races: np.ndarray, states: States) -> dict[int, Evidence]:
        """Each seat's evidence for this turn. It serves first to bid, and then to learn from the bids."""
        if states is not self._states:
            self._evidence = {seat: watch.evidence(races, states) for seat, watch in self.watches.items()}
            self._states = states
        return self._evidence

    def start_race(self) -> None:
        for watch in self.watches.values():
            watch.start_race()

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator | None = None) -> np.ndarray:
        mixes = []
        for seat, evidence in self._look(races, states).items():
            watch = self.watches[seat]
            expected = watch.belief.forecast(evidence)
            expected[:, seat] = 1 / FACE_COUNT  # it is not watched, and has no part in its own worths
            mixes.append(self.learner.reply(states, seat, expected, watch.trust(races, seat)))
        return np.stack(mixes, axis=1)

    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        for seat, evidence in self._look(races, states).items():
            self.watches[seat].observe(races, evidence, bids)
        self._states = None
