"""The section on bounds: how far equilibria differ, what a seat can secure, and why a turn has several."""

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Basis, marked
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.report.blocks import Block, Exhibit, Section, figure
from wurmeln_theory.report.theory import equilibrium_table
from wurmeln_theory.rules import LONGEST_MOVE
from wurmeln_theory.tables.bounds import state_bounds
from wurmeln_theory.tables.budget import shortened
from wurmeln_theory.tables.security import security, security_seconds
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text import theory as text
from wurmeln_theory.text.figures import band, share
from wurmeln_theory.text.report import heading
from wurmeln_theory.track.state import State

SECURITY_SECONDS = 0.7  # of one core
STARTS = 8  # of the search for mixed equilibria


def bounds(study: Study) -> Section:
    """For three or more players. With two, every equilibrium gives the same, and that is also a guarantee."""
    short = shortened(study.rules, security_seconds, SECURITY_SECONDS)
    blocks: list[Block] = [
        text.guarantee(short.length, float(security(short).opening[0])),
        _of_a_state(equilibrium_table(study.rules, study.progress)),
        figure("best-replies", study),
    ]
    return Section("bounds", heading("bounds"), blocks)


def _of_a_state(table: Table) -> Exhibit:
    """Near the line, with the worms a segment apart."""
    rules = table.rules
    last = min(rules.length, LONGEST_MOVE)
    state = State([max(1, last - place) for place in reversed(range(rules.players))])
    found = state_bounds(table, state, STARTS)
    values = np.array([equilibrium.values for equilibrium in found.found])
    frame = pd.DataFrame(
        {
            "seat": range(rules.players),
            "distance": state.distances,
            "win": table[state].values,
            "found_low": values.min(axis=0),
            "found_high": values.max(axis=0),
            "low": found.correlated[:, 0],
            "high": found.correlated[:, 1],
        }
    )
    rows = [
        [
            str(seat),
            str(row.distance),
            share(row.win),
            _range(row.found_low, row.found_high),
            _range(row.low, row.high),
        ]
        for seat, row in enumerate(frame.itertuples(), 1)
    ]
    widest = (frame.found_high - frame.found_low).max()
    return Exhibit(
        name="state-bounds",
        question=text.question("state-bounds"),
        finding=text.bounds_finding(state.distances, len(found.found), found.pure, widest),
        frame=marked(frame, rules, Basis.EXACT),
        header=[text.label(key) for key in ("seat", "distance", "equilibrium", "found", "correlated")],
        rows=rows,
        note=text.about_the_bounds(),
    )


def _range(low: float, high: float) -> str:
    return share(low) if share(low) == share(high) else band(share(low), share(high))
