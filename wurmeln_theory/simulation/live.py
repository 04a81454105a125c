"""A race between a person, in seat 0, and bots, one turn at a time.

The bots' luck comes from the seed and the number of the turn alone. So a race that is built again from its
turns goes on in the same way, and nothing that the person is about to bid can change what the bots bid.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Option, parse_face, plainness
from wurmeln_theory.simulation.played_turn import PlayedTurn, played_turn
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.track.drawing import bids_of, choose_options, draw_profiles, profiles_of
from wurmeln_theory.track.memory import Memories
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Lineup, Strategy

PERSON = 0
ONLY_RACE = np.zeros(1, int)
SURE = 0.999  # bots that are this likely to repeat their bids will not break a stall

# A race is built again for each bid, so the same turns are played over and over.
_played_turn = lru_cache(maxsize=4096)(played_turn)


class LiveRace:
    """`turns` are those played so far, and `state` is the one in which the next or the winning turn is bid."""

    def __init__(self, bots: Sequence[Strategy], seed: int):
        self.rules = bots[0].rules
        self.seed = seed
        self.lineup = Lineup([uniform(self.rules), *bots])  # the first only keeps the person's seat
        self.memories = Memories(self.lineup, 1)
        self.state = State.start(self.rules)
        self.turns: list[PlayedTurn] = []

    @property
    def winner(self) -> int | None:
        return self.turns[-1].winner if self.turns else None

    @property
    def states(self) -> list[State]:
        """The state in which each of the `turns` was bid."""
        afterwards = [turn.after for turn in self.turns if turn.after]
        return [State.start(self.rules), *afterwards][: len(self.turns)]

    def record(self, bids: Sequence[object], option: Option) -> None:
        """Add a turn of which everything is known."""
        self._require_running()
        faces = tuple(FACES[parse_face(bid)] for bid in bids)
        self.turns.append(_played_turn(self.rules, self.state, faces, option))
        self.memories.observe(ONLY_RACE, States.of(self.state), _profile(bids))
        self.state = self.turns[-1].after or self.state

    def start_again(self) -> None:
        """Begin another race. The bots keep what they have learnt."""
        self.memories.start_race()
        self.state = State.start(self.rules)
        self.turns = []

    def reveal(self, bid: object) -> tuple[str, ...]:
        """The person's bid, followed by those of the bots."""
        self._require_running()
        face = FACES[parse_face(bid)]
        if face == self.stand_off():
            raise WurmelnError(f"another {face} would stall for ever: bid something else, or share the win")
        profile = draw_profiles(plan_of(self.rules), self._mixes(), np.zeros(1, bool), self._luck(0))
        return (face, *(FACES[drawn] for drawn in bids_of(profile, self.rules.players)[0, 1:]))

    def choices(self, bids: Sequence[str]) -> list[Option]:
        """What the person's X may do after these bids. It is empty unless that X stands and its choice matters."""
        options = turn_options(self.rules, self.state, bids)
        stands = self.rules.reveal([parse_face(bid) for bid in bids]).x_seat == PERSON
        return list(options) if stands and _matters(options) else []

    def play(self, bid: object, option: Option | None = None) -> None:
        """Play the next turn. An `option` is needed if, and only if, the person has `choices`."""
        bids = self.reveal(bid)
        if bool(self.choices(bids)) != (option is not None):
            raise WurmelnError("give a number and a shift when your own X has a choice, and only then")
        self.record(bids, option or self._unasked_option(bids))

    def stand_off(self) -> str | None:
        """The face by which the person could stall for ever, if the last turn showed one."""
        if not self.turns or not all(self.turns[-1].cancelled):
            return None
        own, *theirs = self.turns[-1].bids
        mixes = self._mixes()[0, 1:]
        again = np.prod([mix[parse_face(bid)] for mix, bid in zip(mixes, theirs, strict=True)])
        return own if again >= SURE else None

    def _unasked_option(self, bids: Sequence[str]) -> Option:
        """A bot's choice for its X or, where all options come to the same, the plainest."""
        options = turn_options(self.rules, self.state, bids)
        if not _matters(options):
            return max(options, key=plainness)
        plan = plan_of(self.rules)
        outcomes = plan.outcome[_profile(bids)]
        chosen = choose_options(plan, self.lineup, States.of(self.state), outcomes, self._luck(1))
        return Option(*plan.options[chosen[0]].tolist())

    def _mixes(self) -> np.ndarray:
        return self.memories.mixes(ONLY_RACE, States.of(self.state), self._luck(2))

    def _luck(self, draw: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(self.turns), draw])

    def _require_running(self) -> None:
        if self.winner is not None:
            raise WurmelnError(f"the race is over: seat {self.winner + 1} won on turn {len(self.turns)}")


def _profile(bids: Sequence[object]) -> np.ndarray:
    return profiles_of(np.array([[parse_face(bid) for bid in bids]]))


def _matters(options: dict[Option, State | int]) -> bool:
    return len(set(options.values())) > 1
