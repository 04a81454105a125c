"""What each bid costs, and when a player who cannot win picks the winner, in a sample of simulated turns."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.stages import stages
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.rules import FACES
from wurmeln_theory.simulation.intervals import averaged, overall
from wurmeln_theory.text.figures import points, share

HOPELESS = 0.01  # a player "cannot win" if no bid gives it this chance
SWING = 0.25  # such a player is a kingmaker if its bid moves another's chance by this much
CANNOT_WIN, KINGMAKER = "somebody cannot win", "and is a kingmaker"


def _sampled(study: Study) -> pd.DataFrame:
    states = study.record.states[study.sample]
    return pd.DataFrame({"race": study.record.race[study.sample], "stage": stages(study.rules, states)})


def bid_costs(subject: Subject = None) -> pd.DataFrame:
    """The mean `cost` of each `face` by `stage`: the win chance that it gives up against the best legal bid."""
    study = Study.of(subject)
    worth = np.where(study.record.states[study.sample].legal(study.rules), study.weighed.worth, np.nan)
    cost = np.nanmax(worth, axis=2, keepdims=True) - worth
    turn, _, face = legal = np.nonzero(~np.isnan(cost))
    cases = _sampled(study).iloc[turn].assign(face=np.take(FACES, face), cost=cost[legal])
    return study.valued(averaged(cases, ["stage", "face"], "cost"))


def cost_finding(frame: pd.DataFrame) -> str:
    costs = pd.Series({face: overall(rows, "cost") for face, rows in frame.groupby("face")})
    if costs.max() < 5e-4:
        return "No face costs as much as a tenth of a point a turn against the best bid"
    return (
        f"Against the best bid, {costs.idxmax()} costs most ({points(costs.max())} a turn)"
        f" and {costs.idxmin()} least ({points(costs.min())})"
    )


def kingmakers(subject: Subject = None) -> pd.DataFrame:
    """By `stage`, the `chance` that a turn has a player who cannot win, and one who is also a kingmaker (`event`)."""
    study = Study.of(subject)
    chances = study.weighed.chances
    hopeless = np.nanmax(np.einsum("isfs->isf", chances), axis=2) < HOPELESS
    swing = (np.nanmax(chances, axis=2) - np.nanmin(chances, axis=2)).max(axis=2)
    events, turns = {CANNOT_WIN: hopeless, KINGMAKER: hopeless & (swing >= SWING)}, _sampled(study)
    cases = pd.concat(turns.assign(event=event, chance=seats.any(axis=1)) for event, seats in events.items())
    cases["event"] = pd.Categorical(cases.event, list(events))
    return study.recorded(averaged(cases, ["stage", "event"], "chance"))


def kingmaker_finding(frame: pd.DataFrame) -> str:
    lost, made = (frame[frame.event == event] for event in (CANNOT_WIN, KINGMAKER))
    hopeless = share(overall(lost, "chance"))
    if frame.players[0] == 2:
        return f"A kingmaker needs three players, but in {hopeless} of turns one of two is already lost"
    if not made.chance.any():
        return f"No sampled turn had a kingmaker, though {hopeless} had a player who could not win"
    return (
        f"{share(overall(made, 'chance')).capitalize()} of turns have a kingmaker,"
        f" and {share(made.chance.iloc[-1])} once the leader is {made.stage.iloc[-1]} from the line"
    )
