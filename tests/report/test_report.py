"""The report: what it says, and how it treats the folder."""

import json
import re
from dataclasses import replace
from functools import cache
from html import escape, unescape
from pathlib import Path

import pandas as pd
import pytest

import wurmeln_theory as wt
from wurmeln_theory.analysis import contests
from wurmeln_theory.report import contents, making, theory
from wurmeln_theory.report.blocks import Section, interval
from wurmeln_theory.report.first_page import first_page
from wurmeln_theory.report.folder import write_report
from wurmeln_theory.strategies.recommended.measured import Measured
from wurmeln_theory.tables import store
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.text import first_page as first_page_text
from wurmeln_theory.text import report as report_text

RULES = wt.Rules(3, length=9)
RACES = 300
COMMAND = ["report", "--length", RULES.length, "--races", RACES]


@cache
def composed():
    return contents.compose(wt.Study(RULES, races=RACES), "html")


@cache
def made():
    return making.files_of(composed())


@pytest.fixture
def made_once(monkeypatch):
    """Other tests extend the tables, so the report that is kept in the cache would not last."""
    monkeypatch.setattr(making, "report_files", lambda *_: dict(made()))


@pytest.fixture
def folder(made_once, tmp_path):
    write_report(RULES, tmp_path / "out", races=RACES)
    return tmp_path / "out"


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_page_needs_no_other_file_and_each_figure_has_its_data(folder):
    page = (folder / "index.html").read_text("utf-8")
    assert {source[:5] for source in re.findall(r'src="([^"]*)', page)} == {"data:"}
    assert "http" not in re.sub(r'src="[^"]*', "", page)
    links = set(re.findall(r'<a [^>]*href="([^#"]+)"', page))
    assert links == set(snapshot(folder)) - {"index.html", "report.json"}
    assert page.count("<img") == len(list(folder.glob("*.svg"))) > 10
    for figure in folder.glob("*.svg"):
        assert pd.read_csv(figure.with_suffix(".csv")).basis[0] in ("exact", "simulated")
    assert all("badge" in heading for heading in re.findall("<h3>.*", page))
    assert "one equilibrium of many" in page


def test_the_headlines_agree_with_their_sources(folder):
    summary, advice = json.loads((folder / "report.json").read_text()), wt.recommended(RULES)
    said, opening = summary["recommended"], wt.advise(wt.State.start(RULES), RULES).seats[0].recommended
    assert list(said["opening"].values()) == pytest.approx(opening)
    assert said["exploited"]["gain"] == pytest.approx(wt.exploitability(advice)[0], abs=1e-4)
    assert said["share"] == pytest.approx(pd.read_csv(folder / "tournament.csv").share[0], abs=1e-4)
    certificate = pd.read_csv(folder / "certificate.csv")
    assert certificate.holds[0]
    assert certificate.states[0] == wt.count_states(RULES)
    board = pd.read_csv(folder / "board-edge.csv").set_index("course").loc["blockers"]
    assert interval(board["mean"], board.low, board.high).figure in (folder / "index.html").read_text("utf-8")


def test_the_page_sets_dice_intervals_and_small_print(folder):
    page = (folder / "index.html").read_text("utf-8")
    tips = json.loads((folder / "report.json").read_text())["crib"]["tips"]
    items = re.findall("<li>(.*?)</li>", page)[: len(tips)]
    assert [unescape(re.sub("<.*?>", "", item)) for item in items] == tips
    assert 'class="die' in items[-1]
    assert re.search(r"\d% <small>\([\d.]+ to [\d.]+\)</small>", page)
    assert (
        "<figcaption>The best bid changes from turn to turn, so every face has a cost. Simulated: 3" in page
    )


def test_the_stand_off_is_told_only_where_there_is_one():
    story, _, exhibit = theory.stand_off(wt.Study(wt.Rules(3, length=1))).blocks
    assert "Both bid 3" in story  # a 3 moves first and wins, unless it is cancelled
    assert list(exhibit.frame.secures.round(4))[:5] == [0.5, 0, 0, 0, 0]
    for length in range(8, 15):
        rules = wt.Rules.edition("worm-up", players=2, length=length)
        one, other = wt.solve(rules)[wt.State.start(rules)].mixes
        assert ("Both bid" in theory.stand_off(wt.Study(rules)).blocks[0]) == (one @ other > 0.999)


def test_an_unsolved_race_is_labelled_and_gets_a_shorter_exact_one(monkeypatch):
    monkeypatch.setattr(theory, "QUICK_SECONDS", 0.3)
    study = wt.Study(wt.Rules(4), races=100)
    _, _, notice, mix, _, openings, certificate = theory.equilibrium(study).blocks
    length = certificate.frame.length[0]
    assert 1 < length < 10
    assert f"shorter race, of {length} segments" in notice
    assert "wurmeln solve --players 4" in notice
    assert mix.badges == certificate.badges == ("exact",)
    assert openings.badges == contents.figure("opening-mix", study).badges == ("exact",)
    assert contents.figure("race-length", study).badges == ("simulated",)
    assert contents.figure("bid-costs", study).badges == ("simulated", "estimate")


def test_an_estimate_states_its_measured_error_or_that_there_is_none():
    measured = Measured([], mean_error=0.012, rare_error=0.07, sample=2000)
    stated = report_text.about_the_estimates(measured, "solve")
    assert "2,000 of all the states" in stated
    assert "1.2 points on average, and by at most 7 points" in stated
    assert "not been measured" in report_text.about_the_estimates(None, "solve")
    assert "not worked out for this race: run `solve`" in first_page_text.optimal(4, None, "solve")


def test_the_bounds_hold_every_equilibrium_that_is_shown(folder):
    bounds = pd.read_csv(folder / "state-bounds.csv")
    in_order = bounds[["low", "found_low", "win", "found_high", "high"]]
    assert in_order.diff(axis=1).min(axis=None) > -1e-3
    assert "no strategy has a guarantee" in (folder / "index.html").read_text("utf-8")


def test_two_who_stand_off_are_not_said_to_win():
    rules = wt.Rules(2, 12)
    page = first_page(wt.Study(rules, races=200), wt.recommended(rules))
    assert str(page.shares.rows[-1][-1]) == "0.0% (no race ends)"


def test_a_large_stored_table_gives_its_opening_and_is_neither_swept_nor_read_whole(empty_cache, monkeypatch):
    rules = wt.Rules(4, 7)
    monkeypatch.setattr(store, "BLOCK", 64)
    table = wt.solve(rules)
    start = table[wt.State.start(rules)]
    quick = EquilibriumMethod(replace(rules, length=2)).seconds
    monkeypatch.setattr(theory, "QUICK_SECONDS", quick)
    monkeypatch.setattr(contests, "EQUILIBRIUM_SECONDS", quick)
    study = wt.Study(rules, wt.recommended(rules, estimate=True), races=200)
    assert "equilibrium" in list(wt.analyse("tournament", study).bot)
    monkeypatch.setattr(contests, "EQUILIBRIUM_BYTES", len(table) * table.store.row_bytes - 1)
    mixes_read = set()
    checksum = store._checksum

    def spy(column, block):
        if column.ndim == 3:
            mixes_read.add(block)
        return checksum(column, block)

    monkeypatch.setattr(store, "_checksum", spy)
    assert "equilibrium" not in list(wt.analyse("tournament", study).bot)
    _, _, _, wins, openings, certificate = theory.equilibrium(study).blocks
    assert 0 < len(mixes_read) < len(table) / store.BLOCK / 4

    shown = openings.frame.iloc[0]
    assert shown.length == wins.frame.length[0] == rules.length
    assert list(shown["p3":"pX"]) == pytest.approx(start.mixes[0])
    assert shown.win == pytest.approx(1 / 4, abs=1e-6)
    assert "one of many" in openings.note

    checked = certificate.frame.iloc[0]
    assert checked.states == wt.count_states(replace(rules, length=2))
    assert checked.recorded_regret == pytest.approx(wt.verify(table).regret, abs=1e-7)
    assert f"in all {len(table):,} states. Checked afresh over the last 2 segments" in certificate.finding
    assert f"`wurmeln tables verify {table.store.header.name}`" in certificate.note


def test_the_shortest_race_under_other_rules_in_markdown(tmp_path):
    write_report(wt.Rules.edition("worm-up", players=2, length=1, line_reach=0), tmp_path, "markdown", 100)
    page = (tmp_path / "report.md").read_text("utf-8")
    assert set(re.findall(r"\]\((.*?)\)", page)) == set(snapshot(tmp_path)) - {"report.md", "report.json"}
    assert "The line never moves" in page
    assert "pull the line" not in page.lower()
    assert not re.search(r"\bnan\b", page)


def test_text_stays_text():
    words = "<script>alert(1)</script>"
    report = replace(composed(), sections=[Section("a", words, [words, [f"`{words}`"]])])
    page = making.files_of(report)["index.html"].decode()
    assert words not in page
    assert f"<code>{escape(words)}</code>" in page


def test_a_second_report_replaces_the_first_and_leaves_other_files(folder, run):
    (folder / "notes.csv").write_text("mine")
    before = snapshot(folder)
    (folder / "index.html").write_text("out of date")
    status, out, _ = run(*COMMAND, "--out", folder, "--json")
    assert status == 0
    assert json.loads(out)["page"] == str(folder / "index.html")
    assert snapshot(folder) == before


@pytest.mark.parametrize("name", ["index.html", "report.json", "tournament.csv"])
def test_a_users_file_is_never_overwritten(made_once, tmp_path, run, name):
    (tmp_path / name).write_text("mine")
    status, _, error = run(*COMMAND, "--out", tmp_path)
    assert status == 2
    assert name in error
    assert snapshot(tmp_path) == {name: b"mine"}


def test_a_full_disk_leaves_the_earlier_report_whole(folder, monkeypatch):
    (folder / "index.html").write_text("the earlier one")
    (folder / "tournament.csv").write_text("and its data")
    before, write = snapshot(folder), Path.write_bytes

    def no_room_for_the_last(path, content):
        if path.suffix == ".json":
            raise OSError("no space left")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", no_room_for_the_last)
    with pytest.raises(OSError, match="no space"):
        write_report(RULES, folder, races=RACES)
    assert snapshot(folder) == before


def test_bad_input_is_refused_before_any_work(tmp_path, run, monkeypatch):
    monkeypatch.setattr(making, "kept_or_made", None)
    (tmp_path / "file").touch()
    for words, cause in [
        (["--out", tmp_path / "file" / "out"], "cannot write"),
        (["--out", tmp_path / "out", "--players", 6], "players"),
        (["--out", tmp_path / "out", "--races", 5], "races"),
    ]:
        status, out, error = run(*COMMAND, *words)
        assert (status, out, error.count("\n")) == (2, "", 1)
        assert cause in error


def test_the_page_fits_a_phone_and_the_crib_sheet_one_printed_page(folder, browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.goto((folder / "index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.add_style_tag(content="main > :not(#crib), footer { display: none }")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
