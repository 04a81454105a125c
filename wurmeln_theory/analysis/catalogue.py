"""Every analysis by name.

To add one, write its frame and its finding in this package, the finding's words in `text.findings` and its drawing
in `charts`. Then give it a line in `TOPICS` and one in `charts.catalogue.DRAWINGS`.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import pandas as pd

from wurmeln_theory.analysis import (
    caution,
    contests,
    level_leaders,
    mixes,
    normal_form,
    positions,
    races,
    worths,
)
from wurmeln_theory.analysis.study import Subject
from wurmeln_theory.errors import one_of
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.findings import caution as caution_text
from wurmeln_theory.text.findings import contests as contest_text
from wurmeln_theory.text.findings import normal_form as normal_form_text
from wurmeln_theory.text.findings import positions as position_text
from wurmeln_theory.text.findings import races as race_text
from wurmeln_theory.text.findings import worths as worth_text
from wurmeln_theory.text.language import _

Finding = TypeVar("Finding")


class Topic(NamedTuple):
    """An analysis without its chart."""

    question: str
    frame: Callable[[Subject], pd.DataFrame]
    caption: Callable[[pd.DataFrame], Caption]


def _topic(
    question: str,
    frame: Callable[[Subject], pd.DataFrame],
    find: Callable[[pd.DataFrame], Finding],
    say: Callable[[Finding], Caption],
) -> Topic:
    return Topic(question, frame, lambda rows: say(find(rows)))


# fmt: off
TOPICS = {
    "opening-mix": _topic(_("What should the first bid be?"),
        mixes.opening_mix, mixes.Opening.of, position_text.opening),
    "win-chances": _topic(_("Who wins from where?"),
        positions.by_position, positions.WinsByGap.of, position_text.wins_by_gap),
    "bid-mix": _topic(_("How does the mix change on the way to the line?"),
        mixes.bid_mix, mixes.MixChange.of, position_text.mix_change),
    "bid-map": _topic(_("Which bid is likeliest, ahead and behind?"),
        positions.by_position, positions.UsualBids.of, position_text.usual_bids),
    "bid-costs": _topic(_("What does each bid cost against the best one?"),
        worths.bid_costs, worths.BidCosts.of, worth_text.bid_costs),
    "lead-value": _topic(_("What is a lead worth?"),
        positions.lead_value, positions.LeadWorth.of, position_text.lead_worth),
    "level-leaders": _topic(_("Do level leaders cancel each other?"),
        level_leaders.level_leaders, level_leaders.LevelLeaders.of, position_text.level_leaders),
    "lock-value": _topic(_("What does a lock cost?"),
        worths.lock_value, worths.LockEffects.of, worth_text.lock_effects),
    "line-value": _topic(_("What is the moving line worth?"),
        worths.line_value, worths.LineWorth.of, worth_text.line_worth),
    "collisions": _topic(_("How often do bids collide, and turns stall?"),
        races.collisions, races.Collisions.of, race_text.collisions),
    "race-length": _topic(_("How long is a race?"),
        races.race_length, races.RaceLength.of, race_text.race_length),
    "comebacks": _topic(_("Can a worm come back from behind?"),
        races.comebacks, races.Comebacks.of, race_text.comebacks),
    "kingmakers": _topic(_("How often does a player who cannot win pick the winner?"),
        races.kingmakers, races.Kingmakers.of, race_text.kingmakers),
    "tournament": _topic(_("Which strategy does best against ordinary players?"),
        contests.tournament_shares, contests.Ranking.of, contest_text.ranking),
    "cross-play": _topic(_("How does each strategy do against each other?"),
        contests.cross_play_shares, contests.CrossPlay.of, contest_text.cross_play),
    "caution": _topic(_("What does it cost to be hard to exploit?"),
        caution.caution_curve, caution.CautionPrice.of, caution_text.caution_price),
    "payoff-matrix": _topic(_("What are the best replies in a single turn?"),
        normal_form.payoff_table, normal_form.BestReplies.of, normal_form_text.best_replies),
    "best-replies": _topic(_("Where do two players' best replies meet in a single turn?"),
        normal_form.reply_curves, normal_form.Crossings.of, normal_form_text.crossings),
    "learning-paths": _topic(_("Where do learning and evolution lead in a single turn?"),
        normal_form.learning_paths, normal_form.Learning.of, normal_form_text.learning),
}
# fmt: on
OF_ANY_GAME = ("payoff-matrix", "best-replies", "learning-paths")


def analyse(name: str, subject: Subject = None) -> pd.DataFrame:
    """Work out a named analysis.

    Parameters
    ----------
    name : str
        One of the keys of `ANALYSES`.
    subject : Study, Rules, bot or NormalFormGame, optional
        By default, the recommended strategy for three players. Only ``"payoff-matrix"``, ``"best-replies"`` and
        ``"learning-paths"`` take a game.

    Returns
    -------
    pandas.DataFrame
        A tidy frame. Its column `basis` says whether the figures are exact, estimated or simulated.

    Examples
    --------
    >>> frame = wt.analyse("opening-mix", "mix:0,0,0,0.5,0.5,0")
    >>> frame.chance.tolist(), frame.basis[0]
    ([0.0, 0.0, 0.0, 0.5, 0.5, 0.0], 'exact')
    """
    one_of("the analysis", name, TOPICS)
    return TOPICS[name].frame(subject)
