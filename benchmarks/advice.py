"""How good the recommended strategy is with three players: its edge, exploitability and stability. All exact.

The opponents are not in its population. Exits with 1 if a target is missed.
"""

import sys
from dataclasses import fields, replace

import numpy as np
from _common import empty_cache, show

import wurmeln_theory as wt
from wurmeln_theory.strategies.ordinary import Finisher, Habit

RULES = wt.Rules(3)
OPPONENTS = {
    "likes 7": Habit(RULES, (0.1, 0.1, 0.1, 0.1, 0.4, 0.2)),
    "likes 6 and 7": Habit(RULES, (0.05, 0.1, 0.15, 0.25, 0.3, 0.15)),
    "likes X": Habit(RULES, (0.05, 0.05, 0.15, 0.2, 0.2, 0.35)),
    "never 3 or 4": Habit(RULES, (0, 0, 0.25, 0.25, 0.25, 0.25)),
    "timid": Habit(RULES, (0.15, 0.2, 0.25, 0.2, 0.1, 0.1)),
    "another finisher": Finisher(Habit(RULES, (0.1, 0.1, 0.15, 0.25, 0.25, 0.15))),
    "logit:1": wt.bot("logit:1", RULES),
}


def edges():
    advice, theory = wt.recommended(RULES), wt.bot("equilibrium", RULES)
    shares = {
        name: [
            wt.win_chances(advice, other).opening[0],
            (1 - wt.win_chances(other, advice).opening[0]) / 2,
            wt.win_chances(theory, other).opening[0],
        ]
        for name, other in OPPONENTS.items()
    }
    alone, paired, in_theory = shares["mean"] = np.mean(list(shares.values()), axis=0)
    rows = [[name, *(f"{share:.1%}" for share in row)] for name, row in shares.items()]
    show(rows, ["opponent", "one recommended seat", "each of two", "one equilibrium seat"])
    print(f"Edge over the equilibrium's: {(alone - 1 / 3) / (in_theory - 1 / 3):.2f} times.")
    print(
        f"One recommended seat against two on the equilibrium wins {wt.win_chances(advice, theory).opening[0]:.1%}."
    )
    print(
        f"One equilibrium seat against two recommended wins {wt.win_chances(theory, advice).opening[0]:.1%}."
    )
    print(f"The best reply to two recommended seats wins {wt.best_reply(advice).opening[0]:.1%}.\n")
    return alone >= 0.6 and paired >= 0.38 and alone - 1 / 3 >= 2 * (in_theory - 1 / 3)


def stability():
    base, moves = wt.solve_recommended(RULES), []
    opening = base.index.rows(wt.States.of(wt.State.start(RULES)))[0]
    for field in fields(wt.Settings):
        for factor in (0.95, 1.05):
            with empty_cache():
                other = wt.solve_recommended(
                    RULES, replace(wt.Settings(), **{field.name: factor * field.default})
                )
                mix, own, shown = (
                    abs(other.column(name) - base.column(name)).reshape(len(base), -1).max(axis=1)
                    for name in ("mixes", "values", "chances")
                )
            moves.append(
                [
                    mix[opening],
                    100 * own[opening],
                    100 * np.mean(mix > 0.05),
                    100 * np.mean(shown > 0.01),
                    100 * shown.mean(),
                ]
            )
    labels = [
        "opening mix",
        "opening win chance against the population (points)",
        "states whose mix moves by over 0.05 (%)",
        "states in which a shown win chance moves by over 1 point (%)",
        "mean over states of the largest move in a shown win chance (points)",
    ]
    worst = np.max(moves, axis=0)
    show(
        [[label, f"{move:.3f}"] for label, move in zip(labels, worst, strict=True)],
        ["any setting, 5% up or down", "worst"],
    )
    return worst[0] <= 0.05 and worst[1] <= 1


if __name__ == "__main__":
    with empty_cache():
        sys.exit(not (edges() & stability()))
