"""The advice as ``wurmeln advise`` prints it, and as a notebook shows it: one answer, and then any details."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from textwrap import fill, indent
from typing import TYPE_CHECKING

from tabulate import tabulate

from wurmeln_theory.rules import FACES, Option
from wurmeln_theory.text import advice as sentences
from wurmeln_theory.text.advice_habits import reading
from wurmeln_theory.text.figures import listed, percent, points, share
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.advice.against import ReplyAdvice
    from wurmeln_theory.advice.answer import Advice, Bounds, SeatAdvice
    from wurmeln_theory.advice.reasons import Reason, Threat
    from wurmeln_theory.advice.x_choice import XChoice
    from wurmeln_theory.strategies.fitted import Opponent

WIDTH = 100


def _figure(chance: float | None) -> str:
    return "-" if chance is None else percent(chance, 1)


def _paragraph(lines: Iterable[str], style: str) -> str:
    words = " ".join(lines)
    if style == "html":
        return f"<p>{escape(words)}</p>" if words else ""
    return fill(words, WIDTH, break_on_hyphens=False)


def _table(cells: Sequence[Sequence[object]], headers: Sequence[str], style: str) -> str:
    """The first column is of labels, and the others of figures."""
    aligned = ["left", *("right" for header in headers[1:])]
    return tabulate(cells, headers, style, colalign=aligned, disable_numparse=True)


def _x_options(seat: int, worths: Mapping[Option, float], about: Iterable[str]) -> str:
    best = sentences.option(next(iter(worths)))
    lead = _("Seat {seat}'s X should {order}.").format(seat=seat + 1, order=best)
    options = "\n".join(f"{worth:7.1%}  {sentences.option(each)}" for each, worth in worths.items())
    return "\n\n".join([lead, options, _paragraph(about, "plain")])


def x_choice(choice: "XChoice") -> str:
    return _x_options(choice.seat, choice.worths, sentences.about_x_choice(choice))


def x_choice_against(worths: Mapping[Option, float], exact: bool) -> str:
    if exact:
        about = [_("These are the X's exact win chances by the best reply to those bots.")]
    else:
        about = [_("These are the X's win chances by the best reply to those bots."), _memory_left_out()]
    return _x_options(0, worths, about)


def _memory_left_out() -> str:
    return _(
        "The figures are not exact: a fitted player sometimes goes by their last bid, and that is left out."
    )


def threat(found: "Threat") -> str:
    """A threat, as a cell of a table."""
    if found.saves is None:
        message = _("seat {seat}'s {bid}, enough to finish ({chance} likely)")
    elif found.finishes:
        message = _("seat {seat}'s {bid}, enough to finish ({chance} likely; cancelling it saves {points})")
    else:
        message = _("seat {seat}'s {bid} ({chance} likely; cancelling it saves {points})")
    return message.format(
        seat=found.seat + 1, bid=found.bid, chance=share(found.chance), points=points(found.saves or 0)
    )


def notes(advice: "Advice") -> Iterator[str]:
    """What play the figures assume, and how to get those that are missing."""
    yield from _terms(advice)
    yield from sentences.optimality(advice)
    if advice.is_stand_off:
        yield sentences.stand_off()
    yield from reading(advice, 0)
    yield from _caveats(advice)
    yield from _detailed_terms(advice)


def _terms(advice: "Advice") -> Iterator[str]:
    yield _("The forecast is each seat's win chance if all are ordinary players.")
    yield sentences.ordinary_players()
    yield _(
        '"With the advice" is its chance if it alone follows the advice, so these need not add up to 100%.'
    )


def _caveats(advice: "Advice") -> Iterator[str]:
    if advice.opponents:
        yield _fitted_players(advice.opponents)
    yield from sentences.inexactness(advice)
    if advice.exact_solve:
        message = _("For exact ones, run `{command}` ({work}).")
        yield message.format(command=advice.exact_solve.command, work=advice.exact_solve.work)


def _detailed_terms(advice: "Advice") -> Iterator[str]:
    if advice.rules.players == 2:
        yield _(
            "A bid's worth is the win chance with it against a perfect opponent or, for a seat that would lose to"
            " one, against an ordinary player."
        )
    else:
        yield sentences.worth_assumes(advice, 0)
        yield _(
            "If all follow the advice, level leaders bid alike and cancel each other, so those chances can be far"
            " from the forecast."
        )
        if advice.exact:
            message = _(
                "From here, a perfect player who knew that the others follow the advice would gain up to {points}."
            )
        else:
            message = _(
                "From here, a perfect player who knew that the others follow the advice would gain up to {points},"
                " which is an estimate."
            )
        yield message.format(points=points(advice.exploitability))
    if advice.seats[0].equilibrium is not None:
        yield _("In an equilibrium, nobody gains by changing only their own mix.")
        if advice.rules.players > 2:
            yield _(
                "The one shown is one of many, and holds only if all play that same one. There a seat that cannot"
                " win is indifferent, and may hand the race to anybody, even to a worm that has not started."
            )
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
    if advice.reply:
        if advice.reply.exact:
            message = _("The best reply in {state} to {bots} (exact)")
        else:
            message = _("The best reply in {state} to {bots} (not exact)")
        return message.format(state=advice.state, bots=listed(advice.reply.against))
    message = _("Advice for {state} (exact)") if advice.exact else _("Advice for {state} (not exact)")
    return message.format(state=advice.state)


def _what_to_bid(mix: Sequence[float]) -> str:
    bids = sentences.bids_in(mix)
    if len(bids) == 1:
        return _("Seat 1: bid {bid}.").format(bid=FACES[mix.index(max(mix))])
    return _("Seat 1: draw your bid at random from {bids}.").format(bids=listed(bids))


def _best_reply(reply: "ReplyAdvice", style: str) -> list[str]:
    wins = _("If the others bid just as these bots do, you then win {share}.").format(
        share=_figure(reply.win)
    )
    warning = _("A best reply takes no care against any other play. The usual advice does.")
    doubts = [] if reply.exact else [_memory_left_out()]
    return [
        _paragraph([_what_to_bid(reply.mix), wins], style),
        _table([[_("win chance with it"), *map(_figure, reply.worth)]], [_("bid"), *FACES], style),
        _paragraph(sentences.x_lines(reply.x_plan), style),
        _paragraph([*doubts, warning], style),
    ]


def _legal_only(row: Sequence[float | None], seat: "SeatAdvice") -> list[float | None]:
    return [None if worth is None else figure for figure, worth in zip(row, seat.worth, strict=True)]


def _overview(advice: "Advice", style: str) -> str:
    cells = []
    for seat, own in enumerate(advice.seats):
        mix = ["-" if chance is None else percent(chance) for chance in _legal_only(own.recommended, own)]
        chances = [share(own.forecast), share(own.against_ordinary)]
        cells.append([seat + 1, advice.state.distances[seat], *chances, *mix])
    bids = [_("bid {face}").format(face=face) for face in FACES]
    return _table(cells, [_("seat"), _("to go"), _("forecast"), _("with the advice"), *bids], style)


def _bounds(bounds: "Bounds", style: str) -> list[str]:
    about = _(
        "Equilibria of this turn (mixes from which nobody gains by changing alone) that a search found: {found}."
        " Pure ones, with a sure bid for each seat: {pure}. There may be more, but in every one, and even if the seats"
        " agree on a lottery (a correlated equilibrium), the win chances are within these bounds. They assume that"
        " all play our equilibrium table in later turns."
    ).format(found=bounds.found, pure=bounds.pure)
    cells = [[seat, *map(_figure, span)] for seat, span in enumerate(bounds.correlated, 1)]
    return [_paragraph([about], style), _table(cells, [_("seat"), _("at least"), _("at most")], style)]


def _answer(advice: "Advice", style: str) -> list[str]:
    bounds = _bounds(advice.bounds, style) if advice.bounds else []
    if advice.reply:
        return [*_best_reply(advice.reply, style), *bounds]
    return [
        _paragraph([_what_to_bid(advice.seats[0].recommended), sentences.verdict(advice, 0)], style),
        _paragraph(reading(advice, 0), style),
        _paragraph(sentences.why(advice, 0), style),
        _overview(advice, style),
        _paragraph(_terms(advice), style),
        _paragraph(sentences.optimality(advice), style),
        _paragraph(_caveats(advice), style),
        *bounds,
    ]


def _heading(advice: "Advice", seat: int) -> str:
    own = advice.seats[seat]
    if own.lost:
        message = _(
            "Seat {seat} loses to perfect play, so its worths and reasons are against an ordinary player."
        )
    elif advice.rules.players == 2:
        message = _("Seat {seat} wins {win} against a perfect opponent.")
    elif own.equilibrium_win is None:
        message = _("Seat {seat} wins {win} if all follow the advice.")
    else:
        message = _(
            "Seat {seat} wins {win} if all follow the advice, and {theory} if all play one equilibrium of many."
        )
    return message.format(seat=seat + 1, win=_figure(own.win), theory=_figure(own.equilibrium_win))


def _bid_table(seat: "SeatAdvice", style: str) -> str:
    rows = {
        _("recommended mix"): seat.recommended,
        _("worth of the bid"): seat.worth,
        _("equilibrium mix"): seat.equilibrium,
        _("worth in equilibrium"): seat.equilibrium_worth,
    }
    cells = [[label, *map(_figure, _legal_only(row, seat))] for label, row in rows.items() if row is not None]
    return _table(cells, [_("bid"), *FACES], style)


def _reason_table(reasons: Sequence["Reason"], style: str) -> str:
    cells = [
        [why.bid, _figure(why.cancelled), _figure(why.if_stands), _figure(why.if_falls), why.threat or "-"]
        for why in reasons
    ]
    headers = [_("bid"), _("cancelled"), _("win if it stands"), _("if it falls"), _("threat that it answers")]
    return tabulate(cells, headers, style, colalign=["left", "right", "right", "right", "left"])


def _details(advice: "Advice", style: str) -> list[str]:
    parts = [_paragraph(_detailed_terms(advice), style)]
    for seat, own in enumerate(advice.seats):
        body = [_bid_table(own, style)]
        if own.reasons:
            body.append(_reason_table(own.reasons, style))
        body.append(_paragraph(sentences.x_lines(own.x_plan, every_case=bool(own.reasons)), style))
        parts.append(_paragraph([_heading(advice, seat)], style))
        parts += body if style == "html" else [indent(part, "  ") for part in body]
    return parts


def as_text(advice: "Advice", details: bool = False) -> str:
    """Advice that is explained always has its details."""
    parts = [_title(advice), *_answer(advice, "plain")]
    if details or advice.seats[0].reasons:
        parts += _details(advice, "plain")
    else:
        parts.append(_("For each bid's worth and the equilibrium, add --details (in Python, .in_detail())."))
    return "\n\n".join(part for part in parts if part)


def as_html(advice: "Advice") -> str:
    answer = "".join(_answer(advice, "html"))
    details = "".join(_details(advice, "html"))
    fold = "<details open>" if advice.seats[0].reasons else "<details>"
    summary = _("Each bid's worth, and the equilibrium")
    return f"<h4>{escape(_title(advice))}</h4>{answer}{fold}<summary>{escape(summary)}</summary>{details}</details>"
