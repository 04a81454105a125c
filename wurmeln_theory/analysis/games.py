"""A game seen from its first two seats: their payoff matrix, and how they learn."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import EXACT, Study, Subject
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import shortfalls
from wurmeln_theory.games.dynamics import fictitious_play, replicator_dynamics
from wurmeln_theory.games.nash import solve_game, symmetric_equilibrium
from wurmeln_theory.games.normal_form import NormalFormGame, best_actions
from wurmeln_theory.text.figures import listed, points
from wurmeln_theory.track.one_turn import one_turn_game

MOST_ACTIONS = 12  # in a matrix that is to be read
REPLICATOR, FICTITIOUS, EQUILIBRIUM = "replicator dynamics", "fictitious play", "equilibrium"
ROUNDS, SPAN = 300, 70  # of fictitious play, and of evolution in units of the range of the payoffs


def _duel(subject: Subject) -> tuple[NormalFormGame, tuple[np.ndarray, ...], dict[str, object]]:
    """The game of the first two seats while any others keep to an equilibrium; its mixes; columns that say so."""
    if isinstance(subject, NormalFormGame):
        game, mixes = subject, solve_game(subject).mixes
    else:
        game = one_turn_game(Study.of(subject).rules)
        mixes = symmetric_equilibrium(game).mixes
    payoffs = game.payoffs[:2]
    for mix in mixes[:1:-1]:
        payoffs = payoffs @ mix
    about = {"basis": EXACT, "players": len(game.shape), "game": game.title or "A game"}
    return NormalFormGame(payoffs, game.actions[:2], game.players[:2]), mixes[:2], about


def payoff_table(subject: Subject = None) -> pd.DataFrame:
    """Each cell of a `NormalFormGame`, or else of the one-turn game, with its payoffs and whose best reply it is."""
    game, _, about = _duel(subject)
    if max(game.shape) > MOST_ACTIONS:
        raise WurmelnError(f"a payoff matrix shows up to {MOST_ACTIONS} actions each, not {max(game.shape)}")
    frame = pd.MultiIndex.from_product(game.actions, names=["row", "column"]).to_frame(index=False)
    for seat, side in enumerate(("row", "column")):
        frame[f"{side}_payoff"] = game.payoffs[seat].ravel()
        frame[f"{side}_best"] = np.apply_along_axis(
            best_actions, seat, shortfalls(game.payoffs)[seat]
        ).ravel()
        frame[f"{side}_player"] = game.players[seat]
    return frame.assign(**about)


def payoff_finding(frame: pd.DataFrame) -> str:
    stable = frame[frame.row_best & frame.column_best]
    if stable.empty:
        return "In no cell do both make a best reply, so the players must mix"
    if len(stable) > 4:
        return f"In {len(stable)} cells each makes a best reply to the other"
    cells = listed(f"({row}, {column})" for row, column in zip(stable.row, stable.column, strict=True))
    return f"Each makes a best reply to the other only at {cells}"


def learning_paths(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `action` at each `step` of each `path`, in a `NormalFormGame` or the one-turn game.

    Evolution (`rule`) starts from even mixes and from near each of the three actions that the equilibrium plays
    most, and follows the first seat. Fictitious play has a path for each seat whose actions are the first seat's.
    """
    game, mixes, about = _duel(subject)
    actions, count = game.actions[0], game.shape[0]
    if count < 3:
        raise WurmelnError(f"a path on the simplex needs at least 3 actions, not {count}")
    alike = game.actions[0] == game.actions[1]
    starts = {"even mixes": np.full(count, 1 / count)}
    starts |= {
        f"mostly {actions[a]}": 0.85 * np.eye(count)[a] + 0.15 / count for a in np.argsort(-mixes[0])[:3]
    }
    duration, paths = SPAN / (np.ptp(game.payoffs) or 1), {}
    for name, start in starts.items():
        both = [start, start if alike else np.full(game.shape[1], 1 / game.shape[1])]
        paths[REPLICATOR, f"from {name}"] = replicator_dynamics(game, duration, ROUNDS, both)[0]
    for player, path in zip(game.players[: 1 + alike], fictitious_play(game, ROUNDS), strict=False):
        paths[FICTITIOUS, player] = path
    paths[EQUILIBRIUM, EQUILIBRIUM] = mixes[0][None]
    tables = {key: pd.DataFrame(path, columns=list(actions)).stack() for key, path in paths.items()}
    return (
        pd.concat(tables, names=["rule", "path", "step", "action"]).reset_index(name="chance").assign(**about)
    )


def learning_finding(frame: pd.DataFrame) -> str:
    last = frame[frame.step == frame.groupby(["rule", "path"]).step.transform("max")]
    target = last[last.rule == EQUILIBRIUM].set_index("action").chance
    miss = (last.chance - last.action.map(target)).abs().groupby(last.rule).max()

    def ending(rule: str) -> str:
        if miss[rule] < 0.05:
            return f"ends within {points(max(miss[rule], 0.001))} of the marked equilibrium"
        ends = last[last.rule == rule]
        sure = ends[ends.chance > 0.9]
        if len(sure) == ends.path.nunique():
            return f"settles on {listed(sure.action.unique())}"
        if rule == FICTITIOUS and len(sure):
            return f"leaves {sure.path.iloc[0]} on {sure.action.iloc[0]}"
        return f"ends as far as {points(miss[rule])} from the marked equilibrium"

    return f"Evolution {ending(REPLICATOR)}; fictitious play {ending(FICTITIOUS)}"
