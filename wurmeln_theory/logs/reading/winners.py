"""Who a log says won each game."""

import pandas as pd

from wurmeln_theory.logs.reading.cells import NOTHING, read_label, read_name
from wurmeln_theory.logs.reading.faults import read_column, refuse_any
from wurmeln_theory.logs.reading.words import NO, YES


def named_winners(rows: pd.DataFrame, entries: pd.DataFrame) -> pd.Series:
    """Whether each entry's player is the one whom the log names as the winner of that game.

    Any of the game's `rows` may hold the name, even one without a bid. A mark such as "yes" names its row's player.
    """
    claims = rows[rows.winner != ""]
    if claims.empty:
        return pd.Series(False, entries.index)
    seats = pd.MultiIndex.from_frame(entries[["game", "player"]])
    seats = seats.set_levels([level.astype(str).str.casefold() for level in seats.levels])
    games = _folded(claims.game)
    written = _folded(read_column(claims, "winner", read_name))
    label = _folded(read_column(claims, "winner", read_label))

    def plays(names: pd.Series) -> pd.Series:
        return pd.Series(pd.MultiIndex.from_arrays([games, names]).isin(seats), names.index)

    # Where players are called 1, 2 and 3, a 1 is a name. But if other rows have a 0, it marks the winner's row.
    has_zeros = (label == "0").any() and not plays(label).all()
    marked = label.isin(YES) & ~claims.by_column & (~plays(label) | has_zeros)
    names = written.where(plays(written), label).mask(marked, _folded(claims.player))
    known = plays(names)
    unknown = ~known & ~label.isin([*NOTHING, *NO])
    refuse_any(claims, unknown & ~games.isin(seats.levels[0]), "game {game} has a winner, but no bids")
    refuse_any(
        claims,
        unknown,
        "the winner {winner!r:.40} does not play in game {game} (--columns winner= leaves this column out)",
    )
    first = names[known].groupby(games[known]).transform("first")
    refuse_any(claims[known], names[known] != first, "game {game} has two winners, but only one worm wins")
    winners = pd.MultiIndex.from_arrays([games[known], names[known]])
    return pd.Series(seats.isin(winners), entries.index)


def _folded(names: pd.Series) -> pd.Series:
    return names.map({name: name.casefold() for name in names.unique()}).astype(object)
