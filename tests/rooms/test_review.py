"""The log and the reviews of a room. Bots' bids count in neither."""

import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.review import review
from wurmeln_theory.logs.writing import log_text
from wurmeln_theory.rooms import commands
from wurmeln_theory.rooms.log import log_of
from wurmeln_theory.rooms.review import review_races, review_turns
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.text.rooms import races_review, turns_review


def hurry(room):
    room.do(commands.hurry, room.view()["version"])


def logged(room):
    return log_text(log_of(room.room)).encode()


def test_the_best_reply_to_the_class_by_hand(classroom):
    room = classroom("AB", seats=2)
    for own, other in [(7, 7), (7, 7), (5, 7), (6, 6)]:
        room.start()
        room.bid(A=own, B=other)
    room.start()
    hurry(room)
    own = review_turns(room.room)[room.player("A").number]
    # B bids 7 three times in four, and otherwise 6. X then moves 6 three times in four, and otherwise 7.
    assert own.worths == pytest.approx({"3": 3, "4": 4, "5": 5, "6": 4.5, "7": 1.75, "X": 6.25})
    assert list(turns_review(own)) == [
        "Segments moved in your 4 rounds: 5.",
        "The best reply to the others in this room was to bid X every time."
        " On average it would have moved 25.0 segments, and your own bids 13.0.",
    ]


def test_somebody_alone_with_bots_has_no_class(classroom):
    room = classroom("A")
    room.start()
    room.bid(A=7)
    assert "no class" in list(turns_review(review_turns(room.room)[0]))[1]


def test_the_command_reads_the_log_and_leaves_out_the_bots(classroom, ask, tmp_path):
    room = classroom(["=1+1", "1", "Zoë, <b>"], seats=4)
    room.start()
    room.bid(**{"=1+1": 7, "1": "X", "Zoë, <b>": 5})
    room.start()
    room.bid(**{"=1+1": 7})
    hurry(room)
    assert b"'=1+1" in logged(room)
    (tmp_path / "log.csv").write_bytes(logged(room))
    found = ask(f"review {tmp_path / 'log.csv'} --length 10")
    assert {name: player["bids"] for name, player in found["players"].items()} == {
        "=1+1": 2,
        "1": 1,
        "Zoë, <b>": 1,
    }
    assert list(found["group"]["class_test"]["observed"]) == [0, 0, 1, 0, 2, 1]
    assert [game["players"] for game in found["games"]] == [4, 4]


def test_a_players_review_of_races_has_the_costs_of_the_log(classroom):
    room = classroom("ZA", activity="races", seats=2)
    room.start()
    room.bid(Z=6, A=5)
    room.bid(Z="X", A=5)
    hurry(room)  # a bot chooses for Z's X, and wins
    room.start()
    room.bid(Z=3)
    while room.room.running:
        hurry(room)
    whole = review(logged(room), room.rules)
    assert whole.games.winner.iloc[0] == "Z" and not whole.games.winner_inferred.any()
    assert whole.bids.x_cost.isna().all()
    reviews = review_races(room.room, bot("recommended", room.rules))
    for name, bids, wins in [("Z", 3, 1), ("A", 2, 0)]:
        own = reviews[room.player(name).number]
        assert (
            (own.coaching.bids, own.wins)
            == (bids, wins)
            == (whole.players.bids[name], whole.players.wins[name])
        )
        assert own.coaching.mean_cost == pytest.approx(whole.players.mean_cost[name])
        assert own.room_mean_cost == pytest.approx(whole.bids.total_cost.mean())
    assert "against a perfect opponent" in list(races_review(own))[2]
    worst = [mistake.worst for mistake in reviews[room.player("Z").number].coaching.mistakes]
    assert ("2", 1, "3") in [(slip.game, slip.turn, slip.bid) for slip in worst]


def test_a_log_of_bots_alone_is_refused(classroom):
    room = classroom("A")
    room.start()
    hurry(room)
    with pytest.raises(WurmelnError, match="bots made every bid"):
        review(logged(room), room.rules)


def test_a_players_column_may_be_called_bot():
    assert list(review(b"turn,Anna,Bot\n1,7,5", Rules(2, 10)).players.index) == ["Anna", "Bot"]
