"""What the Play view asks. Each request brings the whole race so far."""

from dataclasses import asdict

from wurmeln_theory.errors import WurmelnError, one_of, whole_number
from wurmeln_theory.rules import MAX_PLAYERS, MIN_PLAYERS
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.strategies.names import BOTS
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.hints import in_words
from wurmeln_theory.web.reading import MAX_TURNS, RaceRequest, RaceSoFar, read

# The only bots that a request may name. Other names could start a solve, or run a file.
OFFERED = {name: entry.page_label for name, entry in BOTS.items() if entry.page_label}


def race(advisers: Advisers) -> dict[str, object]:
    """The race after the person's `bid`, if there is one. While that X has yet to choose, it is `pending`."""
    asked = read(RaceRequest)
    live = race_in(advisers, asked)
    pending = None
    if asked.bid is not None:
        if len(live.turns) == MAX_TURNS:
            raise WurmelnError(f"a race has at most {MAX_TURNS:,} turns")
        bids = live.reveal(asked.bid)
        if asked.option is not None:
            live.play(asked.bid, asked.option.to_option())
        elif choices := live.choices(bids):
            pending = {"bids": bids, "options": [in_words(choice) for choice in choices]}
        else:
            live.play(asked.bid)
    return {
        "turns": [asdict(turn) for turn in live.turns],
        "state": asdict(live.state),
        "winner": live.winner,
        "stand_off": live.stand_off(),
        "pending": pending,
    }


def race_in(advisers: Advisers, asked: RaceSoFar) -> LiveRace:
    """The race of a request, built again from its turns."""
    whole_number("the number of bots", len(asked.bots), MIN_PLAYERS - 1, MAX_PLAYERS - 1)
    for name in asked.bots:
        one_of("a bot", name, OFFERED)
    adviser = advisers[len(asked.bots) + 1]
    strategies = {
        name: adviser.strategy if name == "recommended" else bot(name, adviser.rules) for name in asked.bots
    }
    live = LiveRace([strategies[name] for name in asked.bots], asked.seed)
    for number, turn in enumerate(asked.turns, 1):
        try:
            live.record(turn.faces(), turn.to_option())
        except WurmelnError as error:
            raise WurmelnError(f"turn {number}: {error}") from None
    return live
