"""The learner as a bot."""

import numpy as np

from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.fitted import Seating
from wurmeln_theory.strategies.learner.belief import Evidence
from wurmeln_theory.strategies.learner.choice import allowed_bids, leave_safety
from wurmeln_theory.strategies.learner.rhythm import predictable, with_rhythm
from wurmeln_theory.strategies.learner.watch import Watch
from wurmeln_theory.strategies.learner.worths import BATCH, LookAhead
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.memory import Memory, Remembering
from wurmeln_theory.track.state import States, seen_from
from wurmeln_theory.track.state_games import in_batches

# Rough worths make the learner keep to the safe bids, as if its opponents were this much likelier to be peers.
ROUGH_DOUBT = 0.2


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
        """What the learner remembers of the others, in races that are played side by side.

        Parameters
        ----------
        seats : list of int
            The seats that it plays.
        evenings : int
            How many separate memories to keep.
        """
        return _OneEvening(self, seats) if evenings == 1 else _Seated(self, seats, evenings)

    def mixes(self, states: States) -> np.ndarray:
        seats = list(range(states.players))
        return _Seated(self, seats, 1).mixes(np.zeros(len(states), int), states)

    def prospects(self, states: States) -> np.ndarray:
        return self.safe.prospects(states)

    def reply(self, watch: Watch, races: np.ndarray, states: States, evidence: Evidence) -> np.ndarray:
        """The first seat's mixes, by [state, face].

        Parameters
        ----------
        watch : Watch
            What it has seen of the other seats.
        races : numpy.ndarray
            Which of the watched races the `states` belong to.
        states : States
        evidence : Evidence
            What each model of a player expects in them.
        """
        expected = watch.belief.forecast(evidence)
        expected[:, 0] = 1 / FACE_COUNT  # it is not watched, and has no part in its own worths
        trust = watch.trust(races, 0)
        if states.players == 2:
            worth, allowed = self._in_duel(states, expected)
        else:
            worth = self.look_ahead.worth(states, expected)
            allowed = evidence.legal[:, 0]
        places = predictable(self.rules, expected, 0, trust)
        for start in range(0, len(places), BATCH):
            rows = places[start : start + BATCH]
            payoffs = with_rhythm(self.look_ahead.payoffs(states[rows]), watch, races[rows], states[rows], 0)
            worth[rows] = self.look_ahead.worth(states[rows], expected[rows], payoffs)
        peers = watch.peers(races, 0) + (ROUGH_DOUBT if self.look_ahead.rough else 0)
        return leave_safety(watch.belief.advised(evidence)[:, 0], worth, allowed, trust, peers)

    def _in_duel(self, states: States, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The worth of each bid, and whether it keeps the guarantee."""
        worth = np.empty((len(states), FACE_COUNT))
        allowed = np.empty(worth.shape, bool)
        start = 0
        for batch in in_batches(self.rules, states):
            rows = slice(start, start + len(batch))
            outlook = self.safe.outlook(batch)
            worth[rows] = outlook.games_among_ordinary.appraise(expected[rows]).worth[:, 0]
            allowed[rows] = allowed_bids(outlook)[:, 0]
            start = rows.stop
        return worth, allowed


class _Seated(Memory):
    """The learner in some seats. Each has a watch of its own, with the table turned so that it comes first."""

    def __init__(self, learner: Learner, seats: list[int], evenings: int):
        self.learner = learner
        seating = [None, *learner.others] if learner.others else []
        self.watches = {seat: Watch(learner.safe, evenings, seating, unwatched=0) for seat in seats}
        self._states: States | None = None
        self._views: dict[int, tuple[States, Evidence]] = {}

    def _look(self, races: np.ndarray, states: States) -> dict[int, tuple[States, Evidence]]:
        """Each seat's view of this turn. It serves first to bid, and then to learn from the bids."""
        if states is not self._states:
            for seat, watch in self.watches.items():
                turned = seen_from(states, seat)
                self._views[seat] = turned, watch.evidence(races, turned)
            self._states = states
        return self._views

    def start_race(self) -> None:
        for watch in self.watches.values():
            watch.start_race()

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator | None = None) -> np.ndarray:
        views = self._look(races, states)
        mixes = [self.learner.reply(watch, races, *views[seat]) for seat, watch in self.watches.items()]
        return np.stack(mixes, axis=1)

    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        for seat, (_, evidence) in self._look(races, states).items():
            self.watches[seat].observe(races, evidence, np.roll(bids, -seat, axis=1))
        self._states = None


class _OneEvening(_Seated):
    """The learner at a single table. It keeps the turns that it is shown, and learns from them when it has to bid.

    The page shows it a whole evening again for each bid, and one batch of turns takes little longer than one turn.
    """

    def __init__(self, learner: Learner, seats: list[int]):
        super().__init__(learner, seats, 1)
        self._cells: list[np.ndarray] = []
        self._bids: list[np.ndarray] = []
        self._race_starts: list[int] = []

    def start_race(self) -> None:
        if self._bids:
            self._race_starts.append(len(self._bids))
        else:
            super().start_race()

    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        self._cells.extend(states.cells.copy())
        self._bids.extend(bids)

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator | None = None) -> np.ndarray:
        if self._bids:
            self._catch_up()
        return super().mixes(races, states)

    def _catch_up(self) -> None:
        states = States(np.array(self._cells))
        bids = np.array(self._bids)
        for seat, watch in self.watches.items():
            watch.observe_turns(seen_from(states, seat), np.roll(bids, -seat, axis=1), self._race_starts)
        self._cells.clear()
        self._bids.clear()
        self._race_starts.clear()
        self._states = None
