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
# The most that the best reply may win, by players and length.
LIMITS = {(3, 35): 0.37, (4, 35): 0.33, (4, 12): 0.33, (5, 35): 0.27, (5, 12): 0.27}


def row(rules, *shares):
    return [rules.players, rules.length, *(f"{share:.1%}" for share in shares)]


def heuristic_for(rules):
    try:
        return first_advice(rules)
    except wt.WurmelnError:  # its table is for a shorter race
        return None


def standard_races():
    """Show both tables, and say whether every target is met."""
    rows = []
    baseline = []
    met = True
    for (players, length), limit in LIMITS.items():
        rules = wt.Rules(players, length)
        advice = wt.recommended(rules, estimate=players > 3 or None)
        mixed = at_mixed_tables(advice, RACES).share
        rows.append(row(rules, 1 / players, mixed, advice.best_reply_wins))
        met &= advice.best_reply_wins <= limit
        heuristic = heuristic_for(rules)
        if heuristic is not None:
            its_mixed = at_mixed_tables(heuristic, RACES)
            exploited = heuristic.look_up("exploited", wt.States.of(wt.State.start(rules)))[0, 0]
            against_it = wt.tournament([advice] + [heuristic] * (players - 1), races=RACES).seats[0]
            baseline.append(row(rules, its_mixed.share, exploited, against_it.share))
            met &= mixed >= its_mixed.low and against_it.high >= 1 / players
    reply = "the best reply to it wins"
    show(rows, ["players", "length", "fair share", "it wins at mixed tables", reply])
    show(
        baseline,
        ["players", "length", "the heuristic wins at mixed tables", reply, "the advice wins against it"],
    )
    return met


def over_all_states():
    table = wt.solve_recommended(wt.Rules(3))
    gain = np.mean(table.column("exploited") - table.column("wins"))
    print(f"With three players, a best reply gains {100 * gain:.1f} points on average over all states.")
    return gain <= 0.03


if __name__ == "__main__":
    sys.exit(not all([standard_races(), over_all_states()]))
