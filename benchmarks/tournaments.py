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


def plain_race(tables, rng):
    line, seats = 0, [(RULES.length, "")] * RULES.players
    while True:
        mixes = [plain.look_up(table, line, seats, column=1)[seat] for seat, table in enumerate(tables)]
        x, locks, plays = plain.ways(RULES, tuple(rng.choices(plain.FACES, mix)[0] for mix in mixes))
        results = [plain.move(RULES, line, [distance for distance, _ in seats], x, *play) for play in plays]
        results = [
            r if isinstance(r, int) else (r[0], list(zip(r[1], locks, strict=True)))
            for r in results
            if r is not None
        ]
        if x is not None:
            wins = [r == x if isinstance(r, int) else plain.look_up(tables[x], *r)[x] for r in results]
            results = [r for r, win in zip(results, wins, strict=True) if max(wins) - win <= 1e-6]
        result = rng.choice(results)
        if isinstance(result, int):
            return result
        line, seats = result


def main():
    tables = {}
    for name, table in {"recommended": wt.solve_recommended(RULES), "equilibrium": wt.solve(RULES)}.items():
        tables[name] = {
            state: (wins, mixes.tolist())
            for state, (wins, mixes) in plain.from_frame(table.to_frame()).items()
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
