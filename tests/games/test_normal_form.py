import subprocess
import sys

import numpy as np
import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.normal_form import NormalFormGame

DILEMMA = NormalFormGame([[[3, 0], [5, 1]], [[3, 5], [0, 1]]], [["quiet", "talk"]] * 2, ["Ann", "Bo"], "Jail")


def test_values_regret_and_replies_by_hand():
    mixes = [[0.5, 0.5], [1, 0]]
    assert [values.tolist() for values in DILEMMA.action_values(mixes)] == [[3, 5], [1.5, 3]]
    assert DILEMMA.values(mixes).tolist() == [4, 1.5]
    assert DILEMMA.regret(mixes) == 1.5
    assert DILEMMA.best_replies(mixes) == [["talk"], ["talk"]]


def test_an_offset_does_not_blur_regret_or_replies():
    game = NormalFormGame(DILEMMA.payoffs + 1e15)
    assert game.regret([[1 / 3, 2 / 3], [0, 1]]) == pytest.approx(1 / 3, abs=1e-15)
    assert game.best_replies([[1 / 3, 2 / 3], [0, 1]]) == [["2"], ["2"]]


def test_dominance():
    assert DILEMMA.dominated_actions(1) == {"quiet": "talk"}
    tied = NormalFormGame([[[1, 0], [1, 1], [1, 1]], np.zeros((3, 2))])
    assert tied.dominated_actions(0) == {}
    assert tied.dominated_actions(0, weakly=True) == {"1": "2"}


def test_printing():
    assert [" ".join(line.split()) for line in str(DILEMMA).splitlines()] == [
        "Jail",
        "",
        "Ann \\ Bo quiet talk",
        "quiet 3, 3 0, 5",
        "talk 5, 0 1, 1",
    ]
    huge = str(NormalFormGame(np.zeros((3, 50, 50, 50))))
    assert "Player 3 plays 6" in huge and "44 more" in huge and len(huge.splitlines()) < 150


def test_labels_stay_text_in_html():
    game = NormalFormGame(np.zeros((3, 1, 1, 1)), [["<i>"]] * 3, ["<i>"] * 3, "<i>")
    found = game.result([[1]] * 3)
    for html in game._repr_html_(), found._repr_html_():
        assert "<i>" not in html and "&lt;i&gt;" in html
    assert "may have others" in str(found) and "may have others" in found._repr_html_()


def test_labels_that_look_like_numbers_are_printed_as_given():
    assert "1.50" in str(NormalFormGame(np.zeros((2, 2, 1)), [["1.50", "007"], ["a"]]))


def test_conversions():
    assert DILEMMA.to_frame().loc["talk", "quiet"].to_dict() == {"Ann": 5, "Bo": 0}
    assert DILEMMA.to_nashpy()[[0, 1], [1, 0]].tolist() == [5, 0]
    with pytest.raises(WurmelnError, match="two players"):
        NormalFormGame(np.zeros((3, 2, 2, 2))).to_nashpy()


def test_the_game_keeps_its_own_payoffs():
    payoffs = np.zeros((2, 2, 2))
    game = NormalFormGame(payoffs)
    payoffs += 1
    assert not game.payoffs.any() and not game.payoffs.flags.writeable


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([[[[1, np.nan]], [[1, 2]]]], r"\[0, 0, 1\] is nan"),
        ([[[[1, 2]], [[-np.inf, 2]]]], "finite"),
        ([[[[1, 2], [3]], [[1, 2], [3, 4]]]], "ragged"),
        ([[[["a"]], [["b"]]]], "real numbers"),
        ([[[[1j]], [[1]]]], "real numbers"),
        ([[[[10**400]], [[1]]]], "real numbers"),
        ([np.zeros((2, 2))], "shape"),
        ([None], "shape"),
        ([np.zeros((1, 2))], "2 to 16 players"),
        ([np.zeros((17, *[1] * 17))], "2 to 16 players"),
        ([np.zeros((2, 0, 2))], "at least one action"),
        ([np.zeros((2, 1001, 2))], "too large"),
        ([np.zeros((2, 251, 251))], "too large"),
        ([np.broadcast_to(0, (5, *[100] * 5))], "too large"),
        ([np.zeros((2, 2, 2)), [["a"], ["a", "b"]]], r"actions\[0\]"),
        ([np.zeros((2, 2, 2)), None, "ab"], "players"),
    ],
)
def test_bad_games(arguments, cause):
    with pytest.raises(WurmelnError, match=cause):
        NormalFormGame(*arguments)


@pytest.mark.parametrize("mixes", [[[1, 0]], [[1, 0], [1]], [[1, 0], [2, -1]], [[1, 0], [1, np.nan]], 3])
def test_bad_mixes(mixes):
    with pytest.raises(WurmelnError, match="mixes"):
        DILEMMA.regret(mixes)


def test_a_game_needs_no_heavy_library():
    code = "import sys, wurmeln_theory.games.normal_form; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"nashpy", "numba", "pandas", "scipy", "tabulate"} & set(loaded.split())
