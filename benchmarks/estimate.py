"""How well the estimate plays beside the full recommended table, and how fast it answers.

    python benchmarks/estimate.py                  four players at length 35, and five at length 14
    python benchmarks/estimate.py --players 4 --length 20 --edition worm-up --caution 0.5

The tables are solved if they are not in the cache. It exits with 1 if the estimate is over a point behind.
"""

import argparse
import sys
from functools import partial
from math import hypot
from time import process_time

import numpy as np
from tabulate import tabulate

from wurmeln_theory.rules import EDITIONS, Rules
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.estimate.examples import draw_positions
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended, solve_recommended
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.tournaments import tournament
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.state import State, States

FIELDS = ["uniform", "finisher", "one-turn", "mix:0,0.1,0.1,0.2,0.4,0.2"]
LIMIT = 1.0  # points of win share


def reader(index, columns):
    return lambda name, states: index.gather(columns[name], states)


def looking_ahead(estimate):
    """The strategy that `advise` shows, worked out for every state so that it can play many races."""
    method, index = estimate.method, index_of(estimate.rules)
    chunks = np.array_split(np.arange(len(index)), 1 + len(index) // 50_000)
    columns = {
        name: np.concatenate([estimate.look_up(name, index.states(rows)) for rows in chunks])
        for name in method.columns
    }
    look_up, positions = reader(index, columns), index.positions()
    for chunk in np.array_split(positions, 1 + len(positions) * len(method.plan.moves) // 100_000):
        turns = method.look_ahead(index.unlocked(chunk), look_up)
        columns["mixes"][index.first_row[chunk]] = method.answer(turns)["mixes"]
        locked, owner, rows = index.locked(chunk)
        turns = {name: own._replace(states=locked, owner=owner) for name, own in turns.items()}
        columns["mixes"][rows] = method.answer(turns)["mixes"]
    return Recommended(method, look_up, exact=False)


def share(hero, field, races, threads):
    """One seat's share against the field, and half the width of its 95% interval, in points."""
    if hero is field:
        return 100 / hero.rules.players, 0.0
    seat = tournament([hero] + [field] * (hero.rules.players - 1), races=races, threads=threads).seats[0]
    return 100 * seat.share, 50 * (seat.high - seat.low)


def compare_play(table, heroes, races, threads):
    """Print how far each hero is ahead of the table, and return the worst of those margins."""
    rows, margins = [], []
    for name, field in ({name: bot(name, table.rules) for name in FIELDS} | {"the table": table}).items():
        full, full_error = share(table, field, races, threads)
        rows.append([name, f"{full:.1f}%"])
        for hero in heroes.values():
            won, error = share(hero, field, races, threads)
            margins.append(won - full)
            rows[-1].append(f"{won - full:+.2f} ± {hypot(error, full_error):.2f}")
    print(tabulate(rows, ["opponents", "table", *heroes], "github", disable_numparse=True))
    print(f"{races:,} simulated races each; differences in points, with 95% intervals.")
    return min(margins)


def compare_answers(table, heroes):
    """Errors in states that are drawn evenly from the table."""
    index = index_of(table.rules)
    states = index.states(np.random.default_rng(0).integers(len(index), size=20_000))
    errors = 100 * abs(heroes["direct"].chances(states) - table.chances(states))
    print(
        f"direct win chances: off by {errors.mean():.1f} points, and {np.quantile(errors, 0.99):.1f} at centile 99"
    )
    for name, hero in heroes.items():
        moved = abs(hero.mixes(states) - table.mixes(states)).sum(axis=2) / 2
        print(f"{name} mixes: {moved.mean():.3f} misplaced, and {np.quantile(moved, 0.99):.2f} at centile 99")


def seconds(work, batches):
    started = process_time()
    for batch in batches:
        work(batch)
    return (process_time() - started) / len(batches)


def time_answers(estimate):
    rules = estimate.rules
    batches = [draw_positions(rules, 16_000, np.random.default_rng(seed)) for seed in range(5)]
    for name in ("mixes", "values"):
        print(f"{name}: {seconds(partial(estimate.look_up, name), batches) / 16_000 * 1e6:.1f} µs a state")
    openings = [States.of(State([max(1, rules.length - k)] * rules.players)) for k in range(4)]
    print(f"look-ahead: {seconds(estimate.look_ahead, openings) * 1e3:.1f} ms a state")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int)
    parser.add_argument("--length", type=int, default=14)
    parser.add_argument("--edition", choices=EDITIONS, default="wurmeln")
    parser.add_argument("--caution", type=float, default=DEFAULTS.caution)
    parser.add_argument("--races", type=int, default=400_000)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--direct", action="store_true", help="leave out the look-ahead, which is slow")
    options, margins = parser.parse_args(), []
    for players, length in [(options.players, options.length)] if options.players else [(4, 35), (5, 14)]:
        rules, settings = (
            Rules.edition(options.edition, players=players, length=length),
            Settings(options.caution),
        )
        print(f"\n{rules.flags}, caution {settings.caution}")
        solve_recommended(rules, settings, options.threads, progress=True)
        table, estimate = (recommended(rules, settings, True, estimate) for estimate in (False, True))
        heroes = {"direct": estimate} | ({} if options.direct else {"look-ahead": looking_ahead(estimate)})
        margins.append(compare_play(table, heroes, options.races, options.threads))
        compare_answers(table, heroes)
        estimate.look_ahead(States.of(State([1] * players)))  # loads the kernels
        time_answers(estimate)
    sys.exit(int(min(margins) < -LIMIT))


if __name__ == "__main__":
    main()
