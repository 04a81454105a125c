"""The mix and the win chance by position. One seat is "you"; the others share a distance, and nobody is locked."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE
from wurmeln_theory.text.figures import counted, listed, points, share
from wurmeln_theory.track.state import States

MIX = [f"p{face}" for face in FACES]
MOST_DISTANCES = 50  # a longer race is sampled at even steps
LEAD = 3  # the lead that findings quote


def _distances(study: Study) -> np.ndarray:
    return np.linspace(1, study.rules.length, min(study.rules.length, MOST_DISTANCES)).round().astype(int)


def _positions(study: Study, own: np.ndarray, others: np.ndarray) -> tuple[pd.DataFrame, States]:
    own, others = (grid.ravel() for grid in np.broadcast_arrays(own, others))
    states = States.from_arrays(np.column_stack([own, *[others] * (study.rules.players - 1)]))
    return pd.DataFrame({"distance": own, "others": others}), states


def _mixes(study: Study, distances: np.ndarray) -> pd.DataFrame:
    frame, states = _positions(study, distances, distances)
    faces = list(study.rules.faces)
    frame = frame[["distance"]].merge(pd.DataFrame({"face": np.take(FACES, faces)}), how="cross")
    return study.read_off(
        frame.assign(chance=study.strategy.mixes(states)[:, 0, faces].ravel().astype(float))
    )


def opening_mix(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `face` in the first turn."""
    study = Study.of(subject)
    stand_off = study.rules.players == 2 and study.stands_off
    return _mixes(study, np.array([study.rules.length])).assign(stand_off=stand_off)


def opening_finding(frame: pd.DataFrame) -> str:
    ranked = frame.sort_values("chance", ascending=False, kind="stable")
    main = ranked[ranked.chance.cumsum() - ranked.chance < 0.7]
    bids = listed((f"{row.face} ({share(row.chance)})" for row in main.itertuples()), "or")
    opens = f"The opening bid is {'' if main.chance.sum() > 1 - 1e-6 else 'mostly '}{bids}"
    return f"{opens}; two who keep to this strategy end in a stand-off" if frame.stand_off.any() else opens


def bid_mix(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `face` at each `distance`, while all are level."""
    study = Study.of(subject)
    return _mixes(study, _distances(study))


def bid_mix_finding(frame: pd.DataFrame) -> str:
    far, near = (
        frame[(frame.distance <= LONGEST_MOVE) == side].groupby("face").chance.mean()
        for side in (False, True)
    )
    if far.empty or (near - far).abs().max() < 0.01:
        return f"In a level race, {near.idxmax()} makes up {share(near.max())} of the bids"
    falls, rises = (near - far).idxmin(), (near - far).idxmax()
    return (
        f"Within {LONGEST_MOVE} segments of the line, {falls} falls from {share(far[falls])} of the bids to"
        f" {share(near[falls])}, and {rises} rises from {share(far[rises])} to {share(near[rises])}"
    )


def by_position(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance, mix (`p3` to `pX`) and `likeliest` bid, by your `distance` and that of the `others`."""
    study = Study.of(subject)
    frame, states = _positions(study, _distances(study)[:, None], _distances(study))
    frame["win"] = study.chances(states)[:, 0].astype(float)
    frame[MIX] = mixes = study.strategy.mixes(states)[:, 0].astype(float)
    alone = (mixes > mixes.max(axis=1, keepdims=True) - 1e-4).sum(axis=1) == 1
    frame["likeliest"] = np.where(alone, np.take(FACES, mixes.argmax(axis=1)), "tie")
    return study.read_off(frame)


def win_finding(frame: pd.DataFrame) -> str:
    lead = frame.others - frame.distance
    if frame.length[0] == 1:
        return f"All start level, with a win chance of {share(frame.win[0])}"
    step = max(lead[lead <= LEAD].max(), lead[lead > 0].min())
    ahead, behind = frame.win[lead == step].mean(), frame.win[lead == -step].mean()
    return (
        f"On average you win {share(ahead)} from {counted(step, 'segment')} ahead,"
        f" and {share(behind)} from {step} behind"
    )


def bid_map_finding(frame: pd.DataFrame) -> str:
    def usual(bids: pd.Series) -> str:
        shares = bids.value_counts(normalize=True)
        return f"{'a tie' if shares.index[0] == 'tie' else shares.index[0]} in {share(shares.iloc[0])}"

    ahead = frame.distance < frame.others
    if not ahead.any():
        return f"The likeliest bid is {usual(frame.likeliest)} of positions"
    return (
        f"The likeliest bid is {usual(frame.likeliest[ahead])} of the positions where you lead,"
        f" and {usual(frame.likeliest[~ahead])} of the rest"
    )


def lead_value(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance by your `lead` over the `others`, early, midway and late. `gain` is over a level race."""
    study = Study.of(subject)
    length = study.rules.length
    others = np.unique(np.ceil(np.array([0.25, 0.5, 0.8]) * length).astype(int))[::-1, None]
    own, others = np.broadcast_arrays(others - np.arange(-LONGEST_MOVE, LONGEST_MOVE + 1), others)
    on_track = (own >= 1) & (own <= length)
    frame, states = _positions(study, own[on_track], others[on_track])
    frame["lead"], frame["win"] = frame.others - frame.distance, study.chances(states)[:, 0].astype(float)
    frame["gain"] = frame.win - frame.others.map(frame[frame.lead == 0].set_index("others").win)
    return study.read_off(frame)


def lead_finding(frame: pd.DataFrame) -> str:
    lead = min(LEAD, frame.lead.max())
    if lead == 0:
        return "This race is too short for a lead"
    least = frame[frame.lead > 0].groupby("lead").win.min()
    if (least > 0.999).any():
        return f"A lead of {counted((least > 0.999).idxmax(), 'segment')} all but settles the race, at each stage shown"
    rows = frame[frame.lead == lead].iloc[[0, -1]].drop_duplicates("others")
    worths = [
        f"{'adds' if row.gain >= 0 else 'costs'} {points(row.gain)} with the others {row.others} from the line"
        for row in rows.itertuples()
    ]
    return f"A lead of {counted(lead, 'segment')} {listed(worths)}"
