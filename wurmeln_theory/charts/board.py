"""Pictures of the board: a position, a race as an animation, and how the track's forecasts hold there."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from wurmeln_theory._support.files import replacing
from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.board.board import Board, bounds
from wurmeln_theory.board.replay import FRAMES_A_SECOND, Frame, Race, race_page
from wurmeln_theory.charts.style import GREY, axes, finish, ink_on, legend, percent, plain
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.errors import one_of
from wurmeln_theory.text import board as words
from wurmeln_theory.text.replay import distances_title

MAX_FRAMES = 400  # in a GIF, which is made in memory; a longer race skips some
LOOKS = {"track": (GREY, "s"), "racers": (SEAT_COLOURS[0], "o"), "blockers": (SEAT_COLOURS[1], "^")}


def _set_table(ax: Axes | None, boards: Sequence[Board]) -> Axes:
    along, across = bounds(boards).T
    height = np.clip(9 * np.ptp(across) / np.ptp(along), 1.5, 7) + 1.3
    ax = axes(ax, (9, height))
    ax.set(xlim=along, ylim=across, aspect="equal", xlabel="cm from the start", yticks=[])
    ax.spines["left"].set_visible(False)
    return ax


def _draw_pieces(ax: Axes, board: Board, paths: bool) -> list[Artist]:
    drawn: list[Artist] = [
        *ax.plot(*board.start_posts.T, color="0.7", linewidth=1, zorder=1),
        *ax.plot(*board.posts.T, color="black", linewidth=3, zorder=1),
        *ax.plot(*board.posts.T, color="white", linewidth=1.8, linestyle=(0, (2, 2)), zorder=1),
    ]
    discs = [
        Circle(post, board.layout.post / 2, color="black") for post in (*board.posts, *board.start_posts)
    ]
    for seat, (worm, colour) in enumerate(zip(board.worms, SEAT_COLOURS, strict=False)):
        if paths:
            drawn += ax.plot(*board.path(seat).T, color=colour, linewidth=1, linestyle=":", zorder=1)
        discs += [Circle(centre, board.layout.segment / 2, facecolor=colour) for centre in worm[1:]]
        discs.append(Circle(worm[0], board.layout.segment / 2, facecolor=colour, edgecolor="black"))
        label = ax.text(worm[0, 0], worm[0, 1], str(seat + 1), ha="center", va="center_baseline")
        label.set(color=ink_on(colour), size=7, weight="bold")
        drawn.append(label)
    return drawn + [ax.add_artist(disc) for disc in discs]


def draw_board(board: Board, ax: Axes | None = None, *, paths: bool = True) -> Axes:
    """Draw a board to scale. Each head bears its seat.

    Parameters
    ----------
    board : Board
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.
    paths : bool
        Whether to dot each worm's shortest free path.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> wt.draw_board(wt.Board.start(wt.Rules(players=2))).get_title("left")
    'Segments to go: 35, 35'
    """
    ax = _set_table(ax, [board])
    _draw_pieces(ax, board, paths)
    ax.set_title(distances_title(board.distances), loc="left")
    return ax


def _shown(race: Race) -> tuple[Frame, ...]:
    """The frames of an animation, which rests for two seconds at the end."""
    return race.frames[:: len(race.frames) // MAX_FRAMES + 1] + race.frames[-1:] * 2 * FRAMES_A_SECOND


def animate_race(race: Race, ax: Axes | None = None) -> FuncAnimation:
    """A race as a matplotlib animation, one segment a frame.

    Parameters
    ----------
    race : Race
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.animation.FuncAnimation

    Examples
    --------
    >>> played = wt.race(["uniform"] * 2, wt.Rules(players=2, length=3))
    >>> wt.animate_race(played).save("race.gif", writer="pillow", dpi=30)
    """
    frames = _shown(race)
    table = _set_table(ax, [frame.board for frame in frames])
    figure = table.get_figure(root=True)
    assert figure is not None
    dots = [table.plot([], [], "o", color=colour)[0] for colour in SEAT_COLOURS[: len(race.names)]]
    labels = [f"{seat}: {plain(name)}" for seat, name in enumerate(race.names, 1)]
    figure.legend(dots, labels, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    drawn: list[Artist] = []

    def draw(frame: Frame) -> list[Artist]:
        while drawn:
            drawn.pop().remove()
        drawn.extend(_draw_pieces(table, frame.board, paths=True))
        table.set_title(frame.caption, loc="left", size=10)
        return drawn

    if ax is None:  # lay the figure out once, so that the board stands still
        draw(frames[0])
        figure.draw_without_rendering()
        figure.set_layout_engine(None)
    return FuncAnimation(figure, draw, frames, interval=1000 / FRAMES_A_SECOND)


def save_race(race: Race, path: str | Path, progress: bool = False) -> None:
    """Write a race as an animated GIF, or as a page that needs no other file.

    Parameters
    ----------
    race : Race
    path : str or pathlib.Path
        It ends in ``.gif`` or ``.html``.
    progress : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> wt.save_race(wt.race(["uniform"] * 2, wt.Rules(players=2, length=10)), "race.html")
    """
    suffix = Path(path).suffix.lower()
    one_of("the file's ending", suffix, (".gif", ".html"))
    with replacing(path) as draft:
        if suffix == ".gif":
            with progress_bar(len(_shown(race)), "drawing", "frames", progress) as bar:
                writer = PillowWriter(fps=FRAMES_A_SECOND)
                animate_race(race).save(draft, writer, dpi=100, progress_callback=lambda *_: bar.update())
        else:
            draft.write_text(race_page(race), encoding="utf-8")


def plot_calibration(calibration: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot the track's forecasts against what happened. A sound forecast lies on the diagonal.

    Parameters
    ----------
    calibration : pandas.DataFrame
        From `calibration`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> wt.plot_calibration(wt.calibration(records)).get_ylabel()
    'Share of races won'
    """
    ax = axes(ax)
    across, up, diagonal = words.calibration_labels()
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, linestyle="--", label=diagonal)
    for course, bins in calibration.groupby("course", sort=False):
        colour, marker = LOOKS[course]
        errors = [bins.observed - bins.low, bins.high - bins.observed]
        label = words.course_label(course)
        ax.errorbar(
            bins.predicted,
            bins.observed,
            errors,
            color=colour,
            marker=marker,
            markersize=4,
            linewidth=1.2,
            label=label,
        )
    ax.set(xlim=(0, 1), ylim=(0, 1))
    percent(ax, "x")
    percent(ax, "y")
    legend(ax)
    worst = calibration.loc[(calibration.observed - calibration.predicted).abs().idxmax()]
    title = words.worst_forecast(worst.predicted, worst.observed, worst.course)
    return finish(ax, title, across, up, words.small_print("calibration"))
