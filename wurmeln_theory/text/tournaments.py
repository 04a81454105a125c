"""A tournament's standings as a table with a caption."""

from html import escape
from typing import TYPE_CHECKING

from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.simulation.standings import Standings


def standings_text(standings: "Standings") -> str:
    return f"{_table(standings, 'simple')}\n\n{_caption(standings)}"


def standings_html(standings: "Standings") -> str:
    return f"{_table(standings, 'html')}<p>{escape(_caption(standings))}</p>"


def _table(standings: "Standings", style: str) -> str:
    from tabulate import tabulate

    seats = standings.seats
    columns = {_("bot"): [seat.bot for seat in seats]}
    if standings.start:
        columns[_("start")] = [str(distance) for distance in standings.start]
    columns[_("win share")] = [f"{seat.share:.1%}" for seat in seats]
    columns[_("95% interval")] = [_("{low:.1%} to {high:.1%}").format(low=s.low, high=s.high) for s in seats]
    if standings.stand_offs or standings.stuck:
        columns[_("won outright")] = [f"{wins / standings.races:.1%}" for wins in standings.wins]
    alignment = ["left"] + ["right"] * (len(columns) - 1)
    return tabulate(columns, "keys", style, colalign=alignment)


def _caption(standings: "Standings") -> str:
    races = ngettext(
        "{count:,} simulated race, seats rotated.",
        "{count:,} simulated races, seats rotated.",
        standings.races,
    )
    sentences = [races.format(count=standings.races)]
    if standings.evening > 1:
        evenings = _("The bots kept their seats and memories through evenings of {count:,} races.")
        sentences.append(evenings.format(count=standings.evening))
    if standings.stand_offs:
        stand_offs = ngettext(
            "{count:,} ended with no winner, and was shared.",
            "{count:,} ended with no winner, and were shared.",
            standings.stand_offs,
        )
        sentences.append(stand_offs.format(count=standings.stand_offs))
    if standings.stuck:
        stuck = ngettext(
            "{count:,} got stuck on the board, and was shared.",
            "{count:,} got stuck on the board, and were shared.",
            standings.stuck,
        )
        sentences.append(stuck.format(count=standings.stuck))
    return " ".join(sentences)
