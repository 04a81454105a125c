"""How races go: collisions, stalls, length, comebacks and kingmakers, in simulated races."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Against, Basis
from wurmeln_theory.analysis.samples import FEWEST_QUOTED, by_group, quotable
from wurmeln_theory.analysis.stages import turns_by_stage
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE, NO_LOCK
from wurmeln_theory.simulation.intervals import overall, wilson_interval
from wurmeln_theory.track.drawing import cancelled_bids
from wurmeln_theory.track.races import SHARED

FAR_BEHIND = 2 * LONGEST_MOVE  # larger gaps are counted with this one
HOPELESS = 0.01  # a player cannot win if no bid gives it this chance
SWING = 0.25  # such a player is a kingmaker if its bid moves another's chance by this much


class Event(StrEnum):
    """The values of a column `event`, apart from faces."""

    ANY_BID = "any bid"
    COLLISION = "collision"
    STALL = "stall"
    HOPELESS = "hopeless"
    KINGMAKER = "kingmaker"


def collisions(subject: Subject = None) -> pd.DataFrame:
    """The `chance` of each `event`: that a bid of some face, or any bid, is cancelled; a collision; a stall."""
    study = Study.of(subject)
    history = study.history
    events = [*FACES, Event.ANY_BID.value, Event.COLLISION.value, Event.STALL.value]
    bids = history.bids
    cancelled = cancelled_bids(bids)
    stalled = cancelled.all(axis=1) & (history.states.locks == NO_LOCK).all(axis=1)
    race_of_bid = np.repeat(history.race, study.rules.players)
    parts = [
        (race_of_bid, bids.ravel(), cancelled.ravel()),
        (race_of_bid, events.index(Event.ANY_BID), cancelled.ravel()),
        (history.race, events.index(Event.COLLISION), cancelled.any(axis=1)),
        (history.race, events.index(Event.STALL), stalled),
    ]
    cases = pd.concat(
        pd.DataFrame({"race": race, "event": event, "chance": happened}) for race, event, happened in parts
    )
    cases["event"] = pd.Categorical.from_codes(cases.event, events)
    return study.from_history(by_group(cases, ["event"], "chance"))


class Collisions(NamedTuple):
    cancelled: float
    stalls: float
    stand_in: bool  # whether these were the races of ordinary players

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Collisions":
        chance = frame.set_index("event").chance
        return cls(chance[Event.ANY_BID], chance[Event.STALL], frame.stand_in[0])


def won_races(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """The races of the history that somebody wins, and the turns that each takes."""
    won = np.flatnonzero(study.history.winners != SHARED)
    return won, np.bincount(study.history.race, minlength=study.races)[won]


def race_length(subject: Subject = None) -> pd.DataFrame:
    """The `chance` that a race takes each number of `turns`, among the races that somebody wins."""
    study = Study.of(subject)
    won, lengths = won_races(study)
    turns = np.arange(lengths.min(), lengths.max() + 1)
    counts = np.bincount(lengths)[turns]
    frame = pd.DataFrame({"turns": turns, "chance": counts / len(won)})
    frame[["low", "high"]] = [wilson_interval(chance, len(won)) for chance in frame.chance]
    return study.from_history(frame.assign(cases=counts, stand_offs=study.races - len(won)))


class RaceLength(NamedTuple):
    mean: float
    shortest: int  # at least nine races in ten take from `shortest` to `longest` turns
    longest: int
    stand_offs: int
    stand_in: bool

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "RaceLength":
        shortest, longest = frame.turns.iloc[np.searchsorted(frame.chance.cumsum(), [0.05, 0.95])]
        return cls(overall(frame, "turns"), shortest, longest, frame.stand_offs[0], frame.stand_in[0])


class HalfWay(NamedTuple):
    """The races in which a worm stops past half way, when one first does."""

    race: np.ndarray
    behind: np.ndarray  # [race, seat] the gap to the leader
    wins: np.ndarray  # [race, seat] whether it goes on to win

    @classmethod
    def of(cls, study: Study) -> "HalfWay":
        history = study.history
        late = np.flatnonzero(history.states.distances.min(axis=1) <= study.rules.length / 2)
        race, first = np.unique(history.race[late], return_index=True)
        distances = history.states.distances[late[first]]
        wins = history.winners[race, None] == np.arange(study.rules.players)
        return cls(race, distances - distances.min(axis=1, keepdims=True), wins)

    @property
    def comeback(self) -> np.ndarray:
        """By race, whether its winner was behind."""
        return (self.wins & (self.behind > 0)).any(axis=1)


def comebacks(subject: Subject = None) -> pd.DataFrame:
    """The chance to `win` by the segments `behind` the leader, when a worm first has half the length or less to go.

    `leader_loses` is the share of those races that nobody who was then in front went on to win.
    """
    study = Study.of(subject)
    half_way = HalfWay.of(study)
    cases = {
        "race": np.repeat(half_way.race, study.rules.players),
        "behind": half_way.behind.ravel().clip(max=FAR_BEHIND),
        "win": half_way.wins.ravel(),
    }
    frame = by_group(pd.DataFrame(cases), ["behind"], "win")
    frame["leader_loses"] = half_way.comeback.sum() / max(len(half_way.race), 1)
    return study.from_history(frame.assign(past_half_way=len(half_way.race)))


class Comebacks(NamedTuple):
    share: float | None = None  # None if a worm stopped past half way in too few races
    stand_in: bool = False

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Comebacks":
        if frame.empty or frame.past_half_way[0] < FEWEST_QUOTED:
            return cls()
        return cls(frame.leader_loses[0], frame.stand_in[0])


def kingmakers(subject: Subject = None) -> pd.DataFrame:
    """By `stage`, the `chance` that a turn has a player who cannot win, and one who is also a kingmaker (`event`)."""
    study = Study.of(subject)
    chances = study.weighed.chances
    own_chances = np.einsum("isfs->isf", chances)  # by [turn, seat, face]
    hopeless = np.nanmax(own_chances, axis=2) < HOPELESS
    swing = (np.nanmax(chances, axis=2) - np.nanmin(chances, axis=2)).max(axis=2)
    events = {Event.HOPELESS.value: hopeless, Event.KINGMAKER.value: hopeless & (swing >= SWING)}
    turns = turns_by_stage(study, study.sample)
    cases = pd.concat(turns.assign(event=event, chance=seats.any(axis=1)) for event, seats in events.items())
    cases["event"] = pd.Categorical(cases.event, list(events))
    frame = by_group(cases, ["stage", "event"], "chance")
    return study.from_history(frame, judged=True, against=Against.PEERS.value, sampled=len(study.sample))


class Kingmakers(NamedTuple):
    players: int
    hopeless: float | None  # shares of the sampled turns, or None if those are too few
    kingmaker: float | None
    last_kingmaker: float | None
    last_stage: str
    rough: bool  # whether each turn was judged by estimates
    hopeless_below: float = HOPELESS
    least_swing: float = SWING

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Kingmakers":
        made = frame[frame.event == Event.KINGMAKER]
        return cls(
            players=frame.players[0],
            hopeless=quotable(frame[frame.event == Event.HOPELESS], "chance"),
            kingmaker=quotable(made, "chance"),
            last_kingmaker=quotable(made.tail(1), "chance"),
            last_stage=made.stage.iloc[-1],
            rough=Basis(frame.basis[0]).estimated,
        )
