"""Rounds, races, bots and the host's controls."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms import commands
from wurmeln_theory.rooms.chance import seating
from wurmeln_theory.rooms.limits import MAX_STALLS
from wurmeln_theory.rules import PLAYER_COUNTS, Option


def test_a_round_is_scored_in_segments_and_x_takes_the_highest_free_number(classroom):
    room = classroom("ABC")
    room.start()
    room.bid(A=7, B="X", C=5)
    room.start()
    room.bid(A=7, B=7, C=3)  # no lock carries over
    assert room.scores() == {"A": 7, "B": 6, "C": 8}
    assert room.view()["counts"] == [[0, 0, 1, 0, 1, 1], [1, 0, 0, 0, 2, 0]]


@pytest.mark.parametrize("activity", ["turns", "races"])
def test_no_other_view_depends_on_a_secret_bid(classroom, activity):
    room = classroom("ABC", activity=activity)
    room.start()
    room.bid(A=7)
    views = [room.view(), room.view("B")]
    table, seat = room.room.place_of(room.player("A"))
    table.bids[seat] = table.bids[seat]._replace(face="4")
    assert [room.view(), room.view("B")] == views
    assert room.view("A")["table"]["bid"] == "4"
    assert [player["awaited"] for player in views[0]["players"]] == [False, True, True]


def test_the_class_sees_a_round_only_when_every_table_is_done(classroom):
    room = classroom("ABCD", seats=2)
    room.start()
    first, second = room.view("A")["table"]["names"]
    room.bid(**{first: 7, second: 6})
    assert room.view(first)["last"]["moved"] == (7, 6)
    assert room.view()["counts"] == [] and set(room.scores().values()) == {0}


def test_a_bid_counts_once_however_often_it_comes(classroom):
    room = classroom("AB", activity="races", seats=2)
    room.start()
    room.bid(A=4)
    room.bid(A=4)
    with pytest.raises(WurmelnError, match="first bid counts"):
        room.bid(A=5)
    room.bid(B=3)
    room.do(commands.bid, room.player("B"), 1, 1, "3")  # again, now that the next turn has begun
    assert room.room.bid_count == 2 and room.view("B")["table"]["bid"] is None


@pytest.mark.parametrize(("round_number", "turn"), [(0, 1), (2, 1), (-1, 1), (1, 0), (1, 2), (1, -1)])
def test_a_bid_for_another_turn_is_refused(classroom, round_number, turn):
    room = classroom("AB")
    room.start()
    with pytest.raises(WurmelnError, match="no seat"):
        room.do(commands.bid, room.player("A"), round_number, turn, "5")


def test_a_race_by_hand(classroom):
    room = classroom("AB", activity="races", seats=2)
    room.start()
    room.bid(A=7, B="X")
    assert {bid["face"] for bid in room.view("A")["table"]["revealed"]} == {"7", "X"}
    for name, number in [("A", 6), ("B", 7)]:
        with pytest.raises(WurmelnError, match="may not choose"):
            room.choose(name, number, 0)
    room.choose("B", 6, 1)
    room.do(commands.choose, room.player("B"), 1, 1, Option(6, 1))  # a double tap
    table = room.view("A")["table"]
    assert dict(zip(table["names"], table["distances"], strict=True)) == {"A": 5, "B": 6}
    with pytest.raises(WurmelnError, match="may not bid"):
        room.bid(A=7)
    room.bid(A=5, B=6)  # both would arrive, and the lower bid moves first
    assert room.scores() == {"A": 1, "B": 0}


def test_endless_stalls_are_a_shared_win(classroom):
    room = classroom("AB", activity="races", seats=2)
    room.start()
    for _ in range(MAX_STALLS):
        room.bid(A=5, B=5)
    assert room.scores() == {"A": 0.5, "B": 0.5}


def test_a_bot_bids_when_time_runs_out_and_earns_nothing(classroom):
    room = classroom("AB", seats=2, seconds=10)
    room.start()
    room.bid(A=6)
    room.wait(9)
    room.do(commands.pause, True)
    room.wait(100)
    with pytest.raises(WurmelnError, match="paused"):
        room.bid(B=5)
    room.do(commands.pause, False)
    room.wait(9)
    assert room.view()["running"]
    room.wait(1)
    assert {"face": "3", "by_bot": True} in room.view("A")["last"]["bids"]
    assert room.scores() == {"A": 6, "B": 0} and room.view()["counts"] == [[0, 0, 0, 1, 0, 0]]
    with pytest.raises(WurmelnError, match="Too late"):
        room.do(commands.bid, room.player("B"), 1, 1, "3")


@pytest.mark.parametrize("seats", PLAYER_COUNTS)
def test_bots_finish_a_race_for_somebody_who_sleeps(classroom, seats):
    room = classroom("A", activity="races", seats=seats, seconds=5)
    room.start()
    for _ in range(100):
        room.wait(5)
    assert room.view("A")["table"]["stage"] == "won" and room.scores() == {"A": 0}


def test_a_bot_that_chooses_for_x_takes_a_win(classroom):
    room = classroom("AB", activity="races", seats=2, seconds=5)
    room.start()
    room.bid(A=6, B=5)
    room.bid(A="X", B=5)  # only by naming 4, or 3 with the line nearer, does A arrive first
    room.wait(5)
    assert room.view("A")["last"]["option_by_bot"] and room.scores() == {"A": 1, "B": 0}


def test_the_hosts_double_taps_count_once(classroom):
    room = classroom("A", activity="races")
    room.do(commands.start_round, 1)
    room.do(commands.start_round, 1)
    seen = room.view()["version"]
    room.do(commands.hurry, seen)
    room.do(commands.hurry, seen)
    assert (room.view()["round"], room.view("A")["table"]["turn"]) == (1, 2)
    with pytest.raises(WurmelnError, match="End this round"):
        room.start()


def test_ending_a_round_plays_the_bids_that_were_accepted(classroom):
    room = classroom("ABCD", activity="races", seats=2)
    room.start()
    room.bid(A="X")
    room.do(commands.end_round, 1)
    assert sorted(len(table.turns) for table in room.room.tables) == [0, 1]
    assert {table.stage for table in room.room.tables} == {"stopped"}
    assert {"face": "X", "by_bot": False} in room.view("A")["last"]["bids"]


def test_a_removed_players_seat_goes_to_a_bot_and_then_to_a_late_joiner(classroom):
    room = classroom("ABC")
    room.start()
    before = room.view("A")["table"]["names"]
    room.join("D")
    assert room.view("D")["table"] is None
    room.bid(A=7, B=6)
    room.do(commands.remove, room.player("C").number)
    assert room.view("C")["removed"] and None in room.view("A")["last"]["names"]
    with pytest.raises(WurmelnError, match="has that name"):
        room.join("c")
    room.start()
    assert room.view("A")["table"]["names"] == [name.replace("C", "D") for name in before]


def test_a_race_stops_when_nobody_is_left(classroom):
    room = classroom("A", activity="races")
    room.start()
    room.do(commands.remove, 0)
    assert room.view()["tables"][0]["stage"] == "stopped"


def test_rematching_draws_new_tables(classroom):
    room = classroom("ABCDEFGHIJKL", rematch=True)
    neighbours = set()
    for number in range(1, 9):
        room.start()
        neighbours.update(room.view("A")["table"]["names"])
        room.do(commands.end_round, number)
    assert len(neighbours) > 3


@given(st.sets(st.integers(0, 30)), st.sets(st.integers(0, 30)), st.sampled_from(PLAYER_COUNTS))
def test_everybody_gets_one_seat_and_fixed_tables_stay(earlier, present, seats):
    kept = seating(sorted(earlier), seats)
    assert len(kept) == -(-len(earlier) // seats)
    tables = seating(sorted(present), seats, kept)
    assert sorted(player for table in tables for player in table if player is not None) == sorted(present)
    assert all(len(table) == seats and present.intersection(table) for table in tables)
    for old in kept:
        assert not present.intersection(old) or any(present.intersection(old) <= set(new) for new in tables)


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "\u3164",
        "x" * 21,
        "a\0",
        "\u202eabc",
        "\ud800",
        "'=1",
        "Bot 2",
        "robot",
        " ANNA ",
        "Ａnna",
        "An\u200dna",
    ],
)
def test_names_that_could_not_be_told_apart_are_refused(classroom, name):
    with pytest.raises(WurmelnError, match="name"):
        classroom(["Anna"]).join(name)


@pytest.mark.parametrize("limit", ["MAX_ROUNDS", "MAX_BIDS"])
def test_a_room_has_only_so_many_rounds(classroom, monkeypatch, limit):
    monkeypatch.setattr(commands, limit, 1)
    room = classroom("A")
    room.start()
    room.bid(A=5)
    with pytest.raises(WurmelnError, match="no space"):
        room.start()


def test_nobody_joins_a_full_closed_or_finished_room(classroom, monkeypatch):
    monkeypatch.setattr(commands, "MAX_MEMBERS", 2)
    room = classroom("AB")
    with pytest.raises(WurmelnError, match="full"):
        room.join("C")
    room.do(commands.set_door, True)
    with pytest.raises(WurmelnError, match="closed the door"):
        room.join("C")
    room.do(commands.finish)
    with pytest.raises(WurmelnError, match="finished"):
        room.join("C")
