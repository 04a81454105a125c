"""One race on the board in words: its moves, the captions of its frames, and its ending."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.board.replay import Ending, Race, WormMove


def move_text(move: "WormMove") -> str:
    if move.degrees:
        message = _("worm {worm} swings the line {degrees:g}° and moves {segments}")
    else:
        message = _("worm {worm} moves {segments}")
    return message.format(worm=move.seat + 1, degrees=abs(move.degrees), segments=move.segments)


def moves_text(moves: Sequence["WormMove"]) -> str:
    return "; ".join(map(move_text, moves)) or _("all cancelled")


def start_caption() -> str:
    return _("The start")


def bids_caption(number: int, bids: Sequence[str], cancelled: bool) -> str:
    message = _("Turn {number}. Bids {bids}: all cancelled") if cancelled else _("Turn {number}. Bids {bids}")
    return message.format(number=number, bids=" ".join(bids))


def move_caption(number: int, bids: Sequence[str], move: "WormMove") -> str:
    return _("Turn {number}. Bids {bids}: {move}").format(number=number, bids=" ".join(bids), move=move)


def ending_caption(ending: "Ending", winner: int, turns: int) -> str:
    messages = {
        "won": _("Worm {worm} wins in turn {turns}."),
        "stand-off": _("A stand-off: the bids would go on cancelling, so the win is shared."),
        "stuck": ngettext(
            "Stuck: no worm has reached the line in {turns} turn.",
            "Stuck: no worm has reached the line in {turns} turns.",
            turns,
        ),
    }
    return messages[ending].format(worm=winner + 1, turns=turns)


def distances_title(distances: Sequence[int]) -> str:
    return _("Segments to go: {distances}").format(distances=", ".join(map(str, distances)))


def page_labels(race: "Race") -> dict[str, str]:
    """The fixed words of the page that replays a race."""
    length = race.frames[0].board.layout.table_length
    width = race.frames[0].board.layout.table_width
    note = _(
        "Simulated with seed {seed}, on a table of {length:g} by {width:g} cm with a line every 10 cm."
        " Dotted lines are shortest free paths. Choose a turn to jump to it."
    )
    return {
        "title": _("A simulated Würmeln race"),
        "board": _("The board, following the worms"),
        "overview": whole_table(),
        "play": _("Play"),
        "pause": _("Pause"),
        "frame": _("Frame"),
        "speed": _("Speed"),
        "turn": _("Turn {number}"),
        "bids": _("Bids {bids}"),
        "note": note.format(seed=race.seed, length=length, width=width),
    }


def whole_table() -> str:
    return _("The whole table")


def course_axis() -> str:
    return _("cm from the start")


def race_text(race: "Race") -> str:
    """Who raced, a row for each turn, and the ending."""
    from tabulate import tabulate

    rows = [
        [number, " ".join(turn.bids), " ".join(f"{d:2}" for d in turn.distances), moves_text(turn.moves)]
        for number, turn in enumerate(race.turns, 1)
    ]
    header = [_("turn"), _("bids"), _("to go"), _("moves")]
    table = tabulate(rows, header, disable_numparse=True, preserve_whitespace=True)
    title = _("A simulated race, seed {seed}").format(seed=race.seed)
    worms = [_("worm {worm}: {name}").format(worm=worm, name=name) for worm, name in enumerate(race.names, 1)]
    return "\n".join([title, *worms, "", table, "", race.frames[-1].caption])
