"""The review of an experiment: rounds of the one-turn game, scored in segments."""

from dataclasses import replace
from functools import cached_property, reduce

import numpy as np
import pandas as pd

from wurmeln_theory.errors import whole_number
from wurmeln_theory.logs.classroom import SETTLED_AFTER, ClassTest, pure_play, table_numbers
from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.mistakes import SLIP, Coaching
from wurmeln_theory.logs.replay import LoggedTurns
from wurmeln_theory.logs.review import Review
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.recommended.settings import Settings
from wurmeln_theory.text.experiment import experiment_text
from wurmeln_theory.track.one_turn import one_turn_game


class Experiment(Review):
    r"""The review of rounds of the one-turn game. It needs no table, and its figures are segments.

    `review` gives one for a list of names and bids, and for games that all have one turn. The `frequencies`,
    `models`, `opponents` and `class_test` are as in any `Review`.

    Parameters
    ----------
    log : Log
        What `read_log` returned for such a file.
    settings, progress
        Not used.

    Attributes
    ----------
    bids : pandas.DataFrame
        A row for each bid that a person made.

        - `moved`: the segments that it moved at its table; missing if the log has no tables
        - `worth`: what it moves on average against the bids of all the other people or, where the same players
          met three times or more, against the bids that they made there
        - `best`, `cost`: the bid that was worth most, and how much more

    Examples
    --------
    >>> found = wt.review(b"name,bid\nAnna,7\nBruno,7\nChloe,7\nDev,6")
    >>> found.players.loc["Dev", ["mean_worth", "best"]].to_dict()
    {'mean_worth': 6.0, 'best': '6'}
    """

    def _judged(self, settings: Settings, progress: bool) -> pd.DataFrame:
        log = self.log
        judged = pd.concat(_scored(log, record) for record in log.records)
        bids = log.entries[["game", "turn", "player"]].join(judged)
        if not log.has_tables:
            bids["moved"] = np.nan
        # Nobody wins a round, and the advice for a race is no model of these bids.
        return bids.assign(total_cost=bids.cost, advised=0.0, won=False, won_inferred=False, exact=True)

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's `games` and `bids`, the `mean_moved`, `mean_worth` and `mean_cost`, and the `best` bid."""
        by_player = self.bids.groupby("player", observed=True)
        players = by_player.agg(
            games=("game", "nunique"),
            bids=("bid", "size"),
            mean_moved=("moved", "mean"),
            mean_worth=("worth", "mean"),
            mean_cost=("cost", "mean"),
        )
        best = self.bids.groupby(["player", "best"], observed=True).size().unstack()
        return players.assign(wins=0, inferred_wins=0, best=best.idxmax(axis=1))

    @cached_property
    def coaching(self) -> dict[str, Coaching]:
        """Each player's bids and cost. The kinds of mistake are those of a race, so there are none here."""
        totals = self.bids.groupby("player", observed=True).cost.agg(["size", "sum"])
        return {name: Coaching(count, cost, ()) for name, count, cost in totals.itertuples()}

    def worst(self, count: int = 3) -> pd.DataFrame:
        """The costliest bids of each player.

        Parameters
        ----------
        count : int
            The most bids to list for one player.

        Returns
        -------
        pandas.DataFrame
            Rows of `bids`, each with the `best` bid and the `cost`.
        """
        slips = self.bids[self.bids.cost >= SLIP].sort_values(["player", "cost"], ascending=[True, False])
        worst = slips.groupby("player", observed=True).head(whole_number("count", count, 1, 10**9))
        return worst[["game", "turn", "player", "bid", "worth", "best", "cost"]]

    @cached_property
    def class_test(self) -> ClassTest:
        """Whether the group plays the symmetric equilibrium, and whether its tables play pure ones."""
        test = super().class_test
        return replace(test, one_turn=True, pure=pure_play(self.log) if self.log.has_tables else None)

    def to_dict(self) -> dict[str, object]:
        """The review as ``wurmeln review --json`` prints it.

        Returns
        -------
        dict
            As for any `Review`, with the `unit` "segments". Without tables it lists no games.
        """
        found = super().to_dict() | {"unit": "segments"}
        return found if self.log.has_tables else found | {"games": []}

    def __str__(self) -> str:
        return experiment_text(self)

    __repr__ = __str__


def _class_mixes(log: Log, record: LoggedTurns) -> np.ndarray:
    """For each bid, how all the other people bid, by [turn, seat, face]. Where there are none, it is even."""
    people = log.entries[~log.entries.bot]
    counts = np.zeros((len(people.player.cat.categories), len(FACES)))
    np.add.at(counts, (people.player.cat.codes, people.bid), 1)
    others = counts.sum(axis=0) - counts
    others[others.sum(axis=1) == 0, record.rules.faces[0] :] = 1
    mixes = others / others.sum(axis=1, keepdims=True)
    return mixes[log.entries.player.cat.codes.to_numpy()[record.entries]]


def _opponents(log: Log, record: LoggedTurns) -> np.ndarray:
    """The mixes that each bid is judged against, by [turn, seat, opponent, face]."""
    players = record.rules.players
    mixes = _class_mixes(log, record)[:, :, None].repeat(players - 1, axis=2)
    if not log.has_tables:
        return mixes
    tables = table_numbers(log, record)
    meetings = np.bincount(tables)
    counts = np.zeros((len(meetings), players, len(FACES)))
    np.add.at(counts, (tables[:, None], np.arange(players), record.bids), 1)
    others = [np.delete(range(players), seat) for seat in range(players)]
    regular = meetings[tables] >= SETTLED_AFTER
    mixes[regular] = (counts / meetings[:, None, None])[:, others][tables[regular]]
    return mixes


def _scored(log: Log, record: LoggedTurns) -> pd.DataFrame:
    lowest = record.rules.faces[0]
    payoffs = np.asarray(one_turn_game(record.rules).payoffs)
    made = record.bids - lowest
    opponents = _opponents(log, record)[..., lowest:]
    distinct, places = np.unique(
        opponents.reshape(made.size, *opponents.shape[2:]), axis=0, return_inverse=True
    )
    worths = np.array([reduce(np.dot, mixes, payoffs[0]) for mixes in distinct])[places.ravel()]
    worth = worths[np.arange(made.size), made.ravel()]
    cost = worths.max(axis=1) - worth
    faces = np.array(FACES[lowest:], object)
    columns = {
        "bid": faces[made.ravel()],
        "moved": payoffs[:, *made.T].T.ravel(),
        "worth": worth,
        "best": faces[np.where(cost > 1e-9, worths.argmax(axis=1), made.ravel())],
        "cost": cost,
    }
    return pd.DataFrame(columns, record.entries.ravel())
