"""Mistakes by kind, X's options, duels, and the names and colours of the charts."""

from functools import partial

import pandas as pd
import pytest

import wurmeln_theory as wt
from wurmeln_theory.logs.mistakes import Kind
from wurmeln_theory.text import coaching as text
from wurmeln_theory.text.language import speaking

RULES = wt.Rules(length=14)
NAMES = ["Anna", "Bruno", "Chloé"]


def position(bids, distances, **columns):
    names = NAMES[: len(bids)]
    return pd.DataFrame({"turn": 1, "player": names, "bid": bids, "distance": distances, **columns})


def games(*logs):
    return pd.concat(log.assign(game=number) for number, log in enumerate(logs, 1))


def test_mistakes_are_grouped_and_the_costliest_leads():
    overbids = [position([7, 4, 5], [distance, 3, 3]) for distance in (1, 2)]
    review = wt.review(games(*overbids, position([3, 4, 5], [14, 14, 14])), RULES)
    own = review.coaching["Anna"]
    costs = review.bids.cost[review.bids.player == "Anna"].tolist()
    first, second = own.mistakes
    assert (first.kind, first.count, first.furthest) == (Kind.HIGHER_THAN_NEEDED, 2, 2)
    assert [first.cost, second.cost, own.cost] == pytest.approx([sum(costs[:2]), costs[2], sum(costs)])
    assert first.worst.cost == max(costs[:2])
    assert "Anna\n  A higher number than needed, with 2 or less to go. It happened 2 times" in str(review)
    assert review.to_dict()["players"]["Anna"]["mistakes"][0]["instead"].startswith("Bid a lower number")


def test_every_kind_has_its_words_and_the_kinds_add_up():
    review = wt.review(wt.logged_tournament(["uniform"] * 3, RULES, 60).log, RULES)
    for name, own in review.coaching.items():
        assert sum(mistake.cost for mistake in own.mistakes) == pytest.approx(own.cost, rel=0.005)
        assert own.mean_cost == pytest.approx(review.players.mean_cost[name])
    assert len({text._what_and_instead(kind) for kind in Kind}) == len(Kind)


def test_a_race_thrown_away_by_an_x_is_in_the_mean_and_the_headline():
    log = position(["X", 6, 4], [5, 6, 9], number=[7, None, None])  # a 5 wins; with a 7, the 6 arrives first
    review = wt.review(log, RULES)
    own = review.coaching["Anna"]
    slip = own.costliest.worst
    assert (own.costliest.kind, slip.bid, slip.best, slip.cost) == (Kind.X_NUMBER, "X7", "X5", 1)
    assert review.players.mean_cost["Anna"] == pytest.approx(1 + review.bids.cost[0])
    assert "as good as the best" not in text.headline(own)
    assert review.worst().bid.iloc[0] == "X7"
    assert "X chose 7 with the line left alone, but 5 with the line left alone" in text.example(slip)
    with speaking("de"):
        assert text.lessons(own)[0].what == "Die falsche Zahl für ein einzelnes X."


def test_an_x_is_judged_by_the_worths_that_the_adviser_gives_its_options():
    review = wt.review(wt.logged_tournament(["population"] * 3, RULES, 20).log, RULES)
    adviser = wt.Adviser(RULES, solve=False)
    (record,) = review.log.records
    chosen = review.bids[review.bids.x_worth.notna()]
    for row in chosen.itertuples():
        turn = row.Index // 3
        (state,) = record.states[turn : turn + 1]
        worths = adviser.x_choices(state, [wt.FACES[bid] for bid in record.bids[turn]])
        assert row.x_worth == pytest.approx(worths[wt.Option(row.number, row.shift)], abs=1e-6)
        assert row.x_worth + row.x_cost == pytest.approx(max(worths.values()), abs=1e-6)
    assert len(chosen) > 10


def test_a_lost_duel_is_judged_against_an_opponent_who_can_err():
    review = wt.review(position([3, 7], [14, 8]), RULES)
    anna = review.bids.iloc[0]
    assert anna.lost and anna.win < 1e-4 < anna.cost
    assert review.coaching["Anna"].costliest.kind == Kind.GAVE_UP
    option = wt.review(position(["X", 3], [14, 7], number=[4, None]), RULES).bids.iloc[0]
    assert 0 < option.x_worth < option.x_cost < 0.5 and option.best_number == 7


def test_the_way_out_of_a_stand_off_is_free():
    rules = wt.Rules(2, 8)  # level at 8, only X is safe
    at_once = wt.review(b"turn,Anna,Bruno\n1,7,X6", rules)
    forced = wt.review(b"turn,Anna,Bruno\n1,X,X\n2,7,X6", rules)
    assert at_once.bids.cost[0] == pytest.approx(0.5, abs=1e-3)
    assert forced.bids.cost.max() < 1e-3


def test_a_review_of_four_simulates_nothing(monkeypatch):
    monkeypatch.setattr("wurmeln_theory.strategies.recommended.strategy.simulated_chances", None)
    assert not wt.review(wt.logged_tournament(["uniform"] * 4, races=1).log).exact


def test_the_ring_hangs_from_the_line_by_its_cost():
    review = wt.review(position([7, 3, 3], [1, 3, 3]), RULES)
    chart = wt.game_chart(review)
    worst = review.worst().iloc[0]
    top = chart.lines[NAMES.index(worst.player)].get_ydata()[0]
    assert top - chart.collections[-1].get_offsets()[0, 1] == pytest.approx(worst.cost)
    assert f"({top:.0%})" in chart.figure.get_supxlabel()


@pytest.mark.parametrize("people", [5, 25])
def test_a_player_keeps_one_colour_that_no_opponent_has(people):
    tables = [[first % people, (first + 1) % people, (first + 13) % people] for first in range(people)]
    logs = [position([4, 5, 6], 14).assign(player=[f"P{one}" for one in table]) for table in tables]
    review = wt.review(games(*logs), RULES)
    colours = {}
    for game in review.games.index[:5]:
        lines = wt.game_chart(review, game).lines
        assert len({line.get_color() for line in lines}) == 3
        for line in lines:
            assert colours.setdefault(line.get_label(), line.get_color()) == line.get_color()


@pytest.mark.filterwarnings("error")
def test_any_names_are_drawn_and_told_apart(tmp_path):
    long = "Maximiliane Wilhelmine von und zu Hohenlohe " * 2
    names = [f"{long}A {long}", f"{long}B {long}", "李小龙"]
    review = wt.review(position([4, 5, 6], [4, 9, 9]).assign(player=names), RULES)
    chart = wt.game_chart(review)
    assert len({label.get_text() for label in chart.get_legend().get_texts()}) == 3
    wt.save(chart, tmp_path / "game.png")  # a missing glyph would warn
    wt.write_review(review, tmp_path / "review.html")
    assert "<bdi>李小龙</bdi></li>" in (tmp_path / "review.html").read_text("utf-8")


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(("lang", "title"), [("en", "bid"), ("fr", "mise"), ("de", "Gebot")])
def test_a_blank_sheet_reads_back_in_each_language(lang, title, ending, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    path = f"sheet.{ending}"
    assert run(f"review {path} --blank Anna,Bruno --games 1 --turns 1 --lang {lang}")[0] == 0
    read = pd.read_excel if ending == "xlsx" else partial(pd.read_csv, names=range(7))
    sheet = read(path, header=None).astype(object)
    assert sheet.iloc[1, 3] == title
    sheet.iloc[2:, 3:] = [["X", 5, -1, "Anna"], [4, None, None, None]]
    wt.write_log(sheet, path)
    log = wt.read_log(path)
    assert log.entries[["number", "shift", "winner"]].iloc[0].tolist() == [5, -1, True]
    assert not log.notes
