"""The mix and the win chance by position. One seat is "you"; the others share a distance, and nobody is locked."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Against
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.track.state import States

MIX = [f"p{face}" for face in FACES]
TIE = "tie"  # in place of the likeliest bid
MOST_DISTANCES = 50  # a longer race is sampled at even steps
FEWEST_DRAWS = 1000  # of a user's bot in one state, unless the study has fewer races
LEAD = 3  # the lead that findings quote


def _distances(study: Study) -> np.ndarray:
    return np.linspace(1, study.rules.length, min(study.rules.length, MOST_DISTANCES)).round().astype(int)


def _positions(study: Study, own: np.ndarray, others: np.ndarray) -> tuple[pd.DataFrame, States]:
    own, others = (grid.ravel() for grid in np.broadcast_arrays(own, others))
    states = States.from_arrays(np.column_stack([own, *[others] * (study.rules.players - 1)]))
    return pd.DataFrame({"distance": own, "others": others}), states


def _level_mixes(study: Study, distances: np.ndarray) -> pd.DataFrame:
    """Your mix while all are level. One answer of a user's bot may be a mere draw, so it is asked many times."""
    frame, states = _positions(study, distances, distances)
    faces = list(study.rules.faces)
    frame = frame[["distance"]].merge(pd.DataFrame({"face": np.take(FACES, faces)}), how="cross")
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
    return _level_mixes(study, _distances(study))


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


def by_position(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance, mix (`p3` to `pX`) and `likeliest` bid, by your `distance` and that of the `others`."""
    study = Study.of(subject)
    frame, states = _positions(study, _distances(study)[:, None], _distances(study))
    frame["win"] = study.chances(states)[:, 0].astype(float)
    mixes = study.strategy.mixes(states)[:, 0].astype(float)
    frame[MIX] = mixes
    alone = (mixes > mixes.max(axis=1, keepdims=True) - 1e-4).sum(axis=1) == 1
    frame["likeliest"] = np.where(alone, np.take(FACES, mixes.argmax(axis=1)), TIE)
    return study.read_off(frame, against=Against.PEERS.value)


class WinsByGap(NamedTuple):
    """Your mean win chance from `gap` segments ahead, and from as many behind. A race of length 1 has no gap."""

    players: int
    gap: int
    ahead: float
    behind: float

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "WinsByGap":
        lead = frame.others - frame.distance
        gap = max(lead[lead <= LEAD].max(), lead[lead > 0].min()) if lead.any() else 0
        return cls(frame.players[0], gap, frame.win[lead == gap].mean(), frame.win[lead == -gap].mean())


class UsualBid(NamedTuple):
    face: str | None  # None for a tie
    share: float  # of the positions

    @classmethod
    def among(cls, likeliest: pd.Series) -> "UsualBid":
        shares = likeliest.value_counts(normalize=True)
        return cls(None if shares.index[0] == TIE else shares.index[0], shares.iloc[0])


class UsualBids(NamedTuple):
    ahead: UsualBid | None  # None if the race is too short for a lead
    otherwise: UsualBid

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "UsualBids":
        leads = frame.distance < frame.others
        ahead = UsualBid.among(frame.likeliest[leads]) if leads.any() else None
        return cls(ahead, UsualBid.among(frame.likeliest[~leads]))


def lead_value(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance by your `lead` over the `others`, early, midway and late. `gain` is over a level race."""
    study = Study.of(subject)
    length = study.rules.length
    others = np.unique(np.ceil(np.array([0.25, 0.5, 0.8]) * length).astype(int))[::-1, None]
    own, others = np.broadcast_arrays(others - np.arange(-LONGEST_MOVE, LONGEST_MOVE + 1), others)
    on_track = (own >= 1) & (own <= length)
    frame, states = _positions(study, own[on_track], others[on_track])
    frame["lead"] = frame.others - frame.distance
    frame["win"] = study.chances(states)[:, 0].astype(float)
    level = frame[frame.lead == 0].set_index("others").win
    frame["gain"] = frame.win - frame.others.map(level)
    return study.read_off(frame, against=Against.PEERS.value)


class LeadWorth(NamedTuple):
    players: int
    lead: int  # 0 if the race is too short for one
    gains: dict[int, float]  # from that lead, by the others' distance: at the first and the last stage
    decisive: int | None  # the least lead that all but settles the race at every stage

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "LeadWorth":
        lead = min(LEAD, frame.lead.max())
        gains = frame[frame.lead == lead].iloc[[0, -1]].set_index("others").gain.to_dict()
        settles = frame[frame.lead > 0].groupby("lead").win.min() > 0.999
        return cls(frame.players[0], lead, gains, settles.idxmax() if settles.any() else None)
