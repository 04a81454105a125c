"""The review of a log: what each bid cost, and what the bids say about their players."""

from dataclasses import asdict
from functools import cached_property

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.logs.classroom import ClassTest, class_test
from wurmeln_theory.logs.costs import judge_of, judged_log
from wurmeln_theory.logs.fitting import Fits, Fitter
from wurmeln_theory.logs.log import Log, read_log
from wurmeln_theory.logs.mistakes import Coaching, coaching_of, slips_of
from wurmeln_theory.logs.reading.files import Source
from wurmeln_theory.logs.reading.headers import Columns
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import Opponents
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.text.coaching import lesson
from wurmeln_theory.text.review import review_text

WHOLE_GROUP = "(whole group)"


class Review:
    r"""What each bid of some games cost, and how their players bid. `review` makes one from a file.

    Parameters
    ----------
    log : Log
        What `read_log` returned.
    settings : Settings, optional
        How ordinary players are taken to bid.
    progress : bool, optional
        Whether to show progress bars.

    Attributes
    ----------
    log : Log
        The log, whose `notes` tell what was left out of the file.
    exact : bool
        Whether all the chances come from solved tables, and none from the estimate.
    bids : pandas.DataFrame
        A row for each bid that a person made. All chances are from 0 to 1.

        - `distance`, `rival`, `lock`, `line`: the state before the turn, with the distance of the nearest other worm
        - `win`: the win chance if all play as advised or, where their table is not solved, as ordinary players
        - `worth`: the win chance with this bid, before the others' bids are known
        - `best`, `cost`: the bid that was worth most, and how much more
        - `x_worth`, `x_cost`, `best_number`, `best_shift`: the same for the `number` and `shift` of a successful X
        - `total_cost`: both costs together
        - `lost`: whether perfect play had won the duel for the other, so that the worths are against an ordinary player
        - `advised`: how often the recommended strategy makes this bid here
        - `cancelled`, `won`: how the turn fell out, which has no part in the costs
        - `won_inferred`: whether that win rests on adding up the moves, because the log names no winner
        - `exact`: false for the estimate, and for a measured distance beyond the length
    all_bids : pandas.DataFrame
        The same, with the bids too that the log marks as made by bots.

    Examples
    --------
    >>> rules = wt.Rules(players=3, length=10)
    >>> log = wt.read_log(b"turn,Anna,Bruno,Dev\n1,7,5,5\n2,4,6,6", rules)
    >>> wt.Review(log).games.to_dict("records")
    [{'players': 3, 'turns': 2, 'winner': 'Anna', 'winner_inferred': True}]
    """

    def __init__(self, log: Log, settings: Settings = DEFAULTS, progress: bool = False):
        if log.entries.bot.all():
            raise WurmelnError("bots made every bid of this log (--columns bot= reviews them all the same)")
        self.log = log
        bids = self._judged(settings, progress)
        self.all_bids = bids
        people = bids[~log.entries.bot]
        self.bids = people.assign(player=people.player.cat.remove_unused_categories())
        self.exact = bool(self.bids.exact.all())

    def _judged(self, settings: Settings, progress: bool) -> pd.DataFrame:
        return judged_log(self.log, lambda record: judge_of(record, settings, progress), progress)

    @cached_property
    def coaching(self) -> dict[str, Coaching]:
        """Each player's `mistakes` by kind, the costliest first: the `count`, the `cost` and the `worst` case."""
        return coaching_of(self.bids)

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's `games`, `wins`, `bids` and `mean_cost`, and how many of the wins are `inferred_wins`.

        The cost of an X's option counts with its bid. A win counts only for a player who made most of their own bids
        in that game.
        """
        bids = self.all_bids.assign(bot=self.log.entries.bot)
        by_seat = bids.groupby(["game", "player"], observed=True)
        last_own = ~self.bids.duplicated(["game", "player"], keep="last")
        earned = (by_seat.bot.transform("mean") < 0.5)[self.bids.index] & last_own
        wins = by_seat[["won", "won_inferred"]].transform("any").loc[self.bids.index].mul(earned, axis=0)
        return (
            self.bids.assign(**wins)
            .groupby("player", observed=True)
            .agg(
                games=("game", "nunique"),
                wins=("won", "sum"),
                bids=("bid", "size"),
                mean_cost=("total_cost", "mean"),
                inferred_wins=("won_inferred", "sum"),
            )
        )

    @cached_property
    def games(self) -> pd.DataFrame:
        """Each game's `players`, `turns` and `winner`, in the file's order.

        `winner_inferred` is true where the log names nobody, and the winner comes from adding up the moves.
        An unfinished game or a stand-off has the winner "".
        """
        by_game = self.all_bids.groupby("game", observed=True)
        games = by_game.agg(players=("player", "nunique"), turns=("turn", "nunique"))
        winners = self.all_bids[self.all_bids.won].set_index("game").player.astype(object)
        return games.assign(
            winner=winners.reindex(games.index, fill_value=""), winner_inferred=by_game.won_inferred.any()
        )

    def worst(self, count: int = 3) -> pd.DataFrame:
        """The costliest bids of each game, the options of an X among them.

        Parameters
        ----------
        count : int
            The most bids to list for one game.

        Returns
        -------
        pandas.DataFrame
            Each with the `best` bid, the `cost` and the `kind` of mistake. An option is written as in a log: ``X5+``.
        """
        slips = slips_of(self.bids).sort_values("game", kind="stable")
        return slips.groupby("game", observed=True).head(whole_number("count", count, 1, 10**9))

    @cached_property
    def _situations(self) -> Situations:
        return Situations(self.log)

    @cached_property
    def _fits(self) -> tuple[Fits, Fits]:
        """The fits of each player, and those of the whole group."""
        fitter = Fitter(self.log, self._situations, self.bids.advised.to_numpy())
        names = list(self.bids.player.cat.categories)
        owners = self.bids.player.cat.codes.to_numpy(int)
        return fitter.fit(owners, names), fitter.fit(np.zeros_like(owners), [WHOLE_GROUP])

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        """By player and face, the whole group last: the `share` of the bids, and the fitted `habit`.

        The habit allows for locks, and is shrunk towards ordinary play. Both have 95% intervals.
        """
        return pd.concat(fits.frequencies for fits in self._fits)

    @cached_property
    def models(self) -> pd.DataFrame:
        """By player, the whole group last: the logit `precision`, and the `level` with its `noise`.

        They are fitted by maximum likelihood, with 95% intervals; `levels` are those that the bids allow. A
        `score` is the mean log-likelihood of each bid given the earlier ones, and `best` is the model that clearly
        scores highest. `quantal_level` and `quantal_precision` are the likeliest of a few values. `repeats` counts
        the bids that were the same as the last, in the `could_repeat` turns that allowed it.
        """
        return pd.concat(fits.models for fits in self._fits)

    @cached_property
    def opponents(self) -> Opponents:
        """The fitted players, to save, or to hand to `advise` and `tournament`."""
        players, group = self._fits
        return Opponents(players.opponents, *group.opponents)

    @cached_property
    def class_test(self) -> ClassTest:
        """Whether the group as a whole plays the one-turn equilibrium."""
        return class_test(self.log, self._situations)

    def to_dict(self) -> dict[str, object]:
        """The review as ``wurmeln review --json`` prints it.

        Returns
        -------
        dict
            With `exact`, `unit`, `players`, `group`, `games`, `worst` and `notes`.
        """
        by_face = self.frequencies.to_numpy().reshape(len(self.models), len(FACES), -1)
        fits = [
            {"frequencies": dict(zip(self.frequencies.columns, own.T.tolist(), strict=True)), "model": model}
            for own, model in zip(by_face, self.models.to_dict("records"), strict=True)
        ]
        group = fits.pop()
        figures = self.players.astype(object).where(self.players.notna(), None).to_dict("index")
        players = {name: own | {"mistakes": self._mistakes(name)} for name, own in figures.items()}
        return {
            "exact": self.exact,
            "unit": "win chance",
            "players": {name: players[name] | fit for name, fit in zip(players, fits, strict=True)},
            "group": group | {"class_test": asdict(self.class_test)},
            "games": self.games.reset_index().to_dict("records"),
            "worst": self.worst().to_dict("records"),
            "notes": list(self.log.notes),
        }

    def _mistakes(self, name: str) -> list[dict[str, object]]:
        own = self.coaching[name]
        return [asdict(mistake) | lesson(mistake, own)._asdict() for mistake in own.mistakes]

    def __str__(self) -> str:
        return review_text(self)

    __repr__ = __str__


def review(
    log: Source | Log,
    rules: Rules | None = None,
    settings: Settings = DEFAULTS,
    progress: bool = False,
    columns: Columns | None = None,
    one_turn: bool | None = None,
) -> Review:
    r"""Review a log of games: what each bid cost, and how each player bids.

    Parameters
    ----------
    log : str, Path, bytes, pandas.DataFrame or Log
        A path to a CSV or xlsx file, such a file's bytes, a frame, or what `read_log` returned.
    rules : Rules, optional
        The rules that were played by. Each game has as many players as the log gives it.
    settings : Settings, optional
        How ordinary players are taken to bid.
    progress : bool, optional
        Whether to show progress bars.
    columns : dict, optional
        The log's own titles for our columns, such as ``{"player": "participant.code"}``.
    one_turn : bool, optional
        Whether the log holds rounds of the one-turn game, and not races. By default, `read_log` tells from the file.

    Returns
    -------
    Review
        It prints as a summary, and holds the figures as frames. For rounds of the one-turn game it is an `Experiment`.

    Examples
    --------
    >>> log = b"turn,Anna,Bruno,Dev,winner\n1,7,5,6\n2,4,6,7,Dev"
    >>> wt.review(log, wt.Rules(players=3, length=10)).players.wins.to_dict()
    {'Anna': 0, 'Bruno': 0, 'Dev': 1}
    """
    from wurmeln_theory.logs.experiment import Experiment  # which builds on `Review`

    checked = log if isinstance(log, Log) else read_log(log, rules, columns, one_turn)
    kind = Experiment if checked.one_turn else Review
    return kind(checked, settings, progress)
