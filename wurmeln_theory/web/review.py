"""The end of a race against the bots: its log, and what each bid cost by that log."""

import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.costs import judged_log
from wurmeln_theory.logs.log import read_log
from wurmeln_theory.logs.mistakes import SLIP, coaching_of
from wurmeln_theory.logs.writing import WRITTEN_COLUMNS, log_text
from wurmeln_theory.rules import Option
from wurmeln_theory.simulation.live import PERSON, LiveRace
from wurmeln_theory.text import coaching as text
from wurmeln_theory.text.advice import option
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.play import evening_in
from wurmeln_theory.web.reading import ReviewRequest, read


def review(advisers: Advisers) -> dict[str, object]:
    """The person's costliest mistakes and own bids, and each seat's mean cost. The judge is ready already."""
    asked = read(ReviewRequest)
    live, _earlier = evening_in(advisers, asked)
    names = asked.names
    players = live.rules.players
    if len(names) != players:
        raise WurmelnError(f"give {players} names, as text")
    if not live.turns:
        raise WurmelnError("there is no turn to review yet")
    frame = _log(live, names)
    judge = advisers[players].strategy
    log = read_log(frame, live.rules, one_turn=False)
    seated = judged_log(log, lambda _record: judge).loc[log.entries.sort_values("row").index]
    own = seated.iloc[PERSON::players].fillna({"x_cost": 0})
    (coaching,) = coaching_of(own).values()
    return {
        "exact": bool(seated.exact.all()),
        "lessons": [lesson._asdict() for lesson in text.lessons(coaching, with_game=False)],
        "headline": text.headline(coaching),
        "mean_costs": seated.total_cost.to_numpy().reshape(-1, players).mean(axis=0).tolist(),
        "bids": [_bid(row) for _place, row in own.iterrows()],
        "slip": SLIP,
        "log": log_text(frame),
        "flags": live.rules.flags.split()[2:],  # a log says for itself how many play
    }


def _bid(row: pd.Series) -> dict[str, object]:
    better = option(Option(int(row.best_number), int(row.best_shift))) if row.x_cost >= SLIP else None
    return {"bid": row.bid, "best": row.best, "cost": row.cost, "x_cost": row.x_cost, "better_option": better}


def _log(live: LiveRace, names: list[str]) -> pd.DataFrame:
    rows = []
    for number, turn in enumerate(live.turns, 1):
        for seat, (name, bid) in enumerate(zip(names, turn.bids, strict=True)):
            x_stands = bid == "X" and not turn.cancelled[seat]
            option = (turn.number or "", turn.shift) if x_stands else ("", "")
            winner = name if seat == turn.winner else ""
            rows.append((1, number, name, bid, *option, winner))
    return pd.DataFrame(rows, columns=WRITTEN_COLUMNS)
