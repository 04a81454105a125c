"""The end of a race against the bots: its log, and what each bid cost by that log."""

from typing import Any

import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.costs import judged_bids
from wurmeln_theory.logs.log import read_log
from wurmeln_theory.logs.mistakes import SLIP
from wurmeln_theory.logs.writing import WRITTEN_COLUMNS, log_text
from wurmeln_theory.simulation.live import PERSON, LiveRace
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.play import race_in
from wurmeln_theory.web.reading import ReviewRequest, read


def review(advisers: Advisers) -> dict[str, Any]:
    """Each seat's mean cost, and the person's own bids. The judge is the adviser that is ready already."""
    asked = read(ReviewRequest)
    live = race_in(advisers, asked)
    names = asked.names
    players = live.rules.players
    if len(names) != players:
        raise WurmelnError(f"give {players} names, as text")
    if not live.turns:
        raise WurmelnError("there is no turn to review yet")
    frame = _log(live, names)
    judge = advisers[players].strategy
    log = read_log(frame, live.rules)
    judged = judged_bids(log.records[0], judge, progress=False)
    seated = judged.loc[log.entries.sort_values("row").index].fillna({"x_cost": 0})
    own = seated.iloc[PERSON::players][["bid", "best", "cost", "x_cost"]]
    return {
        "exact": judge.exact,
        "mean_costs": (seated.cost + seated.x_cost).to_numpy().reshape(-1, players).mean(axis=0).tolist(),
        "bids": own.to_dict("records"),
        "slip": SLIP,
        "log": log_text(frame),
        "flags": live.rules.flags.split()[2:],  # a log says for itself how many play
    }


def _log(live: LiveRace, names: list[str]) -> pd.DataFrame:
    rows = []
    for number, turn in enumerate(live.turns, 1):
        for seat, (name, bid) in enumerate(zip(names, turn.bids, strict=True)):
            x_stands = bid == "X" and not turn.cancelled[seat]
            option = (turn.number or "", turn.shift) if x_stands else ("", "")
            winner = name if seat == turn.winner else ""
            rows.append((1, number, name, bid, *option, winner))
    return pd.DataFrame(rows, columns=WRITTEN_COLUMNS)
