"""Charts of how races go."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.races import FAR_BEHIND, Event
from wurmeln_theory.charts.parts import Bars, bars_by_stage, fair_share, label_above, whiskers, whole_ticks
from wurmeln_theory.charts.style import GREY, SILVER, axes, legend, percent
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.text.figures import share
from wurmeln_theory.text.language import _

SET_APART = {Event.COLLISION: 0.7, Event.STALL: 1.1}  # the bars of whole turns, from those of bids


def draw_collisions(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    labels = {
        Event.ANY_BID: _("any bid"),
        Event.COLLISION: _("turn has a\ncollision"),
        Event.STALL: _("turn is\na stall"),
    }
    places = np.arange(len(frame)) + [SET_APART.get(event, 0) for event in frame.event]
    ax.bar(places, frame.chance, color=[FACE_COLOURS.get(event, SILVER) for event in frame.event])
    whiskers(ax, places, frame)
    for place, row in zip(places, frame.itertuples(), strict=True):
        label_above(ax, place, row.high, share(row.chance))
    ax.set_xticks(places, [labels.get(event, event) for event in frame.event])
    ax.margins(y=0.1)
    percent(ax)
    ax.set(xlabel=_("A bid is cancelled, by its face (left); whole turns (right)"), ylabel=_("Chance"))
    return ax


def draw_race_length(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ax.bar(frame.turns, frame.chance, color=SEAT_COLOURS[2])
    whiskers(ax, frame.turns, frame)
    whole_ticks(ax.xaxis)
    percent(ax)
    ax.set(xlabel=_("Turns in the race"), ylabel=_("Share of races"))
    return ax


def draw_comebacks(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    if not frame.empty:
        ax.bar(frame.behind, frame.win, color=np.where(frame.behind > 0, SEAT_COLOURS[2], GREY))
        whiskers(ax, frame.behind, frame)
        fair_share(ax, frame.players[0])
        legend(ax)
    labels = {0: _("leads"), FAR_BEHIND: f"{FAR_BEHIND}+"}
    ax.set_xticks(list(frame.behind), [labels.get(gap, str(gap)) for gap in frame.behind])
    percent(ax)
    ax.set(xlabel=_("Segments behind the leader when it passes half way"), ylabel=_("Win chance"))
    return ax


def draw_kingmakers(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars = [
        Bars(Event.HOPELESS, _("somebody cannot win"), SILVER),
        Bars(Event.KINGMAKER, _("and is a kingmaker"), SEAT_COLOURS[1]),
    ]
    bars_by_stage(ax, frame, "event", "chance", bars, _("Turns in which"))
    percent(ax)
    ax.set_ylabel(_("Share of turns"))
    return ax
