"""Simulated races on the board, many at a time. Bots bid on the track state that stands for each board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory.board.board import Board, path_lengths, track_states
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.moves import Step, make_moves
from wurmeln_theory.board.path import GRAZE
from wurmeln_theory.board.steering import BLOCKER, STEERINGS, Steering
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NO_LOCK, NOBODY, Rules
from wurmeln_theory.simulation.heats import Handicap, Heat
from wurmeln_theory.strategies.scripted import load_class
from wurmeln_theory.track.drawing import STAND_OFF, choose_options, draw_profiles
from wurmeln_theory.track.memory import Memories
from wurmeln_theory.track.plan import ALL_CANCELLED, plan_of
from wurmeln_theory.track.races import SHARED, STUCK, patience_of, winners_of
from wurmeln_theory.track.state import States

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
    winners: np.ndarray  # the seat that has now won, STUCK, or SHARED while nobody has


class BoardCourse:
    """Where races start, and how each of a tournament's bots steers."""

    heat_size = 512

    def __init__(
        self, rules: Rules, board: BoardSpec = True, steering: SteeringSpec = None, handicap: Handicap = None
    ):
        if not isinstance(board, BoardSpec):
            raise WurmelnError(f"board must be True, a Layout or a Board, not {board!r}")
        layout = board if isinstance(board, Layout) else None
        self.start = board if isinstance(board, Board) else Board.start(rules, layout)
        if self.start.players != rules.players or self.start.winner is not None:
            raise WurmelnError(f"the board must hold {rules.players} worms, all short of the line")
        if handicap and isinstance(board, Board):
            raise WurmelnError("give either a start or a Board to start from, not both")
        self.handicap = handicap
        specs = list(steering) if isinstance(steering, list | tuple) else [steering]
        if len(specs) not in (1, rules.players):
            raise WurmelnError(
                f"give one steering for all {rules.players} bots or one each, not {len(specs)}"
            )
        self.steerings = [steering_of(spec) for spec in specs] * (rules.players // len(specs))
        self.scripted = any(steering not in STEERINGS.values() for steering in self.steerings)
        self.max_turns = 20 + 3 * max(self.start.distances)  # with a move in them; then the race is stuck

    def opening(self, entrants: np.ndarray) -> Board:
        """The start, with each worm moved up its lane until it is its bot's handicap from the line."""
        if not self.handicap:
            return self.start
        layout = self.start.layout
        course = self.start.posts[0, 0]
        ahead = course - layout.segment * np.take(self.handicap, entrants)
        if ahead.min() < -GRAZE:
            raise WurmelnError(
                f"a start of {max(self.handicap)} is behind the start line: the course is"
                f" {course / layout.segment:g} segments long"
            )
        worms = self.start.worms
        worms[:, :, 0] += ahead[:, None]
        return Board.of(worms, self.start.posts, layout)

    def turns(self, heat: Heat, memories: Memories | None = None) -> Iterator[BoardTurn]:
        """Play the races of a heat. One that stops with no winner and is not stuck has ended in a stand-off."""
        lineup = heat.lineup
        memories = memories or Memories(lineup, heat.races)
        memories.start_race()
        rules = lineup.rules
        plan = plan_of(rules)
        layout = self.start.layout
        steerings = [self.steerings[entrant] for entrant in heat.entrants]
        cells = np.tile(self.opening(heat.entrants).cells, (heat.races, 1))
        locks = np.full((heat.races, rules.players), NO_LOCK)
        stalls = np.zeros(heat.races, int)  # all-cancelled turns in a row
        turns = np.zeros(heat.races, int)  # with a move in them
        races = np.arange(heat.races)
        while len(races):
            states = track_states(path_lengths(layout, cells[races]), locks[races], rules)
            mixes = memories.mixes(races, states, heat.rng)
            profiles = draw_profiles(plan, mixes, stalls[races] >= patience_of(lineup), heat.rng)
            running = profiles != STAND_OFF
            races = races[running]
            states = states[running]
            profiles = profiles[running]
            memories.observe(races, states, profiles)

            outcomes = plan.outcome[profiles]
            plays = plan.offered[choose_options(plan, lineup, states, outcomes, heat.rng)]
            moves = plan.moves[plays] * (1, 1, rules.line_step)  # with X's shift in segments
            swingers = plan.chooser[outcomes] if rules.line_reach else np.full(len(races), NOBODY)
            before = cells[races]
            after = before.copy()
            steps = list(make_moves(layout, after, moves, swingers, steerings))

            cells[races] = after
            locks[races] = plan.locks[plays]
            stalls[races] = np.where(outcomes == ALL_CANCELLED, stalls[races] + 1, 0)
            turns[races] += outcomes != ALL_CANCELLED
            winners = np.where(turns[races] >= self.max_turns, STUCK, SHARED)
            for step in steps:
                winners[step.rows[step.won]] = step.seats[step.won]
            yield BoardTurn(races, before, states, profiles, plays, steps, winners)
            races = races[winners == SHARED]

    def winners(self, heat: Heat, memories: Memories | None = None) -> np.ndarray:
        """The seat that wins each race of the heat, SHARED or STUCK."""
        return winners_of(self.turns(heat, memories), heat.races)
