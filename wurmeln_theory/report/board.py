"""The section on the real board: how far the track's answers hold where worms bend and block."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study
from wurmeln_theory.board import measurements as board
from wurmeln_theory.board.measures import SHARES, Measure
from wurmeln_theory.board.recording import COURSES, BoardRecords, record_races
from wurmeln_theory.charts.board import plot_calibration
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.report.blocks import Block, Exhibit, Section, interval
from wurmeln_theory.rules import Rules
from wurmeln_theory.text import board as words

# By players, at the usual length. A race on the board costs far more than one on the track.
RACES_A_BOARD_RACE = {2: 12, 3: 12, 4: 24, 5: 24}


def on_the_board(study: Study) -> Section:
    cost = RACES_A_BOARD_RACE[study.rules.players] * max(1, study.rules.length / Rules.length)
    try:
        blocks = [words.introduction(), *_measurements(study, max(50, 10 * round(study.races / cost / 10)))]
    except WurmelnError as error:
        blocks = [words.not_measured(error)]
    return Section("board", words.title(), blocks)


def _measurements(study: Study, races: int) -> list[Block]:
    records = record_races(study.rules, races, study.seed)
    if records.finished(records.endings).course.nunique() < len(COURSES):
        raise WurmelnError("on one of the courses nobody wins a race")
    edge = board.board_edge(study.rules, races, study.seed, fields=["population"])
    edge = study.simulated(
        edge.rename(columns={"share": "mean"}).assign(measure=Measure.WIN_SHARE.value), races=races
    )

    def measured(measure: Callable[[BoardRecords], pd.DataFrame], judged: bool = False) -> pd.DataFrame:
        return study.simulated(measure(records), judged, races=races, strategy=records.bidder)

    calibration = measured(board.calibration, judged=True)
    question = words.question("calibration")
    note = words.small_print("calibration")
    remarks = _unfinished(records, edge)
    if study.rules.players == 2:
        remarks.append(words.two_players())
    return [
        *remarks,
        _table("edge", edge, _edge),
        Exhibit(
            "board-calibration", question, _calibration(calibration), calibration, plot_calibration, note=note
        ),
        _table("brier", measured(board.brier_scores, judged=True), _brier),
        _table("blocking", measured(board.blocking_losses), _blocking),
        _table("first-move", measured(board.first_move_worth, judged=True), _first_move),
        _table("swings", measured(board.swing_sizes), _swings),
    ]


def _unfinished(records: BoardRecords, edge: pd.DataFrame) -> list[str]:
    """A warning for each course on which some races found no winner."""
    shared = [
        words.shared_races(row.course, row.stand_offs, row.stuck, records.races)
        for row in edge.itertuples()
        if row.stand_offs or row.stuck
    ]
    left_out = [
        words.races_left_out(course, stand_offs, stuck, records.races)
        for course, stand_offs, stuck in records.unfinished().itertuples()
        if stand_offs or stuck
    ]
    return shared + left_out


def _table(name: str, frame: pd.DataFrame, finding: Callable[[pd.DataFrame], str]) -> Block:
    """A row for each measure and a column for each course. The `finding` reads the blockers' rows, by measure."""
    blockers = frame[frame.course == "blockers"].set_index("measure")
    if blockers.empty:
        return words.never_came_up(name)
    rows = []
    for key, part in frame.groupby("measure", sort=False):
        measure = Measure(key)
        style = ".1%" if measure in SHARES else ".2f"
        cells = [interval(row.mean, row.low, row.high, style) for row in part.itertuples()]
        rows.append([words.measure_label(measure), *cells])
    header = words.table_header(list(frame.course.unique()))
    note = words.small_print(name)
    return Exhibit(f"board-{name}", words.question(name), finding(blockers), frame, None, header, rows, note)


def _calibration(bins: pd.DataFrame) -> str:
    misses = {
        course: np.average(abs(part.observed - part.predicted), weights=part["count"])
        for course, part in bins.groupby("course", sort=False)
    }
    return words.calibration_finding(misses)


def _edge(blockers: pd.DataFrame) -> str:
    return words.edge_finding(*blockers.loc[Measure.WIN_SHARE, ["mean", "low", "high", "fair"]])


def _brier(blockers: pd.DataFrame) -> str:
    return words.brier_finding(*blockers.loc[[Measure.BRIER, Measure.BRIER_OF_EVEN], "mean"])


def _blocking(blockers: pd.DataFrame) -> str:
    return words.blocking_finding(*blockers.loc[[Measure.LOST, Measure.LAID], "mean"])


def _first_move(blockers: pd.DataFrame) -> str:
    return words.first_move_finding(*blockers.loc[[Measure.WIN_CHANCE, Measure.LEAD], "mean"])


def _swings(blockers: pd.DataFrame) -> str:
    return words.swing_finding(*blockers.loc[Measure.PATH_CHANGE, ["mean", "track"]])
