"""Three-player races a second: the compiled tournament against a plain Python loop over the same tables.

The loop uses the tests' plain rules and a dictionary for each table. Exits with 1 if a target is missed.
"""

import random
import sys
from pathlib import Path

from _common import empty_cache, show, timed

import wurmeln_theory as wt

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import plain

RULES, BOTS = wt.Rules(3), ["recommended", "equilibrium", "recommended"]
RACES, PLAIN_RACES = 2_000_000, 10_000


def as_dictionary(frame):
    """The win chances and mixes of an export, by (line, sorted seats)."""
    seats = list(zip(frame.distance.tolist(), frame.lock.tolist(), strict=True))
    lines = frame.line.tolist()
    wins = frame.win.tolist()
    mixes = frame[[f"p{face}" for face in plain.FACES]].to_numpy().tolist()
    table = {}
    for first in range(0, len(frame), RULES.players):
        rows = sorted(range(first, first + RULES.players), key=seats.__getitem__)
        state = (lines[first], tuple(seats[row] for row in rows))
        table[state] = [wins[row] for row in rows], [mixes[row] for row in rows]
    return table


def look_up(table, line, seats, column=0):
    """The win chances (column 0) or mixes (column 1) of a state, in its own seat order."""
    order = sorted(seats)
    found = table[line, tuple(order)][column]
    return [found[order.index(seat)] for seat in seats]


def plain_race(tables, rng):
    line, seats = 0, [(RULES.length, "")] * RULES.players
    while True:
        mixes = [look_up(table, line, seats, column=1)[seat] for seat, table in enumerate(tables)]
        x, locks, plays = plain.ways(RULES, tuple(rng.choices(plain.FACES, mix)[0] for mix in mixes))
        results = [plain.move(RULES, line, [distance for distance, _ in seats], x, *play) for play in plays]
        results = [
            r if isinstance(r, int) else (r[0], list(zip(r[1], locks, strict=True)))
            for r in results
            if r is not None
        ]
        if x is not None:
            wins = [r == x if isinstance(r, int) else look_up(tables[x], *r)[x] for r in results]
            results = [r for r, win in zip(results, wins, strict=True) if max(wins) - win <= 1e-6]
        result = rng.choice(results)
        if isinstance(result, int):
            return result
        line, seats = result


def main():
    tables = {
        "recommended": as_dictionary(wt.solve_recommended(RULES).to_frame()),
        "equilibrium": as_dictionary(wt.solve(RULES).to_frame()),
    }
    rng = random.Random(0)
    winners, took = timed(
        lambda: [plain_race([tables[name] for name in BOTS], rng) for _ in range(PLAIN_RACES)]
    )
    slow = PLAIN_RACES / took
    rows = [["plain Python", 1, f"{slow:,.0f}", "1", f"{winners.count(1) / PLAIN_RACES:.1%}"]]
    wt.tournament(BOTS, races=100)
    for threads in (1, 2):
        result, took = timed(wt.tournament, BOTS, RULES, RACES, threads=threads)
        rows.append(
            [
                "compiled",
                threads,
                f"{RACES / took:,.0f}",
                f"{RACES / took / slow:.0f}",
                f"{result.seats[1].share:.1%}",
            ]
        )
    show(rows, [", ".join(BOTS), "threads", "races a second", "times the loop", "share of seat 2"])
    return RACES / took < 100 * slow


if __name__ == "__main__":
    with empty_cache():
        sys.exit(main())
