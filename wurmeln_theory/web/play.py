"""What the Play view asks. Each request brings the whole race so far."""

from dataclasses import asdict
from typing import Any

from wurmeln_theory.errors import WurmelnError, one_of, whole_number
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.web.advise import in_words
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.reading import MAX_SEED, MAX_TURNS, field, option_in

# The only bots that a request may name. Other names could start a solve, or run a file.
BOTS = {
    "recommended": "Expert: follows the advice",
    "population": "Ordinary: a blend of common habits",
    "uniform": "Beginner: bids at random",
}


def race(advisers: Advisers, asked: Any) -> dict[str, Any]:
    """The race after the person's `bid`, if there is one. While that X has yet to choose, it is `pending`."""
    live, pending = race_in(advisers, asked), None
    bid, option = field(asked, "bid", str, required=False), field(asked, "option", dict, required=False)
    if bid is not None:
        if len(live.turns) == MAX_TURNS:
            raise WurmelnError(f"a race has at most {MAX_TURNS:,} turns")
        bids = live.reveal(bid)
        if option is None and (choices := live.choices(bids)):
            pending = {"bids": bids, "options": [in_words(choice) for choice in choices]}
        else:
            live.play(bid, None if option is None else option_in(option))
    return {
        "turns": [asdict(turn) for turn in live.turns],
        "state": asdict(live.state),
        "winner": live.winner,
        "stand_off": live.stand_off(),
        "pending": pending,
    }


def race_in(advisers: Advisers, asked: Any) -> LiveRace:
    """The race of a request, built again from its turns."""
    names, turns = field(asked, "bots", list), field(asked, "turns", list)
    whole_number("the number of bots", len(names), 1, 4)
    whole_number("the number of turns", len(turns), 0, MAX_TURNS)
    seed = whole_number("the seed", field(asked, "seed", int), 0, MAX_SEED)
    for name in names:
        one_of("a bot", name, BOTS)
    adviser = advisers[len(names) + 1]
    bots = {name: adviser.strategy if name == "recommended" else bot(name, adviser.rules) for name in names}
    live = LiveRace([bots[name] for name in names], seed)
    for number, turn in enumerate(turns, 1):
        try:
            live.record(field(turn, "bids", list), option_in(turn))
        except WurmelnError as error:
            raise WurmelnError(f"turn {number}: {error}") from None
    return live
