"""The win chance and the mix by position: your distance, and that of the front rival, who is nearest to the line.

With three or more players these are averaged over the turns of ordinary players' races, so that the other rivals, the
locks and the line are as they come up at a real table. The strategy is played from there on: its own races pass
through too few positions to make a map. Setting all the rivals level would flatter you, as they then cancel each
other. With two players there is no other rival, so every position is read from the table, with nobody locked.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.mixes import spaced_distances
from wurmeln_theory.analysis.provenance import Against
from wurmeln_theory.analysis.samples import by_group, quotable
from wurmeln_theory.analysis.stages import stages
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES, LONGEST_MOVE
from wurmeln_theory.track.state import States, front_rivals

MIX = [f"p{face}" for face in FACES]
TIE = "tie"  # in place of the likeliest bid
LEAD = 3  # the lead that findings quote
FEWEST_CHANCES = 30  # for a position to be shown, where each case has an exact win chance
FEWEST_RESULTS = 200  # and where it has only the result of one race


def _cases(study: Study) -> tuple[pd.DataFrame, States]:
    """A case for each seat of each state, with its `distance`, that of the front rival (`others`) and its `win`."""
    players = study.rules.players
    if players == 2:
        states = States.from_arrays(list(product(spaced_distances(study), repeat=2)))
        race = np.arange(len(states))
        wins = study.chances(states)
    else:
        states = study.ordinary_history.states
        race = study.ordinary_history.race
        wins = study.wins_from_ordinary_turns
    cases = {
        "race": race.repeat(players),
        "distance": states.distances.ravel().astype(int),
        "others": front_rivals(states).ravel().astype(int),
        "win": wins.ravel().astype(float),
    }
    return pd.DataFrame(cases), states


def _fewest(study: Study) -> int:
    return FEWEST_CHANCES if study.has_table else FEWEST_RESULTS


def _marked(study: Study, frame: pd.DataFrame) -> pd.DataFrame:
    if study.rules.players == 2:
        exact = frame.drop(columns=["cases", "low", "high"], errors="ignore").assign(enough=True)
        return study.read_off(exact, against=Against.PEERS.value)
    return study.simulated(frame, against=Against.PEERS.value)


def _position_means(study: Study, cases: pd.DataFrame) -> pd.DataFrame:
    positions = cases.drop(columns="race").groupby(["distance", "others"])
    return positions.mean().assign(cases=positions.size()).reset_index()


def wins_by_position(study: Study) -> pd.DataFrame:
    """As `by_position`, but without the mixes, which are six sevenths of an equilibrium table."""
    cases, _states = _cases(study)
    frame = _position_means(study, cases)
    return _marked(study, frame.assign(enough=frame.cases >= _fewest(study)))


def by_position(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance, mix (`p3` to `pX`) and `likeliest` bid, by your `distance` and the front rival's (`others`).

    A position that came up too seldom to be drawn is not `enough`.
    """
    study = Study.of(subject)
    cases, states = _cases(study)
    cases[MIX] = study.strategy.mixes(states).reshape(-1, len(FACES)).astype(float)
    frame = _position_means(study, cases)
    mixes = frame[MIX].to_numpy()
    alone = (mixes > mixes.max(axis=1, keepdims=True) - 1e-4).sum(axis=1) == 1
    frame["likeliest"] = np.where(alone, np.take(FACES, mixes.argmax(axis=1)), TIE)
    return _marked(study, frame.assign(enough=frame.cases >= _fewest(study)))


class WinsByGap(NamedTuple):
    """Your mean win chance from `gap` segments ahead of the front rival, and from as many behind."""

    players: int
    gap: int
    ahead: float | None  # None if that is too rare
    behind: float | None

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "WinsByGap":
        lead = frame.others - frame.distance
        gap = max(lead[lead <= LEAD].max(), lead[lead > 0].min()) if lead.any() else LEAD
        return cls(
            frame.players[0], gap, quotable(frame[lead == gap], "win"), quotable(frame[lead == -gap], "win")
        )


class UsualBid(NamedTuple):
    face: str | None  # None for a tie
    share: float  # of the positions

    @classmethod
    def among(cls, likeliest: pd.Series) -> "UsualBid | None":
        if likeliest.empty:
            return None
        shares = likeliest.value_counts(normalize=True)
        return cls(None if shares.index[0] == TIE else shares.index[0], shares.iloc[0])


class UsualBids(NamedTuple):
    """Among the positions that are shown."""

    players: int
    ahead: UsualBid | None
    otherwise: UsualBid | None

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "UsualBids":
        shown = frame[frame.enough]
        leads = shown.distance < shown.others
        return cls(
            frame.players[0], UsualBid.among(shown.likeliest[leads]), UsualBid.among(shown.likeliest[~leads])
        )


def lead_value(subject: Subject = None) -> pd.DataFrame:
    """Your `win` chance by your `lead` over the front rival, at three `stage`s. `gain` is over being level with it."""
    study = Study.of(subject)
    cases, states = _cases(study)
    cases["stage"] = stages(study.rules, states, most=3).repeat(study.rules.players)
    cases["lead"] = cases.others - cases.distance
    frame = by_group(cases[cases.lead.abs() <= LONGEST_MOVE], ["stage", "lead"], "win", _fewest(study))
    level = frame.win.where(frame.lead == 0).groupby(frame.stage, observed=True).transform("max")
    return _marked(study, frame.assign(gain=frame.win - level))


class LeadWorth(NamedTuple):
    players: int
    lead: int
    wins: dict[str, float]  # with that lead, at each stage at which it is common enough

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "LeadWorth":
        ahead = frame[frame.lead == LEAD]
        wins = {stage: quotable(ahead[ahead.stage == stage], "win") for stage in ahead.stage}
        return cls(frame.players[0], LEAD, {stage: win for stage, win in wins.items() if win is not None})
