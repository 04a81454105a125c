"""Our whole solves against general solvers, on the same state games.

    python benchmarks/solver.py [LENGTH for 4 players] [LENGTH for 5]

Our time is a whole solve into an empty cache, on one thread, over its number of states: building the games,
checksums and writing included. A peer is timed on a seeded sample of that table's games, ready built, after one
call to warm it up. Exits with 1 if a target is missed.
"""

import sys
import warnings
from statistics import median

import nashpy
import numpy as np
from _common import empty_cache, show, timed
from quantecon.game_theory import NormalFormGame, mclennan_tourky
from quantecon.optimize import minmax
from scipy.optimize import linprog
from threadpoolctl import threadpool_limits

import wurmeln_theory as wt
from wurmeln_theory.tables.compiled_engine import compiled_equilibria

SAMPLE = 200
TARGETS = {3: 10_000, 4: 4_000, 5: 800}


def by_mclennan_tourky(game):
    theirs = NormalFormGame(np.moveaxis(game.payoffs, 0, -1))
    return lambda: mclennan_tourky(theirs, epsilon=1e-6, max_iter=200)


def by_minmax(game):
    matrix = np.array(game.payoffs[0])
    return lambda: minmax(matrix)[1:]


def by_nashpy(game):
    return nashpy.Game(game.payoffs[0]).linear_program


def by_linprog(game):
    def solve():
        matrix = game.payoffs[0] + 1
        found = linprog(-np.ones(matrix.shape[1]), matrix, np.ones(len(matrix)))
        return found.ineqlin.marginals / found.fun, found.x / -found.fun

    return solve


PEERS = {"QuantEcon mclennan_tourky": by_mclennan_tourky}
TWO_PLAYER_PEERS = {
    "QuantEcon minmax": by_minmax,
    "nashpy linear_program": by_nashpy,
    "scipy linprog": by_linprog,
}


def time_peer(prepare, games):
    """The mean seconds, the worst regret, and the share of games with regret above 1e-6."""
    prepare(games[0])()
    seconds, regrets = [], []
    for game in games:
        mixes, took = timed(prepare(game))
        seconds.append(took)
        regrets.append(game.regret([np.maximum(mix, 0) / np.maximum(mix, 0).sum() for mix in mixes]))
    return np.mean(seconds), max(regrets), np.mean(np.array(regrets) > 1e-6)


def whole_solve(rules, threads=1, engine="compiled"):
    with empty_cache():
        return timed(wt.solve, rules, threads, engine)[1] / wt.count_states(rules)


def against_peers(rules):
    """Rows for the results, and our speed over that of mclennan_tourky."""
    with empty_cache():
        table, took = timed(wt.solve, rules, threads=1)
        ours = took / len(table)
        sample = table.index.states(np.random.default_rng(0).choice(len(table), SAMPLE, replace=False))
        games, turns = [table.game(state) for state in sample], table.games(sample)
        race = f"{rules.players} players, length {rules.length}"
        rows = [
            [
                race,
                "ours, whole solve",
                f"{ours * 1e6:,.1f}",
                "1",
                f"{table.store.header.worst_regret:.1e}",
                "0%",
            ]
        ]
        fast, slow = compiled_equilibria(turns), compiled_equilibria(turns, pace=0.1)
    same = np.mean(abs(fast.values - slow.values).max(axis=1) < 0.01)
    print(
        f"{race}: {took:.2f} s. Steps a tenth as long give the same win chances, to 0.01, in {same:.1%} of games."
    )
    times = {}
    for name, prepare in (PEERS | TWO_PLAYER_PEERS if rules.players == 2 else PEERS).items():
        times[name], regret, wrong = time_peer(prepare, games)
        rows.append(
            [
                "",
                name,
                f"{times[name] * 1e6:,.0f}",
                f"{times[name] / ours:,.0f}",
                f"{regret:.1e}",
                f"{wrong:.0%}",
            ]
        )
    return rows, times["QuantEcon mclennan_tourky"] / ours


def main(four=35, five=14):
    warnings.simplefilter("ignore")
    whole_solve(wt.Rules(3, 5)), whole_solve(wt.Rules(2, 3), engine="nashpy")  # compile and import
    rows, ratios = [], []
    for rules in (wt.Rules(2), wt.Rules(3), wt.Rules(4, int(four)), wt.Rules(5, int(five))):
        found, ratio = against_peers(rules)
        rows += found
        if rules.players in TARGETS:
            ratios.append((f"{rules.players} players, over mclennan_tourky", ratio, TARGETS[rules.players]))
    show(rows, ["race", "solver", "µs a state", "times ours", "worst regret", "games over 1e-6"])

    two = median(whole_solve(wt.Rules(2)) for _ in range(5))
    ratios.append(("2 players, over --engine nashpy", whole_solve(wt.Rules(2), engine="nashpy") / two, 500))
    runs = [
        (whole_solve(wt.Rules(3)), whole_solve(wt.Rules(3), 2), whole_solve(wt.Rules(3, 10)))
        for _ in range(3)
    ]
    ratios.append(("3 players, two threads over one", median(one / both for one, both, _ in runs), 1.8))
    ratios.append(
        ("3 players, a state at length 10 over one at 35", median(short / one for one, _, short in runs), 0.5)
    )
    show(
        [[name, f"{ratio:,.2f}", f"{target:,}"] for name, ratio, target in ratios],
        ["ratio", "measured", "at least"],
    )
    return any(ratio < target for _, ratio, target in ratios)


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main(*sys.argv[1:]))
