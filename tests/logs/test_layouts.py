"""Logs as people lay them out: their own titles, a column for each player, remarks, and workbooks with extras."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
from openpyxl import Workbook

import wurmeln_theory as wt

FILES = Path(__file__).parent / "files"
CLEAN = (FILES / "clean.csv").read_text("utf-8-sig")
ROWS = CLEAN.splitlines()[1:]


def bids(source, **options):
    entries = wt.read_log(source, **options).entries
    return entries[["turn", "player", "bid", "number", "shift"]].to_numpy().tolist()


def lines(*rows):
    return "\n".join(rows).encode()


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def book_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "name",
    [
        "centimetres-marked.csv",
        "closing-remark.csv",
        "column-each.csv",
        "dates.csv",
        "form-export.csv",
        "game-hash.csv",
        "german-headers.csv",
        "hidden-sheet.xlsx",
        "number-in-bid.csv",
        "shift-in-words.csv",
        "written-once.csv",
    ],
)
def test_a_file_reads_like_the_clean_one(name):
    assert bids(FILES / name) == bids(FILES / "clean.csv")


@pytest.mark.parametrize(
    "header",
    [
        "Partie,Tour,Joueur,Enchère,Nombre,Décalage",
        "N° de partie,Manche,Nom du joueur,Dé,Chiffre choisi,Ligne d'arrivée",
        "Spiel-Nr.,Zug,Spieler*in,Würfel,X-Zahl,Verschiebung",
        "Match,Round no.,Who?,What is your bid? (3-7 or X),Number (if X),Finish line",
        "game_id,turn_number,player_name,choice,x_number,line_shift",
        "Round,Turn,Name,Die,Named,Swing",
    ],
)
def test_everyday_titles(header):
    assert bids(lines(header, *ROWS)) == bids(CLEAN.encode())


def test_our_own_title_overrules_an_everyday_one():
    log = wt.read_log(lines("turn,name,player,bid", "1,Smith,A,3", "1,Jones,B,4"))
    assert list(log.entries.player) == ["A", "B"] and log.notes == ("Columns that are not used: 'name'.",)


@pytest.mark.parametrize(
    ("cells", "shift"),
    [
        ("X5+,,", 1),
        ("x 5 −,,", -1),
        ("X(5),,plus loin", 1),
        ("X5 näher,,", -1),
        ("X-,5,", -1),
        ("X,5,+", 1),
        ("X,5,-", 0),
        ("X5,5,unchanged", 0),
    ],
)
def test_ways_to_write_an_option(cells, shift):
    assert bids(lines("turn,player,bid,number,shift", f"1,A,{cells}", "1,B,4"))[0][3:] == [5, shift]


def test_a_dash_is_a_minus_where_there_is_a_plus():
    log = lines("turn,player,bid,shift", "1,A,X5,+", "1,B,4,-", "2,A,4,-", "2,B,X5,-")
    assert [row[-1] for row in bids(log)] == [1, 0, 0, -1]


def test_games_keep_the_files_order():
    games = wt.read_log(FILES / "dates.csv").entries.game
    assert list(games.cat.categories) == ["30.12.2026", "31.12.2026", "01.01.2027"]


def test_a_heading_names_a_game_but_a_remark_does_not():
    rows = ["Friday,,,", ",1,A,3", ",,B,4", "tea,and,cake", ",2,A,3", ",,B,4", "Sunday", ",1,A,3", ",,B,4"]
    log = wt.read_log(lines("game,turn,player,bid", *rows))
    assert list(log.entries.game) == ["Friday"] * 4 + ["Sunday"] * 2
    assert log.notes == ("Left out row 5, which holds only a remark.",)


def test_a_column_for_each_player_with_one_who_sits_out():
    rows = ["1,1,7,X,5,6,-1,", ",2,3,4,5,,,Cy", "2,1,,4,5,,,", "A good evening"]
    log = wt.read_log(lines("game,turn,Al,Bo,Cy,number,shift,winner", *rows))
    entries = log.entries
    assert list(entries.players) == [3] * 6 + [2] * 2 and set(entries.player[entries.winner]) == {"Cy"}
    assert entries[["number", "shift"]][:3].to_numpy().tolist() == [[0, 0], [6, -1], [0, 0]]
    assert [(note.topic, note.row) for note in log.noted] == [("remarks", 5), ("sat_out", 4)]


@pytest.mark.parametrize(
    "remarks", [{3: '"oh'}, {3: '"oh" dear'}, {3: '"oh', 9: 'dear"'}, {3: '"oh', 4: '"a\nb"'}, {71: '"'}]
)
def test_a_stray_quotation_mark_swallows_no_row(remarks):
    rows = [f"{row},{remarks.get(place, '')}" for place, row in enumerate(ROWS)]
    assert bids(lines("game,turn,player,bid,number,shift,note", *rows)) == bids(CLEAN.encode())


def test_a_missing_column_is_named_and_can_be_given(run):
    path = FILES / "dotted-columns.csv"
    status, _, errors = run("review", path)
    assert (
        status == 2 and "turn, player or bid" in errors and "'player.bid'" in errors and "--columns" in errors
    )
    columns = (
        "game=group.id_in_subsession,turn=subsession.round_number,player=participant.code,bid=Player.Bid"
    )
    _, out, _ = run("review", path, "--columns", columns, "--length", 14, "--json")
    assert [game["players"] for game in json.loads(out)["games"]] == [3, 3]
    with pytest.raises(wt.WurmelnError, match="no column 'nope' for --columns game: it has 'game', 'turn'"):
        wt.read_log(CLEAN.encode(), columns={"game": "nope"})


def test_odd_titles_are_not_taken_for_players():
    with pytest.raises(wt.WurmelnError, match="no column for player or bid"):
        wt.read_log(lines("game,turn,a,b,c,d", *ROWS))


def test_a_refusal_keeps_its_notes(run, tmp_path):
    (tmp_path / "log.csv").write_bytes(lines("turn,player,bid,nmbr", "1,A,X,5", "1,B,4", "2,A,3", "2,B,4"))
    status, _, errors = run("review", tmp_path / "log.csv")
    assert status == 2 and "not used: 'nmbr'" in errors and "X must name a number" in errors


def test_other_spreadsheets_are_told_how_to_be_saved():
    with ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "")
    for content, ending in ((ods.getvalue(), "ods"), (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls")):
        with pytest.raises(wt.WurmelnError, match=rf"\(\.{ending}\).*Save As"):
            wt.read_log(content)


def test_merged_cells():
    book = book_of(["game", "turn", "player", "bid"], [1, 1, "A", 3], [1, 1, "B", 4])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("B2:B3")
    assert bids(saved(book)) == [[1, "A", 0, 0, 0], [1, "B", 1, 0, 0]]


def test_a_formula_needs_a_stored_result_only_where_it_is_used():
    content = saved(book_of(["turn", "player", "bid", "distance"], [1, "A", 3, "=5*7"], [1, "B", 4]))
    with pytest.raises(wt.WurmelnError, match="row 2: the formula under 'distance' has no stored result"):
        wt.read_log(content)
    assert len(bids(content, columns={"distance": ""})) == 2


@pytest.mark.parametrize(
    ("stored", "distance"), [(b"><f>A1</f><v>30</v>", 30), (b' t="str"><f>A1</f><v></v>', 0)]
)
def test_a_stored_result_is_read_even_if_it_is_empty(stored, distance):
    book = book_of(["turn", "player", "bid", "distance"], [1, "A", 3, 99], [1, "B", 4])
    with ZipFile(io.BytesIO(saved(book))) as old, ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' t="n"><v>99</v>', stored))
    assert wt.read_log(file.getvalue()).entries.distance[0] == distance


def test_a_hidden_sheet_is_noted():
    assert wt.read_log(FILES / "hidden-sheet.xlsx").notes == (
        "The sheet 'backup' is hidden, and was left out.",
    )


def test_a_frame_may_have_a_column_for_each_player():
    assert bids(pd.read_csv(FILES / "column-each.csv")) == bids(CLEAN.encode())
