"""The section on the real board: how far the track's answers hold where worms bend and block."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study
from wurmeln_theory.board import measurements as board
from wurmeln_theory.board.recording import BoardRecords, record_races
from wurmeln_theory.charts.board_calibration import plot_calibration
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.report.blocks import Block, Exhibit, Section, interval
from wurmeln_theory.rules import Rules
from wurmeln_theory.text.figures import points, share

RACES_A_BOARD_RACE = 12  # at the usual length. A race on the board costs far more than one on the track
TABLES = {  # the question, and the small print
    "edge": ("Does the advice keep its edge?", "One seat follows it, against the players that it expects."),
    "brier": ("How good are those forecasts?", "A Brier score is a squared error, so lower is better."),
    "blocking": ("What does blocking cost?", "In segments, for one worm in one race."),
    "first-move": ("What is moving first worth?", "What a turn's first mover gains by not moving last."),
    "swings": ("How far does X move the line?", "Lengths are in segments."),
}
INTRODUCTION = (
    "So far a worm has been only a distance on a track. On the table it bends, blocks and is blocked, and X swings"
    " the line round a post. These races were simulated on such a board, with racers, who take the shortest free path,"
    " and with blockers, who give up ground to cost a rival more."
)
ORDINARY = (
    "Two who follow the advice would stand off, so after the first table these are races between ordinary players."
    " The forecasts assume perfect play, so they can miss even on the track."
)


def on_the_board(study: Study) -> Section:
    cost = RACES_A_BOARD_RACE * max(1, study.rules.length / Rules.length)
    try:
        blocks = [INTRODUCTION, *_measurements(study, max(50, 10 * round(study.races / cost / 10)))]
    except WurmelnError as error:
        blocks = [f"These rules could not be measured on the board: {error}."]
    return Section("board", "On the real board", blocks)


def _measurements(study: Study, races: int) -> list[Block]:
    records = record_races(study.rules, races, study.seed)
    edge = board.board_edge(study.rules, races, study.seed, fields=["population"])
    edge = study.simulated(edge.rename(columns={"share": "mean"}).assign(measure="win share"), races=races)

    def measured(measure: Callable[[BoardRecords], pd.DataFrame]) -> pd.DataFrame:
        return study.simulated(measure(records), races=races, strategy=records.bidder)

    calibration, question = measured(board.calibration), "Do the track's win chances come true?"
    return [
        *_unfinished(records),
        *[ORDINARY] * (study.rules.players == 2),
        _table("edge", edge, _edge),
        Exhibit("board-calibration", question, _calibration(calibration), calibration, plot_calibration),
        _table("brier", measured(board.brier_scores), _brier),
        _table("blocking", measured(board.blocking_losses), _blocking),
        _table("first-move", measured(board.first_move_worth), _first_move),
        _table("swings", measured(board.swing_sizes), _swings),
    ]


def _unfinished(records: BoardRecords) -> list[str]:
    """A warning for each board on which some races found no winner."""
    seats = records.forecasts
    shared = seats[seats.won.between(0, 1, "neither") & (seats.course != "track")]
    return [
        f"Among {course}, {part.race.nunique():,} of {records.races:,} races got stuck or stood off, and count as"
        f" shared. They hold {share(len(part) / (seats.course == course).sum())} of the turns measured below."
        for course, part in shared.groupby("course")
    ]


def _table(name: str, frame: pd.DataFrame, finding: Callable[[pd.DataFrame], str]) -> Block:
    """A row for each measure and a column for each course. The `finding` reads the blockers' rows, by measure."""
    blockers, rows = frame[frame.course == "blockers"].set_index("measure"), []
    question, note = TABLES[name]
    if blockers.empty:
        return f"{question} That never came up among the blockers in these races."
    for measure, part in frame.groupby("measure", sort=False):
        style = ".1%" if "share" in measure or measure == "win chance" else ".2f"
        cells = [interval(row.mean, row.low, row.high, style) for row in part.itertuples()]
        rows.append([measure[0].upper() + measure[1:], *cells])
    header = ["Measure", *(course.capitalize() for course in frame.course.unique())]
    return Exhibit(f"board-{name}", question, finding(blockers), frame, None, header, rows, note)


def _calibration(bins: pd.DataFrame) -> str:
    misses = {
        course: points(np.average(abs(part.observed - part.predicted), weights=part["count"]))
        for course, part in bins.groupby("course", sort=False)
    }
    return (
        f"On average the win rate is {misses['racers']} from the forecast among racers, and {misses['blockers']}"
        f" among blockers. On the track itself it is {misses['track']}"
    )


def _edge(blockers: pd.DataFrame) -> str:
    won = blockers.iloc[0]
    side = "clearly above" if won["mean"] > won.fair else "clearly below"
    verdict = "too close to tell from" if won.low <= won.fair <= won.high else side
    return f"Among blockers the advice wins {share(won['mean'])}, {verdict} a fair share of {share(won.fair)}"


def _brier(blockers: pd.DataFrame) -> str:
    forecast, guess = blockers["mean"]
    return f"Among blockers they score {forecast:.2f}, where guessing even chances scores {guess:.2f}"


def _blocking(blockers: pd.DataFrame) -> str:
    lost, laid = blockers["mean"][["lost in all", "segments laid"]]
    return f"Among blockers a worm loses {lost:z.1f} of the {laid:.1f} segments that it lays"


def _first_move(blockers: pd.DataFrame) -> str:
    lead, chance = blockers["mean"][["lead in segments", "win chance"]]
    words = (
        f"Among blockers, moving first {'adds' if chance >= 0 else 'costs'} {points(chance)} of win chance"
    )
    if pd.isna(lead):
        return words
    return f"{words}. In a turn that nobody wins, it {'gains' if lead >= 0 else 'loses'} {abs(lead):.2f} segments"


def _swings(blockers: pd.DataFrame) -> str:
    change, assumed = blockers.loc["mean path changes by", ["mean", "track"]]
    if pd.isna(change):
        return "No blocker swung the line"
    return (
        f"A blocker's swing changes the paths by {change:.1f} segments, where the track assumes {assumed:g}"
    )
