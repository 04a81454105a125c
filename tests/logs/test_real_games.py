"""Games on a real board, where the moves do not add up: winners, swings and measurements."""

from pathlib import Path

import pandas as pd
import pytest

import wurmeln_theory as wt

FILES = Path(__file__).parent / "files"
SHORT = wt.Rules(length=10)
TWO_TURNS = ["1,A,7", "1,B,3", "1,C,3", "2,A,4", "2,B,5", "2,C,6"]  # by the sums, A wins a race of 10


def lines(*rows, header="turn,player,bid,winner"):
    return "\n".join([header, *rows]).encode()


def winner(source, rules=None):
    log = wt.read_log(source, rules)
    seat = log.records[0].winners[-1]
    return log.entries.player[seat] if seat >= 0 else None


@pytest.mark.parametrize("left_out", [[], ["distance"]])
def test_board_races_are_read_and_their_winners_believed(left_out):
    """The file has what ``wt.race(["uniform"] * players, seed=seed)`` gave, for 2 to 5 players and three seeds."""
    races = pd.read_csv(FILES / "board-races.csv").drop(columns=left_out)
    log = wt.read_log(races)
    assert len(log.entries) == len(races)
    winners = ["ABCDE"[seat] for record in log.records for seat in record.winners[record.last]]
    assert winners == races.winner.dropna().tolist() and len(winners) == 12


def test_the_named_winner_overrules_the_sums():
    log = pd.read_csv(FILES / "board-race.csv")
    assert winner(log) == "A" and winner(log.assign(winner="c")) == "C"
    assert [note.topic for note in wt.read_log(log.assign(winner="c")).noted] == ["other_winner"]


@pytest.mark.parametrize(
    "rows",
    [
        ["1,A,7,B", *TWO_TURNS[1:]],
        [*TWO_TURNS, ",,,B"],
        [*TWO_TURNS, "3,A,,B", "3,B,", "3,C,"],
        [f"{row},{'yes' if 'B' in row else 'no'}" for row in TWO_TURNS],
        [f"{row},{int(row == '2,B,5')}" for row in TWO_TURNS],
        [f"{row},B" for row in TWO_TURNS[:3]],
    ],
)
def test_ways_to_name_the_winner(rows):
    assert winner(lines(*rows), SHORT) == "B"


def test_a_number_is_a_name_where_players_are_numbered():
    assert winner(lines("1,1,3,", "1,2,4,1.0")) == "1"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1,A,3,Z", "1,B,4"], "row 2: the winner 'Z' does not play"),
        (["1,A,3,A", "1,B,4,B"], "row 3: .* two"),
    ],
)
def test_an_impossible_winner_is_refused(rows, message):
    with pytest.raises(wt.WurmelnError, match=message):
        wt.read_log(lines(*rows))


@pytest.mark.parametrize("inferred", [True, False])
def test_an_inferred_winner_is_marked_everywhere(inferred, tmp_path):
    review = wt.review(lines(*TWO_TURNS, "" if inferred else ",,,A"), SHORT)
    wt.write_review(review, tmp_path / "review.html")
    assert review.to_dict()["games"][0].items() >= {"winner": "A", "winner_inferred": inferred}.items()
    assert review.players.inferred_wins["A"] == inferred
    for shown in (str(review), (tmp_path / "review.html").read_text("utf-8")):
        assert ("inferred" in shown) == inferred


def test_a_game_may_run_longer_than_its_sums():
    review = wt.review(lines(*TWO_TURNS, "3,A,5", "3,B,5", "3,C,4"), SHORT)
    assert review.bids.distance[-3:].tolist() == [1, 5, 4] and review.games.winner.tolist() == ["C"]
    assert [(note.topic, note.row) for note in review.log.noted] == [("longer_than_sums", 5)]


def test_a_real_line_may_swing_further_than_the_tracks():
    review = wt.review(lines("1,A,X3+", "1,B,4", "2,A,4", "2,B,X3+", "3,A,3", "3,B,3"), SHORT)
    assert review.bids.distance.tolist() == [10, 10, 9, 8, 7, 7] and review.bids.line.max() == 1
    assert [note.topic for note in review.log.noted] == ["wide_swing"]
    assert review.bids.cost.notna().all()


@pytest.mark.parametrize(
    ("title", "cell"),
    [("distance", "0.6 m"), ("Distance (cm)", "59"), ("Abstand in mm", "6.0E+02"), ("cm", "30 seg")],
)
def test_a_unit_stands_in_the_cell_or_in_the_header(title, cell):
    log = wt.read_log(lines(f"1,A,3,{cell}", "1,B,4", header=f"turn,player,bid,{title}"))
    assert log.entries.distance[0] == 30


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1,A,3,70", "1,B,4,70"], "row 2: .* 70 cm is 35 segments"),
        (["1,A,3", "1,B,4", "2,A,3,64", "2,B,4,62"], "row 4: .* centimetres"),
        (["1,A,3", "1,B,4", "2,A,3,3", "2,B,4,4"], "row 4: .* still to go"),
    ],
)
def test_a_measurement_that_no_turn_could_cause_is_refused(rows, message):
    with pytest.raises(wt.WurmelnError, match=message):
        wt.read_log(lines(*rows, header="turn,player,bid,distance"))


def test_all_the_worms_cannot_be_twice_as_far_out_but_one_can():
    log = pd.read_csv(FILES / "centimetres-unmarked.csv")
    with pytest.raises(wt.WurmelnError, match="Are these centimetres"):
        wt.read_log(log)
    log.loc[10:, "distance"] = None
    assert [note.topic for note in wt.read_log(log).noted] == ["maybe_centimetres"]
