"""How races go: collisions, stalls, length and comebacks, in simulated races."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import ORDINARY, Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE, NO_LOCK
from wurmeln_theory.simulation.intervals import averaged, overall, wilson_interval
from wurmeln_theory.text.figures import counted, share
from wurmeln_theory.track.races import SHARED

ANY_BID, COLLISION, STALL = "any bid", "collision", "stall"
FAR_BEHIND = 2 * LONGEST_MOVE  # larger gaps are counted with this one


def _sentence(frame: pd.DataFrame, words: str) -> str:
    """A finding, which must not pass ordinary players' races off as the strategy's."""
    if (frame.played_by == ORDINARY).any():
        return f"Between ordinary players, {words}"
    return words[0].upper() + words[1:]


def collisions(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `event`: that a bid of some face, or any bid, is cancelled; a collision; a stall."""
    study = Study.of(subject)
    record, events = study.record, [*FACES, ANY_BID, COLLISION, STALL]
    bids = record.bids
    cancelled = (bids[:, :, None] == bids[:, None, :]).sum(axis=2) > 1
    stalled = cancelled.all(axis=1) & (record.states.locks == NO_LOCK).all(axis=1)
    bidders = np.repeat(record.race, study.rules.players)
    parts = [
        (bidders, bids.ravel(), cancelled.ravel()),
        (bidders, events.index(ANY_BID), cancelled.ravel()),
        (record.race, events.index(COLLISION), cancelled.any(axis=1)),
        (record.race, events.index(STALL), stalled),
    ]
    cases = pd.concat(
        pd.DataFrame({"race": race, "event": event, "chance": hit}) for race, event, hit in parts
    )
    cases["event"] = pd.Categorical.from_codes(cases.event, events)
    return study.recorded(averaged(cases, ["event"], "chance"))


def collision_finding(frame: pd.DataFrame) -> str:
    chance = frame.set_index("event").chance
    return _sentence(
        frame,
        f"{share(chance[ANY_BID])} of bids are cancelled, and {share(chance[STALL])} of turns are stalls",
    )


def race_length(subject: Subject = None) -> pd.DataFrame:
    """The `chance` that a race takes each number of `turns`, among the races that somebody wins."""
    study = Study.of(subject)
    won = study.record.winners != SHARED
    lengths = np.bincount(study.record.race, minlength=study.races)[won]
    turns = np.arange(lengths.min(), lengths.max() + 1)
    counts = np.bincount(lengths)[turns]
    low, high = np.transpose([wilson_interval(count / len(lengths), len(lengths)) for count in counts])
    frame = pd.DataFrame({"turns": turns, "chance": counts / len(lengths), "low": low, "high": high})
    return study.recorded(frame.assign(cases=counts, stand_offs=(~won).sum()))


def length_finding(frame: pd.DataFrame) -> str:
    low, high = frame.turns.iloc[np.searchsorted(frame.chance.cumsum(), [0.05, 0.95])]
    mean = counted(round(overall(frame, "turns"), 1), "turn")
    usual = f"{low} to {high}" if low < high else low
    return _sentence(frame, f"a race takes {mean} on average, and at least nine in ten take {usual}")


def half_way(study: Study) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The races in which a worm stops past half way; by [race, seat], the gap to the leader then, and who wins."""
    record = study.record
    late = np.flatnonzero(record.states.distances.min(axis=1) <= study.rules.length / 2)
    race, first = np.unique(record.race[late], return_index=True)
    distances = record.states.distances[late[first]]
    wins = record.winners[race, None] == np.arange(study.rules.players)
    return race, distances - distances.min(axis=1, keepdims=True), wins


def comebacks(subject: Subject = None) -> pd.DataFrame:
    """The chance to `win` by the segments `behind` the leader, when a worm first has half the length or less to go.

    `leader_loses` is the share of those races that nobody who was then in front went on to win.
    """
    study = Study.of(subject)
    race, behind, wins = half_way(study)
    cases = {
        "race": np.repeat(race, study.rules.players),
        "behind": behind.ravel().clip(max=FAR_BEHIND),
        "win": wins.ravel(),
    }
    frame = averaged(pd.DataFrame(cases), ["behind"], "win")
    return study.recorded(frame.assign(leader_loses=(wins & (behind > 0)).sum() / max(len(race), 1)))


def comeback_finding(frame: pd.DataFrame) -> str:
    if frame.empty:
        return "These races are over before anybody stops past half way"
    return _sentence(
        frame, f"{share(frame.leader_loses[0])} of races go to a worm that was behind at half way"
    )
