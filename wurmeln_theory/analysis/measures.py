"""A few numbers that say what a race is like for a player, and how far they differ between equilibria."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.contests import against_strangers
from wurmeln_theory.analysis.races import ANY_BID, STALL, collisions, half_way
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.rules import SEVEN, Rules, X
from wurmeln_theory.simulation.intervals import averaged
from wurmeln_theory.tables.compiled_engine import compiled_equilibria
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.races import SHARED

TURNS, EDGE, STAND_OFFS = "turns", "edge", "stand-offs"
MEASURES = {
    TURNS: "turns in a race",
    "cancelled": "bids that are cancelled",
    "stalls": "turns that are stalls",
    "sevens": "bids that are 7",
    "Xs": "bids that are X",
    "comebacks": "races won from behind at half way",
    EDGE: "win share against ordinary players, above a fair one",
    STAND_OFFS: "races that nobody wins",
}
EQUILIBRIA = 4  # that a spread is measured over


def measures(study: Study) -> pd.DataFrame:
    """The `value` of each measure, with the `margin` of its 95% interval and who the races were `played_by`."""
    record, players = study.record, study.rules.players
    won = np.flatnonzero(record.winners != SHARED)
    race, behind, wins = half_way(study)
    cases = {
        TURNS: (won, np.bincount(record.race, minlength=study.races)[won]),
        "sevens": (record.race, np.mean(record.bids == SEVEN, axis=1)),
        "Xs": (record.race, np.mean(record.bids == X, axis=1)),
        "comebacks": (race, (wins & (behind > 0)).any(axis=1)),
        STAND_OFFS: (np.arange(study.races), study.own_record.winners == SHARED),
    }
    parts = [
        averaged(pd.DataFrame({"measure": name, "race": races, "value": values}), ["measure"], "value")
        for name, (races, values) in cases.items()
        if len(races)
    ]
    events = collisions(study).set_index("event").loc[[ANY_BID, STALL]]
    parts.append(events.assign(measure=["cancelled", "stalls"], value=events.chance))
    seat = against_strangers(study, study.strategy)
    parts.append(
        pd.DataFrame(
            [{"measure": EDGE, "value": seat.share - 1 / players, "low": seat.low, "high": seat.high}]
        )
    )
    frame = pd.concat(parts).set_index("measure").reindex(list(MEASURES))
    frame = study.recorded(
        frame.assign(margin=(frame.high - frame.low) / 2)[["value", "margin"]].reset_index()
    )
    frame.loc[frame.measure.isin([EDGE, STAND_OFFS]), "played_by"] = study.strategy.name
    return frame


def equilibria(rules: Rules, count: int = EQUILIBRIA, progress: bool = False) -> list[Table]:
    """The usual equilibrium of the race and others like it, traced from other priors. Each state is certified."""
    methods = [EquilibriumMethod(rules) for _ in range(count)]
    for prior, method in enumerate(methods):
        method.engine = partial(compiled_equilibria, prior=prior)
    return [solve_in_memory(method, progress=progress) for method in methods]


def spread(tables: list[Table], length: int, races: int, seed: int) -> pd.Series:
    """For each measure, the highest value among these equilibria less the lowest, in a race of this length."""
    shorter = [Table(replace(table.rules, length=length), table.name, table.source) for table in tables]
    values = pd.concat(measures(Study(None, table, races, seed)) for table in shorter)
    return values.groupby("measure").value.max() - values.groupby("measure").value.min()
