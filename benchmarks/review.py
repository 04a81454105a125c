"""Reviewing logs: speed, whether the fits recover known players, and what the reply to them wins.

    python benchmarks/review.py [speed] [recovery] [reply]

All the games are simulated. It exits with 1 if a target is missed.
"""

import sys
import tracemalloc
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
import pandas as pd
from _common import show

import wurmeln_theory as wt
from wurmeln_theory.track.strategy import Blend

RULES = wt.Rules()
HABIT = (0.05, 0.05, 0.1, 0.1, 0.5, 0.2)
SEVENS, FIVES = "mix:0,.05,.1,.1,.55,.2", "mix:.1,.1,.4,.3,.05,.05"
WITH_A_HABIT = [(SEVENS, FIVES), (FIVES, "population"), ("level-2", "logit:1")]
NO_WORSE = [(bot, bot) for bot in ("population", "recommended")]
LOGS = 6
RACES = 2000


def _class_list(people, rounds):
    """Rounds of the one-turn game, at tables of three that are drawn anew each time."""
    rng = np.random.default_rng(0)
    rows = [
        (number, place // 3, f"P{person}", rng.choice(wt.FACES))
        for number in range(1, rounds + 1)
        for place, person in enumerate(rng.permutation(people))
    ]
    return pd.DataFrame(rows, columns=["round", "table", "name", "bid"])


def _races(players, games):
    return wt.logged_tournament(["population"] * players, wt.Rules(players), games).log


def _cost_of_reviewing(log):
    """The CPU seconds and the peak megabytes. Tracing the memory is slow, so that has a run of its own."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        wt.write_log(log, path)
        tracemalloc.start()
        wt.review(path).to_dict()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        start = process_time()
        wt.review(path).to_dict()
        return process_time() - start, peak


def speed():
    """From the file to every cost, fit and test, with the tables solved and the kernels loaded."""
    sizes = [(2, 1000), (3, 10), (3, 1000), (3, 10_000), (4, 100), (5, 10), (5, 100)]
    for players in range(2, 6):
        wt.review(_races(players, 2)).to_dict()
    logs = {f"{games:,} games of {players} players": _races(players, games) for players, games in sizes}
    logs["a class of 30, one round"] = _class_list(30, 1)
    logs["a class of 600, 20 rounds"] = _class_list(600, 20)
    costs = {name: _cost_of_reviewing(log) for name, log in logs.items()}
    rows = [
        [name, f"{len(logs[name]):,}", f"{seconds:.1f}", f"{peak:.0f}"]
        for name, (seconds, peak) in costs.items()
    ]
    show(rows, ["log", "rows", "CPU seconds", "peak MB allocated"])
    thousand = np.array(costs["1,000 games of 3 players"])
    return thousand[0] < 10 and all(costs["10,000 games of 3 players"] < 11 * thousand)


def _groups(bots, games, groups=400):
    """The review of many separate groups of these bots, and the rows of each bot in its models."""
    log = wt.logged_tournament(bots, RULES, games * groups, names=list("abc")).log
    log = log.drop(columns="winner")
    review = wt.review(log.assign(player=log.player + (log.game % groups).astype(str)))
    return review, [review.models[review.models.index.str.startswith(name)] for name in "abc"]


def recovery():
    thinker = Blend([(0.7, wt.bot("level-2", RULES)), (0.3, wt.bot("uniform", RULES))], "noisy level-2")
    rows, covered = [], []
    for games, precision in product((2, 20), (0.5, 2)):
        review, (logit, level, habit) = _groups([f"logit:{precision}", thinker, HABIT], games)
        mixes = review.frequencies.loc[habit.index]
        cases = [("logit precision", precision, logit, "precision", "logit", logit)]
        if precision == 2:
            cases.append(("level-2's noise", 0.3, level, "noise", "level_k", level))
            for face in ("3", "7"):
                own = mixes.xs(face, level="face")
                cases.append((f"habit's {face}", HABIT[wt.FACES.index(face)], own, "habit", "habit", habit))
        for label, truth, fits, column, model, models in cases:
            covered.append(((fits[f"{column}_low"] <= truth) & (truth <= fits[f"{column}_high"])).mean())
            shares = [f"{covered[-1]:.0%}", f"{(models.best == model).mean():.0%}"]
            rows.append([games, label, truth, f"{fits[column].median():.2f}", *shares])
    show(rows, ["games", "parameter", "truth", "median fit", "95% interval covers", "model named"])

    logs = (wt.logged_tournament(["one-turn"] * 3, RULES, 5, seed).log for seed in range(300))
    alarms = np.mean([wt.review(log).class_test.p_value <= 0.05 for log in logs])
    print(
        f"The class test, at 5%, rejects {alarms:.1%} of 300 groups that play the equilibrium for 5 games.\n"
    )
    return min(covered) > 0.9 and alarms < 0.08


def _reply_to(field, look_ahead):
    """Win shares against the true bots, by [log, bot]. The reply has seen only that log's 20 games."""
    shares = []
    for seed in range(LOGS):
        log = wt.logged_tournament(["population", *field], RULES, 20, seed, list("abc")).log
        fitted = wt.review(log).opponents
        bot = wt.Reply(RULES, [fitted["b"], fitted["c"]])
        bot.look_ahead = look_ahead  # so that each position's payoffs are worked out only once
        results = [wt.tournament([one, *field], RULES, RACES, 100 + seed) for one in ("recommended", bot)]
        shares.append([result.seats[0].share for result in results])
    return 100 * np.array(shares)


def reply():
    rows = []
    met = []
    look_ahead = wt.bot("learner", RULES).look_ahead
    for field in WITH_A_HABIT + NO_WORSE:
        shares = _reply_to(field, look_ahead)
        gains = shares[:, 1] - shares[:, 0]
        reach = 2.571 * gains.std(ddof=1) / LOGS**0.5  # Student's t for six logs
        met.append(gains.mean() > reach if field in WITH_A_HABIT else gains.mean() >= -reach)
        means = [f"{share:.1f}%" for share in shares.mean(axis=0)]
        rows.append([" and ".join(field), *means, f"{gains.mean():+.1f} ± {reach:.1f}"])
    show(rows, ["opponents", "recommended", "fitted reply", "gain, points"])
    return all(met)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, recovery, reply)}
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    sys.exit(f"missed: {', '.join(missed)}" if missed else 0)
