"""The crib sheet on a page of its own."""

import re
from dataclasses import replace

import pytest

import wurmeln_theory as wt
from wurmeln_theory.crib.sheet import Crib, LineTip, Tip
from wurmeln_theory.crib.vocabulary import Bid, Cue, Pick, Situation
from wurmeln_theory.report.page import render
from wurmeln_theory.report.sheet import Exposure, Sheet
from wurmeln_theory.text import crib as text
from wurmeln_theory.text.language import LANGUAGES, speaking

WORDY = Tip((Situation(Cue.RIVAL_NEED, 14), Situation(Cue.FRONT_LOCK, 4)), Bid(Pick.HAND, (2, 3, 4, 4, 5, 5)))
LONGEST = Sheet(
    crib=Crib(wt.Rules(5), [WORDY] * 5, LineTip()),
    share=0.3,
    full_share=0.32,
    races=6000,
    exposure=Exposure(0.8, 0.6, 20),
    full_exposure=Exposure(0.25, 0.05, 35),
)


@pytest.mark.parametrize("code", LANGUAGES)
def test_even_the_wordiest_sheet_prints_on_one_page(code, browser):
    page = browser.new_page(viewport={"width": 390, "height": 700})
    with speaking(code):
        page.set_content(render("crib.html", sheet=LONGEST, crib_text=text, seed=0))
    assert page.evaluate("document.documentElement.lang").startswith(code)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_command_writes_the_sheet_in_german(tmp_path, run):
    status, said, _ = run("crib", "--length", 9, "--lang", "de", "--out", tmp_path / "zettel.html")
    page = (tmp_path / "zettel.html").read_text("utf-8")
    assert status == 0
    assert "Bei einem Patt" in said
    assert "6.000 Rennen" in page
    assert not re.search(r"\b(the|you|bid|wins)\b", page.partition("<body>")[2])


def test_the_sheet_gives_the_line_and_the_free_numbers_of_its_own_rules():
    words = text.x_terms(wt.Rules(line_step=3, line_reach=2, lowest=4))
    assert "from 4 to 7" in words
    assert "moves by 3 segments for everybody, and never further than 6 segments" in words
    assert "line" not in text.x_terms(wt.Rules(line_reach=0))


def test_the_warning_claims_only_what_was_worked_out():
    assert "80% of races of 20 segments" in text.warning(LONGEST)
    assert "%" not in text.warning(replace(LONGEST, exposure=None, full_exposure=None))
    assert "vary" not in text.warning(replace(LONGEST, exposure=Exposure(0.2, 0.0, 35)))


@pytest.mark.parametrize("words", ["--lang it", "--out a.pdf", "--players 6", "--seed -1"])
def test_bad_input_writes_nothing(words, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    status, _, error = run(f"crib {words}")
    assert (status, error.count("\n")) == (2, 1)
    assert not list(tmp_path.iterdir())
