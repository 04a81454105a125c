"""The mix in a level race, while nobody is locked."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.track.state import States

MOST_DISTANCES = 50  # a longer race is sampled at even steps
FEWEST_DRAWS = 1000  # of a user's bot in one state, unless the study has fewer races


def spaced_distances(study: Study) -> np.ndarray:
    """Every distance of the race or, in a long one, some at even steps."""
    return np.linspace(1, study.rules.length, min(study.rules.length, MOST_DISTANCES)).round().astype(int)


def _level_mixes(study: Study, distances: np.ndarray) -> pd.DataFrame:
    """Your mix while all are level. One answer of a user's bot may be a mere draw, so it is asked many times."""
    states = States.from_arrays(np.column_stack([distances] * study.rules.players))
    faces = list(study.rules.faces)
    frame = pd.DataFrame({"distance": distances}).merge(
        pd.DataFrame({"face": np.take(FACES, faces)}), how="cross"
    )
    if not study.strategy.scripted:
        frame["chance"] = study.strategy.mixes(states)[:, 0, faces].ravel().astype(float)
        return study.read_off(frame)
    draws = max(study.races // len(states), min(study.races, FEWEST_DRAWS))
    repeated = states[np.repeat(np.arange(len(states)), draws)]
    answers = study.strategy.seat_mixes(repeated, [0], np.random.default_rng(study.seed))[:, 0, faces]
    frame["chance"] = answers.reshape(len(states), draws, -1).mean(axis=1, dtype=float).ravel()
    frame[["low", "high"]] = [wilson_interval(chance, draws) for chance in frame.chance.clip(0, 1)]
    return study.drawn(frame, draws)


def opening_mix(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `face` in the first turn."""
    study = Study.of(subject)
    stand_off = study.rules.players == 2 and study.stands_off
    return _level_mixes(study, np.array([study.rules.length])).assign(stand_off=stand_off)


class Opening(NamedTuple):
    main: dict[str, float]  # the likeliest faces, until they make up 70%
    whole: bool  # whether no other face is ever bid
    stand_off: bool

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Opening":
        ranked = frame.set_index("face").chance.sort_values(ascending=False, kind="stable")
        main = ranked[ranked.cumsum() - ranked < 0.7]
        return cls(main.to_dict(), main.sum() > 1 - 1e-6, frame.stand_off.any())


def bid_mix(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `face` at each `distance`, while all are level."""
    study = Study.of(subject)
    return _level_mixes(study, spaced_distances(study))


class MixChange(NamedTuple):
    """The mean mix `far` from the line and `near` it, where one move can win."""

    far: dict[str, float]
    near: dict[str, float]
    commonest: str  # near the line
    falls_and_rises: tuple[str, str] | None  # the faces that do so most, if the mix changes at all

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "MixChange":
        far = frame[frame.distance > LONGEST_MOVE].groupby("face").chance.mean()
        near = frame[frame.distance <= LONGEST_MOVE].groupby("face").chance.mean()
        change = near - far
        steady = far.empty or change.abs().max() < 0.01
        movers = None if steady else (change.idxmin(), change.idxmax())
        return cls(far.to_dict(), near.to_dict(), near.idxmax(), movers)
