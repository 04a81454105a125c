"""What the advice has noticed of the other players, in words."""

from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES
from wurmeln_theory.text.advice import Names, player
from wurmeln_theory.text.figures import capitalised
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.advice.answer import Advice
    from wurmeln_theory.strategies.learner.reading import Notice

MOVED = 0.05  # a smaller change in a mix is not mentioned


def _habit(notice: "Notice", name: str) -> str | None:
    """What the learner has noticed of one player, if it is out of the ordinary."""
    if notice.kind == "habit" and notice.times == 1 < notice.could:
        return None  # no face has come twice, so the player has no favourite to name
    thinker = _("{player} seems to think about one turn at a time.")
    messages = {
        "habit": _("{player} has bid {face} in {times} of {could} possible turns."),
        "repeater": _("{player} has repeated the last bid in {repeats} of {could_repeat} possible turns."),
        "switcher": _("{player} tends not to repeat a bid."),
        "finisher": _("{player} tends to go for the finish."),
        "recommended": _("{player} seems to follow this advice too."),
        "uniform": _("{player} seems to bid at random."),
        "level_k": thinker,
        "quantal_level_k": thinker,
        "logit": thinker,
        "one_turn": thinker,
    }
    message = messages.get(notice.kind or "")
    return message and message.format(
        player=name,
        face=notice.favourite,
        times=notice.times,
        could=notice.could,
        repeats=notice.repeats,
        could_repeat=notice.could_repeat,
    )


def reading(advice: "Advice", seat: int, names: Names = None, most: int | None = None) -> list[str]:
    """What has been noticed of a seat's rivals, or of the `most` predictable few, and what that does to its mix."""
    rivals = [(rival, notice) for rival, notice in enumerate(advice.habits) if rival != seat]
    rivals.sort(key=lambda entry: -entry[1].times / entry[1].could)
    habits = [
        _habit(notice, player(rival, names) if names else capitalised(player(rival)))
        for rival, notice in rivals
    ]
    lines = [habit for habit in habits if habit][:most]
    own = advice.seats[seat]
    change = [now - before for now, before in zip(own.recommended, own.usual, strict=True)]
    if not rivals or max(change) < MOVED:
        return lines
    rising = FACES[change.index(max(change))]
    if habits[0] and rising == rivals[0][1].favourite and rivals[0][1].kind == "habit":
        message = _("So the advice moves towards the {bid}, to cancel it.")
    elif lines:
        message = _("So the advice moves towards the {bid}.")
    else:
        message = _("The bids so far move the advice towards the {bid}.")
    return [*lines, message.format(bid=rising)]
