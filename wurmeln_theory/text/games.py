"""Games and their equilibria as tables and sentences, for the terminal and the notebook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING

from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    import numpy as np

    from wurmeln_theory.games.elimination import Elimination
    from wurmeln_theory.games.normal_form import NormalFormGame
    from wurmeln_theory.games.result import Equilibrium

SHOWN_ROWS = 20
SHOWN_COLUMNS = 8
SHOWN_MATRICES = 6
GAP = "..."

Rows = list[list[str]]


def number(value: float) -> str:
    """A payoff as a reader wants it: short, yet with the last digits of a large one."""
    return f"{value:z.4g}" if abs(value) < 10 else f"{round(float(value), 2):.15g}"


def player_name(seat: int) -> str:
    """What a player without a name is called."""
    return _("Player {number}").format(number=seat + 1)


def seat_name(seat: int) -> str:
    return _("Seat {number}").format(number=seat + 1)


def _table(rows: Rows, style: str, align: str = "left") -> str:
    """`rows`, the header first, in one of tabulate's styles. Its "html" escapes every cell."""
    from tabulate import tabulate

    alignments = ["left", *(align for _column in rows[0][1:])]
    return tabulate(rows, headers="firstrow", tablefmt=style, colalign=alignments, disable_numparse=True)


def _line(words: str, html: bool) -> str:
    return f"<p>{escape(words)}</p>" if html else words


def game_matrices(game: "NormalFormGame", html: bool = False) -> str:
    """The title, and a matrix of the first two players for each of the first few profiles of the others."""
    parts = [_line(game.title, html)] if game.title else []
    for others in islice(product(*map(range, game.shape[2:])), SHOWN_MATRICES):
        matrix = _table(list(_matrix(game, others)), "html" if html else "plain", align="right")
        plays = [
            _("{player} plays {action}").format(player=game.players[seat], action=game.actions[seat][action])
            for seat, action in enumerate(others, start=2)
        ]
        parts.append(f"{_line(', '.join(plays), html)}\n{matrix}" if plays else matrix)
    hidden = prod(game.shape[2:]) - SHOWN_MATRICES
    if hidden > 0:
        rest = _("... and {count:,} more: to_frame() has every payoff").format(count=hidden)
        parts.append(_line(rest, html))
    return "\n\n".join(parts)


def _matrix(game: "NormalFormGame", others: tuple[int, ...]) -> Iterator[list[str]]:
    """The first player's rows and the second's columns, where the rest play the actions `others`."""

    def label(seat: int, action: int | None) -> str:
        return GAP if action is None else game.actions[seat][action]

    def cell(row: int | None, column: int | None) -> str:
        if row is None or column is None:
            return GAP
        return ", ".join(number(table[row, column, *others]) for table in game.payoffs)

    columns = _abridged(game.shape[1], SHOWN_COLUMNS)
    yield [" \\ ".join(game.players[:2]), *(label(1, column) for column in columns)]
    for row in _abridged(game.shape[0], SHOWN_ROWS):
        yield [label(0, row), *(cell(row, column) for column in columns)]


def _abridged(count: int, most: int) -> list[int | None]:
    """The places to show out of `count`. None stands for those left out."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]


def one_equilibrium(regret: float) -> str:
    return _("One equilibrium (the game may have others), regret {regret:.2g}").format(regret=regret)


def _mix(chances: Iterable[tuple[object, float]]) -> str:
    return ", ".join(f"{label}: {chance:.4g}" for label, chance in chances if chance)


def equilibrium_rows(found: "Equilibrium") -> Rows:
    """For each player: the name, the value, and the actions played with their chances."""
    rows = []
    for seat, mix in enumerate(found.mixes):
        name = found.players[seat] if found.players else player_name(seat)
        labels = found.actions[seat] if found.actions else range(1, len(mix) + 1)
        rows.append([name, number(found.values[seat]), _mix(zip(labels, mix, strict=True))])
    return rows


def equilibrium_table(found: "Equilibrium", caption: str, html: bool = False) -> str:
    rows = [[_("player"), _("value"), _("mix")], *equilibrium_rows(found)]
    return f"{_line(caption, html)}\n{_table(rows, 'html' if html else 'plain')}"


def game_heading(name: str, shape: Sequence[int]) -> str:
    return f"{name} ({'x'.join(map(str, shape))})"


def listed_equilibria(equilibria: Sequence["Equilibrium"], search: str) -> str:
    """What ``wurmeln game`` prints of those found by the `search`: "one", "all", "pure" or "many"."""
    if not equilibria:
        return _("The game has no pure equilibrium.")
    rows = [["", _("player"), _("value"), _("mix (action: chance)")]]
    for place, found in enumerate(equilibria, start=1):
        for seat, row in enumerate(equilibrium_rows(found)):
            rows.append([str(place) if seat == 0 else "", *row])
    count = len(equilibria)
    some = ngettext(
        "One equilibrium: the game may have others. Largest regret: {regret:.2g}",
        "{count:,} equilibria: the game may have others. Largest regret: {regret:.2g}",
        count,
    )
    summaries = {
        "one": some,
        "many": some,
        "all": ngettext(
            "The game's only equilibrium. Largest regret: {regret:.2g}",
            "All {count:,} extreme equilibria. Largest regret: {regret:.2g}",
            count,
        ),
        "pure": ngettext(
            "The game's only pure equilibrium. It may have mixed ones too.",
            "All {count:,} pure equilibria. The game may have mixed ones too.",
            count,
        ),
    }
    summary = summaries[search].format(count=count, regret=max(found.regret for found in equilibria))
    return f"{_table(rows, 'simple')}\n\n{summary}"


def correlated_table(players: Sequence[str], ranges: "np.ndarray") -> str:
    rows = [[_("player"), _("least"), _("most")]]
    for name, ends in zip(players, ranges, strict=True):
        rows.append([name, *map(number, ends)])
    caption = _("Every equilibrium, even a correlated one, gives each player a value in this range:")
    return f"{caption}\n\n{_table(rows, 'simple', align='right')}"


def elimination_steps(done: "Elimination", html: bool = False) -> str:
    """A row for each action that was removed, and then the game that is left."""
    if not done.steps:
        return _line(_("No action was found to be strictly dominated."), html)
    rows = [[_("round"), _("player"), _("gives up"), _("beaten by")]]
    for step in done.steps:
        first, *others = step.beaten_by
        beaten_by = _mix(step.beaten_by.items()) if others else first
        rows.append([str(step.round), done.game.players[step.seat], step.action, beaten_by])
    steps = _table(rows, "html" if html else "simple")
    return "\n\n".join([steps, _line(_("What is left:"), html), game_matrices(done.game, html)])


def one_turn_title(payoff: str) -> str:
    titles = {
        "advance": _("One turn of Würmeln, paid by advance"),
        "lead": _("One turn of Würmeln, paid by lead"),
        "own": _("One turn of Würmeln, paid by a function of your own"),
    }
    return titles[payoff]


def solved_turn(game: "NormalFormGame", found: "Equilibrium", matrix: bool) -> str:
    """What ``wurmeln turn`` prints about a symmetric equilibrium. With `matrix`, the payoffs come first."""
    rows = [[_("bid"), _("chance"), _("worth")]]
    worths = game.action_values(found.mixes)[0]
    for face, chance, worth in zip(game.actions[0], found.mixes[0], worths, strict=True):
        rows.append([face, f"{chance:.2%}", f"{worth:z.3f}"])
    summary = _(
        "All {players} players mix like this, and each gets {value:z.3f} segments a turn.\n"
        "Regret: {regret:.1e}. There may be other equilibria in which the players differ."
    ).format(players=len(game.shape), value=found.values[0], regret=found.regret)
    heading = game_matrices(game) if matrix else game.title
    return f"{heading}\n\n{_table(rows, 'simple', align='right')}\n\n{summary}"
