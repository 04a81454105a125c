"""Every analysis by name, with its finding and its chart.

study = Study(Rules(players=3))
for name, analysis in ANALYSES.items():
    frame = analysis.frame(study)
    print(analysis.question, analysis.finding(frame), source(frame))
    save(analysis.chart(frame), f"{name}.png")
"""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis import caution, choices, contests, games, positions, races, worths
from wurmeln_theory.analysis.study import Subject
from wurmeln_theory.charts import contests as contest_charts
from wurmeln_theory.charts import games as game_charts
from wurmeln_theory.charts import positions as position_charts
from wurmeln_theory.charts import races as race_charts
from wurmeln_theory.errors import one_of


class Analysis(NamedTuple):
    question: str
    frame: Callable[[Subject], pd.DataFrame]
    finding: Callable[[pd.DataFrame], str]  # one sentence with no full stop: the chart's title
    chart: Callable[..., Axes]  # (frame, ax=None)


# fmt: off
ANALYSES = {
    "opening-mix": Analysis("What should the first bid be?",
        positions.opening_mix, positions.opening_finding, position_charts.draw_opening_mix),
    "win-chances": Analysis("Who wins from where?",
        positions.by_position, positions.win_finding, position_charts.draw_win_chances),
    "bid-mix": Analysis("How does the mix change on the way to the line?",
        positions.bid_mix, positions.bid_mix_finding, position_charts.draw_bid_mix),
    "bid-map": Analysis("Which bid is likeliest, ahead and behind?",
        positions.by_position, positions.bid_map_finding, position_charts.draw_bid_map),
    "bid-costs": Analysis("What does each bid cost against the best one?",
        choices.bid_costs, choices.cost_finding, race_charts.draw_bid_costs),
    "lead-value": Analysis("What is a lead worth?",
        positions.lead_value, positions.lead_finding, position_charts.draw_lead_value),
    "lock-value": Analysis("What does a lock cost?",
        worths.lock_value, worths.lock_finding, race_charts.draw_lock_value),
    "line-value": Analysis("What is the moving line worth?",
        worths.line_value, worths.line_finding, race_charts.draw_line_value),
    "collisions": Analysis("How often do bids collide, and turns stall?",
        races.collisions, races.collision_finding, race_charts.draw_collisions),
    "race-length": Analysis("How long is a race?",
        races.race_length, races.length_finding, race_charts.draw_race_length),
    "comebacks": Analysis("Can a worm come back from behind?",
        races.comebacks, races.comeback_finding, race_charts.draw_comebacks),
    "kingmakers": Analysis("How often does a player who cannot win pick the winner?",
        choices.kingmakers, choices.kingmaker_finding, race_charts.draw_kingmakers),
    "tournament": Analysis("Which strategy does best against ordinary players?",
        contests.tournament_shares, contests.tournament_finding, contest_charts.draw_tournament),
    "cross-play": Analysis("How does each strategy do against each other?",
        contests.cross_play_shares, contests.cross_play_finding, contest_charts.draw_cross_play),
    "caution": Analysis("What does it cost to be hard to exploit?",
        caution.caution_curve, caution.caution_finding, contest_charts.draw_caution),
    "payoff-matrix": Analysis("What are the best replies in a single turn?",
        games.payoff_table, games.payoff_finding, game_charts.draw_payoff_matrix),
    "learning-paths": Analysis("Where do learning and evolution lead in a single turn?",
        games.learning_paths, games.learning_finding, game_charts.draw_learning_paths),
}
# fmt: on


def analyse(name: str, subject: Subject = None) -> pd.DataFrame:
    """The frame of a named analysis. The `subject` is a `Study`, `Rules`, a strategy or a bot's name."""
    one_of("the analysis", name, ANALYSES)
    return ANALYSES[name].frame(subject)


def chart(name: str, subject: Subject = None, ax: Axes | None = None) -> Axes:
    """The chart of a named analysis, from its frame or from any subject that `analyse` takes."""
    one_of("the chart", name, ANALYSES)
    return ANALYSES[name].chart(subject if isinstance(subject, pd.DataFrame) else analyse(name, subject), ax)
