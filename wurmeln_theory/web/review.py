"""The end of a race against the bots: its log, and what each bid cost by that log."""

from typing import Any

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.live import judged_race, live_log
from wurmeln_theory.logs.mistakes import SLIP, coaching_of
from wurmeln_theory.logs.writing import log_text
from wurmeln_theory.rules import Option, as_flags
from wurmeln_theory.simulation.live import PERSON
from wurmeln_theory.text import coaching as text
from wurmeln_theory.text.advice import option
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.play import at_the_start, record
from wurmeln_theory.web.reading import ReviewRequest, read


def review(advisers: Advisers) -> dict[str, object]:
    """The person's costliest mistakes and own bids, and each seat's mean cost. The judge is ready already."""
    asked = read(ReviewRequest)
    live = at_the_start(advisers, asked)
    record(live, asked.turns)
    players = live.rules.players
    if len(asked.names) != players:
        raise WurmelnError(f"give {players} names, as text")
    if not live.turns:
        raise WurmelnError("there is no turn to review yet")
    log = live_log(live, asked.names)
    seated = judged_race(live, advisers[players].strategy)
    own = seated.iloc[PERSON::players].fillna({"x_cost": 0})
    (coaching,) = coaching_of(own).values()
    return {
        "exact": bool(seated.exact.all()),
        "lessons": [lesson._asdict() for lesson in text.lessons(coaching, with_game=False)],
        "headline": text.headline(coaching),
        "mean_costs": seated.total_cost.to_numpy().reshape(-1, players).mean(axis=0).tolist(),
        "bids": [_bid(row) for row in own.itertuples()],
        "slip": SLIP,
        "log": log_text(log),
        "flags": as_flags(live.rules.changes),  # a log says for itself how many play
    }


def _bid(row: Any) -> dict[str, object]:
    better = option(Option(int(row.best_number), int(row.best_shift))) if row.x_cost >= SLIP else None
    return {"bid": row.bid, "best": row.best, "cost": row.cost, "x_cost": row.x_cost, "better_option": better}
