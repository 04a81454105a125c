"""A review in words and small tables, for the terminal and the page alike."""

from typing import Any, NamedTuple

import pandas as pd

from wurmeln_theory.logs.fitting import FEW_BIDS
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.fitted import MAX_LEVEL, MODELS

MODEL_NAMES = dict(zip(MODELS, ("ordinary play", "habit", "logit", "level-k", "recommended"), strict=True))


class Listing(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    words: int = 1  # the first columns hold words, and the others numbers


def points(chance: float) -> str:
    return f"{100 * chance:.1f}"


def player_listing(players: pd.DataFrame) -> Listing:
    rows = [
        [row.Index, f"{row.games:,}", f"{row.wins:,}", f"{row.bids:,}", points(row.mean_cost)]
        for row in players.itertuples()
    ]
    return Listing(["player", "games", "wins", "bids", "mean cost"], rows)


def slip_listing(slips: pd.DataFrame) -> Listing:
    rows = [
        [row.game, row.player, str(row.turn), str(row.distance), row.bid, row.best, points(row.cost)]
        for row in slips.itertuples()
    ]
    return Listing(["game", "player", "turn", "to go", "bid", "better", "cost"], rows, 2)


def frequency_listing(frequencies: pd.DataFrame) -> Listing:
    cells = [f"{100 * r.share:.0f} ({100 * r.low:.0f}-{100 * r.high:.0f})" for r in frequencies.itertuples()]
    starts = range(0, len(cells), len(FACES))
    return Listing(
        ["player", *FACES], [[frequencies.index[k][0], *cells[k : k + len(FACES)]] for k in starts]
    )


def model_listing(models: pd.DataFrame) -> Listing:
    def best(row: Any) -> str:
        if row.best != "population":
            return MODEL_NAMES[row.best]
        return "too few bids to say" if row.bids < FEW_BIDS else "none beats ordinary play"

    rows = [
        [
            row.Index,
            best(row),
            f"{row.precision:.2f} ({row.precision_low:.2f}-{row.precision_high:.2f})",
            "any" if row.noise_high == 1 or row.levels.count("or") == MAX_LEVEL - 1 else row.levels,
            f"{100 * row.noise:.0f} ({100 * row.noise_low:.0f}-{100 * row.noise_high:.0f})",
            f"{row.shrinkage:.0%}",
        ]
        for row in models.itertuples()
    ]
    return Listing(["player", "best model", "logit precision", "level", "its noise, %", "shrinkage"], rows, 2)


def score_listing(models: pd.DataFrame) -> Listing:
    scores = models[[f"score_{model}" for model in MODELS]].map("{:.2f}".format)
    return Listing(["player", *MODEL_NAMES.values()], [list(row) for row in scores.itertuples()])


def cost_notes(games: pd.DataFrame, exact: bool) -> list[str]:
    """What the costs assume, for a reader who has not seen the manual."""
    foes = [
        "ordinary opponents" * bool((games.players > 2).any()),
        "a perfect opponent in a game for two" * bool((games.players == 2).any()),
    ]
    notes = [
        "A bid's cost is the win chance that it gave up beside the best bid, in percentage points, judged before"
        f" the reveal against {' (or '.join(filter(None, foes))}{')' * all(foes)}."
        " Good players mix their bids, so their costs are small but not 0."
    ]
    if not exact:
        notes.append("Some tables are not solved, so these win chances and costs are estimates.")
    if unfinished := int((games.winner == "").sum()):
        notes.append(f"{unfinished:,} game(s) have no winner in the log, and are reviewed as far as they go.")
    return notes


MODEL_NOTE = (
    "The best model is the one that best foretells bids that it was not fitted to. Shrinkage is the share of"
    " ordinary play in the fitted opponent: it is high where a player is ordinary, or little is known."
)
