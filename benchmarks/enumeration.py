"""Which of the games of a first course `all_equilibria` lists, and which it refuses as too much work."""

import numpy as np
from _common import show, timed

import wurmeln_theory as wt


def won(own, other):
    """The share of a prize that goes to the higher number."""
    return (1 + np.sign(own - other)) / 2


def symmetric(payoff):
    return lambda first, second, top: [payoff(first, second, top), payoff(second, first, top)]


def traveller(own, other, top):
    return np.minimum(own, other) + 5 * np.sign(other - own)


def ultimatum(offer, least, top):
    return [(top - offer) * (offer >= least), offer * (offer >= least)]


# Each player picks a number from 0 to `top`.
GAMES = {
    "traveller's dilemma": (symmetric(traveller), [121]),
    "11-20": (symmetric(lambda own, other, top: own + top * (own == other - 1)), [21]),
    "guessing": (symmetric(lambda own, other, top: -abs(3 * own - (own + other))), [21]),
    "minimum effort": (symmetric(lambda own, other, top: 2 * np.minimum(own, other) - own), [21]),
    "Bertrand": (symmetric(lambda own, other, top: own * won(other, own)), [21]),
    "Cournot": (symmetric(lambda own, other, top: own * np.maximum(top - own - other, 0)), [21]),
    "first-price auction": (symmetric(lambda own, other, top: (top - own) * won(own, other)), [21]),
    "all-pay auction": (symmetric(lambda own, other, top: top * won(own, other) - own), [21]),
    "pure coordination": (symmetric(lambda own, other, top: own == other), [15, 21]),
    "Nash demand": (symmetric(lambda own, other, top: own * (own + other <= top)), [15, 21]),
    "ultimatum": (ultimatum, [15, 21]),
}


def listed(game):
    try:
        return f"{len(wt.all_equilibria(game)):,}"
    except wt.WurmelnError:
        return "refused"


if __name__ == "__main__":
    rows = []
    for name, (payoffs, sizes) in GAMES.items():
        for size in sizes:
            game = wt.NormalFormGame(payoffs(*np.indices((size, size)), size - 1))
            count, seconds = timed(listed, game)
            rows.append([name, f"{size}x{size}", count, f"{seconds:.1f}"])
    show(rows, ["game", "size", "extreme equilibria", "seconds"])
