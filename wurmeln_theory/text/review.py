"""A review in words and small tables, for the terminal, the charts and the page alike."""

from textwrap import fill
from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES
from wurmeln_theory.text.coaching import headline, lessons
from wurmeln_theory.text.experiment import class_test_verdict
from wurmeln_theory.text.language import _, ngettext
from wurmeln_theory.text.listings import WIDTH, Listing, table

if TYPE_CHECKING:
    import pandas as pd

    from wurmeln_theory.logs.mistakes import Coaching
    from wurmeln_theory.logs.review import Review

MOST_LISTED = 15  # of the worst bids, in the terminal


def points(chance: float) -> str:
    return f"{100 * chance:.1f}"


def _percent_range(value: float, low: float, high: float) -> str:
    return f"{100 * value:.0f} ({100 * low:.0f}-{100 * high:.0f})"


def _model_names() -> dict[str, str]:
    return {
        "population": _("ordinary play"),
        "habit": _("habit"),
        "logit": _("logit"),
        "level_k": _("level-k"),
        "recommended": _("recommended"),
        "quantal_level_k": _("quantal level-k"),
        "repeater": _("repeats the last bid"),
        "switcher": _("avoids the last bid"),
        "finisher": _("rushes to finish"),
    }


def _wins(wins: int, inferred: int) -> str:
    if not inferred:
        return f"{wins:,}"
    wording = _("{wins:,} (inferred)") if inferred == wins else _("{wins:,} ({inferred:,} inferred)")
    return wording.format(wins=wins, inferred=inferred)


def player_listing(players: "pd.DataFrame") -> Listing:
    rows = [
        [
            row.Index,
            f"{row.games:,}",
            _wins(row.wins, row.inferred_wins),
            f"{row.bids:,}",
            points(row.mean_cost),
        ]
        for row in players.itertuples()
    ]
    return Listing([_("player"), _("games"), _("wins"), _("bids"), _("mean cost")], rows)


def slip_listing(slips: "pd.DataFrame") -> Listing:
    header = [_("game"), _("player"), _("turn"), _("to go"), _("bid"), _("better"), _("cost")]
    rows = [
        [row.game, row.player, str(row.turn), str(row.distance), row.bid, row.best, points(row.cost)]
        for row in slips.itertuples()
    ]
    return Listing(header, rows, words=2)


def frequency_listing(frequencies: "pd.DataFrame") -> Listing:
    names = frequencies.index.get_level_values("player")
    cells = [_percent_range(row.share, row.low, row.high) for row in frequencies.itertuples()]
    rows = [[names[start], *cells[start : start + len(FACES)]] for start in range(0, len(cells), len(FACES))]
    return Listing([_("player"), *FACES], rows)


def _best_model(model: str, few_bids: bool) -> str:
    if model != "population":
        return _model_names()[model]
    return _("too few bids to say") if few_bids else _("none beats ordinary play")


def model_listing(models: "pd.DataFrame") -> Listing:
    header = [
        _("player"),
        _("best model"),
        _("logit precision"),
        _("level"),
        _("its noise, %"),
        _("repeats"),
        _("shrinkage"),
    ]
    rows = [
        [
            row.Index,
            _best_model(row.best, row.few_bids),
            f"{row.precision:.2f} ({row.precision_low:.2f}-{row.precision_high:.2f})",
            _("any") if row.any_level else row.levels,
            _percent_range(row.noise, row.noise_low, row.noise_high),
            _("{times:,} of {could:,}").format(times=row.repeats, could=row.could_repeat),
            f"{row.shrinkage:.0%}",
        ]
        for row in models.itertuples()
    ]
    return Listing(header, rows, words=2)


def score_listing(models: "pd.DataFrame") -> Listing:
    names = _model_names()
    scores = models[[f"score_{model}" for model in names]].map("{:.2f}".format)
    return Listing([_("player"), *names.values()], [list(row) for row in scores.itertuples()])


def winner_notes(games: "pd.DataFrame") -> list[str]:
    """Which winners are only inferred, and which games have none."""
    notes = []
    if inferred := int(games.winner_inferred.sum()):
        wording = ngettext(
            "The winner of one game is inferred by adding up the moves, which can be wrong on a real board."
            " A column called winner settles it.",
            "The winners of {count:,} games are inferred by adding up the moves, which can be wrong on a real"
            " board. A column called winner settles it.",
            inferred,
        )
        notes.append(wording.format(count=inferred))
    if unfinished := int((games.winner == "").sum()):
        wording = ngettext(
            "One game has no winner in the log, and is reviewed as far as it goes.",
            "{count:,} games have no winner in the log, and are reviewed as far as they go.",
            unfinished,
        )
        notes.append(wording.format(count=unfinished))
    return notes


def cost_notes(review: "Review") -> list[str]:
    """What the costs assume, for a reader who has not seen the manual."""
    duels = review.games.players == 2
    if duels.all():
        against = _("It is judged before the reveal, against a perfect opponent.")
    elif duels.any():
        against = _(
            "It is judged before the reveal, against ordinary players, or a perfect one in a game for two."
        )
    else:
        against = _("It is judged before the reveal, against ordinary players.")
    notes = [
        _("A bid's cost is the win chance that it gave up beside the best bid, in percentage points."),
        against,
        _(
            "The choice for an X counts with its bid: X5+ names 5 and pushes the line away, and X5- pulls it nearer."
        ),
        _("Good players mix their bids, so their costs are small but not 0."),
    ]
    if review.bids.lost.any():
        notes.append(
            _("Where perfect play would have won already, a bid is judged against an ordinary opponent.")
        )
    if not review.exact:
        notes.append(_("Some states are in no solved table, so their win chances and costs are estimates."))
    return notes


def model_note() -> str:
    return _(
        "The best model is the one that best foretells each bid from the player's earlier ones. Repeats are bids of"
        " the same face as in the turn before, where that was allowed. Shrinkage is the share of ordinary play in"
        " the fitted opponent: it is high where a player is ordinary, or little is known."
    )


def coaching_text(coaching: dict[str, "Coaching"]) -> str:
    """Each player's costliest kind of mistake, and the next two in brief."""
    paragraphs = []
    for name, own in coaching.items():
        found = lessons(own)
        lines = [headline(own)]
        if found:
            first, *later = found
            lines = [f"{first.what} {first.how_often}", first.instead, first.example]
            lines += [_("Next: {what} {how_often}").format(**one._asdict()) for one in later]
        indented = [fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines]
        paragraphs.append("\n".join([name, *indented]))
    return "\n\n".join([_("What to work on"), *paragraphs])


def review_text(review: "Review") -> str:
    """The whole review, for the terminal."""
    games = review.games
    size = ngettext("{bids:,} bids in 1 game", "{bids:,} bids in {games:,} games", len(games))
    slips = review.worst()
    listed = slips[slips.cost.rank(method="first", ascending=False) <= MOST_LISTED]
    worst = _("The worst bids of each game") if len(listed) == len(slips) else _("The {count} worst bids")
    parts = [
        table(size.format(bids=len(review.bids), games=len(games)), player_listing(review.players)),
        fill(" ".join(winner_notes(games)), WIDTH),
        coaching_text(review.coaching),
        table(worst.format(count=len(listed)), slip_listing(listed)),
        fill(" ".join(cost_notes(review)), WIDTH),
        table(_("How often each face was bid, % (95% interval)"), frequency_listing(review.frequencies)),
        table(_("Fitted models (95% interval)"), model_listing(review.models)),
        fill(model_note(), WIDTH),
        fill(class_test_verdict(review.class_test), WIDTH),
    ]
    return "\n\n".join(filter(None, parts))
