import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.reading import read_game

PAYOFFS = [[[3, 0], [-1, 1]], [[2, 1], [4, 0]]]
LABELLED = ',left,right\nup,"3,2","0,1"\ndown,"-1,4","1,0"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "game.csv").write_text(text, encoding=encoding, newline="")
        return read_game(tmp_path / "game.csv")

    return read


@pytest.mark.parametrize(
    "text",
    [
        LABELLED,
        LABELLED.replace("\n", "\r\n"),
        LABELLED.replace("\n", "\r"),
        LABELLED.replace("\n", ",,\n,,,,\n"),
        LABELLED[1:],
        LABELLED + "\nTaken from chapter 2, page 7\n",
        "sep=;\n;left;right\nup;3,2;0,1\ndown;-1,4;1,0",
        "\tleft\tright\nup\t3, 2\t0, 1\ndown\t−1, 4\t1, 0",
        ",left,right\nup,3;2,0;1\ndown,-1;4,1;0",
        ", left, right\nup, (3, 2), (0, 1)\ndown, (-1, 4), (1, 0)",
        ';left;right\nup;"3,0; 2";(0;1)\ndown;[-1, 8/2];1.0|0',
        ',,,\n,,left,right\n,up,"3,2","0,1"\n,down,"-1,4","1,0"',
        "| |left|right|\n|up|3,2|0,1|\n|down|-1,4|1,0|",
    ],
)
def test_a_labelled_matrix_as_people_save_it(read, text):
    game = read(text)
    assert game.payoffs.tolist() == PAYOFFS
    assert (game.actions, game.title) == ((("up", "down"), ("left", "right")), "")


@pytest.mark.parametrize("title", ["", "A game\n"])
@pytest.mark.parametrize("text", ['"3,2","0,1"\n"-1,4","1,0"', "3,2;0,1\n-1,4;1,0", "3;2,0;1\n-1;4,1;0"])
def test_a_matrix_without_labels(read, title, text):
    game = read(title + text)
    assert game.payoffs.tolist() == PAYOFFS
    assert (game.actions, game.title) == ((("1", "2"), ("1", "2")), title.strip())


@pytest.mark.parametrize(
    "text",
    [
        "Café;;\n\nAnn \\ Bo;€1;€2\n1;3,2;0,1\n2;-1,4;1,0",
        "Café\n;;Bo;\n;;€1;€2\nAnn;1;3,2;0,1\n;2;-1,4;1,0",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_title_and_names(read, text, encoding):
    game = read(text, encoding)
    assert game.payoffs.tolist() == PAYOFFS
    assert (game.title, game.players, game.actions[1]) == ("Café", ("Ann", "Bo"), ("€1", "€2"))


@pytest.mark.parametrize("title", ["", "Blotto\n"])
def test_labels_that_look_like_payoffs(read, title):
    game = read(title + ";(2,0);(1,1)\n(2,0);3,2;0,1\n(1,1);-1,4;1,0")
    assert game.payoffs.tolist() == PAYOFFS
    assert game.actions == (("(2,0)", "(1,1)"),) * 2


@pytest.mark.parametrize("cell", ["1,5; 2,25", "1,5, 2,25", "1.5,2.25", "(3/2, 9/4)"])
def test_decimals(read, cell):
    assert read(f'"{cell}"').payoffs.ravel().tolist() == [1.5, 2.25]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LABELLED.replace("3,2", "3,5,2"), "line 2, column 2: '3,5,2' is ambiguous"),
        (LABELLED.replace("3,2", "3,5,2,5"), "ambiguous"),
        (LABELLED.replace("3,2", "1,000"), "ambiguous"),
        (LABELLED.replace("3,2", "1,250; 2"), "write 1250, or 1,2500 for a decimal"),
        (LABELLED.replace("3,2", "1.250; 2,5"), "ambiguous"),
        (LABELLED.replace("3,2", "3"), "line 2, column 2: .* found '3'"),
        (LABELLED.replace("3,2", "1/0,2"), "expected a payoff"),
        (LABELLED.replace("1,0", ""), "line 3, column 3: .* an empty cell"),
        (LABELLED + "last,3,1", "line 4"),
        (LABELLED + "last,3", "line 4"),
        (LABELLED + "\n" + LABELLED, "line 5"),
        (LABELLED.replace('"3,2","0,1"', "3,0"), "line 1|line 2"),
        (";0,1\n-1,4;1,0", "line 1, column 1: .* an empty cell"),
        (";a;b\nup;3;0,1\ndown;1;1,0", "expected one label"),
        (";a;b\nup;3,2;0\ndown;1,1;1", "line 2, column 3"),
        (LABELLED.replace('"', ""), "in quotes"),
        ("1,2\n3,4", "in quotes"),
        ("", "expected"),
        ("PK\x03\x04", "save the sheet"),
        pytest.param("1,2;" * 1001, "too large", id="wide"),
    ],
)
def test_what_might_be_misread_is_refused(read, text, cause):
    with pytest.raises(WurmelnError, match=cause):
        read(text)


def test_a_gambit_file_is_known_by_its_text(read):
    assert read('NFG 1 R "" { "A" "B" } { 1 1 } 1 2').players == ("A", "B")


def test_the_command(tmp_path, ask):
    path = tmp_path / "matrix.csv"
    path.write_text(',left,right\nup,"3,0","0,1"\ndown,"0,1","1,0"\n')
    assert ask(f"game {path} --all")["equilibria"][0]["mixes"] == [[0.5, 0.5], [0.25, 0.75]]
