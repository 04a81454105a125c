"""Simulated races on the board, many at a time. Bots bid on the track state that stands for each board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory.board.board import Board, path_lengths, track_states
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.moves import Step, make_moves
from wurmeln_theory.board.steering import BLOCKER, STEERINGS, Steering
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NO_LOCK, NOBODY, Rules
from wurmeln_theory.strategies.scripted import load_class
from wurmeln_theory.track.drawing import STAND_OFF, choose_options, draw_profiles
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.races import SHARED, STUCK, patience_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup

BoardSpec = bool | Layout | Board  # the default sizes, other sizes, or a position to start from
SteeringSpec = str | Steering | Sequence[str | Steering] | None  # one for all the bots, or one for each


def steering_of(spec: object) -> Steering:
    """The steering that `spec` stands for: a name, ``FILE.py:CLASS``, or a `Steering` or its class."""
    found = BLOCKER if spec is None else spec
    if isinstance(spec, str):
        source, _, name = spec.rpartition(":")
        found = load_class(source, name) if source else STEERINGS.get(spec.lower())
    if isinstance(found, type) and issubclass(found, Steering):
        return found()
    if not isinstance(found, Steering):
        raise WurmelnError(f"{spec!r} is no steering: give {', '.join(STEERINGS)} or a subclass of Steering")
    return found


class BoardTurn(NamedTuple):
    """One turn of each race that is still running. The `rows` of its steps are places in `races`."""

    races: np.ndarray
    cells: np.ndarray  # the boards before the turn
    states: States  # and the track states that stand for them
    profiles: np.ndarray
    plays: np.ndarray
    steps: list[Step]


class BoardCourse:
    """Where races start, and how each of a tournament's bots steers."""

    heat = 512  # races that are played side by side

    def __init__(self, rules: Rules, board: BoardSpec = True, steering: SteeringSpec = None):
        if not isinstance(board, BoardSpec):
            raise WurmelnError(f"board must be True, a Layout or a Board, not {board!r}")
        layout = board if isinstance(board, Layout) else None
        self.start = board if isinstance(board, Board) else Board.start(rules, layout)
        if self.start.players != rules.players or self.start.winner is not None:
            raise WurmelnError(f"the board must hold {rules.players} worms, all short of the line")
        specs = list(steering) if isinstance(steering, list | tuple) else [steering]
        if len(specs) not in (1, rules.players):
            raise WurmelnError(
                f"give one steering for all {rules.players} bots or one each, not {len(specs)}"
            )
        self.steerings = [steering_of(spec) for spec in specs] * (rules.players // len(specs))
        self.scripted = any(steering not in STEERINGS.values() for steering in self.steerings)
        self.max_turns = 20 + 3 * max(self.start.distances)  # with a move in them; then the race is stuck

    def turns(
        self, entrants: np.ndarray, lineup: Lineup, winners: np.ndarray, rng: np.random.Generator
    ) -> Iterator[BoardTurn]:
        """Play a race for each entry of `winners`, and set it to the seat that wins, SHARED or STUCK."""
        rules, plan, layout, count = lineup.rules, plan_of(lineup.rules), self.start.layout, len(winners)
        steerings = [self.steerings[entrant] for entrant in entrants]
        cells, locks = np.tile(self.start.cells, (count, 1)), np.full((count, rules.players), NO_LOCK)
        races, stalls, turns = np.arange(count), np.zeros(count, int), np.zeros(count, int)
        winners[:] = SHARED
        while len(races):
            states = track_states(path_lengths(layout, cells[races]), locks[races], rules)
            profiles = draw_profiles(
                plan, lineup.mixes(states, rng), stalls[races] >= patience_of(lineup), rng
            )
            running = profiles != STAND_OFF
            races, states, profiles = races[running], states[running], profiles[running]
            outcomes = plan.outcome[profiles]
            plays = plan.offered[choose_options(plan, lineup, states, outcomes, rng)]
            swingers = plan.chooser[outcomes] if rules.line_reach else np.full(len(races), NOBODY)
            before, after = cells[races], cells[races]
            steps = list(
                make_moves(layout, after, plan.moves[plays] * (1, 1, rules.line_step), swingers, steerings)
            )
            cells[races], locks[races] = after, plan.locks[plays]
            stalls[races] = (stalls[races] + 1) * (outcomes == ALL_CANCELLED)
            turns[races] += outcomes != ALL_CANCELLED
            winners[races[turns[races] >= self.max_turns]] = STUCK
            for step in steps:
                winners[races[step.rows[step.won]]] = step.seats[step.won]
            yield BoardTurn(races, before, states, profiles, plays, steps)
            races = races[winners[races] == SHARED]

    def winners(
        self, entrants: np.ndarray, lineup: Lineup, count: int, rng: np.random.Generator
    ) -> np.ndarray:
        """The seat that wins each of `count` races, SHARED or STUCK."""
        winners = np.empty(count, int)
        for _ in self.turns(entrants, lineup, winners, rng):
            pass
        return winners
