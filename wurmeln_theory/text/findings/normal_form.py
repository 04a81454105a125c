"""Findings on a normal-form game."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import listed, points
from wurmeln_theory.text.findings import Caption
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.analysis.normal_form import BestReplies, Ending, Learning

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


def learning(found: "Learning") -> Caption:
    finding = f"{_evolution(found.evolution)}; {_fictitious_play(found.fictitious_play)}"
    how_to_read = _("Paths start at the circles. Evolution is the replicator dynamics of the first seat.")
    return Caption(finding, _note(found.game, found.players, how_to_read))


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
