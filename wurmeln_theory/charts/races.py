"""Charts of what happens in simulated races."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from wurmeln_theory.analysis import choices, races, worths
from wurmeln_theory.analysis.study import source
from wurmeln_theory.charts.parts import STAGE, bars_by_stage, fair_share, in_points, whiskers
from wurmeln_theory.charts.style import GREY, INK, axes, finish, legend, percent
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.text.figures import share

EVENTS = {races.COLLISION: "turn has a\ncollision", races.STALL: "turn is\na stall"}


def draw_lock_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    places = bars_by_stage(ax, frame, "lock", "change", FACE_COLOURS, "Lock on")
    bans = ax.plot(places, frame.ban, "D", color=INK, mfc="white", markersize=5, label="the ban alone")
    ax.use_sticky_edges = False
    legend(ax, "Lock on", handles=[*ax.containers, *bans])
    in_points(ax)
    note = f"All can see a lock and may bid differently, which can outweigh the ban. {source(frame)}"
    return finish(ax, worths.lock_finding(frame), STAGE, "Change in its holder's win chance (points)", note)


def draw_line_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars_by_stage(
        ax, frame, "standing", "gain", dict(zip(worths.STANDINGS, SEAT_COLOURS[1:], strict=False)), "X is"
    )
    in_points(ax)
    return finish(ax, worths.line_finding(frame), STAGE, "Win chance gained (points)", source(frame))


def draw_bid_costs(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars_by_stage(ax, frame, "face", "cost", FACE_COLOURS, "Face")
    in_points(ax)
    note = f"The best bid changes from turn to turn, so every face has a cost. {source(frame)}"
    return finish(ax, choices.cost_finding(frame), STAGE, "Win chance given up (points)", note)


def draw_kingmakers(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, colours = axes(ax), {choices.CANNOT_WIN: "#BBBBBB", choices.KINGMAKER: SEAT_COLOURS[1]}
    bars_by_stage(ax, frame, "event", "chance", colours, "Turns in which")
    percent(ax)
    note = (
        f"A kingmaker has under {choices.HOPELESS:.0%} with any bid, yet moves another's chance by"
        f" {100 * choices.SWING:.0f} points or more. {frame.cases.sum() // 2:,} sampled turns. {source(frame)}"
    )
    return finish(ax, choices.kingmaker_finding(frame), STAGE, "Share of turns", note)


def draw_collisions(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, events = axes(ax), list(frame.event)
    places = np.arange(len(frame)) + [
        0.7 * (event in EVENTS) + 0.4 * (event == races.STALL) for event in events
    ]
    ax.bar(places, frame.chance, color=[FACE_COLOURS.get(event, "#BBBBBB") for event in events])
    whiskers(ax, places, frame)
    for place, row in zip(places, frame.itertuples(), strict=True):
        ax.annotate(share(row.chance), (place, row.high), (0, 3), textcoords="offset points", ha="center")
    ax.set_xticks(places, [EVENTS.get(event, event) for event in events])
    ax.margins(y=0.1)
    percent(ax)
    what = "A bid is cancelled, by its face (left); whole turns (right)"
    return finish(ax, races.collision_finding(frame), what, "Chance", source(frame))


def draw_race_length(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ax.bar(frame.turns, frame.chance, color=SEAT_COLOURS[2])
    whiskers(ax, frame.turns, frame)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    percent(ax)
    left_out = f" {frame.stand_offs[0]:,} had no winner and are left out." if frame.stand_offs[0] else ""
    return finish(
        ax, races.length_finding(frame), "Turns in the race", "Share of races", source(frame) + left_out
    )


def draw_comebacks(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ax.bar(frame.behind, frame.win, color=[SEAT_COLOURS[2] if gap else GREY for gap in frame.behind] or GREY)
    whiskers(ax, frame.behind, frame)
    names = {0: "leads", races.FAR_BEHIND: f"{races.FAR_BEHIND}+"}
    ax.set_xticks(list(frame.behind), [names.get(gap, str(gap)) for gap in frame.behind])
    if len(frame):
        fair_share(ax, frame.players[0])
        legend(ax)
    percent(ax)
    behind = "Segments behind the leader when it passes half way"
    return finish(ax, races.comeback_finding(frame), behind, "Win chance", source(frame))
