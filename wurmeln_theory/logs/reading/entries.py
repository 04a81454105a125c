"""From a log's cells to its entries: read one by one, put in order, and making whole turns."""

import re
from functools import partial

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading import cells as cell
from wurmeln_theory.logs.reading.cells import NO_BID, UNMEASURED
from wurmeln_theory.logs.reading.faults import note_any, read_column, refuse_any
from wurmeln_theory.logs.reading.winners import named_winners
from wurmeln_theory.rules import MAX_PLAYERS, MIN_PLAYERS, X

EVERYBODY_BIDS = "every player bids in every turn"


def read_entries(cells: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """The entries by game, in the file's order, and then by turn and player.

    A `bid` is a face's place in `FACES`. `players` is the game's count, and `winner` is true in all the entries
    of a player whom the log names as the winner. `bot` is true where a bot made the bid, and `bot_option` where
    one made only X's choice.
    """
    rows = _with_games(_without_remarks(cells, notes))
    rows = rows.assign(player=read_column(rows, "player", cell.read_name))
    entries = _played(_read_cells(rows), notes)
    refuse_any(entries, entries.player == "", "the player is left empty")
    refuse_any(entries, entries.bid == NO_BID, "{player} has no bid: " + EVERYBODY_BIDS)

    games = _one_spelling(entries.game)
    players = _one_spelling(entries.player)
    entries = entries.drop(columns=["unit", "by_column"]).assign(
        game=games,
        player=players.reorder_categories(sorted(players.categories, key=_natural_order)),
    )
    entries = entries.sort_values(["game", "turn", "player"], kind="stable", ignore_index=True)
    entries["players"] = entries.groupby("game", observed=True).player.transform("nunique")
    _check_turns(entries)
    note_any(notes, Topic.BOT_BIDS, entries[entries.bot])
    return entries.assign(winner=named_winners(rows, entries))


def _without_remarks(cells: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Leave out the rows that have no turn, no bid and no player, unless they name a winner or head a game."""
    has_bid = read_column(cells, "bid", cell.is_bid)
    others = cells[~has_bid]
    if others.empty:
        return cells
    following = cells[["game", "turn"]].shift(-1, fill_value="")[~has_bid]
    heads_game = (others.game != "") & (following.game == "") & following.turn.isin(["0", "1"])
    has_player = (others.player != "") & others.player.isin(cells.player[has_bid].unique())
    names_winner = (others.winner != "") & (others.turn == "")
    remarks = others[~(others.turn.map(cell.is_turn) | has_player | names_winner | heads_game)]
    note_any(notes, Topic.REMARKS, remarks)
    return cells.drop(remarks.index)


def filled_down(rows: pd.DataFrame, column: str) -> pd.Series:
    """An empty cell repeats the one above it on the same sheet, as under a merged cell."""
    empty = rows[column] == ""
    if empty.all() or not empty.any():
        return rows[column]
    return rows[column].mask(empty).groupby(rows.sheet).ffill().fillna("")


def _with_games(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each row its game's name, which begins with its sheet's if several hold a log."""
    rows = rows.assign(game=filled_down(rows, "game"))
    games = read_column(rows, "game", cell.read_label).astype(object)
    unnamed = games == ""
    if unnamed.any():
        refuse_any(rows, unnamed & ~unnamed.groupby(rows.sheet).transform("all"), "the game is left empty")
        games = games.mask(unnamed, "1")
    if (rows.sheet != "").any():
        games = rows.sheet + " " + games
    return rows.assign(game=games)


def _read_cells(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(turn=filled_down(rows, "turn"))
    rows = rows[(rows.player != "") | (rows.bid != "")]
    if rows.empty:
        raise WurmelnError("this log has no bids yet: fill in the column bid")
    faces = read_column(rows, "bid", lambda text: cell.read_bid(text).face)
    shifts = read_column(rows, "shift", cell.read_shift)
    if (rows["shift"] == "+").any():  # then a lone dash beside an X is a minus, and not an empty cell
        shifts = shifts.mask((faces == X) & rows["shift"].isin(cell.SIGNS) & (shifts == 0), -1)
    bids = rows.bid.astype("category")
    return rows.assign(
        turn=read_column(rows, "turn", cell.read_turn),
        bid=faces,
        number=_with_bids(rows, bids, "number", read_column(rows, "number", cell.read_number)),
        shift=_with_bids(rows, bids, "shift", shifts),
        distance=_distances(rows),
        bot=rows.bot.str.lower() == "yes",
        bot_option=rows.bot.str.lower() == "option",
    )


def _with_bids(rows: pd.DataFrame, bids: pd.Series, column: str, values: pd.Series) -> pd.Series:
    """X's number or shift: from its own column, or else from a bid such as ``X5+``."""
    in_bid = bids.map({text: getattr(cell.read_bid(text), column) for text in bids.cat.categories})
    in_bid = in_bid.astype(int)
    differs = (values != 0) & (in_bid != 0) & (values != in_bid)
    refuse_any(rows, differs, "the bid {bid} disagrees with the column " + column)
    return values.mask(values == 0, in_bid)


def _distances(rows: pd.DataFrame) -> pd.Series:
    distances = pd.Series(UNMEASURED, rows.index)
    for unit, own in rows[rows.distance != ""].groupby("unit"):
        distances[own.index] = read_column(own, "distance", partial(cell.read_distance, unit=unit))
    return distances


def _played(entries: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """Leave out the turns of a printed sheet that nobody filled in, and the columns of those who sat out."""
    if (entries.bid != NO_BID).all():
        return entries
    empty = (entries.bid == NO_BID) & (entries.number == 0) & (entries["shift"] == 0)
    unplayed = empty.groupby([entries.game, entries.turn]).transform("all")
    if unplayed.all():
        raise WurmelnError("this log has no bids yet: fill in the column bid")
    note_any(notes, Topic.UNPLAYED_TURNS, entries[unplayed].drop_duplicates(["sheet", "row"]))
    sat_out = entries.by_column & ~unplayed & empty.groupby([entries.game, entries.player]).transform("all")
    note_any(notes, Topic.SAT_OUT, entries[sat_out], tuple(entries.player[sat_out].unique()))
    return entries[~unplayed & ~sat_out]


def _natural_order(name: str) -> tuple[str, str]:
    """A key that puts "bot 9" before "bot 10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold()), name


def _one_spelling(names: pd.Series) -> pd.Categorical:
    """The names in the file's order. Those that differ only in letter case all take their commonest spelling."""
    codes, written = pd.factorize(names.to_numpy())
    counts = dict(zip(written, np.bincount(codes).tolist(), strict=True))
    spelling: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        spelling.setdefault(name.casefold(), name)
    merged, spelt = pd.factorize(pd.Index([spelling[name.casefold()] for name in written]))
    return pd.Categorical.from_codes(merged[codes], spelt)


def _check_turns(entries: pd.DataFrame) -> None:
    refuse_any(
        entries,
        entries.duplicated(["game", "turn", "player"]),
        "{player} bids twice in turn {turn} of game {game}. If these are two games, they need a column game"
        " (or --columns game=NAME)",
    )
    short = entries.groupby(["game", "turn"], observed=True).bid.transform("size") < entries.players
    if short.any():
        _refuse_absence(entries[entries.game == entries.game[short.idxmax()]])
    refuse_any(
        entries,
        ~entries.players.between(MIN_PLAYERS, MAX_PLAYERS),
        "game {game} has {players} player(s), but the rules are for " + f"{MIN_PLAYERS} to {MAX_PLAYERS}",
    )
    due = entries.groupby("game", observed=True).turn.shift(fill_value=0) + 1
    refuse_any(entries.assign(due=due), entries.turn > due, "turn {due} of game {game} is missing")


def _refuse_absence(game: pd.DataFrame) -> None:
    """Somebody is missing from a turn of this game. A name that stands in few turns is the likelier slip."""
    played = game.groupby("player", observed=True).turn.transform("size")
    seldom = 2 * played < game.turn.nunique()
    refuse_any(game, seldom, "{player} is missing from most turns of game {game}: " + EVERYBODY_BIDS)
    absent = game.player[played.idxmin()]
    without = ~game.turn.isin(game.turn[game.player == absent])
    rule = "{absent} is missing from turn {turn} of game {game}: " + EVERYBODY_BIDS
    refuse_any(game.assign(absent=absent), without, rule)
