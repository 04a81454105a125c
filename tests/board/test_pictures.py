"""Pictures and replays of the board, from Python and from the command line."""

import json
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from wurmeln_theory.board.board import Board
from wurmeln_theory.board.markup import race_page
from wurmeln_theory.board.replay import race
from wurmeln_theory.charts.board import draw_board
from wurmeln_theory.rules import Rules

BOTS = ["uniform", "finisher", "uniform"]


def test_every_disc_is_drawn_where_it_lies():
    board, ax = race(BOTS).frames[-1].board, Figure().add_subplot()
    assert draw_board(board, ax) is ax
    discs = [(*point, 1) for point in np.vstack(board.worms)]
    posts = [(*point, 0.5) for point in (*board.posts, *board.start_posts)]
    assert sorted((*patch.center, patch.radius) for patch in ax.patches) == sorted(discs + posts)


def test_boards_and_races_draw_themselves_in_a_notebook():
    assert Board.start()._repr_svg_().count("<circle") == 3 * 7
    assert "&lt;svg" in race(BOTS)._repr_html_()


def test_names_stay_text_in_the_page():
    page = race_page(replace(race(BOTS), names=("<img src=x>", "b", "c")))
    assert "<img" not in page and "&lt;img src=x&gt;" in page


def test_the_command_plays_the_race_that_python_does(run, tmp_path):
    status, out, _ = run("race", *BOTS, "--length", 4, "--seed", 3, "--json", "--out", tmp_path / "race.gif")
    played = race(BOTS, Rules(length=4), seed=3)
    assert (status, json.loads(out)) == (0, json.loads(json.dumps(played.to_dict())))
    with Image.open(tmp_path / "race.gif") as gif:
        assert gif.n_frames == len(played.frames)


def test_a_tournament_on_the_board_takes_users_steering(run, tmp_path):
    (tmp_path / "shy.py").write_text(
        "from wurmeln_theory.board.steering import Steering\n"
        "class Shy(Steering):\n"
        "    def aims(self, board, seat, segments):\n"
        "        return [(-999, 0)] * segments\n"
    )
    steering = ["--steering", f"{tmp_path / 'shy.py'}:Shy", "--steering", "racer"]
    status, out, _ = run("tournament", "uniform", "uniform", "--board", "--races", 10, "--json", *steering)
    assert (status, [seat["share"] for seat in json.loads(out)["seats"]]) == (0, [0, 1])


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["race", "--spacing", 2.5], "too close for a worm"),
        (["tournament", "--board", "--start-width", 5], "would overlap"),
        (["tournament", "--spacing", 9], "only with --board"),
        (["race", "--steering", "rammer"], "racer, blocker"),
        (["race", "--out", "race.mp4"], ".gif, .html"),
    ],
)
def test_bad_input_is_one_line(run, args, message):
    status, out, error = run(*args, *BOTS)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error
