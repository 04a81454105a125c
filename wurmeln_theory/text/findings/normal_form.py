"""Findings on a normal-form game."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed, points, share
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.analysis.normal_form import BestReplies, Crossings, Ending, Learning

MOST_CELLS = 4  # that a title names


def title(given: str) -> str:
    return given or _("A game")


def start(action: str | None) -> str:
    """The name of a path of evolution that starts near `action`, or else in the middle."""
    return _("from even mixes") if action is None else _("from mostly {action}").format(action=action)


def _note(game: str, players: int, how_to_read: str) -> str:
    sentences = [_("{game}, {players} players.").format(game=game, players=players)]
    if players > 2:
        sentences.append(_("The other seats keep to their equilibrium mixes."))
    return " ".join([*sentences, how_to_read])


def best_replies(found: "BestReplies") -> Caption:
    if not found.mutual:
        finding = _("In no cell do both make a best reply, so the players must mix")
    elif len(found.mutual) > MOST_CELLS:
        finding = _("In {count} cells each makes a best reply to the other").format(count=len(found.mutual))
    else:
        cells = listed(f"({row}, {column})" for row, column in found.mutual)
        finding = _("Each makes a best reply to the other only at {cells}").format(cells=cells)
    how_to_read = _("The row's payoff is at the lower left of each cell, the column's at the upper right.")
    return Caption(finding, _note(found.game, found.players, how_to_read))


def crossings(found: "Crossings") -> Caption:
    if found.indifferent:
        finding = _("One player is always indifferent, so every point on the other's curve is an equilibrium")
    elif found.mixed is None:
        finding = ngettext(
            "The best replies meet at {count} marked point, where at most one player mixes",
            "The best replies meet at {count} marked points, and at none do both players mix",
            found.meetings,
        ).format(count=found.meetings)
    else:
        finding = ngettext(
            "The best replies cross {count} time: where one plays {row} with a chance of {x}, and the other {column}"
            " with {y}",
            "The best replies cross {count} times, once where both mix: one plays {row} with a chance of {x}, and"
            " the other {column} with {y}",
            found.meetings,
        ).format(
            count=found.meetings,
            row=found.actions[0],
            column=found.actions[1],
            x=share(found.mixed[0]),
            y=share(found.mixed[1]),
        )
    sentences = [_("A best reply is the action that pays most against the other's mix.")]
    if not found.whole:
        sentences.append(_("Each is kept to two actions, so these need not be equilibria of the whole game."))
    return Caption(finding, _note(found.game, found.players, " ".join(sentences)))


def learning(found: "Learning") -> Caption:
    finding = f"{_evolution(found.evolution)}; {_fictitious_play(found.fictitious_play)}"
    note = _(
        "{game}, {players} players, who all learn at once. Paths start at the circles. In evolution (the replicator"
        " dynamics, shown for the first seat) an action spreads while it beats the average. In fictitious play each"
        " makes a best reply to the others' record."
    )
    return Caption(finding, note.format(game=found.game, players=found.players))


def _evolution(ending: "Ending") -> str:
    if ending.converges:
        return _("Evolution ends within {miss} of the marked equilibrium").format(miss=_miss(ending))
    if len(ending.settled) == ending.paths:
        return _("Evolution settles on {actions}").format(actions=_actions(ending))
    return _("Evolution ends as far as {miss} from the marked equilibrium").format(miss=_miss(ending))


def _fictitious_play(ending: "Ending") -> str:
    if ending.converges:
        return _("fictitious play ends within {miss} of the marked equilibrium").format(miss=_miss(ending))
    if len(ending.settled) == ending.paths:
        return _("fictitious play settles on {actions}").format(actions=_actions(ending))
    if ending.settled:
        player, action = next(iter(ending.settled.items()))
        return _("fictitious play leaves {player} on {action}").format(player=player, action=action)
    return _("fictitious play ends as far as {miss} from the marked equilibrium").format(miss=_miss(ending))


def _miss(ending: "Ending") -> str:
    return points(max(ending.miss, 0.001))


def _actions(ending: "Ending") -> str:
    return listed(dict.fromkeys(ending.settled.values()))
