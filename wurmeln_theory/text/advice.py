"""The advice in words. Where there are `names`, they take the place of the seats' numbers."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from textwrap import fill, indent
from typing import TYPE_CHECKING

from tabulate import tabulate

from wurmeln_theory.rules import FACES, Option
from wurmeln_theory.text.figures import share
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.advice.answer import Advice, SeatAdvice
    from wurmeln_theory.advice.reasons import Reason, Threat
    from wurmeln_theory.strategies.fitted import Opponent

Names = Sequence[str] | None


def _player(seat: int, names: Names) -> str:
    return names[seat] if names else _("seat {seat}").format(seat=seat + 1)


def _percent(chance: float | None) -> str:
    return "-" if chance is None else f"{chance:.1%}"


def option(choice: Option) -> str:
    """What an X chooses, as an order."""
    naming = {
        0: _("name {number} and leave the line"),
        -1: _("name {number} and pull the line nearer"),
        1: _("name {number} and push the line away"),
    }
    staying = {
        0: _("stay and leave the line"),
        -1: _("stay and pull the line nearer"),
        1: _("stay and push the line away"),
    }
    return naming[choice.shift].format(number=choice.number) if choice.number else staying[choice.shift]


def x_choices(worths: Mapping[Option, float], players: int, exact: bool) -> str:
    if players == 2 and exact:
        heading = _("The X's win chance against a perfect opponent, best option first:")
    elif players == 2:
        heading = _("The X's estimated win chance against a perfect opponent, best option first:")
    elif exact:
        heading = _("The X's win chance against ordinary players, best option first:")
    else:
        heading = _("The X's estimated win chance against ordinary players, best option first:")
    return "\n".join([heading, *(f"{worth:7.1%}  {option(choice)}" for choice, worth in worths.items())])


def x_lines(seat: "SeatAdvice") -> list[str]:
    """The plan for an X, with its likeliest case or, if the advice is explained, with all of them."""
    plan = seat.x_plan
    if plan is None:
        return []
    summaries = {
        0: _(
            "If X stands, the highest free number is best {highest:.0%} of the time;"
            " it is best to leave the line {often:.0%} of the time."
        ),
        -1: _(
            "If X stands, the highest free number is best {highest:.0%} of the time;"
            " it is best to pull the line nearer {often:.0%} of the time."
        ),
        1: _(
            "If X stands, the highest free number is best {highest:.0%} of the time;"
            " it is best to push the line away {often:.0%} of the time."
        ),
    }
    lines = [summaries[plan.usual_shift].format(highest=plan.highest, often=plan.shifts[plan.usual_shift])]
    for case in plan.cases if seat.reasons else plan.cases[:1]:
        lines.append(
            _("Against {bids}: {order}.").format(bids=", ".join(case.others), order=option(case.option))
        )
    return lines


def threat(found: "Threat") -> str:
    """A threat, as a cell of a table."""
    if found.saves is None:
        message = _("seat {seat}'s {bid}, enough to finish ({chance:.0%} likely)")
    elif found.finishes:
        message = _(
            "seat {seat}'s {bid}, enough to finish ({chance:.0%} likely; cancelling it saves {points:.1f} points)"
        )
    else:
        message = _("seat {seat}'s {bid} ({chance:.0%} likely; cancelling it saves {points:.1f} points)")
    points = 100 * (found.saves or 0)
    return message.format(seat=found.seat + 1, bid=found.bid, chance=found.chance, points=points)


def reason(why: "Reason", names: Names = None) -> Iterator[str]:
    """The case for one bid, told to the player who may make it."""
    yield _("Cancelled {share} of the time.").format(share=share(why.cancelled))
    if why.if_stands is not None:
        yield _("If it stands, you win {share}.").format(share=share(why.if_stands))
    if why.if_falls is not None:
        yield _("If it is cancelled, you win {share}.").format(share=share(why.if_falls))
    if why.blocks is None:
        return
    if why.blocks.finishes:
        message = _("It blocks {player}'s {bid}, which is {share} likely and enough to finish.")
    else:
        message = _("It blocks {player}'s {bid}, which is {share} likely.")
    yield message.format(player=_player(why.blocks.seat, names), bid=why.bid, share=share(why.blocks.chance))
    if why.blocks.saves is not None:
        yield _("Cancelling that bid saves {points:.1f} points.").format(points=100 * why.blocks.saves)


def equilibrium_mix(mix: Sequence[float], seat: int, names: Names = None) -> str:
    bids = [f"{face} ({chance:.0%})" for face, chance in zip(FACES, mix, strict=True) if chance > 0.005]
    return _("In the equilibrium, {player} bids {bids}.").format(
        player=_player(seat, names), bids=", ".join(bids)
    )


def stand_off() -> str:
    return _(
        "This is a stand-off: each player can hold the other level, if need be by matching bids for ever."
        " The first to leave the safe bids loses; if neither does, the win is counted as shared."
    )


def notes(advice: "Advice", with_stand_off: bool = True) -> Iterator[str]:
    """What play the figures assume, and how to get those that are missing."""
    if advice.rules.players == 2:
        yield _(
            "Wins and worths assume a perfect opponent. Among safe bids, the mix takes those that punish mistakes."
        )
    else:
        yield _(
            "Wins assume that all follow this advice. A bid's worth is the win chance against ordinary players."
        )
        yield _(
            "The mix also holds bids that keep a rival from reading it. Its exploitability: a perfect player who"
            " knew that the others follow it would gain up to {points:.0f} points."
        ).format(points=100 * advice.exploitability)
        if advice.seats[0].equilibrium is not None:
            yield _("The equilibrium is one of many, and holds only if the others play that same one.")
    if advice.is_stand_off and with_stand_off:
        yield stand_off()
    if advice.opponents:
        yield _fitted_players(advice.opponents)
    if advice.exact_solve:
        message = _("These figures are estimates. For exact ones, run `{command}` ({work}).")
        yield message.format(command=advice.exact_solve.command, work=advice.exact_solve.work)
    if advice.equilibrium_command:
        yield _("To see an equilibrium too, run `{command}`.").format(command=advice.equilibrium_command)


def _fitted_players(opponents: Sequence["Opponent | None"]) -> str:
    seated = [
        ngettext(
            "{name} in seat {seat} ({bids:,} bid seen)",
            "{name} in seat {seat} ({bids:,} bids seen)",
            player.bids,
        ).format(name=player.name, seat=seat, bids=player.bids)
        for seat, player in enumerate(opponents, 1)
        if player
    ]
    return _(
        "For this turn, the advice replies to these fitted players: {players}. Later turns are judged as against"
        " ordinary players, so the win chances are estimates."
    ).format(players=", ".join(seated) or _("none"))


def _title(advice: "Advice") -> str:
    message = _("Advice for {state} (exact)") if advice.exact else _("Advice for {state} (an estimate)")
    return message.format(state=advice.state)


def _heading(advice: "Advice", seat: int) -> str:
    own = advice.seats[seat]
    lock = advice.state.locks[seat]
    place = _("Seat {seat}, {distance} to go, {lock} locked") if lock else _("Seat {seat}, {distance} to go")
    if own.equilibrium_win is None:
        chances = _("wins {win:.1%} ({ordinary:.1%} against ordinary players)")
    else:
        chances = _("wins {win:.1%} ({ordinary:.1%} against ordinary players, {theory:.1%} in equilibrium)")
    label = place.format(seat=seat + 1, distance=advice.state.distances[seat], lock=lock)
    return (
        f"{label}: {chances.format(win=own.win, ordinary=own.against_ordinary, theory=own.equilibrium_win)}"
    )


def _bid_table(seat: "SeatAdvice", style: str) -> str:
    rows = {
        _("recommended mix"): seat.recommended,
        _("worth of the bid"): seat.worth,
        _("equilibrium mix"): seat.equilibrium,
        _("worth in equilibrium"): seat.equilibrium_worth,
    }
    cells = []
    for label, row in rows.items():
        if row is not None:
            legal = [None if worth is None else figure for figure, worth in zip(row, seat.worth, strict=True)]
            cells.append([label, *map(_percent, legal)])
    return tabulate(cells, [_("bid"), *FACES], style, colalign=["left", *("right" for face in FACES)])


def _reason_table(reasons: Sequence["Reason"], style: str) -> str:
    cells = [
        [why.bid, _percent(why.cancelled), _percent(why.if_stands), _percent(why.if_falls), why.threat or "-"]
        for why in reasons
    ]
    headers = [_("bid"), _("cancelled"), _("win if it stands"), _("if it falls"), _("threat that it answers")]
    return tabulate(cells, headers, style, colalign=["left", "right", "right", "right", "left"])


def as_text(advice: "Advice") -> str:
    parts = [_title(advice)]
    for seat, own in enumerate(advice.seats):
        lines = [_bid_table(own, "plain")]
        if own.reasons:
            lines += ["", _reason_table(own.reasons, "plain"), ""]
        body = "\n".join([*lines, *x_lines(own)]).rstrip()
        parts.append(f"{_heading(advice, seat)}\n{indent(body, '  ')}")
    parts.append("\n".join(fill(note, 100) for note in notes(advice)))
    return "\n\n".join(parts)


def as_html(advice: "Advice") -> str:
    parts = [f"<h4>{escape(_title(advice))}</h4>"]
    for seat, own in enumerate(advice.seats):
        parts.append(f"<p><b>{escape(_heading(advice, seat))}</b></p>")
        parts.append(_bid_table(own, "html"))
        if own.reasons:
            parts.append(_reason_table(own.reasons, "html"))
        parts.append(f"<p>{escape(' '.join(x_lines(own)))}</p>")
    parts.append(f"<p><small>{escape(' '.join(notes(advice)))}</small></p>")
    return "".join(parts)
