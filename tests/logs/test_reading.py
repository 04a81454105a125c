"""Logs as people save them, impossible logs, and the logs that we write."""

import io
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook

import wurmeln_theory as wt
from wurmeln_theory._support.files import decode
from wurmeln_theory.logs import simulated
from wurmeln_theory.logs.reading import limits

EXAMPLES = Path(__file__).parents[2] / "examples"
CLEAN = (EXAMPLES / "simulated-games.csv").read_text("utf-8-sig")
HEADER, *ROWS = CLEAN.splitlines()
SHORT = wt.Rules(length=10)


def text(*rows, header="turn,player,bid,number,shift,distance"):
    return "\n".join([header, *rows]).encode()


def content(source):
    entries = wt.read_log(source).entries.drop(columns=["row", "sheet"]).astype({"game": str})
    return entries.sort_values(["game", "turn", "player"], ignore_index=True)


def workbook(**pages):
    book, file = Workbook(), io.BytesIO()
    for name, rows in pages.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def frame():
    return pd.read_csv(io.StringIO(CLEAN))


FORMS = {
    "semicolons": lambda: CLEAN.replace(",", ";").encode("cp1252"),
    "tabs": lambda: CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda: CLEAN.encode("utf-16-le"),
    "old line ends": lambda: CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "spaces and empty rows": lambda: CLEAN.replace(",", " , ").replace("\n", "\n\n,,,\n").encode(),
    "quotes": lambda: frame().to_csv(index=False, quoting=1).replace('","', '" , "').encode(),
    "case": lambda: text(*ROWS[:-1], ROWS[-1].upper(), header=HEADER.upper()).replace(b"X", b"x"),
    "title": lambda: f'"Club" night; turn, player\nsep=,\n{CLEAN}'.encode(),
    "two files in one": lambda: text(*ROWS[:99], HEADER, *ROWS[99:], header=HEADER),
    "decomposed accents": lambda: unicodedata.normalize("NFD", CLEAN).encode(),
    "decimal commas": lambda: frame().astype({"game": float}).to_csv(sep=";", decimal=",").encode(),
    "7.0": lambda: frame().replace({"bid": {"7": "7.0"}}).to_csv(na_rep="NA").encode(),
    "shuffled": lambda: (
        frame().sample(frac=1, random_state=0).iloc[:, ::-1].assign(note="a,\nb").to_csv().encode()
    ),
    "frame": frame,
    "indexed frame": lambda: frame().set_index(["game", "turn"]),
    "index and column": lambda: frame().set_index("game", drop=False),
    "workbook": lambda: workbook(log=[["Title"], [], *([None, *r.split(",")] for r in [HEADER, *ROWS])]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_file(form):
    pd.testing.assert_frame_equal(content(FORMS[form]()), content(CLEAN.encode()))


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("words", ["", "a€5", "Würmeln, «Œdipe»\r\n", ",,,,,,,,,,,,,,,,\né"])
def test_bytes_become_text(words, encoding):
    if words or encoding != "utf-16":  # a byte-order mark alone is too short to tell
        assert decode(words.encode(encoding)) == words


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["Bo", "NA", "007", "7.0", "null", "É", "€uro", "Œdipe", "Größe"])
def test_names_survive_in_the_shortest_files(name, encoding):
    log = wt.read_log(f"turn;player;bid\n1;{name};5\n1;Al;6".encode(encoding))
    assert set(log.entries.player) == {name, "Al"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,A,7 1,B,3 2,B,3 2,A,7", "row 5: A is locked out of 7"),
        ("1,A,X,3 1,B,4 2,A,x,3 2,B,4", "row 4: A is locked out of X"),
        ("1,A,5 1,B,5 1,C,X,5", r"row 4: X must name a number that nobody picked \(3, 4, 6, 7\), not 5"),
        ("1,A,5 1,B,X 2,A,3 2,B,3", "row 3: X must name a number"),
        ("1,A,X,6 1,B,X", "row 2: only a successful X"),
        ("1,A,5 1,B,6,,1", "row 3: only a successful X"),
        ("1,A,X5,6 1,B,4", "row 2: the bid X5 disagrees with the column number"),
        ("1,A,X5? 1,B,4", "row 2: an X is written as"),
        ("1,A,3 1,B,4 1,C,5 2,A,3 2,B,4", "row 5: C is missing from turn 2"),
        ("1,A,3 1,B,3 2,A,3 2,Bb,3 3,A,3 3,B,3", "row 5: Bb is missing from most turns"),
        ("1,A,3 1,B,4 1,a,5", "row 4: A bids twice"),
        ("1,A,3 1,B,4 3,A,3 3,B,4", "row 4: turn 2 of game 1 is missing"),
        ("1,A,3", "row 2: game 1 has 1 player"),
        ("1,A,3 1,B,", "row 3: B has no bid"),
        ("1,A,3 1,,4", "row 3: the player is left empty"),
        ("1,A,3 1,B,8", "row 3: 8 is not a face"),
        ("1,A,3 1.5,B,4", "row 3: a turn is a whole number"),
        ("1,A,3 1,B,X,4,2", "row 3: a shift is"),
        ("1,A,3 1,B,4,,,350", "row 3: B cannot be 350 segments .* millimetres"),
        ("1,A,3 1,B,4,,,0", "row 3: a distance is above 0"),
    ],
)
def test_an_impossible_log_names_the_row_and_the_rule(rows, message):
    with pytest.raises(wt.WurmelnError, match=message):
        wt.read_log(text(*rows.split()), SHORT)


def test_the_edition_decides_what_is_impossible():
    repeat, rules = text("1,A,5", "1,B,4", "2,A,5", "2,B,6"), wt.Rules.edition("worm-up")
    assert len(wt.read_log(repeat).entries) == 4
    for log, message in ((repeat, "row 4: A is locked out of 5"), (text("1,A,4", "1,B,3"), "row 3: .* no 3")):
        with pytest.raises(wt.WurmelnError, match=message):
            wt.read_log(log, rules)


@pytest.mark.parametrize(
    "source", [b"", b"a,b\n1,2", bytes(range(256)), b"PK\x03\x04..", text(), workbook(a=[[1]])]
)
def test_what_is_no_log_shows_the_columns(source):
    with pytest.raises(wt.WurmelnError, match="game,turn,player,bid,number,shift"):
        wt.read_log(source)


def test_nothing_is_left_out_silently():
    rows = ["1,A,3", "1,B,4", ",,,tea break", "2,A,", "2,B,"]
    notes = " ".join(wt.read_log(text(*rows, header="turn,player,bid,note")).notes)
    assert (
        "'note'" in notes
        and "row 4, which holds only a remark" in notes
        and "nobody bid, from row 5" in notes
    )


def test_each_sheet_of_a_workbook_is_read_and_named_in_errors():
    table = [["turn", "player", "bid"], [1, "A", 3], [1, "B", 4.0]]
    assert list(wt.read_log(workbook(red=table, blue=table)).entries.game.unique()) == ["red 1", "blue 1"]
    with pytest.raises(wt.WurmelnError, match="sheet 'blue', row 4"):
        wt.read_log(workbook(red=table, blue=[*table, [1, "C", 9]]))


def states(*rows):
    return [str(state) for state in wt.read_log(text(*rows), SHORT).records[0].states]


def test_a_measured_distance_overrides_and_carries_on():
    rows = ["1,A,7,,,12", "1,B,X,3,1", "2,A,3,,,8.2", "2,B,4", "3,A,3", "3,B,3"]
    assert states(*rows) == ["12 10", "9:7 9:X, line +1", "6 5, line +1"]


def test_a_measured_distance_overrules_a_computed_win():
    """A's 3 would have won, and forbidden the shift. But A bent, and was still short."""
    rows = ["1,A,3,,,3", "1,B,X,5,1", "2,B,4"]
    assert states(*rows, "2,A,3,,,4") == ["3 10", "4 7:X, line +1"]


@pytest.mark.parametrize(("a", "b", "winner"), [(3, 9, 0), (9, 2, 1), (9, 30, -1)])
def test_the_last_x_need_not_name_a_number(a, b, winner):
    log = wt.read_log(text(f"1,A,3,,,{a}", f"1,B,X,,,{b}"))
    assert log.records[0].winners.tolist() == [winner]
    assert ("row 3" in " ".join(log.notes)) == (winner == -1)


@pytest.mark.parametrize(
    "rules",
    [
        wt.Rules(2, 12),
        wt.Rules(3, 12, x_order="last", repeat="joint"),
        wt.Rules(4, 12, line_reach=0),
        wt.Rules.edition("worm-up", players=5, length=12),
    ],
)
def test_a_tournaments_log_is_its_own_races_and_replays_turn_by_turn(rules, tmp_path):
    bots = ["finisher", *["uniform"] * (rules.players - 1)]
    standings, log = wt.logged_tournament(bots, rules, races=40, seed=3)
    assert standings == wt.tournament(bots, rules, races=40, seed=3)
    named = log.groupby("game").winner.first().tolist()
    wt.write_log(log.drop(columns="winner"), tmp_path / "log.csv")
    (record,) = wt.read_log(tmp_path / "log.csv", rules).records
    assert named == [sorted(set(log.player))[seat] for seat in record.winners[record.winners >= 0]]
    wins = np.bincount(record.winners[record.winners >= 0], minlength=rules.players)
    assert (wins / 40).tolist() == [seat.share for seat in standings.seats]

    after = 0
    for (_, turn), replayed in zip(log.groupby(["game", "turn"]), record.states, strict=True):
        assert replayed == (after if isinstance(after, wt.State) else wt.State.start(rules))
        after = wt.play_turn(rules, replayed, list(turn.bid), turn.number.sum(), turn["shift"].sum())


def test_a_stand_off_reads_back_without_a_winner():
    standings, log = wt.logged_tournament([{7: 1}] * 2, races=2)
    assert standings.stand_offs == 2 and (wt.read_log(log).records[0].winners == -1).all()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_written_names_stay_text_and_read_back(ending, tmp_path):
    names, path = ["=1+1", "@A", '-b, "c"', "+Zoë", "007"], tmp_path / f"log.{ending}"
    wt.write_log(wt.logged_tournament(["uniform"] * 5, races=1, names=names).log, path)
    assert set(wt.read_log(path).entries.player) == set(names)
    if ending == "xlsx":
        assert {cell.data_type for cell in load_workbook(path).active["C"]} == {"s"}
    else:
        assert not pd.read_csv(path, dtype=str).player.str.match("[-=+@]").any()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_blank_sheet_says_that_it_is_blank_and_is_never_overwritten(ending, tmp_path):
    wt.blank_log(path := tmp_path / f"sheet.{ending}")
    with pytest.raises(wt.WurmelnError, match="no bids yet"):
        wt.read_log(path)
    with pytest.raises(wt.WurmelnError, match="there already"):
        wt.blank_log(path)


def test_the_example_sheet_can_be_filled_in_part(tmp_path):
    book = load_workbook(EXAMPLES / "blank-sheet.xlsx")
    book.active["D3"], book.active["D4"], book.active["D5"] = 7, 5, 5
    book.active["G40"] = book.active["C4"].value
    book.save(tmp_path / "filled.xlsx")
    entries = wt.read_log(tmp_path / "filled.xlsx").entries
    assert entries.bid.tolist() == [4, 2, 2] and entries.winner.tolist() == [False, True, False]


def test_the_size_limit_holds_for_reading_and_writing(monkeypatch):
    for module in (limits, simulated):
        monkeypatch.setattr(module, "MAX_ROWS", 100)
    for work in (lambda: wt.read_log(CLEAN.encode()), lambda: wt.logged_tournament(["uniform"] * 2)):
        with pytest.raises(wt.WurmelnError, match="100 rows"):
            work()
