"""The charts: readable, true to their frames, and made by name."""

from itertools import combinations
from xml.etree import ElementTree

import matplotlib as mpl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import wurmeln_theory as wt
from wurmeln_theory.analysis.caution import caution_curve
from wurmeln_theory.colours import FACE_COLOURS


def drawn_texts(figure, monkeypatch):
    """Each text that is really drawn, with its box."""
    drawn, draw = {}, Text.draw

    def spy(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[text] = Text.get_window_extent(text, renderer)

    canvas = FigureCanvasAgg(figure)
    figure.get_layout_engine().execute(figure)
    figure.set_layout_engine(None)
    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", spy)
        canvas.draw()
    return drawn


@pytest.mark.parametrize("rules", [wt.Rules(2, 14), wt.Rules(3, 12)], ids=["two", "three"])
def test_every_chart_is_headed_by_its_finding_and_no_text_overlaps(rules, monkeypatch):
    settings = dict(mpl.rcParams)
    study = wt.Study(rules, races=400)
    for name in wt.ANALYSES:
        frame = wt.analyse(name, study)
        ax = wt.chart(name, frame)
        assert ax.figure.get_suptitle().split() == wt.ANALYSES[name].finding(frame).split()
        assert ax.get_xlabel() and (ax.get_ylabel() or name == "learning-paths")
        texts, page = drawn_texts(ax.figure, monkeypatch), ax.figure.bbox.padded(1)
        for text, box in texts.items():
            assert page.contains(*box.min) and page.contains(*box.max), (name, text)
        inner = {text: box.padded(-1) for text, box in texts.items()}
        for one, other in combinations(texts, 2):
            assert not inner[one].overlaps(inner[other]), (name, one, other)
    assert dict(mpl.rcParams) == settings


@pytest.mark.parametrize(
    "rules", [wt.Rules(3, 1), wt.Rules.edition("worm-up", players=2, length=8, line_reach=0)]
)
def test_odd_rules_give_findings_without_holes(rules):
    study = wt.Study(rules, races=100)
    for name in wt.ANALYSES:
        frame = caution_curve(study, [0, 0.75]) if name == "caution" else wt.analyse(name, study)
        assert "nan" not in wt.chart(name, frame).figure.get_suptitle().lower()


def test_a_chart_draws_its_frame_on_the_callers_axes():
    left, right = Figure().subplots(1, 2)
    frame = wt.analyse("opening-mix", wt.Rules(3, 12))
    assert wt.chart("opening-mix", frame, ax=right) is right
    assert right.get_title("left") and not left.patches and not right.figure.get_suptitle()
    assert [bar.get_height() for bar in right.patches] == frame.chance.tolist()
    assert [mpl.colors.to_hex(bar.get_facecolor()).upper() for bar in right.patches] == [
        *FACE_COLOURS.values()
    ]


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_the_command_writes_a_chart_and_its_data(ending, start, tmp_path, run):
    out, data = tmp_path / f"mix.{ending}", tmp_path / "mix.csv"
    status, said, _ = run("chart", "opening-mix", "--length", 12, "--out", out, "--csv", data)
    assert status == 0
    assert out.read_bytes().startswith(start)
    assert pd.read_csv(data).chance.tolist() == pytest.approx(
        wt.analyse("opening-mix", wt.Rules(3, 12)).chance
    )
    assert "The opening bid is" in said


def test_the_command_averages_a_bot_that_draws(tmp_path, run):
    bot = tmp_path / "coin.py"
    bot.write_text("class Coin:\n    def bid(self, state, seat, rng):\n        return rng.choice([5, 6])\n")
    status, said, _ = run("chart", "opening-mix", "--strategy", f"{bot}:Coin", "--out", tmp_path / "mix.png")
    assert status == 0
    assert "Simulated" in said and "10,000 draws" in said
    assert "Exact" not in said and "100%" not in said


def test_a_users_names_stay_text(tmp_path, run):
    names = [r"$\nosuch$", "=1+1", "_x"]
    wt.write_nfg(
        wt.NormalFormGame([[[0, -1, 2], [1, 0, -1], [-1, 1, 0]]] * 2, [names] * 2, names[::2]),
        tmp_path / "g.nfg",
    )
    for name in ("learning-paths", "best-replies", "payoff-matrix"):
        files = ("--game", tmp_path / "g.nfg", "--out", tmp_path / "g.png", "--csv", tmp_path / "g.csv")
        assert run("chart", name, *files)[0] == 0
        assert "'=1+1" in (tmp_path / "g.csv").read_text()


@pytest.mark.parametrize(
    "args",
    [
        ["luck"],
        ["bid-mix", "--out", "a.doc"],
        ["bid-mix", "--game", "a.nfg"],
        ["bid-mix", "--csv", "bid-mix.png"],
    ],
)
def test_bad_input_writes_nothing(args, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    status, _, error = run("chart", *args)
    assert status == 2
    assert error.count("\n") == 1 and not list(tmp_path.iterdir())


def test_rules_states_and_charts_draw_themselves():
    assert "4 5 6 7 X" in ElementTree.fromstring(wt.Rules.edition("worm-up")._repr_html_()).itertext()
    track = ElementTree.fromstring(wt.State((12, 9), ("7", None))._repr_html_())
    assert "12 to go, 7 locked" in track.itertext()
    heads = {dot.get("cy"): float(dot.get("cx")) for dot in reversed(track.findall("circle"))}
    assert heads[min(heads)] < heads[max(heads)]
    assert wt.chart("payoff-matrix", wt.Rules(2))._repr_png_().startswith(b"\x89PNG")


def test_a_chart_for_a_paper_has_no_heading_and_no_pdf_has_type_3_fonts(tmp_path, run):
    ax = wt.chart("opening-mix", "uniform")

    def saved(name, **options):
        return wt.save(ax, tmp_path / name, **options).read_bytes()

    bare = saved("bare.svg", paper=True)
    whole = saved("whole.svg")
    for words in (b"The opening bid", b"Exact: 3 players"):
        assert words in whole
        assert words not in bare
    assert b"Chance of bidding it" in bare
    assert b"/Type3" not in saved("whole.pdf")
    assert (
        run("chart", "opening-mix", "--strategy", "uniform", "--paper", "--out", tmp_path / "a.svg")[0] == 0
    )
    assert b"The opening bid" not in (tmp_path / "a.svg").read_bytes()
