"""The measurements of the track on the board, against hand calculations and boards with known answers."""

import numpy as np
import pandas as pd
import pytest

from wurmeln_theory.board import measurements as measure
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.recording import BoardRecords, record_races
from wurmeln_theory.charts.board import plot_calibration
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.track.races import SHARED, STUCK

FIXED, WIDE = Rules(length=14, line_reach=0), Layout(spacing=200, start_width=200)


@pytest.fixture(scope="module")
def on_wide_board():
    return record_races(FIXED, races=600, layout=WIDE)


@pytest.fixture(scope="module")
def on_real_board():
    return record_races(Rules(length=20), races=300)


def rows(frame):
    return frame.set_index(["course", "measure"])


def by_hand(seats, winners):
    endings = pd.DataFrame({"course": "racers", "race": range(len(winners)), "winner": winners})
    forecasts = pd.DataFrame(seats).assign(course="racers")
    return BoardRecords(Rules(players=2), len(winners), "", endings, forecasts, None, None)


def test_races_that_nobody_wins_are_counted_and_not_averaged():
    seats = {"race": np.repeat(range(4), 2), "predicted": [0.8, 0.2] * 4, "won": [1, 0] + [0.5] * 6}
    records = by_hand(seats, winners=[0, SHARED, STUCK, STUCK])
    score = measure.brier_scores(records).iloc[0]
    assert list(score[["mean", "count", "stand_offs", "stuck"]]) == pytest.approx([0.08, 1, 1, 2])
    assert measure.calibration(records)[["observed", "stuck"]].to_numpy().tolist() == [[0, 2], [1, 2]]


def test_brier_score_and_calibration_by_hand():
    seats = {"race": [0, 0, 1, 1], "predicted": [0.8, 0.2, 0.6, 0.4], "won": [1.0, 0.0, 0.0, 1.0]}
    records = by_hand(seats, winners=[0, 1])
    score, even = measure.brier_scores(records).itertuples()
    assert (score.mean, even.mean, score.count) == pytest.approx(((0.08 + 0.72) / 2, 0.5, 2))
    assert score.high - score.mean == pytest.approx(1.96 * 0.32, abs=1e-3)  # 0.32 is the standard error
    bins = measure.calibration(records, bins=2)
    assert bins[["predicted", "observed"]].to_numpy() == pytest.approx(np.array([[0.3, 0.5], [0.7, 0.5]]))


def test_repeating_the_turns_of_a_race_does_not_narrow_its_intervals(on_wide_board):
    doubled = on_wide_board._replace(forecasts=pd.concat([on_wide_board.forecasts] * 2, ignore_index=True))
    assert list(measure.brier_scores(doubled).low) == pytest.approx(
        list(measure.brier_scores(on_wide_board).low)
    )


def test_where_the_board_is_the_track_the_forecasts_hold_and_nothing_is_lost(on_wide_board):
    bins = measure.calibration(on_wide_board, bins=4)
    assert (abs(bins.observed - bins.predicted) < bins.high - bins.low).all()
    losses, worth = (
        rows(measure.blocking_losses(on_wide_board)),
        rows(measure.first_move_worth(on_wide_board)),
    )
    assert losses["mean"]["racers", "lost in all"] == pytest.approx(0, abs=1e-9)
    assert worth["mean"]["racers", "lead in segments"] == pytest.approx(0, abs=1e-9)
    assert worth.low["racers", "win chance"] > 0  # when both can finish, the first wins
    assert measure.swing_sizes(on_wide_board).empty


def test_on_the_real_board_blockers_cost_segments_and_swing_further_than_asked(on_real_board):
    assert rows(measure.blocking_losses(on_real_board)).low["blockers", "lost in all"] > 0
    swings = rows(measure.swing_sizes(on_real_board)).xs("mean path changes by", level="measure")
    assert swings["mean"]["racers"] == pytest.approx(2, abs=0.5)
    assert swings.low["blockers"] > swings.track["blockers"] == 2


def test_the_edge_is_the_same_on_a_board_that_is_the_track():
    edge = measure.board_edge(FIXED, races=300, layout=WIDE, fields=["uniform"]).set_index("course")
    assert edge.share["racers"] == edge.share["track"]
    assert (edge.low > edge.fair).all()


def test_two_players_are_measured_without_a_stand_off():
    rules = Rules(players=2, length=14)
    assert len(record_races(rules, races=20).moves) > 20
    with pytest.raises(WurmelnError, match="no worm moves"):
        record_races(rules, races=5, bidder="mix:0,0,0,1,0,0")


def test_the_calibration_chart_shows_the_frame(on_real_board):
    bins = measure.calibration(on_real_board)
    drawn = np.vstack([bars.lines[0].get_xydata() for bars in plot_calibration(bins).containers])
    assert drawn == pytest.approx(bins[["predicted", "observed"]].to_numpy())
