"""A review in words and small tables, for the terminal, the charts and the page alike."""

from textwrap import fill
from typing import TYPE_CHECKING, NamedTuple

from wurmeln_theory.rules import FACES
from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    import pandas as pd

    from wurmeln_theory.logs.classroom import ClassTest
    from wurmeln_theory.logs.review import Review

MOST_LISTED = 15  # of the worst bids, in the terminal
WIDTH = 100


class Listing(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    words: int = 1  # the first columns hold words, and the others numbers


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
        _("shrinkage"),
    ]
    rows = [
        [
            row.Index,
            _best_model(row.best, row.few_bids),
            f"{row.precision:.2f} ({row.precision_low:.2f}-{row.precision_high:.2f})",
            _("any") if row.any_level else row.levels,
            _percent_range(row.noise, row.noise_low, row.noise_high),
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


def cost_notes(games: "pd.DataFrame", exact: bool) -> list[str]:
    """What the costs assume, for a reader who has not seen the manual."""
    duels = games.players == 2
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
        _("Good players mix their bids, so their costs are small but not 0."),
    ]
    if not exact:
        notes.append(_("Some tables are not solved, so these win chances and costs are estimates."))
    return notes


def model_note() -> str:
    return _(
        "The best model is the one that best foretells bids that it was not fitted to. Shrinkage is the share of"
        " ordinary play in the fitted opponent: it is high where a player is ordinary, or little is known."
    )


def class_test_verdict(test: "ClassTest") -> str:
    bids = sum(test.observed)
    if test.strays:
        sentences = [
            _(
                "The group does not play the one-turn equilibrium, which never makes {strays:,} of these {bids:,} bids."
            )
        ]
        if test.strays < bids and test.rest_fits:
            sentences.append(_("The others show no clear departure (chi-squared {statistic:.1f}, {p})."))
        elif test.strays < bids:
            sentences.append(_("The others show a departure too (chi-squared {statistic:.1f}, {p})."))
    elif test.rest_fits:
        sentences = [
            _("These {bids:,} bids fit the one-turn equilibrium (chi-squared {statistic:.1f}, {p})."),
            _("That does not prove it."),
        ]
    else:
        sentences = [
            _(
                "The group does not play the one-turn equilibrium ({bids:,} bids, chi-squared {statistic:.1f}, {p})."
            )
        ]
    p = "p < 0.001" if test.p_value_rest < 0.001 else f"p = {test.p_value_rest:.3f}"
    return " ".join(sentences).format(bids=bids, strays=test.strays, statistic=test.statistic, p=p)


def _table(title: str, listing: Listing) -> str:
    from tabulate import tabulate

    header, rows, words = listing
    align = ["left"] * words + ["right"] * (len(header) - words)
    return f"{title}\n{tabulate(rows, header, colalign=align if rows else None, disable_numparse=True)}"


def review_text(review: "Review") -> str:
    """The whole review, for the terminal."""
    games = review.games
    size = ngettext("{bids:,} bids in 1 game", "{bids:,} bids in {games:,} games", len(games))
    slips = review.worst()
    listed = slips[slips.cost.rank(method="first", ascending=False) <= MOST_LISTED]
    worst = _("The worst bids of each game") if len(listed) == len(slips) else _("The {count} worst bids")
    parts = [
        _table(size.format(bids=len(review.bids), games=len(games)), player_listing(review.players)),
        fill(" ".join(winner_notes(games)), WIDTH),
        _table(worst.format(count=len(listed)), slip_listing(listed)),
        fill(" ".join(cost_notes(games, review.exact)), WIDTH),
        _table(_("How often each face was bid, % (95% interval)"), frequency_listing(review.frequencies)),
        _table(_("Fitted models (95% interval)"), model_listing(review.models)),
        fill(model_note(), WIDTH),
        fill(class_test_verdict(review.class_test), WIDTH),
    ]
    return "\n\n".join(filter(None, parts))


def game_title(game: str, winner: str, inferred: bool, turn: int) -> str:
    if not winner:
        wording = _("Game {game}: no winner by turn {turn}")
    elif inferred:
        wording = _("Game {game}: {winner} won in turn {turn} (inferred)")
    else:
        wording = _("Game {game}: {winner} won in turn {turn}")
    return wording.format(game=game, winner=winner, turn=turn)


def game_note(exact: bool) -> str:
    if exact:
        return _("Win chances if all play as recommended from there on.")
    return _("Win chances if all play as recommended from there on (estimated).")


def ring_note(player: str, bid: str, best: str, cost: float) -> str:
    wording = _("Ringed, the costliest bid: {player}'s {bid}, where {best} was worth {cost} points more.")
    return wording.format(player=player, bid=bid, best=best, cost=points(cost))


def bids_title(face: str, share: float, expected: float) -> str:
    wording = _("The widest gap is at {face}: {share:.0%} of the bids, against {expected:.0%} in equilibrium")
    return wording.format(face=face, share=share, expected=expected)


def bids_note(bids: int) -> str:
    wording = _(
        "{bids:,} bids, with 95% intervals. The equilibrium is the one-turn game's, given each turn's locks."
    )
    return wording.format(bids=bids)
