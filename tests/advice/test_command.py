"""``wurmeln advise``: the distances that it takes, and what it prints."""

import subprocess
import sys

import pytest

import wurmeln_theory as wt
from wurmeln_theory.advice.limits import check_state
from wurmeln_theory.text.figures import points


@pytest.mark.parametrize("seats", ["70 70 70", "120 9 15", "51 9", "9 102cm 9 9", "73 70 70 --length 70"])
def test_a_distance_that_no_race_comes_to_is_refused_with_no_solve(run, empty_cache, seats):
    status, out, errors = run(f"advise {seats}")
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert "70 cm is 35 segments" in errors and "70cm" in errors and "--length" in errors
    assert not list(empty_cache.rglob("*.f32"))


def test_the_library_refuses_it_too():
    with pytest.raises(wt.WurmelnError, match="at most 50 segments, not 70"):
        wt.advise(wt.State((70, 70, 70)))


@pytest.mark.parametrize(
    ("rules", "limit"),
    [(wt.Rules(2), 50), (wt.Rules(2, 70), 72), (wt.Rules(2, line_step=10, line_reach=3), 65)],
)
def test_the_limit_is_50_or_the_furthest_that_the_line_can_be(rules, limit):
    check_state(wt.State((limit, 9)), rules)
    with pytest.raises(wt.WurmelnError, match=f"at most {limit} segments"):
        check_state(wt.State((limit + 1, 9)), rules)


@pytest.mark.parametrize("seats", ["50 9", "70 70 --length 70"])
def test_a_worm_that_lost_ground_and_a_long_race_are_answered(ask, seats):
    assert sum(seat["win"] for seat in ask(f"advise {seats}")["seats"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("position", "nearest", "cause"),
    [
        ("50 48 45 49 --line -1", {"distances": [48, 46, 43, 47], "line": -1}, "A worm is further out"),
        ("20 18 15 19 --line -3", {"distances": [20, 18, 15, 19], "line": -1}, "The line has been shifted"),
    ],
)
def test_a_position_beyond_the_tables_is_answered_with_the_reason(ask, run, position, nearest, cause):
    answer = ask(f"advise {position}")
    assert not answer["exact"] and nearest.items() <= answer["answered_as"].items()
    assert cause in " ".join(answer["notes"])
    assert ask(f"advise {position} --bids X,7,5,5")["beyond_tables"]
    assert "not exact" in " ".join(run(f"advise {position} --bids X,7,5,5")[1].split())


def test_a_line_that_has_strayed_may_be_shifted_again(ask):
    def shifts(line):
        answer = ask(f"advise 11 12 --line {line} --length 12 --bids X,5")
        return {option["shift"] for option in answer["options"]}, answer["exact"]

    assert shifts(1) == ({-1, 0}, True)
    assert shifts(2) == ({-1, 0, 1}, False)


def test_the_bounds_hold_the_equilibrium_that_is_shown(ask, run):
    answer = ask("advise 8 9 5 --length 12 --bounds")
    for seat, (least, most) in zip(answer["seats"], answer["bounds"]["correlated"], strict=True):
        assert least - 1e-4 <= seat["equilibrium_win"] <= most + 1e-4
    assert "at least" in run("advise 8 9 5 --length 12 --bounds")[1]
    status, _, errors = run("advise 30 30 30 30 30 --bounds")
    assert status == 2 and "wurmeln solve --players 5" in errors


def test_bids_seen_give_the_learners_mix_and_say_why(ask, run):
    line = "advise 12 12 12 --length 12"
    seen = "--seen 3,6,4 --seen 4,6,5 --seen 5,6,3 --seen 7,6,4 --seen 4,6,3 --seen 3,6,5"
    plain = ask(line)["seats"][0]
    answer = ask(f"{line} {seen}")
    first = answer["seats"][0]
    assert first["usual"] == plain["recommended"] and first["forecast"] == plain["forecast"]
    assert first["cancelled"][3] > plain["cancelled"][3] + 0.2 and not answer["exact"]
    assert first["recommended"] != pytest.approx(plain["recommended"], abs=0.01)
    out = " ".join(run(f"{line} {seen}")[1].split())
    assert "Seat 2 has bid 6 in 6 of 6" in out
    assert "against these players" in out


def test_a_face_that_was_bid_only_once_is_not_called_a_habit(run):
    out = " ".join(run("advise 12:7 9 15:X --length 15 --seen 5,6,4 --seen 4,6,3 --seen 7,6,X")[1].split())
    assert "Seat 2 has bid 6 in 3 of 3" in out and "Seat 3 has bid" not in out


def test_against_gives_the_best_reply(ask, run):
    # One rival always bids 3 and the other 4, so a 7 stands. It is enough, and their moves are not.
    line = "advise 7 9 9 --length 12 --against mix:1,0,0,0,0,0 --against mix:0,1,0,0,0,0"
    answer = ask(line)
    assert answer["reply"]["win"] == answer["reply"]["worth"][4] == pytest.approx(1)
    assert answer["seats"][0]["recommended"] == answer["reply"]["mix"]
    assert "you then win 100.0%" in " ".join(run(line)[1].split())
    assert ask(f"{line} --bids X,3,4")["options"][0]["win"] == 1


@pytest.mark.parametrize("repeats", [0, 0.1])
@pytest.mark.parametrize("reveal", ["", "--bids X,3,4"])
def test_a_reply_that_leaves_out_a_memory_is_not_called_exact(ask, run, tmp_path, repeats, reveal):
    shares = dict.fromkeys(["population", "logit", "level_k", "recommended"], 0)
    shares |= {"habit": 1 - repeats, "repeater": repeats}
    ben = wt.Opponent("Ben", 100, shares, (0, 0, 0, 0.5, 0.5, 0), 1.0, 1, 0.5)
    wt.Opponents([ben], ben).save(tmp_path / "friends.json")
    line = f"advise 7 9 9 --length 12 --against Ben --against Ben --opponents {tmp_path / 'friends.json'} {reveal}"
    answer = ask(line)
    words = " ".join(run(line)[1].split())
    assert answer.get("reply", answer)["exact"] == (not repeats)
    assert ("not exact" in words) == ("their last bid" in words) == bool(repeats)
    assert "(exact)" not in words or not repeats


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seen 7,5", "a bid for each of 3"),
        ("--seen 7,5,9", "not a face"),
        ("--against uniform", "2, not 1"),
        ("--against uniform --against uniform --seen 3,4,5", "does not go with"),
        ("--bids X,3,4 --bounds", "does not go with"),
        ("--line 1 --line-reach 0", "the line"),
    ],
)
def test_options_that_make_no_sense_are_refused(run, options, cause):
    status, out, errors = run(f"advise 7 9 9 --length 12 {options}")
    assert (status, out) == (2, "") and cause in errors


def test_centimetres_and_parts_of_a_segment(ask):
    state = ask("advise 24cm:7 17cm 10.5 --length 12")["state"]
    assert state == {"distances": [12, 9, 11], "locks": ["7", None, None], "line": 0}


def test_json_has_the_sentences_beside_the_data(ask):
    answer = ask("advise 12 7 12 --length 12 --explain")
    seven = answer["seats"][0]["reasons"][4]
    assert seven["threat"].startswith("seat 2's 7") and seven["blocks"]["seat"] == 1
    assert f"gain up to {points(answer['exploitability'])}" in " ".join(answer["notes"])
    assert answer["is_stand_off"] is False


def loaded_by(line):
    """The modules that a command line loads, in a process of its own."""
    command = [sys.executable, "-X", "importtime", "-m", "wurmeln_theory", *line.split()]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    return {row.rpartition("|")[2].strip() for row in report.splitlines()}


@pytest.mark.parametrize(
    ("line", "needed", "slow"),
    [
        ("advise 70 70 70", "numpy", "numba"),
        ("advise 8 9 5 --length 12", "tabulate", "pydantic"),
        ("advise 8 9 5 --length 12", "numba", "wurmeln_theory.strategies.learner.reading"),
        ("tournament uniform finisher --races 10", "wurmeln_theory.tournaments", "pydantic"),
        ("tournament --help", "click", "numpy"),
    ],
)
def test_a_command_does_not_load_what_it_has_no_use_for(line, needed, slow):
    loaded = loaded_by(line)
    assert needed in loaded and slow not in loaded


def test_the_equilibrium_is_solved_only_once_it_is_to_be_shown(run, empty_cache):
    line = "advise 5 6 4 --length 6"
    short = run(line)[1]
    assert not list(empty_cache.glob("tables/*equilibrium*"))
    assert "equilibrium mix" in run(f"{line} --details")[1]
    assert run(line)[1] == short
