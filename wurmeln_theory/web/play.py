"""What the Play view asks. Each request brings the whole race so far."""

from collections.abc import Sequence

from wurmeln_theory.advice.adviser import Adviser
from wurmeln_theory.errors import WurmelnError, one_of, whole_number
from wurmeln_theory.logs.live import verdict_on
from wurmeln_theory.rules import MAX_PLAYERS, MIN_PLAYERS
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.simulation.played_turn import PlayedTurn
from wurmeln_theory.strategies.learner.strategy import Learner
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.text.figures import number
from wurmeln_theory.text.language import _
from wurmeln_theory.track.strategy import Strategy
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.hints import in_words
from wurmeln_theory.web.reading import MAX_TURNS, RaceRequest, RaceSoFar, TurnSchema, read

SeenRace = list[dict[str, object]]  # as a request for advice takes it


def offered() -> dict[str, str]:
    """The only bots that a request may name, the strongest first. Other names could start a solve, or run a file."""
    return {
        "learner": _("Master: learns your habits"),
        "recommended": _("Expert: follows the advice"),
        "population": _("Ordinary: a blend of common habits"),
        "uniform": _("Beginner: bids at random"),
    }


def race(advisers: Advisers) -> dict[str, object]:
    """The race after the person's `bid`, if there is one. While that X has yet to choose, it is `pending`."""
    asked = read(RaceRequest)
    whole_number("the number of earlier turns", sum(map(len, asked.earlier)), 0, MAX_TURNS)
    live = at_the_start(advisers, asked)
    earlier = []
    for turns in asked.earlier:
        record(live, turns)
        earlier.append(_seen(live))
        live.start_again()
    record(live, asked.turns)
    pending = None
    if asked.bid is not None:
        if len(live.turns) == MAX_TURNS:
            raise WurmelnError(_("a race has at most {limit} turns").format(limit=number(MAX_TURNS)))
        bids = live.reveal(asked.bid)
        if asked.option is not None:
            live.play(asked.bid, asked.option.to_option())
        elif choices := live.choices(bids):
            pending = {"bids": bids, "options": [in_words(choice) for choice in choices]}
        else:
            live.play(asked.bid)
    verdict_on(live.state, advisers[live.rules.players].strategy)  # ready for the review
    return {
        "turns": [_as_data(turn) for turn in live.turns],
        "state": vars(live.state),
        "winner": live.winner,
        "stand_off": live.stand_off(),
        "pending": pending,
        "seen": [*earlier, _seen(live)],
    }


def at_the_start(advisers: Advisers, asked: RaceSoFar) -> LiveRace:
    """A race against the bots of a request, before any of its turns."""
    advisers.require(asked.rules)
    whole_number("the number of bots", len(asked.bots), MIN_PLAYERS - 1, MAX_PLAYERS - 1)
    for name in asked.bots:
        one_of("a bot", name, offered())
    adviser = advisers[len(asked.bots) + 1]
    strategies = {name: _bot(name, adviser) for name in set(asked.bots)}
    return LiveRace([strategies[name] for name in asked.bots], asked.seed)


def _bot(name: str, adviser: Adviser) -> Strategy:
    if name == "learner":
        return Learner(adviser.strategy)
    return adviser.strategy if name == "recommended" else bot(name, adviser.rules)


def record(live: LiveRace, turns: Sequence[TurnSchema]) -> None:
    """Add the turns of a request to a race. A refusal names the turn."""
    for count, turn in enumerate(turns, 1):
        try:
            live.record(turn.faces(), turn.to_option())
        except WurmelnError as error:
            raise WurmelnError(f"turn {count}: {error}") from None


def _as_data(turn: PlayedTurn) -> dict[str, object]:
    """What `dataclasses.asdict` gives, without its slow copying."""
    return vars(turn) | {"after": turn.after and vars(turn.after)}


def _seen(live: LiveRace) -> SeenRace:
    return [
        {"state": vars(state), "bids": turn.bids} for state, turn in zip(live.states, live.turns, strict=True)
    ]
