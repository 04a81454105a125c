"""Pictures of the board: a position, a race as an animation, and how the track's forecasts hold there."""

import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from wurmeln_theory._support.files import replacing
from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.board.board import Board
from wurmeln_theory.board.camera import following_views, whole_view
from wurmeln_theory.board.markup import FRAMES_A_SECOND, race_page
from wurmeln_theory.board.replay import Race
from wurmeln_theory.charts.style import GREY, axes, finish, ink_on, legend, percent, plain
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.errors import one_of
from wurmeln_theory.text import board as words
from wurmeln_theory.text.replay import course_axis, distances_title, whole_table

MAX_FRAMES = 400  # in a GIF, which is made in memory; a longer race skips some
SHAPE = np.array([4, 3])  # of the moving picture
LOOKS = {"track": (GREY, "s"), "racers": (SEAT_COLOURS[0], "o"), "blockers": (SEAT_COLOURS[1], "^")}


def _draw_edge(ax: Axes, board: Board) -> None:
    (left, bottom), (right, top) = board.layout.table
    ax.plot(
        [left, right, right, left, left],
        [bottom, bottom, top, top, bottom],
        color="tan",
        linewidth=2,
        zorder=0,
    )
    ax.set_aspect("equal")


def _set_table(ax: Axes, board: Board) -> None:
    _draw_edge(ax, board)
    ax.set(xlabel=course_axis(), yticks=[])
    ax.spines["left"].set_visible(False)


def _set_overview(ax: Axes, board: Board) -> None:
    _draw_edge(ax, board)
    ax.plot(*board.start_posts.T, color="0.7", linewidth=1)
    ax.set_title(whole_table(), size=9, color=GREY)
    ax.set_axis_off()


def _draw_overview(ax: Axes, board: Board) -> list[Artist]:
    drawn: list[Artist] = [*ax.plot(*board.posts.T, color="black", linewidth=2)]
    for worm, colour in zip(board.worms, SEAT_COLOURS, strict=False):
        drawn += ax.plot(*worm.T, color=colour, linewidth=2, solid_capstyle="round")
    return drawn


def _look_at(ax: Axes, view: np.ndarray) -> None:
    """Show at least `view`, in a picture whose shape never changes."""
    middle = view.mean(axis=0)
    half = SHAPE * (np.ptp(view, axis=0) / SHAPE).max() / 2
    ax.set_xlim(middle[0] - half[0], middle[0] + half[0])
    ax.set_ylim(middle[1] - half[1], middle[1] + half[1])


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
        label.set(color=ink_on(colour), size=7, weight="bold", clip_on=True)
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
    along, across = whole_view(board).T
    height = np.clip(9 * np.ptp(across) / np.ptp(along), 1.5, 7) + 1.3
    ax = axes(ax, (9, height))
    _set_table(ax, board)
    ax.set(xlim=along, ylim=across)
    _draw_pieces(ax, board, paths)
    ax.set_title(distances_title(board.distances), loc="left")
    return ax


def _shown(race: Race) -> list[int]:
    """The frames of an animation, which rests for two seconds at the end."""
    count = len(race.frames)
    return [*range(0, count, count // MAX_FRAMES + 1), *[count - 1] * 2 * FRAMES_A_SECOND]


def animate_race(race: Race, ax: Axes | None = None) -> FuncAnimation:
    """A race as a matplotlib animation, one segment a frame. The picture follows the worms.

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
    start = race.frames[0].board
    views = following_views([frame.board for frame in race.frames])
    close_up = axes(ax, (5.4, 6.2))
    figure = close_up.get_figure(root=True)
    assert figure is not None
    _set_table(close_up, start)
    overview = close_up.inset_axes((0, -0.49, 0.4, 0.29))
    _set_overview(overview, start)
    dots = [close_up.plot([], [], "o", color=colour)[0] for colour in SEAT_COLOURS[: start.players]]
    names = [plain(textwrap.fill(name, 34, max_lines=1)) for name in race.names]
    labels = [f"{seat}: {name}" for seat, name in enumerate(names, 1)]
    close_up.legend(dots, labels, loc="center left", bbox_to_anchor=(0.42, -0.35), frameon=False)
    drawn: list[Artist] = []

    def draw(number: int) -> list[Artist]:
        board, caption = race.frames[number]
        while drawn:
            drawn.pop().remove()
        drawn.extend(_draw_pieces(close_up, board, paths=True))
        drawn.extend(_draw_overview(overview, board))
        _look_at(close_up, views[number])
        close_up.set_title(textwrap.fill(caption, 50), loc="left", size=12)
        return drawn

    if ax is None:  # fixed margins, so that the picture stands still as the caption changes
        figure.set_layout_engine(None)
        figure.subplots_adjust(left=0.04, right=0.96, bottom=0.31, top=0.91)
    return FuncAnimation(figure, draw, _shown(race), interval=1000 / FRAMES_A_SECOND)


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
