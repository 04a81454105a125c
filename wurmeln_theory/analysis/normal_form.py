"""A normal-form game seen from its first two seats: their payoff matrix, and how they learn."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Basis
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import shortfalls
from wurmeln_theory.games.dynamics import fictitious_play, replicator_dynamics
from wurmeln_theory.games.nash import solve_game, symmetric_equilibrium
from wurmeln_theory.games.normal_form import NormalFormGame, best_actions
from wurmeln_theory.text.findings import normal_form as text
from wurmeln_theory.track.one_turn import one_turn_game

MOST_ACTIONS = 12  # in a matrix that is to be read
ROUNDS = 300  # of fictitious play, and the steps of a path of evolution
SPAN = 70  # of evolution, in units of the range of the payoffs


class Duel(NamedTuple):
    """The game of the first two seats, while any others keep to an equilibrium."""

    game: NormalFormGame
    mixes: tuple[np.ndarray, ...]  # of that equilibrium
    marks: dict[str, object]  # the columns that say what the whole game was

    @classmethod
    def of(cls, subject: Subject) -> "Duel":
        if isinstance(subject, NormalFormGame):
            game = subject
            mixes = solve_game(game).mixes
        else:
            game = one_turn_game(Study.of(subject).rules)
            mixes = symmetric_equilibrium(game).mixes
        payoffs = game.payoffs[:2]
        for mix in reversed(mixes[2:]):
            payoffs = payoffs @ mix
        marks = {"basis": Basis.EXACT.value, "players": len(game.shape), "game": text.title(game.title)}
        return cls(NormalFormGame(payoffs, game.actions[:2], game.players[:2]), mixes[:2], marks)


def payoff_table(subject: Subject = None) -> pd.DataFrame:
    """Each cell of a `NormalFormGame`, or else of the one-turn game, with its payoffs and whose best reply it is."""
    game, _mixes, marks = Duel.of(subject)
    if max(game.shape) > MOST_ACTIONS:
        raise WurmelnError(f"a payoff matrix shows up to {MOST_ACTIONS} actions each, not {max(game.shape)}")
    frame = pd.MultiIndex.from_product(game.actions, names=["row", "column"]).to_frame(index=False)
    for seat, side in enumerate(("row", "column")):
        best = np.apply_along_axis(best_actions, seat, shortfalls(game.payoffs)[seat])
        frame[f"{side}_payoff"] = game.payoffs[seat].ravel()
        frame[f"{side}_best"] = best.ravel()
        frame[f"{side}_player"] = game.players[seat]
    return frame.assign(**marks)


class BestReplies(NamedTuple):
    game: str
    players: int
    mutual: list[tuple[str, str]]  # the cells in which each makes a best reply to the other

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "BestReplies":
        mutual = frame[frame.row_best & frame.column_best]
        return cls(frame.game[0], frame.players[0], list(zip(mutual.row, mutual.column, strict=True)))


class Dynamics(StrEnum):
    """The values of the column `rule`."""

    REPLICATOR = "replicator dynamics"
    FICTITIOUS = "fictitious play"
    EQUILIBRIUM = "equilibrium"


def learning_paths(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `action` at each `step` of each `path`, in a `NormalFormGame` or the one-turn game.

    Evolution (`rule`) starts from even mixes and from near each of the three actions that the equilibrium plays
    most, and follows the first seat. Fictitious play has a path for each seat whose actions are the first seat's.
    """
    game, mixes, marks = Duel.of(subject)
    actions = game.actions[0]
    count = len(actions)
    if count < 3:
        raise WurmelnError(f"a path on the simplex needs at least 3 actions, not {count}")
    alike = actions == game.actions[1]
    starts = {text.start(None): np.full(count, 1 / count)}
    for action in np.argsort(-mixes[0])[:3]:
        starts[text.start(actions[action])] = 0.85 * np.eye(count)[action] + 0.15 / count
    duration = SPAN / (np.ptp(game.payoffs) or 1)
    paths = {}
    for name, start in starts.items():
        second = start if alike else np.full(game.shape[1], 1 / game.shape[1])
        paths[Dynamics.REPLICATOR.value, name] = replicator_dynamics(game, duration, ROUNDS, [start, second])[
            0
        ]
    beliefs = fictitious_play(game, ROUNDS)
    for seat in (0, 1) if alike else (0,):
        paths[Dynamics.FICTITIOUS.value, game.players[seat]] = beliefs[seat]
    paths[Dynamics.EQUILIBRIUM.value, Dynamics.EQUILIBRIUM.value] = mixes[0][None]
    tables = {key: pd.DataFrame(path, columns=list(actions)).stack() for key, path in paths.items()}
    frame = pd.concat(tables, names=["rule", "path", "step", "action"]).reset_index(name="chance")
    return frame.assign(**marks)


class Ending(NamedTuple):
    """Where the paths of one rule end."""

    miss: float  # the largest gap to the equilibrium, on any action
    converges: bool
    settled: dict[str, str]  # the action that a path all but keeps to, for those that have one
    paths: int

    @classmethod
    def of(cls, ends: pd.DataFrame, equilibrium: pd.Series) -> "Ending":
        miss = (ends.chance - ends.action.map(equilibrium)).abs().max()
        settled = ends[ends.chance > 0.9].set_index("path").action.to_dict()
        return cls(miss, miss < 0.05, settled, ends.path.nunique())


class Learning(NamedTuple):
    game: str
    players: int
    evolution: Ending
    fictitious_play: Ending

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Learning":
        last = frame[frame.step == frame.groupby(["rule", "path"]).step.transform("max")]
        equilibrium = last[last.rule == Dynamics.EQUILIBRIUM].set_index("action").chance
        return cls(
            game=frame.game[0],
            players=frame.players[0],
            evolution=Ending.of(last[last.rule == Dynamics.REPLICATOR], equilibrium),
            fictitious_play=Ending.of(last[last.rule == Dynamics.FICTITIOUS], equilibrium),
        )
