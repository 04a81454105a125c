"""A normal-form game: the payoffs and best replies of its first two seats, and how all its players learn."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Basis
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import even_mix, shortfalls
from wurmeln_theory.games.diagram import reply_diagram
from wurmeln_theory.games.dynamics import fictitious_play, replicator_dynamics
from wurmeln_theory.games.nash import solve_game, symmetric_equilibrium
from wurmeln_theory.games.normal_form import NormalFormGame, best_actions
from wurmeln_theory.rules import MAX_PLAYERS
from wurmeln_theory.text.findings import normal_form as text
from wurmeln_theory.track.one_turn import one_turn_game

MOST_ACTIONS = 12  # in a matrix that is to be read
ROUNDS = 300  # of fictitious play, and the steps of a path of evolution
SPAN = 70  # of evolution, in units of the range of the payoffs


class Solved(NamedTuple):
    """A game, with the mixes of one equilibrium."""

    game: NormalFormGame
    mixes: tuple[np.ndarray, ...]

    @classmethod
    def of(cls, subject: Subject) -> "Solved":
        if isinstance(subject, NormalFormGame):
            return cls(subject, solve_game(subject).mixes)
        game = one_turn_game(Study.of(subject).rules)
        return cls(game, symmetric_equilibrium(game).mixes)

    @property
    def duel(self) -> NormalFormGame:
        """The game of the first two seats, while any others keep to the equilibrium."""
        payoffs = self.game.payoffs[:2]
        for mix in reversed(self.mixes[2:]):
            payoffs = payoffs @ mix
        return NormalFormGame(payoffs, self.game.actions[:2], self.game.players[:2])

    @property
    def marks(self) -> dict[str, object]:
        """The columns that say what the whole game was."""
        return {"basis": Basis.EXACT.value, "players": len(self.mixes), "game": text.title(self.game.title)}


def payoff_table(subject: Subject = None) -> pd.DataFrame:
    """Each cell of a `NormalFormGame`, or else of the one-turn game, with its payoffs and whose best reply it is."""
    solved = Solved.of(subject)
    game = solved.duel
    if max(game.shape) > MOST_ACTIONS:
        raise WurmelnError(f"a payoff matrix shows up to {MOST_ACTIONS} actions each, not {max(game.shape)}")
    frame = pd.MultiIndex.from_product(game.actions, names=["row", "column"]).to_frame(index=False)
    for seat, side in enumerate(("row", "column")):
        best = np.apply_along_axis(best_actions, seat, shortfalls(game.payoffs)[seat])
        frame[f"{side}_payoff"] = game.payoffs[seat].ravel()
        frame[f"{side}_best"] = best.ravel()
        frame[f"{side}_player"] = game.players[seat]
    return frame.assign(**solved.marks)


class BestReplies(NamedTuple):
    game: str
    players: int
    mutual: list[tuple[str, str]]  # the cells in which each makes a best reply to the other

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "BestReplies":
        mutual = frame[frame.row_best & frame.column_best]
        return cls(frame.game[0], frame.players[0], list(zip(mutual.row, mutual.column, strict=True)))


class Mark(StrEnum):
    """The values of the column `mark`."""

    ROW = "row"  # a corner of the first seat's curve of best replies
    COLUMN = "column"
    EQUILIBRIUM = "equilibrium"


def reply_curves(subject: Subject = None) -> pd.DataFrame:
    """The best-reply diagram of the first two seats, each kept to the two actions that the equilibrium plays most.

    A row is a point: `x` is the first seat's chance of its `row_action`, and `y` the second's of its `column_action`.
    """
    solved = Solved.of(subject)
    game = solved.duel
    if min(game.shape) < 2:
        raise WurmelnError("a best-reply diagram needs at least 2 actions for each of the first two players")
    pairs = [
        np.take(actions, np.sort(np.argsort(-mix, kind="stable")[:2])).tolist()
        for actions, mix in zip(game.actions, solved.mixes[:2], strict=True)
    ]
    diagram = reply_diagram(game, pairs)
    parts = zip(Mark, [*diagram.curves, diagram.equilibria], strict=True)
    frame = pd.concat(
        [pd.DataFrame(points, columns=["x", "y"]).assign(mark=mark.value) for mark, points in parts],
        ignore_index=True,
    )
    for seat, side in enumerate(("row", "column")):
        frame[f"{side}_player"] = game.players[seat]
        frame[f"{side}_action"] = pairs[seat][0]
        frame[f"{side}_other"] = pairs[seat][1]
    return frame.assign(whole=game.shape == (2, 2), indifferent=any(diagram.indifferent), **solved.marks)


class Crossings(NamedTuple):
    game: str
    players: int
    meetings: int  # the extreme equilibria
    mixed: tuple[float, float] | None  # one in which both mix, as the chances of the `actions`
    actions: tuple[str, str]
    whole: bool  # whether the two have no other actions
    indifferent: bool  # whether one of them never has a better and a worse action

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Crossings":
        about = frame.iloc[0]
        points = frame.loc[frame.mark == Mark.EQUILIBRIUM, ["x", "y"]].to_numpy()
        mixed = next(((x, y) for x, y in points if 0 < x < 1 and 0 < y < 1), None)
        actions = (about.row_action, about.column_action)
        return cls(about.game, about.players, len(points), mixed, actions, about.whole, about.indifferent)


class Dynamics(StrEnum):
    """The values of the column `rule`."""

    REPLICATOR = "replicator dynamics"
    FICTITIOUS = "fictitious play"
    EQUILIBRIUM = "equilibrium"


def learning_paths(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `action` at each `step` of each `path`, in a `NormalFormGame` or the one-turn game.

    All the players learn at once. Evolution (`rule`) starts from even mixes and from near each of the three actions
    that the equilibrium plays most, and follows the first seat. Fictitious play has a path for each seat, up to five,
    whose actions are the first seat's.
    """
    solved = Solved.of(subject)
    game, mixes = solved
    actions = game.actions[0]
    count = len(actions)
    if count < 3:
        raise WurmelnError(f"a path on the simplex needs at least 3 actions, not {count}")
    alike = [seat for seat, own in enumerate(game.actions) if own == actions]
    starts = {text.start(None): even_mix(count)}
    for action in np.argsort(-mixes[0])[:3]:
        starts[text.start(actions[action])] = 0.85 * np.eye(count)[action] + 0.15 / count
    duration = SPAN / (np.ptp(game.payoffs) or 1)
    paths = {}
    for name, start in starts.items():
        everybody = [start if seat in alike else even_mix(size) for seat, size in enumerate(game.shape)]
        paths[Dynamics.REPLICATOR.value, name] = replicator_dynamics(game, duration, ROUNDS, everybody)[0]
    beliefs = fictitious_play(game, ROUNDS)
    for seat in alike[:MAX_PLAYERS]:
        paths[Dynamics.FICTITIOUS.value, game.players[seat]] = beliefs[seat]
    paths[Dynamics.EQUILIBRIUM.value, Dynamics.EQUILIBRIUM.value] = mixes[0][None]
    tables = {key: pd.DataFrame(path, columns=list(actions)).stack() for key, path in paths.items()}
    frame = pd.concat(tables, names=["rule", "path", "step", "action"]).reset_index(name="chance")
    return frame.assign(**solved.marks)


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
