"""How good the recommended strategy is: what it wins at the test set of mixed tables, and what a best reply wins.

It is set beside the advice of release 1.0 wherever that table is in the cache (`make first-advice`). The best reply
to the networks at full length takes too long to repeat here, so it is read from the figures that ship.
Exits with 1 if a target is missed.
"""

import sys

import numpy as np
from _common import show

import wurmeln_theory as wt
from wurmeln_theory.simulation.mixed import at_mixed_tables
from wurmeln_theory.strategies.recommended.rebuilding import first_advice

RACES = 60_000
LIMITS = {
    (3, 35): 0.37,
    (4, 35): 0.33,
    (4, 12): 0.33,
    (5, 35): 0.27,
    (5, 12): 0.27,
}  # on what a best reply wins


def percent(share):
    return "-" if share is None else f"{share:.1%}"


def race(players, length):
    rules = wt.Rules(players, length)
    advice = wt.recommended(rules, estimate=players > 3 or None)
    mixed = at_mixed_tables(advice, RACES).share
    met = advice.best_reply_wins <= LIMITS[players, length]
    try:
        first = first_advice(rules)
    except wt.WurmelnError:  # its table is for a shorter race
        first = None
    before = [None] * 3
    if first is not None:
        among_first = wt.tournament([advice] + [first] * (players - 1), races=RACES).seats[0]
        first_mixed = at_mixed_tables(first, RACES)
        before = [
            first_mixed.share,
            first.look_up("exploited", wt.States.of(wt.State.start(rules)))[0, 0],
            among_first.share,
        ]
        met &= mixed >= first_mixed.low and among_first.high >= 1 / players
    return met, [players, length, *map(percent, [1 / players, mixed, advice.best_reply_wins, *before])]


def over_all_states():
    table = wt.solve_recommended(wt.Rules(3))
    gain = np.mean(table.column("exploited") - table.column("wins"))
    print(f"With three players, a best reply gains {100 * gain:.1f} points on average over all states.")
    return gain <= 0.03


if __name__ == "__main__":
    met, rows = zip(*(race(*each) for each in LIMITS), strict=True)
    columns = ["players", "length", "fair share", "at mixed tables", "a best reply wins"]
    show(rows, [*columns, "1.0: at mixed tables", "1.0: a best reply wins", "one seat among 1.0's"])
    sys.exit(not (over_all_states() and all(met)))
