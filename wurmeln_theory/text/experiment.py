"""The verdict on a group's bids beside the one-turn equilibrium, and the review of an experiment."""

from textwrap import fill
from typing import TYPE_CHECKING

from wurmeln_theory.rules import FACES
from wurmeln_theory.text.figures import listed, percent
from wurmeln_theory.text.language import _, ngettext
from wurmeln_theory.text.listings import WIDTH, Listing, table

if TYPE_CHECKING:
    import pandas as pd

    from wurmeln_theory.logs.classroom import ClassTest, PurePlay
    from wurmeln_theory.logs.experiment import Experiment


def _tested(test: "ClassTest") -> str:
    bids = sum(test.observed)
    if test.one_turn:
        wording = _("The test is of the one-turn game's symmetric equilibrium for {players} players ({mix}).")
    else:
        wording = _(
            "The test is of the one-turn game's symmetric equilibrium for {players} players, given each turn's"
            " locks ({mix})."
        )
    shares = [(face, count / bids) for face, count in zip(FACES, test.expected, strict=True) if count]
    mix = ", ".join(_("{face} at {share}").format(face=face, share=percent(share)) for face, share in shares)
    return wording.format(players=listed(test.players), mix=mix)


def _fit(test: "ClassTest") -> list[str]:
    bids = sum(test.observed)
    if test.strays:
        sentences = [
            _(
                "The group does not play that equilibrium, which never makes {strays:,} of these {bids:,} bids."
            )
        ]
        if test.strays < bids and test.rest_fits:
            sentences.append(_("The others show no clear departure (chi-squared {statistic:.1f}, {p})."))
        elif test.strays < bids:
            sentences.append(_("The others show a departure too (chi-squared {statistic:.1f}, {p})."))
    elif test.rest_fits:
        sentences = [
            _("These {bids:,} bids fit that equilibrium (chi-squared {statistic:.1f}, {p})."),
            _("That does not prove it."),
        ]
    else:
        sentences = [
            _("The group does not play that equilibrium ({bids:,} bids, chi-squared {statistic:.1f}, {p}).")
        ]
    p = "p < 0.001" if test.p_value_rest < 0.001 else f"p = {test.p_value_rest:.3f}"
    return [one.format(bids=bids, strays=test.strays, statistic=test.statistic, p=p) for one in sentences]


def _pure(pure: "PurePlay") -> list[str]:
    sentences = []
    if pure.settled:
        wording = ngettext(
            "{settled} of {tables} tables has settled on a pure equilibrium, such as ({bids}): each player kept to"
            " one bid in the last three rounds, and none could gain by changing.",
            "{settled} of {tables} tables have settled on a pure equilibrium, such as ({bids}): each player kept to"
            " one bid in the last three rounds, and none could gain by changing.",
            pure.settled,
        )
        sentences.append(
            wording.format(settled=pure.settled, tables=pure.tables, bids=", ".join(pure.commonest))
        )
    if pure.beyond_chance:
        wording = _(
            "In {pure:,} of {games:,} games the bids are a pure equilibrium, such as ({bids}). Players who mix as in"
            " the symmetric one would hit on one in about {expected:,.0f}."
        )
        blanks = {"pure": pure.pure, "games": pure.games, "expected": pure.expected}
        sentences.append(wording.format(bids=", ".join(pure.commonest), **blanks))
    return sentences


def class_test_verdict(test: "ClassTest") -> str:
    """Any pure equilibria that the tables found, then which equilibrium is tested, and how it fares."""
    return " ".join([*(_pure(test.pure) if test.pure else []), _tested(test), *_fit(test)])


def experiment_title(experiment: "Experiment") -> str:
    wording = _("The one-turn game: {bids:,} bids by {people:,} people, scored in segments")
    return wording.format(bids=len(experiment.bids), people=len(experiment.players))


def score_listing(players: "pd.DataFrame", has_tables: bool) -> Listing:
    figures = {"mean_moved": _("moved"), "mean_worth": _("worth"), "mean_cost": _("cost")}
    if not has_tables:
        del figures["mean_moved"]
    rows = [
        [name, f"{row['bids']:,}", *(f"{row[figure]:.2f}" for figure in figures), row["best"]]
        for name, row in players.to_dict("index").items()
    ]
    return Listing([_("player"), _("bids"), *figures.values(), _("best bid")], rows)


def score_note(experiment: "Experiment") -> str:
    if experiment.log.has_tables:
        return _(
            "All figures are segments a round. Moved is what the bids made at their tables. Worth leaves out that"
            " luck: it is against all the other people's bids or, where the same players met three times or more,"
            " against theirs. Cost is how much more the best bid was worth."
        )
    return _(
        "All figures are segments a round. Worth is what a bid moves on average at a table of {players}, if the"
        " others are drawn from the rest of the class. Cost is how much more the best bid was worth."
    ).format(players=experiment.class_test.players[0])


def count_listing(test: "ClassTest") -> Listing:
    rows = [
        [_("the group"), *(f"{count:,}" for count in test.observed)],
        [_("equilibrium"), *(f"{count:,.1f}" for count in test.expected)],
    ]
    return Listing([_("bids"), *FACES], rows)


def experiment_text(experiment: "Experiment") -> str:
    """The whole review of an experiment, for the terminal."""
    from wurmeln_theory.text.review import model_listing

    parts = [
        table(experiment_title(experiment), score_listing(experiment.players, experiment.log.has_tables)),
        fill(score_note(experiment), WIDTH),
        table(_("How often each face was bid"), count_listing(experiment.class_test)),
        fill(class_test_verdict(experiment.class_test), WIDTH),
        table(_("Fitted models (95% interval)"), model_listing(experiment.models.tail(1))),
    ]
    return "\n\n".join(parts)
